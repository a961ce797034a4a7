"""How good a distractor a text would make, leaving aside whether it is wrong."""

import math
import re

from ml.suggestions import Source
from ml.words import content_stems, words

_SOURCE_PRIOR = {Source.EDIT: 0.2, Source.T5: 0.8, Source.CHN: -0.9}
_OPENINGS = {
    "because": "because since",
    "to": "to",
    "by": "by",
    "place or time": "in on at from for with about after before during near under when while until",
    "question": "how what why who where which",
    "subject": "he she it they we you i there people",
    "verb": "is are was were has have had can could will would should must do does did didn't don't doesn't can't",
    "determiner": "a an the some his her their its many most all every no",
}
_OPENING_OF = {word: kind for kind, listed in _OPENINGS.items() for word in listed.split()}
_SUBJECTS = {"subject", "determiner", "word"}
_QUANTITY = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|"
    r"sixty|seventy|eighty|ninety|hundred|thousand|million|half|once|twice)\b",
    re.IGNORECASE,
)
SHORT_KEY_WORDS = 4


def appeal(text: str, source: Source, stem: str, key: str, like_key: float, like_passage: float) -> float:
    """Higher is better. `like_key` and `like_passage` are cosines between sentence embeddings."""
    score = _SOURCE_PRIOR[source] + min(like_passage, 0.5) + min(like_key, 0.5)
    if source is not Source.EDIT:
        score -= 4 * max(0, like_key - 0.7)  # The nearer the key, the likelier to be the key in other words.
    score -= 1.5 * abs(math.log((len(text) + 10) / (len(key) + 10)))
    score -= 0.8 * _shape_mismatch(text, key)
    # An option that only repeats the stem answers nothing.
    own, asked = content_stems(text), content_stems(stem)
    score -= 1.5 * (own <= asked) + 0.4 * max(0, len(own & asked) - len(content_stems(key) & asked))
    return score


def _shape_mismatch(text: str, key: str) -> float:
    short = len(words(key)) <= SHORT_KEY_WORDS
    own, wanted = _opening(text), _opening(key)
    mismatch = 0.0 if own == wanted else 0.3 if {own, wanted} <= _SUBJECTS else 1.0
    return mismatch + (short and bool(_QUANTITY.search(text)) != bool(_QUANTITY.search(key)))


def _opening(text: str) -> str:
    first = (words(text) or [""])[0]
    return _OPENING_OF.get(first) or ("-ing" if first.endswith("ing") else "word")
