"""Beam search. All hypotheses of a question take each step together."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Tensor

from ml.chn.model import State
from ml.chn.vocabulary import END, PAD, UNKNOWN

Step = Callable[[Tensor, State], tuple[Tensor, State]]


@dataclass(frozen=True)
class Search:
    width: int = 10
    max_length: int = 22
    # Scores are divided by length to this power. Plain likelihood prefers the shortest option.
    length_power: float = 1.0
    enough: int = 20


@dataclass(frozen=True)
class Hypothesis:
    tokens: list[int]
    score: float


def beam_search(step: Step, first_token: Tensor, state: State, search: Search, penalty: Tensor) -> list[Hypothesis]:
    """Finished hypotheses, best first. `penalty` is taken off each word's log probability at every step."""
    penalty = penalty.index_fill(0, torch.tensor([PAD, UNKNOWN], device=penalty.device), torch.inf)
    live, tokens = [Hypothesis([], 0.0)], first_token
    finished: list[Hypothesis] = []
    for length in range(1, search.max_length + 1):
        probabilities, (hidden, cell) = step(tokens, state)
        so_far = torch.tensor([hypothesis.score for hypothesis in live], device=tokens.device)
        scores = probabilities.log() - penalty + so_far[:, None]
        # Three times the width leaves a full beam after the ended and the repeating are taken out.
        best = _highest(scores, 3 * search.width)
        parents: list[int] = []
        extended = []
        for score, parent, token in best:
            before = live[parent].tokens
            if len(parents) == search.width or score == -torch.inf:
                break
            if token == END and before:
                finished.append(Hypothesis(before, score / length**search.length_power))
            elif token != END and not _repeats(before, token):
                parents.append(parent)
                extended.append(Hypothesis([*before, token], score))
        if not extended or len(finished) >= search.enough:
            break
        live, state = extended, (hidden[:, parents], cell[:, parents])
        tokens = torch.tensor([hypothesis.tokens[-1] for hypothesis in live], device=tokens.device)
    return sorted(finished, key=lambda hypothesis: -hypothesis.score)


def _highest(scores: Tensor, count: int) -> list[tuple[float, int, int]]:
    """The highest entries with their rows and columns. They lie in the columns with the highest maxima."""
    columns = scores.amax(0).topk(min(count, scores.shape[1])).indices
    best = scores[:, columns].flatten().topk(min(count, len(scores) * len(columns)))
    rows, places = best.indices // len(columns), best.indices % len(columns)
    return list(zip(best.values.tolist(), rows.tolist(), columns[places].tolist(), strict=True))


def _repeats(tokens: list[int], token: int) -> bool:
    """The same word twice running, or a pair of words for the second time."""
    return bool(tokens) and (tokens[-1] == token or (tokens[-1], token) in pairwise(tokens))
