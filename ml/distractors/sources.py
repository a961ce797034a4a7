"""Raw candidates from the two models."""

import random
from collections.abc import Sequence

from ml.checker import Asked
from ml.chn.generator import Generator, add_diverse
from ml.t5 import prompts
from ml.t5.engine import T5

SAMPLES = 14
TEMPERATURE = 0.85
LONGEST_OPTION = 64  # tokens
FROM_CHN = 5
CHN_SEARCHES = 2


def from_t5(writer: T5, rounds: Sequence[tuple[Asked, int]]) -> list[list[tuple[str, float]]]:
    """Samples for each (question, round number). After round 0 the evidence is joined by other sentences."""
    if not rounds:
        return []
    sources = []
    for asked, number in rounds:
        elsewhere = random.Random(number).sample(asked.related, min(3, len(asked.related))) if number else []
        excerpt = asked.excerpt(prompts.DISTRACTOR_EXCERPT_WORDS, first=[*asked.evidence[:1], *elsewhere])
        sources.append(prompts.write_distractor(excerpt, asked.stem, asked.key))
    longest = min(max(writer.length(asked.key) for asked, _ in rounds) * 3 // 2 + 8, LONGEST_OPTION)
    return writer.sample(sources, SAMPLES, longest, TEMPERATURE)


def from_chn(chn: Generator, asked: Asked, earlier: Sequence[str]) -> list[str]:
    encoded = chn.encode(asked.index.passage, [(asked.stem, asked.key)])
    found: list[str] = []
    for _ in range(CHN_SEARCHES):
        found = add_diverse(found, chn.decode(encoded, 0, avoid=[*earlier, *found]), FROM_CHN)
    return found
