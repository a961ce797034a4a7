"""Warnings that several formats share. Each is a list, empty when the quiz has nothing to lose."""

import re
from collections.abc import Iterable

from quizgen.exporters.arrangement import Arranged, cites_letters
from quizgen.exporters.text import shorten, tidy
from quizgen.values import QuizValue

_CITES_LINE = re.compile(r"\blines? \d", re.IGNORECASE)
_MOST_LISTED = 12
_MOST_CHARACTERS = 30


def about(numbers: Iterable[int], message: str) -> list[str]:
    """The message with `{}` replaced by, say, "questions 2, 5 and 9"."""
    listed = [str(number) for number in numbers]
    if not listed:
        return []
    if len(listed) > _MOST_LISTED + 1:
        listed[_MOST_LISTED:] = [f"{len(listed) - _MOST_LISTED} more"]
    return [message.replace("{}", f"question{'s' if len(listed) > 1 else ''} {joined(listed)}")]


def joined(items: list[str], conjunction: str = "and") -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else items[0]


def no_passage(quiz: QuizValue, name: str) -> list[str]:
    if not any(tidy(section.passage) for section in quiz.sections):
        return []
    return [f"{name} has no place for the passage. Give it to students separately, on paper or on screen."]


def no_feedback(quiz: QuizValue, name: str) -> list[str]:
    if not any(question.evidence or question.explanation for question in quiz.questions):
        return []
    return [f"{name} has no place for feedback, so evidence and explanations are left out."]


def no_points(quiz: QuizValue, name: str) -> list[str]:
    weighted = (number for number, question in enumerate(quiz.questions, 1) if question.points != 1)
    return about(weighted, f"{name} cannot carry points. Set them again for {{}} after importing.")


def no_fixed_order(questions: Iterable[Arranged], name: str) -> list[str]:
    return about(
        (each.number for each in questions if not each.may_shuffle),
        f"The order of the options matters in {{}}, and {name} cannot say so. Turn shuffling off after importing.",
    )


def no_line_numbers(quiz: QuizValue) -> list[str]:
    return about(_citing_lines(quiz), "A line number is cited in {}, but this export does not number lines.")


def cited_lines(quiz: QuizValue) -> list[str]:
    return about(_citing_lines(quiz), "Check the line cited in {}: lines move with the format, paper and print size.")


def _citing_lines(quiz: QuizValue) -> list[int]:
    return [number for number, question in enumerate(quiz.questions, 1) if _CITES_LINE.search(question.stem)]


def characters(texts: Iterable[str]) -> str:
    """Characters named for a teacher, each once."""
    names = [
        text if text.isprintable() else " ".join(f"U+{ord(character):04X}" for character in text)
        for text in dict.fromkeys(texts)
    ]
    more = f" and {len(names) - _MOST_CHARACTERS} more" if len(names) > _MOST_CHARACTERS else ""
    return " ".join(names[:_MOST_CHARACTERS]) + more


def cited_letters(quiz: QuizValue) -> list[str]:
    return about(
        (
            number
            for number, question in enumerate(quiz.questions, 1)
            if any(cites_letters(option) for option in (question.key, *question.distractors))
        ),
        "An option names others by their letters in {}. Letters are given out at export, so check that they "
        "still point at the right options, or write the option out in words.",
    )


def dropped_options(questions: Iterable[Arranged], reason: str) -> list[str]:
    return [
        f"{reason}, so question {each.number} loses “{shorten(distractor, 50)}”."
        for each in questions
        for distractor in each.question.distractors[len(each.options) - 1 :]
    ]
