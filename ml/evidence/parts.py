"""A long passage as the parts that a chat model reads one at a time."""

import math
from bisect import bisect_left
from itertools import pairwise

from ml.evidence.index import WordIndex

# About 1,300 words. With the examples and a question, that fits 4,096 tokens in each of the languages.
PART_CHARACTERS = 7_500
# A part is read with this many sentences before it, which say who "he" is.
LEAD_IN = 2


def parts_of(index: WordIndex) -> list[range]:
    """Runs of sentence numbers, of about one length, which together hold every sentence."""
    ends = [end for _, end in index.spans]
    count = math.ceil(ends[-1] / PART_CHARACTERS)
    cuts = {bisect_left(ends, ends[-1] * number / count) for number in range(1, count)}
    return [range(start, stop) for start, stop in pairwise(sorted({0, *cuts, len(ends)}))]


def text_of(index: WordIndex, part: range) -> str:
    return index.passage[index.spans[max(part.start - LEAD_IN, 0)][0] : index.spans[part[-1]][1]]
