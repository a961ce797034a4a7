"""Questions that cannot be set yet. Moodle would import most of them without a word, so they are stopped here."""

from dataclasses import replace

from quizgen import limits
from quizgen.exporters.text import as_read, shorten
from quizgen.values import QuestionValue, QuizValue


def problems(question: QuestionValue) -> list[str]:
    """Why the question is unfinished, each as a phrase that follows its name."""
    key = as_read(question.key)
    distractors = [as_read(distractor) for distractor in question.distractors]
    written = [distractor for distractor in distractors if distractor]
    faults = {
        "has no question text": not as_read(question.stem),
        "has no key": not key,
        "has no distractors": not written,
        "has an empty option": 0 < len(written) < len(distractors),
        "has a distractor that is the same as the key": key in written,
        "has the same distractor twice": len(set(written)) < len(written),
        f"has more than {limits.MAX_OPTIONS} options": len(written) >= limits.MAX_OPTIONS,
    }
    return [fault for fault, present in faults.items() if present]


def unfinished(quiz: QuizValue) -> list[str]:
    """One sentence for each unfinished question."""
    return [
        f"{named(number, question)} {' and '.join(faults)}."
        for number, question in enumerate(quiz.questions, 1)
        if (faults := problems(question))
    ]


def without_unfinished(quiz: QuizValue) -> QuizValue:
    sections = tuple(
        replace(section, questions=tuple(question for question in section.questions if not problems(question)))
        for section in quiz.sections
    )
    return replace(quiz, sections=sections)


def named(number: int, question: QuestionValue) -> str:
    opening = shorten(question.stem, 50)
    return f"Question {number} (“{opening}”)" if opening else f"Question {number}"
