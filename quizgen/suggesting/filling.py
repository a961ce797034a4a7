"""Asking the models for what a question lacks, and choosing among their answers. All in plain values."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ml.errors import ModelError
from ml.kinds import Kind
from ml.suggestions import (
    Candidate,
    DistractorRequest,
    Engine,
    Evidence,
    Example,
    Progress,
    QuestionRequest,
    Verdict,
    WrittenQuestion,
)
from ml.text.options import comparable
from quizgen.flaws.findings import KeyDoubt
from quizgen.suggesting.pipelines import load_pipeline
from quizgen.values import QuestionValue

USUAL_QUESTION_COUNT = 8


@dataclass(frozen=True)
class Unfilled:
    """A question with places for distractors."""

    passage: str
    question: QuestionValue
    places: int
    offered_before: tuple[str, ...] = ()
    seed: int = 0
    level: str = ""


def find_evidence(passage: str, question: QuestionValue) -> Evidence:
    return load_pipeline().evidence(passage, question.stem, question.key)


def suggest_key(engine: Engine, passage: str, question: QuestionValue) -> str:
    if key := load_pipeline(engine).suggest_key(passage, question.stem):
        return key
    raise ModelError("No answer to this question was found in the passage. Type the key yourself.")


def check_options(engine: Engine, passage: str, question: QuestionValue, options: Sequence[str]) -> list[Verdict]:
    return load_pipeline(engine).check(passage, question.stem, question.key, options) if options else []


def check_key(engine: Engine, passage: str, question: QuestionValue) -> KeyDoubt | None:
    """Only for a pipeline that has engines."""
    verdict = load_pipeline(engine).check_key(passage, question.stem, question.key, _written(question))
    if not verdict.doubted:
        return None
    return KeyDoubt(passage[slice(*verdict.span)] if verdict.span else "", verdict.preferred)


def suggest_distractors(engine: Engine, batch: Sequence[Unfilled]) -> list[list[Candidate]]:
    return load_pipeline(engine).distractors_batch([_request(unfilled) for unfilled in batch])


def write_questions(engine: Engine, request: QuestionRequest) -> Iterator[WrittenQuestion | Progress]:
    return load_pipeline(engine).write(request)


def as_example(question: QuestionValue) -> Example:
    return Example(question.stem, question.key, Kind(question.skill) if question.skill else None, question.evidence)


def as_value(written: WrittenQuestion) -> QuestionValue:
    """Without its distractors, which are picked from its candidates."""
    evidence = tuple(written.evidence.spans)
    return QuestionValue(written.stem, written.key, (), evidence, 1, written.explanation, str(written.skill or ""))


def unseen(candidates: Iterable[Candidate], seen: Iterable[str]) -> list[Candidate]:
    taken = set(map(comparable, seen))
    fresh = []
    for candidate in candidates:
        if comparable(candidate.text) not in taken:
            taken.add(comparable(candidate.text))
            fresh.append(candidate)
    return fresh


def pick(offered: Sequence[Candidate], usable: Sequence[Candidate], places_asked: int, places: int) -> list[Candidate]:
    """Those of the usable candidates that go into the question, which has this many places by now.

    Reserves stand in for a chosen one that is not usable, and fill places freed meanwhile. A place that the models
    left empty stays so.
    """
    chosen = [candidate for candidate in usable if candidate.chosen]
    reserves = [candidate for candidate in usable if not candidate.chosen and not candidate.maybe_correct]
    left_empty = max(places_asked - sum(candidate.chosen for candidate in offered), 0)
    return [*chosen, *reserves][: min(places, max(places - left_empty, len(chosen)))]


def _request(unfilled: Unfilled) -> DistractorRequest:
    question = unfilled.question
    return DistractorRequest(
        unfilled.passage,
        question.stem,
        question.key,
        evidence=question.evidence,
        kept=_written(question),
        exclude=unfilled.offered_before,
        choose=unfilled.places,
        seed=unfilled.seed,
        level=unfilled.level,
    )


def _written(question: QuestionValue) -> tuple[str, ...]:
    return tuple(text for text in question.distractors if text.strip())
