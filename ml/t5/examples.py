"""The writer's training examples. Their evidence is derived from word overlap, since RACE marks none."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ml import forms
from ml.data import Article, Item
from ml.evidence.index import WordIndex
from ml.stems import stands_alone, topic_stems
from ml.t5 import prompts
from ml.words import content_stems, words

# The share of a question's words that its excerpt must hold, or the writer would learn to invent.
MIN_SUPPORT = 0.55
# Shorter keys mostly ask for a name or a number, which tests little reading.
MIN_KEY_WORDS = 3


@dataclass(frozen=True)
class Example:
    prompt: str
    targets: list[str]


def distractor_examples(articles: Sequence[Article], count: int, seed: int) -> list[Example]:
    def examples() -> Iterator[Example]:
        for passage, item in _shuffled(articles, seed):
            targets = [forms.tidy(text) for text in item.distractors if forms.well_formed(text)]
            if targets and forms.well_formed(item.key) and len(words(item.key)) > 1:
                index, related = _related(passage, item)
                excerpt = index.excerpt(related, prompts.DISTRACTOR_EXCERPT_WORDS)
                yield Example(prompts.write_distractor(excerpt, item.stem, item.key), targets)

    return list(islice(examples(), count))


def question_examples(articles: Sequence[Article], count: int, seed: int) -> list[Example]:
    def examples() -> Iterator[Example]:
        for passage, item in _shuffled(articles, seed + 1):
            if stands_alone(item.stem) and len(words(item.key)) >= MIN_KEY_WORDS:
                index, related = _related(passage, item)
                excerpt = index.excerpt(related[:3], prompts.QUESTION_EXCERPT_WORDS)
                present = content_stems(excerpt)
                parts = (topic_stems(item.stem), content_stems(item.key))
                if all(len(own & present) >= MIN_SUPPORT * len(own) for own in parts):
                    yield Example(prompts.write_question(excerpt), [prompts.written_question(item.stem, item.key)])

    return list(islice(examples(), count))


def _shuffled(articles: Sequence[Article], seed: int) -> list[tuple[str, Item]]:
    pairs = [(article.passage, item) for article in articles if article.passage.strip() for item in article.questions]
    return random.Random(seed).sample(pairs, len(pairs))


def _related(passage: str, item: Item) -> tuple[WordIndex, list[int]]:
    index = WordIndex(passage)
    overlap = index.overlap(topic_stems(item.stem) | content_stems(item.key))
    return index, index.with_neighbours(overlap.argsort(descending=True, stable=True).tolist())
