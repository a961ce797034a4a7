"""From CHN's lower-case tokens back to text as a person would write it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from ml.chn.vocabulary import STRAIGHTEN, TOKEN

_SPACING = [
    (re.compile(r'" (.*?) "'), r'"\1"'),
    (re.compile(r" ([.,;:!?%)\]])"), r"\1"),
    (re.compile(r"([(\[$£€]) "), r"\1"),
    (re.compile(r" ' ?(s|t|re|ve|ll|d|m)\b"), r"'\1"),
    (re.compile(r"(?<=s) '(?= |$)"), "'"),
    (re.compile(r" ([-/]) "), r"\1"),
]


def usual_forms(texts: Iterable[str]) -> dict[str, str]:
    """Each word's commonest spelling, counting only places where no capital is called for."""
    counts: Counter[str] = Counter()
    for line in (line for text in texts for line in text.translate(STRAIGHTEN).splitlines()):
        tokens = TOKEN.findall(line)
        counts.update(token for before, token in pairwise(tokens) if before not in ".!?\":'")
    return {form.lower(): form for form, _ in reversed(counts.most_common())}


def passage_forms(passage: str, known_words: Iterable[str]) -> dict[str, str]:
    """As `usual_forms`, and a word unknown to the model that only ever opens a sentence keeps its capital."""
    known = set(known_words)
    tokens = TOKEN.findall(passage.translate(STRAIGHTEN))
    return {token.lower(): token for token in tokens if token.lower() not in known} | usual_forms([passage])


def detokenise(tokens: list[str], forms: dict[str, str]) -> str:
    text = " ".join(_spell(token, forms) for token in tokens)
    for pattern, replacement in _SPACING:
        text = pattern.sub(replacement, text)
    return text


def _spell(token: str, forms: dict[str, str]) -> str:
    if token not in forms and token.endswith("'s"):
        return forms.get(token[:-2], token[:-2]) + "'s"
    return forms.get(token, token)
