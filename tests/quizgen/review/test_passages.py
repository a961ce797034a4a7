import pytest

from quizgen.models import Job, JobType, OptionCheck, Question, Quiz, Section, SuggestedQuestion, Suggestion
from quizgen.review.edit import Conflict
from quizgen.review.passages import edit_passage

OPENING = "Every autumn, the bar-tailed godwit leaves Alaska and flies to New Zealand without stopping."
STORM = "They then wait for a storm whose winds will push them south."


def test_everything_that_points_into_the_passage_moves_with_it(tab):
    tab.with_suggestions().do("suggest-questions", number=1)
    tab.run_jobs()
    OptionCheck.objects.filter(text="Wrong option 1.").update(maybe_correct=True)
    evidence, passage = tab.evidence(), tab.section.passage

    assert edit_passage(passage, f"A new first paragraph.\n\n{passage.text}", 1) == 0

    offer = SuggestedQuestion.objects.get()
    spans = [Suggestion.objects.first().span, OptionCheck.objects.get().span, offer.candidates[0]["span"]]
    assert {passage.text[start:end] for start, end in (*spans, *offer.evidence)} == {OPENING}
    assert offer.passage_revision == passage.revision == 2
    assert tab.evidence() == evidence


def test_every_quiz_on_the_passage_is_followed_and_deleted_questions_too(tab, teacher):
    passage, span = tab.section.passage, tab.span_of(STORM)
    section = Section.objects.create(owner=teacher, quiz=Quiz.objects.create(owner=teacher), passage=passage)
    evidence = [[span["start"], span["end"]]]
    tab.question = Question.objects.create(
        owner=teacher, section=section, evidence=evidence, deleted_at="2020-01-01T00:00Z"
    )
    edit_passage(passage, f"Read this. {passage.text}", 1)
    assert tab.evidence() == [STORM]


def test_a_question_whose_evidence_has_gone_is_flagged_until_the_teacher_has_looked(tab):
    tab.do("add-evidence", **tab.span_of(STORM))
    passage = tab.section.passage
    assert edit_passage(passage, passage.text.replace(STORM, ""), 1) == 1
    tab.run_jobs()
    assert tab.evidence() == []
    assert "Evidence has gone" in tab.text()
    tab.do("keep-evidence")
    assert "Evidence has gone" not in tab.text()


def test_options_are_checked_again_against_the_new_text(tab):
    tab.with_suggestions()
    edit_passage(tab.section.passage, f"{tab.section.passage.text} The end.", 1)
    waiting = Job.objects.filter(state="waiting").values_list("kind", "priority", "parameters")
    assert list(waiting) == [(kind, Job.Priority.BULK, {}) for kind in (JobType.CHECK, JobType.KEY_CHECK)] * 2


def test_a_suggested_question_goes_with_its_sentence(tab):
    tab.do("suggest-questions", number=2)
    tab.run_jobs()
    edit_passage(tab.section.passage, tab.section.passage.text.removeprefix(OPENING), 1)
    assert SuggestedQuestion.objects.get().key.startswith("The journey")


def test_an_edit_from_an_older_text_is_a_conflict_but_the_same_edit_twice_is_not(tab):
    passage = tab.section.passage
    edit_passage(passage, "One tab wrote this.", 1)
    edit_passage(passage, "One tab wrote this.", 1)
    with pytest.raises(Conflict):
        edit_passage(passage, "Another wrote this.", 1)
    assert (passage.text, passage.revision) == ("One tab wrote this.", 2)
