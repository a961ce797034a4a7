"""The way in: a file or a paste goes to the reader for its format."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import PurePath

from quizgen import limits
from quizgen.errors import InputError
from quizgen.importers.banks.aiken import read_aiken
from quizgen.importers.banks.gift import looks_like_gift, read_gift
from quizgen.importers.banks.json_files import looks_like_json, read_json
from quizgen.importers.banks.moodle import read_moodle
from quizgen.importers.banks.sheets import csv_rows, excel_sheets, has_header
from quizgen.importers.banks.tables import read_tables
from quizgen.importers.cleaning import check_passage_length, clean_field, looks_binary
from quizgen.importers.documents import Document, check_text_size, unmarked
from quizgen.importers.documents.decoding import decode
from quizgen.importers.documents.file_types import FileType, file_type_of
from quizgen.importers.documents.pdf import read_pdf
from quizgen.importers.documents.web import check_markdown, read_page
from quizgen.importers.documents.word import read_word
from quizgen.importers.results import Reading
from quizgen.importers.typed.worksheet import read_passage_only, read_worksheet

_COMMENTS = r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,2000}?-->\s*){0,9}"
_HTML = re.compile(rf"{_COMMENTS}<(?:!doctype html|html|head|body|meta)\b", re.IGNORECASE | re.DOTALL)
_XML = re.compile(rf"\s*<\?xml|{_COMMENTS}<(?:quiz|!DOCTYPE quiz)\b", re.DOTALL)
_TYPED_QUESTION = re.compile(r"^\W{0,9}(?:[Aa]|Q?1)[.):]", re.MULTILINE)


class Expect(Enum):
    QUESTIONS = auto()  # and perhaps their passage
    PASSAGE = auto()  # and perhaps questions under it
    PASSAGE_ONLY = auto()  # whatever looks like a question is part of it


@dataclass(frozen=True)
class Source:
    """What came in: text that a teacher can correct, or a format that has already been read."""

    content: Document | Reading
    name: str = ""

    def read(self, expect: Expect, title: str = "") -> Reading:
        """`title` is the teacher's own, if there is one."""
        content = self.content
        reading = content if isinstance(content, Reading) else _read_document(content, expect, title)
        if expect != Expect.QUESTIONS:
            for section in reading.sections:
                check_passage_length(section.passage)
        titles = (
            title,
            reading.title,
            reading.sections[0].title if reading.sections else "",
            content.title if isinstance(content, Document) else "",
            _title_from_name(self.name),
            _opening_words(reading),
        )
        tidied = (" ".join(clean_field(each).split()) for each in titles)
        reading.title = next((each for each in tidied if 0 < len(each) <= limits.TITLE_CHARACTERS), "")
        return reading


def open_file(name: str, data: bytes) -> Source:
    file_type = file_type_of(name, data)
    if file_type == FileType.PDF:
        return Source(read_pdf(data), name)
    if file_type == FileType.WORD:
        return Source(read_word(data), name)
    if file_type == FileType.EXCEL:
        return Source(read_tables(excel_sheets(data)), name)
    return open_text(decode(data), name)


def open_text(text: str, name: str = "") -> Source:
    """The content decides the format. The name's ending helps only where content cannot."""
    extension = PurePath(name).suffix.lower()
    text = text.lstrip("\ufeff")
    if looks_binary(text):
        raise InputError(
            "This is binary data, not text. Quizgen reads plain text, Word (.docx), PDF, HTML and Markdown, and "
            "questions also from Moodle XML, GIFT, Aiken, CSV, Excel (.xlsx) and JSON."
        )
    opening = text[:10_000]
    if extension == ".json" or looks_like_json(opening):
        return Source(read_json(text), name)
    if _HTML.match(opening) or (extension in (".html", ".htm") and re.search("<[A-Za-z]", opening)):
        return Source(read_page(text), name)
    if extension == ".xml" or _XML.match(opening):
        return Source(read_moodle(text), name)
    check_text_size(text, limits.BANK_CHARACTERS)
    if extension == ".gift" or (looks_like_gift(text) and not read_aiken(text)):
        return Source(read_gift(text), name)
    if extension in (".csv", ".tsv"):
        return Source(read_tables({"": csv_rows(text)}), name)
    if extension in (".md", ".markdown"):
        check_markdown(text)
        return Source(Document(text, markdown=True), name)
    return Source(Document(text), name)


def _read_document(document: Document, expect: Expect, title: str) -> Reading:
    if expect == Expect.PASSAGE_ONLY:
        return read_passage_only(document, title)
    if expect == Expect.QUESTIONS:
        plain = unmarked(document.text) if document.formatted else document.text
        if reading := read_aiken(plain) or _read_pasted_table(plain):
            reading.warnings += document.warnings
            return reading
    return read_worksheet(document, expect == Expect.PASSAGE, title)


def _read_pasted_table(text: str) -> Reading | None:
    """Cells copied from a spreadsheet, or a table in Word or Markdown. One below typed questions holds their keys."""
    if not has_header(_TYPED_QUESTION.split(text[:50_000], maxsplit=1)[0]):
        return None
    return read_tables({"": csv_rows(text)})


def _opening_words(reading: Reading) -> str:
    words = reading.sections[0].passage[:150].split() if reading.sections else []
    return " ".join(words[:6]).rstrip(".,;:") + "…" * (len(words) > 6)


def _title_from_name(name: str) -> str:
    stem = PurePath(name).stem
    words = stem if " " in stem else re.sub("[_-]+", " ", stem)
    return words[:1].upper() + words[1:]
