"""The spreadsheet that Wayground, once Quizizz, imports."""

from itertools import chain

from quizgen.exporters import cautions
from quizgen.exporters.arrangement import arrange
from quizgen.exporters.options import ExportOptions, Written
from quizgen.exporters.platforms.spreadsheet import CELL_CHARACTERS, Cell, workbook
from quizgen.exporters.text import evidence_quotes, tidy
from quizgen.values import QuestionValue, QuizValue, SectionValue

_OPTIONS = 5
_HEADER = [
    "Question Text",
    "Question Type",
    *(f"Option {number}" for number in range(1, _OPTIONS + 1)),
    "Correct Answer",
    "Time in seconds",
    "Image Link",
    "Answer explanation",
]


def write(quiz: QuizValue, options: ExportOptions) -> Written:
    sections = arrange(quiz)
    rows: dict[int, list[Cell]] = {1: list(_HEADER)}
    overlong = []
    for section, questions in zip(quiz.sections, sections, strict=True):
        for each in questions:
            explanation = _explanation(section, each.question)
            if len(explanation) > CELL_CHARACTERS:
                overlong.append(each.number)
                explanation = tidy(each.question.explanation)
            answers = [*each.options, *[""] * (_OPTIONS - len(each.options))]
            settings: list[Cell] = [each.key_index + 1, options.seconds, ""]
            rows[1 + each.number] = [tidy(each.question.stem), "Multiple Choice", *answers, *settings, explanation]
    warnings = [
        *cautions.no_passage(quiz, "Wayground"),
        *cautions.no_points(quiz, "Wayground"),
        *cautions.no_fixed_order(chain(*sections), "Wayground"),
        *cautions.about(overlong, "The evidence for {} is too long for a spreadsheet cell and is left out."),
    ]
    return Written(workbook(rows, 1, (55, 16, 26, 26, 26, 26, 26, 10, 10, 10, 60)), warnings)


def _explanation(section: SectionValue, question: QuestionValue) -> str:
    quotes = " … ".join(evidence_quotes(section.passage, question))
    return f"{tidy(question.explanation)} {f'From the passage: “{quotes}”' if quotes else ''}".strip()
