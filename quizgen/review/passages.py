"""Editing a passage without losing what points into it."""

from contextlib import suppress

from django.db import transaction

from ml.suggestions import Scope
from quizgen import jobs
from quizgen.errors import InputError
from quizgen.importers.cleaning import check_passage
from quizgen.models import JobType, OptionCheck, Passage, Question, SuggestedQuestion, Suggestion
from quizgen.models.questions import subject_of
from quizgen.review.anchors import Anchors
from quizgen.review.edit import Conflict
from quizgen.suggesting import engines, needs


@transaction.atomic
def edit_passage(passage: Passage, text: str, revision: int) -> int:
    """Change the text in every quiz that uses it. Returns how many questions lost evidence.

    `revision` is the one the teacher started from.
    """
    check_passage(text)
    passage.refresh_from_db(from_queryset=Passage.objects.select_for_update(no_key=True))
    if text == passage.text:
        return 0
    if revision != passage.revision:
        raise Conflict("The passage was changed in another tab after you started editing it.", passage.text)
    anchors = Anchors(passage.text, text)
    passage.text = text
    passage.revision += 1
    passage.save(update_fields=["text", "revision"])
    flagged = _move_evidence(passage, anchors)
    _move_suggestions(passage, anchors)
    _move_checks(passage, anchors)
    _move_suggested_questions(passage, anchors)
    _check_again(passage)
    return flagged


def _move_evidence(passage: Passage, anchors: Anchors) -> int:
    # Deleted questions too, since they can be restored.
    questions = list(Question.objects.select_for_update(of=["self"], no_key=True).filter(section__passage=passage))
    flagged = 0
    for question in questions:
        spans, lost = anchors.follow(question.evidence)
        question.evidence = [list(span) for span in spans]
        if lost:
            question.evidence_lost = True
            question.evidence_by_teacher &= bool(spans)
            flagged += question.deleted_at is None
    Question.objects.bulk_update(questions, ["evidence", "evidence_lost", "evidence_by_teacher"], batch_size=200)
    return flagged


def _move_suggestions(passage: Passage, anchors: Anchors) -> None:
    suggestions = Suggestion.objects.filter(question__section__passage=passage).only("span")
    moved = [suggestion for suggestion in suggestions if _move_span(suggestion, anchors)]
    Suggestion.objects.bulk_update(moved, ["span"], batch_size=200)


def _move_checks(passage: Passage, anchors: Anchors) -> None:
    checks = OptionCheck.objects.filter(question__section__passage=passage)
    # New text may make a wrong option right, so only warnings carry over. The rest are checked again.
    checks.filter(maybe_correct=False).delete()
    moved = [check for check in checks.only("span") if _move_span(check, anchors)]
    OptionCheck.objects.bulk_update([check for check in moved if check.span], ["span"], batch_size=200)
    checks.filter(pk__in=[check.pk for check in moved if not check.span]).delete()


def _check_again(passage: Passage) -> None:
    questions = Question.objects.filter(section__passage=passage, section__quiz__trashed_at=None, deleted_at=None)
    engine = engines.engine_of(passage.owner_id)
    # With a full queue, the rest are checked when they are next edited.
    with suppress(InputError):
        for question in questions.exclude(key="").exclude(stem="").select_related("section__passage"):
            for kind in needs.missing(question):
                if kind in (JobType.CHECK, JobType.KEY_CHECK) and engines.can_do(kind, engine, passage):
                    jobs.submit(kind, question.section, question, bulk=True)


def _move_span(row: Suggestion | OptionCheck, anchors: Anchors) -> bool:
    before, row.span = row.span, anchors.follow_one(row.span)
    return row.span != before


def _move_suggested_questions(passage: Passage, anchors: Anchors) -> None:
    for offer in SuggestedQuestion.objects.filter(section__passage=passage, passage_revision=passage.revision - 1):
        spans, lost = anchors.follow(offer.evidence)
        if lost and offer.state == SuggestedQuestion.State.OFFERED:
            offer.delete()
            continue
        offer.evidence = [list(span) for span in spans]
        offer.evidence_scope = Scope.UNCLEAR if lost and not spans else offer.evidence_scope
        offer.candidates = [{**each, "span": anchors.follow_one(each.get("span"))} for each in offer.candidates]
        # The sentences that an accepted question was written from have been followed, so they need no new search.
        before, after = (subject_of(offer.stem, offer.key, each) for each in (offer.passage_revision, passage.revision))
        if offer.question_id:
            Question.objects.filter(pk=offer.question_id, evidence_subject=before).update(evidence_subject=after)
        offer.passage_revision = passage.revision
        offer.save()
