"""The cells of CSV and Excel files, as text."""

import csv
import datetime
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import islice
from typing import Any

import clevercsv

from quizgen import limits
from quizgen.errors import InputError
from quizgen.importers.banks.columns import columns_of
from quizgen.importers.documents import check_characters, check_lines
from quizgen.importers.documents.containers import (
    check_markup,
    damaged,
    markup_items,
    open_archive,
    parse_xml,
    read_member,
)

HEADER_WITHIN_ROWS = 30
_DELIMITERS = "\t,;|"
_SAMPLE_CHARACTERS = 50_000
_EMPTY_CELLS = 5_000_000


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]
    notes: tuple[str, ...] = ()


def has_header(text: str) -> bool:
    sample = _sample(text)
    rows = csv.reader(StringIO(sample), delimiter=_delimiter(sample), skipinitialspace=True)
    return any(columns_of(row[: limits.SPREADSHEET_COLUMNS]) for row in islice(rows, HEADER_WITHIN_ROWS))


def csv_rows(text: str) -> list[Row]:
    delimiter = _delimiter(_sample(text))
    try:
        return _filled(_records(text, delimiter, csv.QUOTE_MINIMAL))
    except InputError:
        if delimiter not in "\t|":
            raise
        # Cells copied from a spreadsheet or a table are not quoted, and may start with a quotation mark.
        return _filled(_records(text, delimiter, csv.QUOTE_NONE))


def excel_sheets(data: bytes) -> dict[str, list[Row]]:
    _check_workbook(data)
    # openpyxl takes a quarter of a second to import, which only this format should pay.
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about formatting that it does not keep
            workbook = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            budget = Counter(cells=_EMPTY_CELLS, rows=5 * limits.DOCUMENT_LINES)
            return {sheet.title: _filled(_sheet_rows(sheet, budget)) for sheet in sheets}
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parts raise on a malformed file
        raise damaged() from error


def _check_workbook(data: bytes) -> None:
    archive = open_archive(data)
    items = size = 0
    for name in archive.namelist():
        if name.startswith("xl/media/"):
            continue
        part = read_member(archive, name)
        items, size = items + markup_items(part), size + len(part)
        check_markup(items, limits.SPREADSHEET_ITEMS)
        check_characters(size, limits.TEXT_FILE_BYTES)
        if b"<!ENTITY" in part.replace(b"\0", b""):
            parse_xml(part)


def _sheet_rows(sheet: Any, budget: Counter[str]) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a file declares is often wrong
    for number, cells in enumerate(sheet.iter_rows(), 1):
        budget.subtract({"cells": len(cells), "rows": 1})
        if min(budget.values()) < 0:
            raise InputError("The workbook is too large: its rows and columns are over the limit. Delete unused ones.")
        if filled := [(index, cell) for index, cell in enumerate(cells) if cell.value is not None]:
            texts = [""] * (filled[-1][0] + 1)
            for index, cell in filled:
                texts[index] = _shown(cell.value, cell.number_format or "")
            notes = tuple(
                f"Excel stored “{texts[index]}” as a date. Check that it is what was typed."
                for index, cell in filled
                if isinstance(cell.value, datetime.date)
            )
            yield Row(number, texts, notes)


def _shown(value: object, number_format: str) -> str:
    """The value much as Excel shows it."""
    if isinstance(value, str):
        return re.sub("_x00([01][0-9A-F])_", lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, datetime.date):
        day = "" if "d" not in number_format.lower() else f"{value.day} "
        return f"{day}{value:%B}" + (f" {value.year}" if "y" in number_format.lower() else "")
    if isinstance(value, datetime.time):
        return f"{value.hour}:{value:%M}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    pattern = number_format.partition(";")[0]
    if not (digits := re.search(r"(,?)#*0(?:\.(0+))?", re.sub(r"\[[^\]]*\]", "", pattern))):
        return f"{value:.12g}"
    currency = re.search("[$£€¥]", pattern.replace("[$", ""))
    percent = "%" * ("%" in pattern)
    number = f"{value * 100 if percent else value:{digits[1]}.{len(digits[2] or '')}f}"
    return (currency[0] if currency else "") + number + percent


def _records(text: str, delimiter: str, quoting: Any) -> Iterator[Row]:
    source = StringIO(text.replace("\0", ""), newline=None)
    reader = csv.reader(source, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)
    line = 1
    try:
        for number, cells in enumerate(reader, 1):
            check_lines(number)
            yield Row(number, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "A cell is over the length limit" if "limit" in str(error) else "A quotation mark is out of place"
        raise InputError(
            f"Line {line}: {cause[0].lower()}{cause[1:]}, so the table cannot be read. Quotation marks go around a "
            "whole cell, and are doubled inside it."
        ) from None


def _sample(text: str) -> str:
    return StringIO(text[:_SAMPLE_CHARACTERS].replace("\0", ""), newline=None).read()


def _delimiter(sample: str) -> str:
    """A comma for a single column. csv.Sniffer would not do: a title above the header defeats it."""
    dialect = clevercsv.Detector().detect(sample, delimiters=_DELIMITERS)
    return (dialect and dialect.delimiter) or ","


def _filled(rows: Iterator[Row]) -> list[Row]:
    kept = []
    characters = 0
    for row in rows:
        if any(cell.strip() for cell in row.cells[limits.SPREADSHEET_COLUMNS :]):
            raise InputError(f"Row {row.number} has more than {limits.SPREADSHEET_COLUMNS} columns, the limit.")
        cells = row.cells[: limits.SPREADSHEET_COLUMNS]
        characters += sum(map(len, cells))
        check_characters(characters, limits.BANK_CHARACTERS)
        # Markdown draws a rule under its header.
        if any(cell.strip(" \t\n:-") for cell in cells):
            kept.append(Row(row.number, [cell.strip() for cell in cells], row.notes))
    return kept
