import hashlib
import textwrap
from dataclasses import dataclass
from enum import StrEnum


class Rule(StrEnum):
    """In the order in which notes are shown: what can make an answer wrong comes first."""

    KEY_IN_DOUBT = "key_in_doubt"
    MAYBE_CORRECT = "maybe_correct"
    OLD_EXPLANATION = "old_explanation"
    DUPLICATE_OPTIONS = "duplicate_options"
    OVERLAPPING_OPTIONS = "overlapping_options"
    PARAGRAPH_REFERENCE = "paragraph_reference"
    GIVEN_AWAY = "given_away"
    GRAMMAR_CUE = "grammar_cue"
    LONG_KEY = "long_key"
    KEY_ECHOES_STEM = "key_echoes_stem"
    KEY_COPIES_PASSAGE = "key_copies_passage"
    ABSOLUTE_WORDS = "absolute_words"
    ALL_OR_NONE = "all_or_none"
    NEGATIVE_STEM = "negative_stem"
    NUMBER_ORDER = "number_order"


@dataclass(frozen=True)
class Flaw:
    id: str
    rule: Rule
    message: str


def flaw(rule: Rule, message: str, about: str = "") -> Flaw:
    """The id depends on `about` alone, so a dismissed note stays away until its cause is another one."""
    digest = hashlib.sha256(about.encode(errors="replace")).hexdigest()[:10]
    return Flaw(f"{rule}-{digest}" if about else rule.value, rule, message)


def quote(text: str, width: int = 60) -> str:
    short = textwrap.shorten(text, width, placeholder="…")
    # Text without spaces has no word to stop at.
    return f"“{text.strip()[:width]}…”" if short == "…" else f"“{short}”"
