"""Moodle XML, as Moodle and other programs export it."""

import math
import re
from xml.etree.ElementTree import Element

from quizgen import limits
from quizgen.errors import InputError
from quizgen.importers.banks.moodle_fields import Answer, Bank, Text, check_bank
from quizgen.importers.documents import check_characters
from quizgen.importers.documents.containers import parse_xml
from quizgen.importers.results import Reading, check_question_count

_DECLARATION = re.compile(rb"\A\s*<\?xml[^>]*>")
# XML forbids them, yet some programs write them. Word's soft line break becomes a plain one.
_CONTROL_CHARACTERS = (bytes.maketrans(b"\v\f", b"\n\n"), bytes([*range(9), *range(14, 32)]))
_FORMATS = {"html": "html", "plain_text": "plain", "markdown": "markdown", "moodle_auto_format": "moodle"}


def read_moodle(text: str) -> Reading:
    # The text is decoded already, whatever its declaration says.
    root = parse_xml(_DECLARATION.sub(b"", text.encode(errors="replace").translate(*_CONTROL_CHARACTERS)))
    if root.tag != "quiz":
        raise InputError("This XML file is not Moodle XML: it does not start with <quiz>.")
    items = root.findall("question")
    check_question_count(sum(item.get("type") != "category" for item in items) - limits.PASSAGES_PER_QUIZ)
    check_characters(sum(len(each.text or "") for each in root.iter("text")), limits.BANK_CHARACTERS)
    markdown = (item for item in items if item.find("*[@format='markdown']") is not None)
    check_bank(
        *("".join(each.text or "" for item in group for each in item.iter("text")) for group in (items, markdown))
    )
    bank = Bank()
    number = 0
    for item in items:
        if item.get("type") == "category":
            bank.category(item.findtext("category/text") or "")
            continue
        number += item.get("type") != "description"
        _read_item(item, f"Question {number}" if item.get("type") != "description" else "Description", bank)
    check_question_count(number)
    return bank.reading


def _read_item(item: Element, place: str, bank: Bank) -> None:
    kind = item.get("type", "")
    stem = _text(item.find("questiontext"), "html")
    if kind == "description":
        bank.description(place, stem)
    elif kind != "multichoice":
        bank.skip(place, stem, f"Its type is “{kind[:40]}”. Only multiple choice is imported.")
    elif (item.findtext("single") or "").strip().lower() in ("false", "0"):
        bank.skip(place, stem, "It lets students choose more than one answer, and a question here has one key.")
    else:
        answers = [
            Answer(_text(answer, stem.format), _number(answer.get("fraction"), 0)) for answer in item.findall("answer")
        ]
        if item.findtext("image_base64"):
            bank.reading.warnings.append(f"{place}: a picture was left out.")
        grade = _number(item.findtext("defaultgrade"), 1)
        if grade != round(grade):
            bank.reading.warnings.append(f"{place}: its mark of {grade:g} was rounded up to a whole number.")
        bank.question(place, stem, answers, _text(item.find("generalfeedback"), stem.format), math.ceil(grade))


def _text(element: Element | None, inherited: str) -> Text:
    if element is None:
        return Text("", inherited)
    text = element.find("text")
    return Text("" if text is None else "".join(text.itertext()), _FORMATS.get(element.get("format", ""), inherited))


def _number(text: str | None, default: float) -> float:
    try:
        number = float(text or "")
    except ValueError:
        return default
    return number if abs(number) < 10**6 else default
