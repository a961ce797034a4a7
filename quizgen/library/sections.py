"""Arranging the passages of a quiz."""

from django.db import transaction
from django.utils import timezone

from quizgen.errors import InputError
from quizgen.models import Passage, Quiz, Section
from quizgen.storage import add_passage


@transaction.atomic
def start_quiz(passage: Passage) -> Quiz:
    quiz = Quiz.objects.create(owner=passage.owner, title=passage.title)
    reuse_passage(quiz, passage)
    return quiz


@transaction.atomic
def reuse_passage(quiz: Quiz, passage: Passage) -> Section:
    quiz.touch()
    if passage.trashed_at:
        raise InputError(f"“{passage.title}” is in the trash. Restore it first.")
    if quiz.sections.filter(passage=passage).exists():
        raise InputError(f"“{passage.title}” is already in this quiz.")
    return add_passage(quiz, passage)


@transaction.atomic
def move_section(section: Section, places: int) -> None:
    section.quiz.touch()
    sections = list(section.quiz.sections.all())
    if section not in sections:
        return
    index = sections.index(section)
    sections.insert(max(0, index + places), sections.pop(index))
    for position, each in enumerate(sections, 1):
        each.position = position
    Section.objects.bulk_update(sections, ["position"])


@transaction.atomic
def remove_section(section: Section) -> Quiz:
    """Move the passage and its questions to the trash, as a quiz that remembers where they came from."""
    quiz = section.quiz
    quiz.touch()
    if not quiz.sections.exclude(pk=section.pk).exists():
        raise InputError("A quiz needs one passage. Add another first, or move the whole quiz to the trash.")
    section.quiz = Quiz.objects.create(
        owner_id=quiz.owner_id, title=section.passage.title, trashed_at=timezone.now(), removed_from=quiz
    )
    section.save(update_fields=["quiz", "updated_at"])
    return section.quiz
