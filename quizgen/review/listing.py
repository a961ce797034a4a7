"""A passage's questions as plain values. Building a model instance for each row would double the time of every edit."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from quizgen.flaws import Flaw, find_flaws
from quizgen.flaws.findings import key_notes
from quizgen.models import Option, OptionCheck, Passage, Question, Section
from quizgen.models.questions import hash_of_wording, subject_of
from quizgen.values import QuestionValue, SectionValue

_KEY_COLUMNS = ("key_doubt", "key_check_subject", "explained_key")


@dataclass(frozen=True)
class Listed:
    pk: UUID
    number: int
    revision: int
    value: QuestionValue
    evidence_lost: bool
    flaws: list[Flaw]


def list_questions(section: Section) -> list[Listed]:
    passage = section.passage
    columns = ("pk", "stem", "key", "skill", "evidence", "evidence_lost", "revision", "dismissed_flaws", *_KEY_COLUMNS)
    rows = list(Question.objects.filter(section=section, deleted_at=None).values(*columns))
    distractors = defaultdict(list)
    for question, text in Option.objects.filter(question__section=section).values_list("question", "text"):
        distractors[question].append(text)
    doubts: dict[tuple[UUID, str], dict[str, str]] = defaultdict(dict)
    warnings = OptionCheck.objects.filter(question__section=section, maybe_correct=True)
    for question, wording_hash, text, span in warnings.values_list("question", "basis", "text", "span"):
        doubts[question, wording_hash][text] = passage.text[slice(*span)] if span else ""

    values = tuple(
        QuestionValue(
            row["stem"],
            row["key"],
            tuple(distractors[row["pk"]]),
            tuple(map(tuple, row["evidence"])),
            skill=row["skill"],
        )
        for row in rows
    )
    maybe_correct = {
        index: doubts[row["pk"], hash_of_wording(row["stem"], row["key"])] for index, row in enumerate(rows)
    }
    notes = {
        index: key_notes(value, row["key_doubt"] if _is_checked(row, passage) else None, row["explained_key"])
        for index, (row, value) in enumerate(zip(rows, values, strict=True))
    }
    found = find_flaws(SectionValue(passage.title, passage.text, values), maybe_correct, notes, passage.language)
    listed = []
    for number, (row, value, flaws) in enumerate(zip(rows, values, found, strict=True), _first_number(section)):
        shown = [flaw for flaw in flaws if flaw.id not in row["dismissed_flaws"]]
        listed.append(Listed(row["pk"], number, row["revision"], value, row["evidence_lost"], shown))
    return listed


def _is_checked(row: Mapping[str, Any], passage: Passage) -> bool:
    return bool(row["key_check_subject"] == subject_of(row["stem"], row["key"], passage.revision))


def _first_number(section: Section) -> int:
    """Questions are numbered through the whole quiz, as they are in print."""
    order = list(Section.objects.filter(quiz=section.quiz_id).values_list("pk", flat=True))
    earlier = order[: order.index(section.pk)]
    return Question.objects.filter(section__in=earlier, deleted_at=None).count() + 1 if earlier else 1
