"""Predictions for a data set. A predictor sees the passage, the stem and the key, and nothing else."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from tqdm import tqdm

from ml.chn.generator import Generator
from ml.errors import ModelError
from ml.evaluation.data import Article, Item
from ml.pipeline import Pipeline
from ml.suggestions import DistractorRequest, EnginePipeline

Predictor = Callable[[Article], list[dict[str, Any]]]


def first_questions(articles: Sequence[Article], limit: int | None) -> list[Article]:
    kept: list[Article] = []
    left = sum(len(article.questions) for article in articles) if limit is None else limit
    for article in articles:
        if left > 0 and article.questions:
            kept.append(replace(article, questions=article.questions[:left]))
            left -= len(article.questions)
    return kept


def run(predictor: Predictor, articles: Sequence[Article]) -> Iterator[dict[str, Any]]:
    total = sum(len(article.questions) for article in articles)
    with tqdm(total=total, desc="Predicting", unit=" questions", mininterval=2) as bar:
        for article in articles:
            for item, prediction in zip(article.questions, predictor(article), strict=True):
                yield {"id": item.id, **prediction}
            bar.update(len(article.questions))


def chn_distractors(generator: Generator, article: Article) -> list[dict[str, Any]]:
    made = generator.distractors(article.passage, [(item.stem, item.key) for item in article.questions])
    return [{"distractors": distractors} for distractors in made]


def chat_distractors(pipeline: EnginePipeline, seed: int, article: Article) -> list[dict[str, Any]]:
    requests = [DistractorRequest(article.passage, item.stem, item.key, seed=seed) for item in article.questions]
    chosen = ([each for each in candidates if each.chosen] for candidates in pipeline.distractors_batch(requests))
    return [
        {"distractors": [each.text for each in three], "origins": [each.source for each in three]} for three in chosen
    ]


def light_distractors(pipeline: Pipeline, seed: int, article: Article) -> list[dict[str, Any]]:
    """The three that the app would choose. Its spare candidates come after them, and are not made."""
    predictions = []
    for item in article.questions:
        pool = pipeline.pool(DistractorRequest(article.passage, item.stem, item.key, seed=seed))
        pipeline.suggester.fill([pool], spares=False)
        predictions.append({"distractors": [e.text for e in pool.placed], "origins": [e.origin for e in pool.placed]})
    return predictions


def evidence(pipeline: Pipeline, method: str | None, article: Article) -> list[dict[str, Any]]:
    index, ranker = pipeline.index(article.passage), pipeline.ranker
    found = (
        ranker.rank_as_paper(index, item.stem, item.key, method) if method else ranker.rank(index, item.stem, item.key)
        for item in article.questions
    )
    return [{"ranking": each.ranking, "evidence": each.spans, "scope": each.scope} for each in found]


def check(pipeline: EnginePipeline, article: Article) -> list[dict[str, Any]]:
    # Sorted, so that their order does not tell which options are right.
    judged = (
        pipeline.check(article.passage, item.stem, item.key, sorted(item.distractors + item.also_correct))
        for item in article.questions
    )
    return [{"maybe_correct": [v.option for v in verdicts if v.maybe_correct]} for verdicts in judged]


def keys(pipeline: EnginePipeline, article: Article) -> list[dict[str, Any]]:
    """Each question is checked twice: as it is, and with one of its distractors, by turns, planted as the key."""

    def is_noted(item: Item, key: str) -> bool:
        others = [option for option in (item.key, *item.distractors) if option != key]
        return pipeline.check_key(article.passage, item.stem, key, others).doubted

    if not all(item.distractors for item in article.questions):
        raise ModelError(f"A question on {article.id} has no distractor to plant as its key.")
    return [
        {
            "right_noted": is_noted(item, item.key),
            "planted_noted": is_noted(item, item.distractors[n % len(item.distractors)]),
        }
        for n, item in enumerate(article.questions)
    ]
