"""What a question still needs from the models."""

from quizgen.models import Job, Option, OptionCheck, Question, SuggestedQuestion

SELECTION_MOVED = "The passage has changed since that text was selected. Select it again."


def missing(question: Question) -> list[Job.Kind]:
    if obstacle(Job.Kind.KEY, question):
        return []
    if not question.key.strip():
        return [] if _is_latest_result(Job.Kind.KEY, question) else [Job.Kind.KEY]
    needs = {
        Job.Kind.EVIDENCE: not evidence_is_current(question),
        Job.Kind.DISTRACTORS: empty_places(question) > 0,
        Job.Kind.CHECK: bool(unchecked_options(question)),
    }
    return [kind for kind, needed in needs.items() if needed]


def missing_when_new(question: Question, options: list[str]) -> list[Job.Kind]:
    """The same with no query, for a question that no job has seen."""
    if obstacle(Job.Kind.KEY, question):
        return []
    if not question.key.strip():
        return [Job.Kind.KEY]
    needs = {
        Job.Kind.EVIDENCE: not question.evidence_by_teacher,
        Job.Kind.DISTRACTORS: len(options) < question.wanted_distractors,
        Job.Kind.CHECK: any(text.strip() for text in options),
    }
    return [kind for kind, needed in needs.items() if needed]


def obstacle(kind: str, question: Question) -> str:
    """Why this job cannot be done for the question as it stands. Empty if it can."""
    if question.deleted_at:
        return "The question was deleted."
    if not question.stem.strip():
        return "The question is empty. Type it first."
    if kind != Job.Kind.KEY and not question.key.strip():
        return "The key is empty. Type the right answer first."
    return ""


def evidence_is_current(question: Question) -> bool:
    if question.evidence_by_teacher:
        return True
    if question.evidence_lost:
        return False
    if question.jobs.filter(kind=Job.Kind.EVIDENCE, state=Job.State.DONE).exists():
        return _is_latest_result(Job.Kind.EVIDENCE, question)
    # An accepted question came with the sentences that it was written from.
    unchanged = SuggestedQuestion.objects.filter(question=question, stem=question.stem, key=question.key)
    return unchanged.filter(passage_revision=question.section.passage.revision).exists()


def option_texts(question: Question) -> list[str]:
    texts = Option.objects.filter(question=question).values_list("text", flat=True)
    return [text for text in texts if text.strip()]


def empty_places(question: Question) -> int:
    """A blank option is not an empty place: the teacher is about to type in it."""
    return max(question.wanted_distractors - Option.objects.filter(question=question).count(), 0)


def unchecked_options(question: Question) -> list[str]:
    texts = option_texts(question)
    if not texts:
        return []
    checked = set(OptionCheck.objects.filter(question=question, basis=question.basis).values_list("text", flat=True))
    return [text for text in dict.fromkeys(texts) if text not in checked]


def _is_latest_result(kind: str, question: Question) -> bool:
    done = question.jobs.filter(kind=kind, state=Job.State.DONE).values_list("basis", "passage_revision")
    return done.last() == (question.basis, question.section.passage.revision)
