"""Asking the models for what a question lacks, and choosing among their answers. All in plain values."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ml.errors import ModelError
from ml.kinds import USUAL_KINDS, Kind
from ml.suggestions import Candidate, DistractorRequest, Evidence, Verdict, WrittenQuestion
from ml.text import Span
from ml.text.options import comparable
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


@dataclass(frozen=True)
class Commission:
    """The new questions that are wanted."""

    count: int
    kinds: Sequence[Kind] = USUAL_KINDS
    about: Span | None = None
    avoid: tuple[str, ...] = ()  # stems
    seed: int = 0


def find_evidence(passage: str, question: QuestionValue) -> Evidence:
    return load_pipeline().evidence(passage, question.stem, question.key)


def suggest_key(passage: str, question: QuestionValue) -> str:
    if key := load_pipeline().suggest_key(passage, question.stem):
        return key
    raise ModelError("No answer to this question was found in the passage. Type the key yourself.")


def check_options(passage: str, question: QuestionValue, options: Sequence[str]) -> list[Verdict]:
    return load_pipeline().check(passage, question.stem, question.key, options) if options else []


def suggest_distractors(batch: Sequence[Unfilled]) -> list[list[Candidate]]:
    return load_pipeline().distractors_batch([_request(unfilled) for unfilled in batch])


def write_questions(passage: str, wanted: Commission) -> Iterator[WrittenQuestion]:
    return load_pipeline().questions(
        passage, wanted.count, about=wanted.about, avoid=wanted.avoid, seed=wanted.seed, kinds=wanted.kinds
    )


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
        kept=tuple(text for text in question.distractors if text.strip()),
        exclude=unfilled.offered_before,
        choose=unfilled.places,
        seed=unfilled.seed,
    )
