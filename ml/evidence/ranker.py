"""Ranking a passage's sentences for a question, and choosing how many to highlight."""

import json
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor

from ml.backends import weights_files
from ml.backends.encoder import SentenceEncoder
from ml.errors import ModelError
from ml.evidence import signals
from ml.evidence.attention import SentenceAttention
from ml.evidence.index import PassageIndex, WordIndex
from ml.suggestions import Evidence, Scope
from ml.text.references import quoting
from ml.text.stems import answer_represented, asks_about_whole
from ml.text.words import content_stems

PAPER_HIGHLIGHTS = 3
MOST_HIGHLIGHTS = 4
RUNNERS_UP = 5
JOIN_NAMES = ("score_gap", "adjacent", "new_words", "best_length", "constant")
# With fewer of the question's words than this and no sentence closer than this, the passage does not address it.
UNCLEAR_WORDS, UNCLEAR_COSINE = 0.15, 0.3
RULED_OUT = 100.0


@dataclass(frozen=True)
class Mix:
    """The weight of each signal in a sentence's score, and in the choice to highlight a runner-up as well."""

    rank: dict[str, float]
    join: dict[str, float]

    @classmethod
    def load(cls) -> "Mix":
        path = weights_files.find("evidence-mix", ".json")
        try:
            saved = json.loads(path.read_text(encoding="utf-8"))
            rank, join = saved["rank"], saved["join"]
            return cls({n: float(rank[n]) for n in signals.NAMES}, {n: float(join[n]) for n in JOIN_NAMES})
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError(f"The mixing weights in {path} are damaged or incomplete: {error!r}") from error

    def scores(self, measured: signals.Signals) -> Tensor:
        return (
            measured.values @ torch.tensor([self.rank[name] for name in signals.NAMES]) - RULED_OUT * ~measured.allowed
        )

    def joins(self, values: Tensor) -> Tensor:
        return values @ torch.tensor([self.join[name] for name in JOIN_NAMES])


class Ranker:
    def __init__(self, encoder: SentenceEncoder) -> None:
        self.encoder = encoder
        self.attention = cache(SentenceAttention.load)
        self.mix = cache(Mix.load)

    def measure(self, index: PassageIndex, stem: str, key: str) -> signals.Signals:
        return signals.measure(index, stem, key, self.encoder, self.attention("s2s"))

    def rank(self, index: PassageIndex, stem: str, key: str) -> Evidence:
        measured = self.measure(index, stem, key)
        scores = self.mix().scores(measured)
        order = _best_first(scores)
        ranking = [index.spans[number] for number in order]
        scope = _scope(measured, stem)
        if scope is Scope.UNCLEAR:
            return Evidence([], ranking, scope)
        others, values = runners_up(index, measured, scores)
        joins = self.mix().joins(values).tolist()
        shown = [order[0], *(number for number, join in zip(others, joins, strict=True) if join > 0)]
        return Evidence([index.spans[number] for number in sorted(shown[:MOST_HIGHLIGHTS])], ranking, scope)

    def rank_as_paper(self, index: PassageIndex, stem: str, key: str, method: str) -> Evidence:
        (query,) = self.encoder.embed([answer_represented(stem, key)])
        if method == "cosine":
            scores = index.vectors @ query.vector
        else:
            scores = self.attention(method).relatedness(index.vectors, query)
        ranking = [index.spans[number] for number in _best_first(scores)]
        return Evidence(sorted(ranking[:PAPER_HIGHLIGHTS]), ranking)


def rank_by_words(index: WordIndex, stem: str, key: str) -> Evidence:
    """For a language that the encoder and S2S do not know."""
    scores = index.overlap(content_stems(f"{stem} {key}")) + torch.tensor(quoting(index.sentences, stem))
    ranking = [index.spans[number] for number in _best_first(scores)]
    return Evidence(ranking[:1], ranking) if scores.max() >= UNCLEAR_WORDS else Evidence([], ranking, Scope.UNCLEAR)


def runners_up(index: PassageIndex, measured: signals.Signals, scores: Tensor) -> tuple[list[int], Tensor]:
    """The sentences just below the best, each with its JOIN_NAMES values."""
    best, *others = _best_first(scores)[: RUNNERS_UP + 1]
    others = [number for number in others if measured.allowed[number]]
    missing = measured.wanted - index.stems[best]
    rows = [
        [
            float(scores[number] - scores[best]),
            abs(number - best) == 1,
            index.rarity(missing & index.stems[number]) / (index.rarity(measured.wanted) or 1),
            min(len(index.sentences[best].split()), 30) / 10,
            1,
        ]
        for number in others
    ]
    return others, torch.tensor(rows, dtype=torch.float32).view(-1, len(JOIN_NAMES))


def _best_first(scores: Tensor) -> list[int]:
    return scores.argsort(descending=True, stable=True).tolist()


def _scope(measured: signals.Signals, stem: str) -> Scope:
    if measured.pointed_at:
        return Scope.SENTENCES
    if asks_about_whole(stem):
        return Scope.WHOLE_PASSAGE
    shared_words = measured.values[:, signals.NAMES.index("words")].max()
    return Scope.UNCLEAR if shared_words < UNCLEAR_WORDS and measured.closest < UNCLEAR_COSINE else Scope.SENTENCES
