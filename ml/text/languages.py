"""The language that a passage is in."""

from functools import cache, lru_cache
from typing import Any

from ml.text.words import words

ENGLISH = "en"
# Those that the default chat model was trained on.
LANGUAGES = {ENGLISH: "English", "fr": "French", "es": "Spanish", "de": "German", "it": "Italian", "pt": "Portuguese"}
# A few words, or a list of names, can look like any language.
FEWEST_CHARACTERS, SURE = 60, 0.9
_QUOTES = {"en": "“{}”", "fr": "« {} »", "de": "„{}“"}
_ONLY_ENGLISH = frozenset("the is are of and to with she they his their it that because not what why how".split())  # noqa: SIM905


@lru_cache(maxsize=64)
def language_of(text: str) -> str:
    """Its ISO 639-1 code. English unless it is surely another."""
    if len(text) < FEWEST_CHARACTERS:
        return ENGLISH
    code, probability = _identifier().classify(text.lower())
    return str(code) if probability > SURE else ENGLISH


def strays_into_english(text: str, language: str) -> bool:
    """The model's examples are English, and now and then it follows them."""
    return language != ENGLISH and bool(_ONLY_ENGLISH.intersection(words(text)))


def in_quotes(text: str, language: str) -> str:
    return _QUOTES.get(language, "«{}»").format(text.strip('"“”«»„ '))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
