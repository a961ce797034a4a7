"""The language that a passage is in."""

from functools import cache, lru_cache
from typing import Any

ENGLISH = "en"
# Those that the default chat model was trained on.
LANGUAGES = {ENGLISH: "English", "fr": "French", "es": "Spanish", "de": "German", "it": "Italian", "pt": "Portuguese"}
# A few words, or a list of names, can look like any language.
FEWEST_CHARACTERS, SURE = 60, 0.99


@lru_cache(maxsize=64)
def language_of(text: str) -> str:
    """Its ISO 639-1 code. English unless it is surely another."""
    if len(text) < FEWEST_CHARACTERS:
        return ENGLISH
    code, probability = _identifier().classify(text.lower())
    return str(code) if probability > SURE else ENGLISH


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
