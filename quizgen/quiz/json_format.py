"""Quizgen's own lossless format, written and read. Its three shapes are described in docs/exporting.md."""

import json
import re
from collections.abc import Iterable
from typing import Any

from ml.kinds import Kind
from ml.text import Span
from quizgen import limits
from quizgen.errors import InputError
from quizgen.values import QuestionValue, QuizValue, SectionValue

VERSION = 1

Fields = dict[str, Any]

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def dumps(quiz: QuizValue) -> str:
    return _document(_quiz_fields(quiz))


def dumps_library(quizzes: Iterable[QuizValue], passages: Iterable[SectionValue] = ()) -> str:
    """`passages` are those that are in no quiz."""
    return _document(
        {"quizzes": [_quiz_fields(quiz) for quiz in quizzes], "passages": [_section_fields(each) for each in passages]}
    )


def read(data: Any) -> list[QuizValue]:
    """The quizzes in parsed JSON. A library's loose passage comes back as a quiz without questions."""
    if isinstance(data, list):
        data = {"version": VERSION, "questions": data}
    if not isinstance(data, dict) or not data.keys() & {"questions", "sections", "quizzes", "passage"}:
        raise InputError("This JSON file is not a Quizgen quiz, a Quizgen library or a list of questions.")
    version = data.get("version", VERSION)
    if version not in (VERSION, str(VERSION)):
        raise InputError(f"This file is not in version {VERSION} of Quizgen’s JSON format. Update Quizgen to open it.")
    if "quizzes" not in data:
        return [_read_quiz(data, "The quiz")]
    quizzes = [_read_quiz(fields, place) for fields, place in _objects(data, "quizzes", "The library", "quiz")]
    passages = [_read_section(fields, place) for fields, place in _objects(data, "passages", "The library", "passage")]
    return quizzes + [QuizValue(passage.title, (passage,)) for passage in passages]


def skill_in(fields: Fields) -> str:
    """Files that had a "skill" of their own were read before Quizgen had one, so any other value is passed over."""
    return next((kind.value for kind in Kind if fields.get("skill") == kind), "")


def _document(fields: Fields) -> str:
    text = json.dumps({"version": VERSION, **fields}, ensure_ascii=False, indent=1) + "\n"
    # UTF-8 cannot hold a lone surrogate, and its backslash form is JSON's own escape.
    return text.encode(errors="backslashreplace").decode()


def _quiz_fields(quiz: QuizValue) -> Fields:
    if len(quiz.sections) != 1:
        sections = [_section_fields(section) for section in quiz.sections]
        return {"title": quiz.title, "sections": sections} | _unless_empty(tags=quiz.tags)
    section = quiz.sections[0]
    questions = [_question_fields(question) for question in section.questions]
    fields: Fields = {"title": quiz.title, "passage": section.passage, "questions": questions}
    if section.title != quiz.title:
        fields["passage_title"] = section.title
    return fields | _unless_empty(source=section.source, passage_tags=section.tags, tags=quiz.tags)


def _section_fields(section: SectionValue) -> Fields:
    questions = [_question_fields(question) for question in section.questions]
    fields = {"title": section.title, "passage": section.passage, "questions": questions}
    return fields | _unless_empty(source=section.source, tags=section.tags)


def _question_fields(question: QuestionValue) -> Fields:
    fields: Fields = {
        "stem": question.stem,
        "key": question.key,
        "distractors": question.distractors,
        "evidence": question.evidence,
    }
    if question.points != 1:
        fields["points"] = question.points
    return fields | _unless_empty(explanation=question.explanation, skill=question.skill)


def _unless_empty(**fields: Any) -> Fields:
    return {name: value for name, value in fields.items() if value}


def _read_quiz(fields: Fields, place: str) -> QuizValue:
    title = _text(fields, "title", place, limits.TITLE_CHARACTERS)
    if "sections" in fields:
        listed = _objects(fields, "sections", place, "passage", limits.PASSAGES_PER_QUIZ)
        sections = [_read_section(section, section_place) for section, section_place in listed]
    else:
        own = {"title": fields.get("passage_title", title), "tags": fields.get("passage_tags")}
        sections = [_read_section(fields | own, place)]
    quiz = QuizValue(title, tuple(sections), _texts(fields, "tags", place, limits.TAG_CHARACTERS))
    if len(quiz.questions) > limits.QUESTIONS_PER_QUIZ:
        raise InputError(f"{place} has {len(quiz.questions):,} questions. The limit is {limits.QUESTIONS_PER_QUIZ}.")
    return quiz


