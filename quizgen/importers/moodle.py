"""Moodle XML, as Moodle and other programs export it."""

import math
from xml.etree.ElementTree import Element

from quizgen import limits
from quizgen.errors import InputError
from quizgen.importers.banks import Answer, Bank, Text
from quizgen.importers.containers import check_markup, parse_xml
from quizgen.importers.documents import check_characters
from quizgen.importers.results import Reading, check_question_count

_FORMATS = {"html": "html", "plain_text": "plain", "markdown": "markdown", "moodle_auto_format": "moodle"}


def read_moodle(data: bytes) -> Reading:
    root = parse_xml(data)
    if root.tag != "quiz":
        raise InputError("This XML file is not Moodle XML: it does not start with <quiz>.")
    items = root.findall("question")
    check_question_count(sum(item.get("type") != "category" for item in items) - limits.PASSAGES_PER_QUIZ)
    check_markup(sum((text.text or "").count("<") for text in root.iter("text")))
    check_characters(sum(len(text.text or "") for text in root.iterfind(".//*[@format='markdown']/text")) * 10)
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
