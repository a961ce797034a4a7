"""Copies that share no row with their original."""

import copy
import uuid
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db import transaction

from quizgen import limits
from quizgen.models import Option, OptionCheck, Passage, Question, Quiz, Section, Suggestion
from quizgen.models.owned import Owned
from quizgen.storage import loaded_sections

Row = TypeVar("Row", bound=Owned)


def duplicate(quiz: Quiz) -> Quiz:
    return copy_quiz(quiz, quiz.owner, _copy_title(quiz))


@transaction.atomic
def copy_quiz(quiz: Quiz, owner: User, title: str) -> Quiz:
    """Tags and dismissed notes are one teacher's own, so a colleague's copy starts without them."""
    is_own = owner.pk == quiz.owner_id
    new_quiz = Quiz.objects.create(owner=owner, title=title, level=quiz.level)
    if is_own:
        new_quiz.tags.set(quiz.tags.all())
    for section in loaded_sections(quiz, "questions__suggestions", "questions__checks"):
        new_section = _clone(section, owner, quiz=new_quiz, passage=_copy_passage(section.passage, owner))
        new_section.save()
        _copy_questions(section, new_section, owner, keep_dismissed=is_own)
    return new_quiz


@transaction.atomic
def separate_passage(section: Section) -> None:
    """Give the section its own copy of a passage that other quizzes use. The offsets stay valid."""
    if section.passage.sections.exclude(pk=section.pk).exists():
        section.passage = _copy_passage(section.passage, section.owner)
        section.save(update_fields=["passage", "updated_at"])


def _copy_passage(passage: Passage, owner: User) -> Passage:
    new_passage = _clone(passage, owner, trashed_at=None)
    new_passage.save()
    if owner.pk == passage.owner_id:
        new_passage.tags.set(passage.tags.all())
    return new_passage


def _copy_questions(source: Section, target: Section, owner: User, keep_dismissed: bool) -> None:
    questions: list[Question] = []
    options, checks, suggestions = [], [], {}
    for question in source.questions.all():
        dismissed = question.dismissed_flaws if keep_dismissed else []
        new = _clone(question, owner, section=target, position=len(questions) + 1, dismissed_flaws=dismissed)
        questions.append(new)
        for suggestion in question.suggestions.all():
            suggestions[suggestion.pk] = _clone(suggestion, owner, question=new)
        for option in question.options.all():
            source_row = suggestions.get(option.suggestion_id) if option.suggestion_id else None
            options.append(_clone(option, owner, question=new, suggestion=source_row))
        for check in sorted(question.checks.all(), key=lambda check: check.created_at):
            checks.append(_clone(check, owner, question=new))
    Question.objects.bulk_create(questions)
    Suggestion.objects.bulk_create(suggestions.values())
    Option.objects.bulk_create(options)
    OptionCheck.objects.bulk_create(checks)


def _clone(row: Row, owner: User, **changes: Any) -> Row:
    values = {field.attname: copy.deepcopy(getattr(row, field.attname)) for field in row._meta.concrete_fields}
    clone = type(row)(**values)
    for name, value in {"id": uuid.uuid4(), "owner": owner, **changes}.items():
        setattr(clone, name, value)
    return clone


def _copy_title(quiz: Quiz) -> str:
    stem = quiz.title[: limits.TITLE_CHARACTERS - len(" (copy 1000)")]
    taken = set(Quiz.objects.filter(owner=quiz.owner_id, title__startswith=stem).values_list("title", flat=True))
    titles = (f"{stem} (copy {number})" if number > 1 else f"{stem} (copy)" for number in range(1, len(taken) + 2))
    return next(title for title in titles if title not in taken)
