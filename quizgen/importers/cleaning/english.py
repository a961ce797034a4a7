"""What cleaning needs to know of English."""

import re
from collections.abc import Container

from ml.text import lexicon
from ml.text.words import STOP_WORDS, words

_ENDINGS = re.compile(r"(?:ings?|ed|es|ers?|est|ness|less|ful|ments?|ants?|ions?|able|ally|ship|ton|ham|land|son|ia)")
_HYPHENATED_PREFIXES = frozenset(("anti", "co", "e", "ex", "mid", "multi", "non", "pre", "semi", "t", "x"))
# These follow a name with a hyphen ("Alaska-based"); other words are more likely the rest of it ("Cam-bridge").
_AFTER_A_NAME = re.compile(r"\w+(?:ed|ing)|born|built|made|like|style|wide|class|size|free|time")


def looks_english(text: str) -> bool:
    found = [word for word in words(text) if word.isalpha()]
    letters = "".join(found)
    if sum(letter > "\u024f" for letter in letters) > len(letters) / 3:
        return False
    if len(found) < 5 or sum(word in STOP_WORDS for word in found) > len(found) / 3:
        return True
    # Short words prove little: "de", "la" and "en" are all in the dictionary.
    telling = [word for word in found if len(word) > 2]
    return sum(map(is_word, telling)) >= 0.6 * len(telling)


def is_word(word: str) -> bool:
    return lexicon.count(word) > 0


def hyphen_belongs(left: str, right: str, elsewhere: Container[str]) -> bool:
    """Whether the hyphen of a word split over two lines is part of it: "bar-tailed", but "kilometres"."""
    if f"{left}-{right}".lower() in elsewhere:
        return True
    if (left + right).lower() in elsewhere:
        return False
    if not (left + right).isalpha() or (right[0].isupper() and not (left + right).isupper()):
        return True
    if left.lower() in ("non", "self") and len(right) > 5 and is_word(right):
        return True
    if is_word(left + right) or _ENDINGS.fullmatch(right):
        return False
    if left.lower() in _HYPHENATED_PREFIXES or (left.istitle() and _AFTER_A_NAME.fullmatch(right)):
        return is_word(right)
    return all(is_word(half) and (len(half) > 2 or half.lower() in STOP_WORDS) for half in (left, right))
