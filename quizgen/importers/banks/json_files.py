"""Quizgen's own JSON, and lists of questions as people and other programs write them."""

import json
import re
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from quizgen import limits
from quizgen.errors import InputError
from quizgen.importers.banks.columns import role_of
from quizgen.importers.cleaning import clean_passage
from quizgen.importers.documents import check_characters
from quizgen.importers.keys import NO_KEY, Choice, choose, matching, with_key
from quizgen.importers.results import FoundQuestion, FoundSection, Reading, Severity, check_question_count
from quizgen.quiz import json_format
from quizgen.values import QuizValue

_FENCE = re.compile(r"\s*```(?:json)?")  # around JSON copied from a chat
_OPENING = re.compile(r'\s*(?:```(?:json)?\s*)?(?:\[\s*(?:\{|\]\s*$)|\{\s*")')


def looks_like_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_json(text: str) -> Reading:
    data = _parse(text)
    if isinstance(data, dict) and data.keys() & {"version", "quizzes", "sections"}:
        return _from_quizzes(data)
    reading = Reading()
    if isinstance(data, dict) and isinstance(data.get("questions"), list):
        reading.title = _scalar(data.get("title")) or ""
        if passage := _scalar(data.get("passage")):
            reading.start_section("", clean_passage(passage))
        data = data["questions"]
    items = data if isinstance(data, list) else [data]
    check_question_count(len(items))
    for number, item in enumerate(items, 1):
        try:
            _read_question(item, f"Question {number}", reading)
        except InputError as error:
            reading.leave_out(f"Question {number}", "", str(error), Severity.REFUSED)
    return reading


def _parse(text: str) -> Any:
    if sum(map(text.count, "[{,:")) > limits.JSON_ITEMS:
        raise InputError(f"The file is too large: it has more than the limit of {limits.JSON_ITEMS:,} JSON values.")
    # An option typed as 3.50 keeps its zero. In Quizgen's own files every number is whole, even if written 1.0.
    decoder = json.JSONDecoder(parse_float=_whole if '"version"' in text else str, strict=False)
    values = []
    position = fence.end() if (fence := _FENCE.match(text)) else 0
    try:
        # Some programs write one object a line.
        while start := re.compile(r"[^\s`]").search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
            check_question_count(len(values))
    except json.JSONDecodeError as error:
        raise InputError(
            f"The JSON is not valid at line {error.lineno}, column {error.colno}: {error.msg.lower()}. "
            "Look for a missing or extra comma, or curly quotation marks."
        ) from None
    except (RecursionError, ValueError):
        raise InputError("The JSON is not valid: it is nested too deeply or has a number that is too long.") from None
    return values[0] if len(values) == 1 else values


def _whole(number: str) -> int | str:
    return int(number.partition(".")[0]) if re.fullmatch(r"[0-9]+\.0+", number) else number


def _from_quizzes(data: dict[str, Any]) -> Reading:
    listed = [data.get(name) for name in ("quizzes", "passages")]
    if sum(len(each) for each in listed if isinstance(each, list)) > limits.QUIZZES_PER_IMPORT:
        raise InputError(f"The library has more than {limits.QUIZZES_PER_IMPORT:,} quizzes, the limit for one import.")
    quizzes = json_format.read(data)
    if len(quizzes) != 1:
        return Reading(quizzes=quizzes)
    return Reading(quizzes[0].title, _sections(quizzes[0]), tags=quizzes[0].tags, quizzes=quizzes)


def _sections(quiz: QuizValue) -> list[FoundSection]:
    numbers = iter(range(1, len(quiz.questions) + 1))
    return [
        FoundSection(
            section.title,
            section.passage,
            [
                FoundQuestion(
                    f"Question {next(numbers)}", question, () if question.key.strip() else ("It has no key.",)
                )
                for question in section.questions
            ],
            section.source,
            section.tags,
        )
        for section in quiz.sections
    ]


def _read_question(item: Any, place: str, reading: Reading) -> None:
    if not isinstance(item, dict) or len(item) > limits.SPREADSHEET_COLUMNS:
        raise InputError('It is not an object like {"stem": …, "key": …, "distractors": […]}.')
    fields: dict[str, Any] = {}
    lists: dict[str, list[str]] = {"options": [], "distractors": []}
    for name, value in sorted(item.items()):
        role = role_of(name)
        role = "options" if role == "key" and name.lower() == "answers" and isinstance(value, list) else role
        if role in lists:
            lists[role] += _texts(name, value)
        elif role in ("stem", "key", "explanation", "points") and role not in fields:
            fields[role] = _texts(name, [value])[0]
    if "stem" not in fields:
        raise InputError("It has no “stem”.")
    if not re.fullmatch(r"[0-9]{1,6}(?:\.0+)?", points := fields.get("points") or "1"):
        raise InputError("Its “points” must be a whole number.")
    answer, options = fields.get("key", ""), lists["options"]
    if not options:
        options, choice = [answer], Choice(0, "" if answer else "Its key is empty.")
    elif by_text := matching(answer, options):
        choice = Choice(by_text[0])
    elif answer.isdigit():
        choice = Choice(doubt=f"Its answer is the number {answer[:9]}, which may count from 0 or from 1.")
    else:
        choice = choose(answer, options, ascii_lowercase[: len(options)]) if answer else Choice(doubt=NO_KEY)
    value = with_key(fields["stem"], options, choice.index, int(float(points)), fields.get("explanation", ""))
    value = replace(value, distractors=(*value.distractors, *lists["distractors"]), skill=json_format.skill_in(item))
    reading.add(place, value, tuple(filter(None, [choice.doubt])))


def _texts(name: str, value: Any) -> list[str]:
    values = value if isinstance(value, list) else [value]
    if isinstance(value, dict):
        values = [value[letter] for letter in sorted(value)]
    if len(values) > 4 * limits.MAX_OPTIONS:
        raise InputError(f"It has {len(values):,} options; the limit is {limits.MAX_OPTIONS}.")
    texts = [_scalar(each) for each in values]
    if None in texts:
        raise InputError(f"Its “{name[:40]}” must be text, in quotation marks.")
    return [text or "" for text in texts]


def _scalar(value: Any) -> str | None:
    if value is None:
        return ""
    if not isinstance(value, str | int):
        return None
    check_characters(len(text := str(value)))
    return text.strip()