def _read_section(fields: Fields, place: str) -> SectionValue:
    passage = _text(fields, "passage", place, limits.PASSAGE_CHARACTERS)
    if (words := len(passage.split())) > limits.PASSAGE_WORDS:
        raise InputError(f"{place}: the passage has {words:,} words. The limit is {limits.PASSAGE_WORDS:,}.")
    listed = _objects(fields, "questions", place, "question", limits.QUESTIONS_PER_QUIZ)
    return SectionValue(
        _text(fields, "title", place, limits.TITLE_CHARACTERS),
        passage,
        tuple(_read_question(question, question_place, passage) for question, question_place in listed),
        _text(fields, "source", place, limits.SOURCE_CHARACTERS),
        _texts(fields, "tags", place, limits.TAG_CHARACTERS),
    )


def _read_question(fields: Fields, place: str, passage: str) -> QuestionValue:
    if "stem" not in fields:
        raise InputError(f"{place} has no “stem”.")
    points = fields.get("points", 1)
    if type(points) is not int or not 0 <= points <= limits.POINTS:
        raise InputError(f"{place}: “points” must be a whole number from 0 to {limits.POINTS}.")
    return QuestionValue(
        _text(fields, "stem", place, limits.STEM_CHARACTERS),
        _text(fields, "key", place, limits.OPTION_CHARACTERS),
        _texts(fields, "distractors", place, limits.OPTION_CHARACTERS, limits.MAX_OPTIONS - 1),
        # Offsets mean nothing in a list of questions that comes without its passage.
        _spans(fields, place, len(passage)) if passage else (),
        points,
        _text(fields, "explanation", place, limits.EXPLANATION_CHARACTERS),
        skill_in(fields),
    )


def _spans(fields: Fields, place: str, passage_length: int) -> tuple[Span, ...]:
    spans = _list(fields, "evidence", place, limits.PASSAGE_WORDS)
    for span in spans:
        is_pair = isinstance(span, list) and [type(offset) for offset in span] == [int, int]
        if not is_pair or not 0 <= span[0] < span[1] <= passage_length:
            raise InputError(f"{place}: “evidence” must hold [start, end] pairs that lie inside the passage.")
    return tuple((start, end) for start, end in spans)


def _objects(fields: Fields, name: str, place: str, noun: str, most: int | None = None) -> list[tuple[Fields, str]]:
    """Each object in a list, with the words that name its place in a message."""
    is_top = place in ("The quiz", "The library")
    objects = []
    for number, item in enumerate(_list(fields, name, place, most), 1):
        item_place = f"{noun.capitalize()} {number}" if is_top else f"{place}, {noun} {number}"
        if not isinstance(item, dict):
            raise InputError(f"{item_place} must be a JSON object, written in curly brackets.")
        objects.append((item, item_place))
    return objects


def _list(fields: Fields, name: str, place: str, most: int | None) -> list[Any]:
    items = fields.get(name)
    if items is None:
        return []
    if not isinstance(items, list):
        raise InputError(f"{place}: “{name}” must be a list.")
    if most is not None and len(items) > most:
        raise InputError(f"{place}: “{name}” has {len(items):,} entries. The limit is {most:,}.")
    return items


def _texts(fields: Fields, name: str, place: str, longest: int, most: int = 1_000) -> tuple[str, ...]:
    return tuple(_text({name: item}, name, place, longest) for item in _list(fields, name, place, most))


def _text(fields: Fields, name: str, place: str, longest: int) -> str:
    text = fields.get(name)
    if text is None:
        return ""
    # A year or a count is often typed without its quotation marks.
    if type(text) is int and abs(text) < 10**18:
        text = str(text)
    if not isinstance(text, str):
        raise InputError(f"{place}: “{name}” must be text, in quotation marks.")
    if len(text) > longest:
        raise InputError(f"{place}: “{name}” has {len(text):,} characters. The limit is {longest:,}.")
    # No database holds these. One character for one keeps the evidence offsets right.
    return _UNSTORABLE.sub("\ufffd", text)
