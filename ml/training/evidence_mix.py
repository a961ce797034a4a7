"""Fitting the default ranker's few mixing weights on the even-numbered lines of sets with marked evidence."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from ml.errors import ModelError
from ml.evaluation.data import Article
from ml.evaluation.evidence import covered, is_hit, word_f1
from ml.evidence import signals
from ml.evidence.index import PassageIndex
from ml.evidence.ranker import JOIN_NAMES, RULED_OUT, Mix, Ranker, runners_up

WEIGHT_DECAY = 1e-3


@dataclass(frozen=True)
class Marked:
    index: PassageIndex
    measured: signals.Signals
    sentences: list[set[int]]
    marks: list[set[int]]

    @property
    def hits(self) -> Tensor:
        return torch.tensor([any(is_hit(words, marked) for marked in self.marks) for words in self.sentences])


def tune(ranker: Ranker, data_sets: Iterable[list[Article]]) -> Mix:
    questions = []
    for article in tqdm([article for articles in data_sets for article in articles[1::2]], desc="Measuring"):
        index = PassageIndex(article.passage, ranker.encoder)
        sentences = [covered(article.passage, [span]) for span in index.spans]
        for item in article.questions:
            if marks := [covered(article.passage, spans) for spans in item.evidence]:
                questions.append(Marked(index, ranker.measure(index, item.stem, item.key), sentences, marks))
    if not questions:
        raise ModelError("No question on an even-numbered line has marked evidence.")
    rank = _fit_rank([question for question in questions if (question.hits & question.measured.allowed).any()])
    return Mix(rank, _fit_join(questions, Mix(rank, {})))


def _fit_rank(questions: list[Marked]) -> dict[str, float]:
    """Raise the probability that the first sentence is a marked one."""
    values = pad_sequence([question.measured.values for question in questions], batch_first=True)
    allowed = pad_sequence([question.measured.allowed for question in questions], batch_first=True)
    hits = pad_sequence([question.hits for question in questions], batch_first=True)

    def loss(weights: Tensor) -> Tensor:
        log_probabilities = (values @ weights - RULED_OUT * ~allowed).log_softmax(1)
        return -(log_probabilities - RULED_OUT * ~hits).logsumexp(1).mean()

    return _minimise(loss, signals.NAMES)


def _fit_join(questions: list[Marked], mix: Mix) -> dict[str, float]:
    """Logistic regression on whether a runner-up raises F1, weighted by how much it changes it."""
    rows, gains = [], []
    for question in questions:
        scores = mix.scores(question.measured)
        best = question.sentences[int(scores.argmax())]
        others, values = runners_up(question.index, question.measured, scores)
        rows.append(values)
        alone = word_f1(best, question.marks)
        gains += [word_f1(best | question.sentences[number], question.marks) - alone for number in others]
    values, gain = torch.cat(rows), torch.tensor(gains)
    importance = gain.abs() / gain.abs().mean()
    return _minimise(
        lambda weights: functional.binary_cross_entropy_with_logits(values @ weights, (gain > 0).float(), importance),
        JOIN_NAMES,
    )


def _minimise(loss: Callable[[Tensor], Tensor], names: tuple[str, ...]) -> dict[str, float]:
    weights = torch.zeros(len(names), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def closure() -> Tensor:
        optimiser.zero_grad()
        total = loss(weights) + WEIGHT_DECAY * weights.square().sum()
        total.backward()
        return total

    optimiser.step(closure)
    return {name: round(weight, 2) for name, weight in zip(names, weights.tolist(), strict=True)}
