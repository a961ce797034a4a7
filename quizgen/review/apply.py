"""Applying an edit: once however often it is sent, and never over a change that its tab has not seen."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from quizgen.errors import InputError
from quizgen.models import Question, Section
from quizgen.review import job_edits, option_edits, question_edits, section_edits
from quizgen.review.edit import Conflict, Edit, Outcome

EDITS_REMEMBERED = 10


def _set_text(question: Question, edit: Edit) -> Outcome:
    return (option_edits.set_text if edit.field == "option" else question_edits.set_text)(question, edit)


ON_SECTION: dict[str, Callable[[Section, Edit], Outcome]] = {
    "add": section_edits.add,
    "suggest-questions": section_edits.suggest,
    "suggest-like": section_edits.suggest_like,
    "level": section_edits.set_level,
    "accept": section_edits.accept,
    "accept-all": section_edits.accept_all,
    "reject-question": section_edits.reject,
    "reoffer": section_edits.reoffer,
    "cancel": job_edits.cancel,
    "retry": job_edits.retry,
}
# These change nothing that another tab could be editing.
REQUESTS: dict[str, Callable[[Question, Edit], Outcome]] = {
    "settle": job_edits.settle,
    "more": job_edits.more,
    "find-evidence": job_edits.find_evidence,
    "suggest-key": job_edits.suggest_key,
    "move": question_edits.move,
    "duplicate": question_edits.duplicate,
}
# These are safe beside another tab's changes. Text carries the text it replaces, and is checked against that.
MERGING: dict[str, Callable[[Question, Edit], Outcome]] = {
    "text": _set_text,
    "skill": question_edits.set_skill,
    "add-evidence": question_edits.add_evidence,
    "remove-evidence": question_edits.remove_evidence,
    "whole-passage": question_edits.use_whole_passage,
    "keep-evidence": question_edits.keep_evidence,
    "dismiss-note": question_edits.dismiss_note,
    "restore-note": question_edits.restore_note,
    "restore": question_edits.restore,
    "add-option": option_edits.add,
    "move-option": option_edits.move,
    "sort-options": option_edits.sort,
    "reject": option_edits.reject,
    "unreject": option_edits.unreject,
    "put-back": option_edits.put_back,
}
# These take text away, so the teacher must have seen the question as it now is.
REPLACING: dict[str, Callable[[Question, Edit], Outcome]] = {
    "delete": question_edits.delete,
    "make-key": option_edits.make_key,
    "remove": option_edits.remove,
    "swap": option_edits.swap,
    "use": option_edits.use,
}
ON_QUESTION = REQUESTS | MERGING | REPLACING


@dataclass(frozen=True)
class Applied:
    outcome: Outcome
    revision: int = 0
    changed_elsewhere: bool = False


@transaction.atomic
def apply(section: Section, edit: Edit) -> Applied:
    """Raises InputError, and changes nothing, if the edit cannot be made."""
    if edit.action in ON_SECTION:
        return Applied(ON_SECTION[edit.action](section, edit))
    question = section.questions.select_for_update(no_key=True).filter(pk=edit.question).first()
    if question is None:
        raise InputError("That question is not in this quiz.")
    applied = question.recent_edits.split()
    if edit.id.hex in applied:
        return Applied(Outcome(), question.revision)
    if question.deleted_at and edit.action == "settle":
        return Applied(Outcome())
    changed_elsewhere = 0 < edit.revision < question.revision
    if question.deleted_at and edit.revive:
        question_edits.restore(question, edit)
    elif question.deleted_at and edit.action != "restore":
        raise Conflict("This question has been deleted, perhaps in another tab.")
    if changed_elsewhere and edit.action in REPLACING:
        raise Conflict("This question was changed in another tab. It is up to date now: check it and try again.")

    outcome = ON_QUESTION[edit.action](question, edit)
    question.revision += edit.action not in REQUESTS
    question.recent_edits = " ".join([*applied, edit.id.hex][-EDITS_REMEMBERED:])
    question.save()
    return Applied(outcome, question.revision, changed_elsewhere and not edit.revive)
