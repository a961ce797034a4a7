"""Moodle XML. Written as text, since ElementTree has no CDATA and Moodle loses spaces between entities without it."""

from collections.abc import Iterator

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


def write(quiz: QuizValue, options: ExportOptions) -> Written:
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>"]
    total = len(quiz.questions)
    for position, (section, questions) in enumerate(zip(quiz.sections, arrange(quiz), strict=True)):
        lines += _category(moodle_names.category(quiz, position))
        above_stem = folded_passage_html(section, moodle_inline) if options.passage_in_questions else ""
        if not (above_stem and questions):
            lines += _description(section)
        tags = moodle_names.tags(quiz, section)
        for arranged in questions:
            lines += _multichoice(section, arranged, moodle_names.question_name(arranged, total), above_stem, tags)
    lines.append("</quiz>\n")
    return Written("\n".join(lines).encode(), cautions.no_line_numbers(quiz))


def _category(path: str) -> Iterator[str]:
    yield '  <question type="category">'
    yield f"    <category>{_text(path)}</category>"
    yield "  </question>"


def _description(section: SectionValue) -> Iterator[str]:
    passage = passage_html(section, moodle_inline)
    if not passage:
        return
    yield '  <question type="description">'
    yield f"    <name>{_text(moodle_names.passage_name(section))}</name>"
    yield f'    <questiontext format="html">{_text(passage)}</questiontext>'
    yield "    <defaultgrade>0</defaultgrade>"
    yield "  </question>"


def _multichoice(
    section: SectionValue, arranged: Arranged, name: str, above_stem: str, tags: list[str]
) -> Iterator[str]:
    question = arranged.question
    stem = above_stem + text_html(question.stem, moodle_inline)
    feedback = feedback_html(section, question, moodle_inline)
    yield '  <question type="multichoice">'
    yield f"    <name>{_text(name)}</name>"
    yield f'    <questiontext format="html">{_text(stem)}</questiontext>'
    yield f'    <generalfeedback format="html">{_text(feedback)}</generalfeedback>'
    yield f"    <defaultgrade>{question.points}</defaultgrade>"
    yield "    <single>true</single>"
    yield f"    <shuffleanswers>{'true' if arranged.may_shuffle else 'false'}</shuffleanswers>"
    yield "    <answernumbering>ABCD</answernumbering>"
    yield "    <showstandardinstruction>0</showstandardinstruction>"
    for index, option in enumerate(arranged.options):
        fraction = 100 if index == arranged.key_index else 0
        yield f'    <answer fraction="{fraction}" format="html">{_text(moodle_inline(option))}</answer>'
    if tags:
        yield "    <tags>" + "".join(f"<tag>{_text(tag)}</tag>" for tag in tags) + "</tags>"
    yield "  </question>"


def _text(content: str) -> str:
    # No "]]>" can end the section early: HTML has its ">" escaped, and names have it replaced.
    return f"<text><![CDATA[{content}]]></text>"
