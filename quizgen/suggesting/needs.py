"""What a question still needs from the models."""

from quizgen.models import JobType, Option, OptionCheck, Question

SELECTION_MOVED = "The passage has changed since that text was selected. Select it again."


def missing(question: Question) -> list[JobType]:
    if obstacle(JobType.KEY, question):
        return []
    if not question.key.strip():
        return [] if question.suggested_key_subject == question.subject else [JobType.KEY]
    wanted = {
        JobType.EVIDENCE: not evidence_is_current(question),
        JobType.DISTRACTORS: empty_places(question) > 0,
        JobType.CHECK: bool(unchecked_options(question)),
        JobType.KEY_CHECK: question.key_check_subject != question.subject,
    }
    return [kind for kind, needed in wanted.items() if needed]


def missing_when_new(question: Question, options: list[str]) -> list[JobType]:
    """The same with no query, for a question that no job has seen."""
    if obstacle(JobType.KEY, question):
        return []
    if not question.key.strip():
        return [JobType.KEY]
    wanted = {
        JobType.EVIDENCE: not question.evidence_by_teacher,
        JobType.DISTRACTORS: len(options) < question.wanted_distractors,
        JobType.CHECK: any(text.strip() for text in options),
        JobType.KEY_CHECK: True,
    }
    return [kind for kind, needed in wanted.items() if needed]


def obstacle(kind: str, question: Question) -> str:
    """Why this job cannot be done for the question as it stands. Empty if it can."""
    if question.deleted_at:
        return "The question was deleted."
    if not question.stem.strip():
        return "The question is empty. Type it first."
    if kind != JobType.KEY and not question.key.strip():
        return "The key is empty. Type the right answer first."
    return ""


def evidence_is_current(question: Question) -> bool:
    if question.evidence_by_teacher:
        return True
    return not question.evidence_lost and question.evidence_subject == question.subject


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
    checked = set(
        OptionCheck.objects.filter(question=question, basis=question.wording_hash).values_list("text", flat=True)
    )
    return [text for text in dict.fromkeys(texts) if text not in checked]
