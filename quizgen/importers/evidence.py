"""Carrying evidence from one copy of a passage to another."""

from collections.abc import Iterable
from dataclasses import replace

from ml.text import Span
from quizgen.values import QuestionValue


def locate(quotes: Iterable[str], passage: str) -> tuple[Span, ...]:
    """Where the quotations are in the passage. Unless all are there, none is: the ranker will find the evidence."""
    flat = passage.replace("\n", " ")
    spans = []
    for quote in filter(None, quotes):
        start = flat.find(quote.replace("\n", " "))
        if start < 0:
            return ()
        spans.append((start, start + len(quote)))
    return tuple(sorted(set(spans)))


def moved(question: QuestionValue, old_passage: str, new_passage: str) -> QuestionValue:
    if old_passage == new_passage or not question.evidence:
        return question
    return replace(question, evidence=locate((old_passage[start:end] for start, end in question.evidence), new_passage))
