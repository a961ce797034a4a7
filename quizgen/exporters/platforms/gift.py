"""GIFT, Moodle's text format. A missed escape changes a question without any error, so every text is escaped."""

import re
from itertools import chain

from quizgen.exporters import cautions
from quizgen.exporters.arrangement import Arranged, arrange
from quizgen.exporters.options import ExportOptions, Written
from quizgen.exporters.platforms import moodle_names
from quizgen.exporters.platforms.markup import (
    feedback_html,
    folded_passage_html,
    moodle_inline,
    passage_html,
    text_html,
)
from quizgen.values import QuizValue, SectionValue

_SPECIAL = re.compile(r"[\\~=#{}:]")
# Escapes are not undone in a category line, and a bracket would end a tag.
_IN_CATEGORY = str.maketrans("\\", "＼")
_IN_TAG = str.maketrans("[]\\", "()＼")


def write(quiz: QuizValue, options: ExportOptions) -> Written:
    sections = arrange(quiz)
    total = len(quiz.questions)
    items = []
    for position, (section, questions) in enumerate(zip(quiz.sections, sections, strict=True)):
        items.append(f"$CATEGORY: {moodle_names.category(quiz, position).translate(_IN_CATEGORY)}")
        above_stem = _escape(folded_passage_html(section, moodle_inline)) if options.passage_in_questions else ""
        passage = passage_html(section, moodle_inline)
        if passage and not (above_stem and questions):
            items.append(f"::{_escape(moodle_names.passage_name(section))}::[html]{_escape(passage)}")
        tags = " ".join(f"[tag:{tag.translate(_IN_TAG)}]" for tag in moodle_names.tags(quiz, section))
        comment = f"// {tags}\n" if tags else ""
        items += [comment + _question(section, arranged, total, above_stem) for arranged in questions]
    warnings = [
        *cautions.no_points(quiz, "GIFT"),
        *cautions.no_fixed_order(chain(*sections), "GIFT"),
        *cautions.no_line_numbers(quiz),
    ]
    return Written(("\n\n".join(items) + "\n").encode(), warnings)


def _question(section: SectionValue, arranged: Arranged, total: int, above_stem: str) -> str:
    name = _escape(moodle_names.question_name(arranged, total))
    lines = [f"::{name}::[html]{above_stem}{_escape(text_html(arranged.question.stem, moodle_inline))} {{"]
    for index, option in enumerate(arranged.options):
        lines.append(f"\t{'=' if index == arranged.key_index else '~'}[html]{_escape(moodle_inline(option))}")
    if feedback := feedback_html(section, arranged.question, moodle_inline):
        lines.append(f"\t####[html]{_escape(feedback)}")
    return "\n".join([*lines, "}"])


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
