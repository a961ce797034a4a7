"""Evidence figures. Where several people marked a question, the one closest to the prediction counts."""

import re
from collections.abc import Sequence
from statistics import mean
from typing import Any

from ml.evaluation.data import Item
from ml.text import Span

Case = tuple[str, Item, dict[str, Any]]


def covered(passage: str, spans: Sequence[Span]) -> set[int]:
    """The starting offsets of the words inside the spans."""
    return {word.start() for word in re.finditer(r"\w+", passage) if any(a <= word.start() < b for a, b in spans)}


def is_hit(sentence: set[int], marked: set[int]) -> bool:
    """They share half of the shorter one's words."""
    shared = len(sentence & marked)
    return shared > 0 and 2 * shared >= min(len(sentence), len(marked))


def word_f1(shown: set[int], marks: list[set[int]]) -> float:
    return max(2 * len(shown & marked) / (len(shown) + len(marked) or 1) for marked in marks)


def figures(cases: Sequence[Case]) -> dict[str, float]:
    hits, f1s, recalls, counts = [], [], [], []
    for passage, item, prediction in cases:
        marks = [covered(passage, spans) for spans in item.evidence]
        ranked = [covered(passage, [span]) for span in prediction["ranking"]]
        top_three = set().union(*ranked[:3])
        hits.append(any(is_hit(ranked[0], marked) for marked in marks))
        recalls.append(max(len(top_three & marked) / (len(marked) or 1) for marked in marks))
        f1s.append(word_f1(covered(passage, prediction["evidence"]), marks))
        counts.append(max((_top_three_counts(ranked, marked) for marked in marks), key=lambda c: (c[0], -c[2])))
    found, extracted, related, sentences = (sum(column) for column in zip(*counts, strict=True))
    return {
        "questions": len(cases),
        "hit at 1": 100 * mean(hits),
        "F1": 100 * mean(f1s),
        "shown": mean(len(prediction["evidence"]) for _, _, prediction in cases),
        "word recall at 3": 100 * mean(recalls),
        # The slides' four, from sentence counts summed over all questions.
        "top-3 precision": 100 * found / extracted,
        "top-3 recall": 100 * found / (related or 1),
        "top-3 accuracy": 100 * (1 - (extracted + related - 2 * found) / sentences),
        "top-3 F1": 200 * found / (extracted + related),
    }


def _top_three_counts(ranked: list[set[int]], marked: set[int]) -> tuple[int, int, int, int]:
    related = [is_hit(sentence, marked) for sentence in ranked]
    return sum(related[:3]), len(related[:3]), sum(related), len(related)
