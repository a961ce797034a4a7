"""A request for new questions: as a job stores it, and as the models get it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from ml.errors import ModelError
from ml.kinds import Kind
from ml.suggestions import Difficulty, Engine, Example, QuestionRequest
from quizgen import limits
from quizgen.errors import InputError
from quizgen.models import Job, Passage, Section
from quizgen.quiz.kinds import kinds_named, usual_mix
from quizgen.suggesting.filling import USUAL_QUESTION_COUNT, as_example
from quizgen.suggesting.storing import offer_value
from quizgen.values import QuestionValue


def parameters(
    section: Section,
    count: int = USUAL_QUESTION_COUNT,
    about: Any = None,
    kinds: Sequence[str] | None = None,
    mix: Mapping[Kind, int] | None = None,
    like: UUID | None = None,
    difficulty: Difficulty = Difficulty.SAME,
) -> dict[str, Any]:
    """`like` is one of the section's questions or suggested questions. `kinds` is a mix in equal shares."""
    if not 1 <= count <= limits.QUESTIONS_PER_REQUEST:
        raise InputError(f"Ask for between 1 and {limits.QUESTIONS_PER_REQUEST} questions at a time.")
    if like:
        return {"count": count, "like": str(like), "difficulty": difficulty}
    if about:
        start, end = about
        if not 0 <= start < end <= len(section.passage.text):
            raise InputError("The selection is not in the passage. Select it again.")
        return {"count": count, "about": [start, end]}
    if mix:
        return {"count": count, "mix": mix}
    return {"count": count} if kinds is None else {"count": count, "kinds": kinds_named(kinds)}


def request(job: Job, passage: Passage, count: int) -> QuestionRequest:
    section, given = job.section, job.parameters
    examples = _examples(section, passage)
    if "like" in given and given["like"] not in examples:
        raise ModelError("The question that this was to be like has been deleted.")
    shares = given.get("mix") or dict.fromkeys(given.get("kinds", ()), 1) or usual_mix(Engine(job.engine))
    return QuestionRequest(
        passage.text,
        count,
        # PostgreSQL does not keep the order of an object's keys.
        mix={kind: shares[kind] for kind in Kind if kind in shares},
        level=section.quiz.level,
        about=tuple(given["about"]) if "about" in given else None,
        like=examples.get(given.get("like")),
        difficulty=Difficulty(given.get("difficulty", Difficulty.SAME)),
        existing=tuple({(example.stem, example.key): example for example in examples.values()}.values()),
        seed=section.jobs.filter(kind=job.kind, state=Job.State.DONE).count(),
    )


def _examples(section: Section, passage: Passage) -> dict[str, Example]:
    """The section's questions and all that was ever offered for it, by id."""
    values = {
        row.pk: QuestionValue(row.stem, row.key, evidence=tuple(map(tuple, row.evidence)), skill=row.skill)
        for row in section.questions.filter(deleted_at=None).exclude(stem="")
    }
    for offer in section.suggested_questions.all():
        spans = offer.evidence if offer.passage_revision == passage.revision else ()
        values[offer.pk] = replace(offer_value(offer), evidence=tuple(map(tuple, spans)))
    return {str(pk): as_example(value) for pk, value in values.items()}
