"""Aiken: a line for the stem, a line for each option and an ANSWER line. Moodle escapes the text itself."""

import re
from itertools import chain

from quizgen.exporters import cautions
from quizgen.exporters.arrangement import Arranged, arrange
from quizgen.exporters.options import ExportOptions, Written
from quizgen.exporters.text import one_line, tidy
from quizgen.values import QuizValue

_LOOKS_LIKE_ANOTHER_LINE = re.compile(r"[A-Z][.)]|ANSWER:", re.IGNORECASE)


def write(quiz: QuizValue, options: ExportOptions) -> Written:
    questions = list(chain(*arrange(quiz)))
    warnings = [
        *cautions.no_passage(quiz, "Aiken"),
        *cautions.no_feedback(quiz, "Aiken"),
        *cautions.no_points(quiz, "Aiken"),
        *cautions.no_fixed_order(questions, "Aiken"),
        *cautions.about(
            (each.number for each in questions if "\n" in "".join((tidy(each.question.stem), *each.options))),
            "Aiken allows no line breaks, so those in {} became spaces.",
        ),
        *cautions.about(
            (each.number for each in questions if _needs_prefix(each)),
            "Moodle would mistake the start of {} for an option, so “Question” and the number were put in front.",
        ),
    ]
    if len(questions) > 1:
        warnings.append("Aiken has no question names, so Moodle lists the questions alphabetically, not in quiz order.")
    return Written("\n".join(map(_question, questions)).encode(), warnings)


def _question(arranged: Arranged) -> str:
    prefix = f"Question {arranged.number}: " if _needs_prefix(arranged) else ""
    options = "".join(f"{letter}. {one_line(option)}\n" for letter, option in arranged.lettered)
    return f"{prefix}{one_line(arranged.question.stem)}\n{options}ANSWER: {arranged.key_letter}\n"


def _needs_prefix(arranged: Arranged) -> bool:
    return bool(_LOOKS_LIKE_ANOTHER_LINE.match(one_line(arranged.question.stem)))
