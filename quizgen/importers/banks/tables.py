"""Questions in a table, a row each: a teacher's own, or a template of Kahoot's, Wayground's and the like."""

import re
from dataclasses import replace
from string import ascii_lowercase

from quizgen import limits
from quizgen.errors import InputError
from quizgen.importers.banks.columns import Columns, columns_of, role_of
from quizgen.importers.banks.sheets import HEADER_WITHIN_ROWS, Row
from quizgen.importers.cleaning import check_passage_length, clean_passage
from quizgen.importers.keys import NO_KEY, Choice, choose, matching, with_key
from quizgen.importers.results import Reading, Severity, check_question_count

# A teacher's own "Type" column may hold skills such as "inference", so only known types are skipped.
_OTHER_TYPE = re.compile(r"check|fill|open|poll|draw|essay|short|match|numer|multiple.?(?:sel|resp|ans)", re.IGNORECASE)
_TEMPLATE_HINT = re.compile(r"Text of the question\s+\(required\)")


def read_tables(sheets: dict[str, list[Row]]) -> Reading:
    reading = Reading()
    filled = {name: rows for name, rows in sheets.items() if rows}
    headers = {name: _find_header(rows) for name, rows in filled.items()}
    count = 0
    for name, rows in filled.items():
        at, columns = headers[name] or (-1, None)
        if columns is None and any(headers.values()):
            reading.leave_out(f"Sheet “{name}”", "", "It has no header row with a “Question” column.")
            continue
        count += len(rows) - at - 1
        check_question_count(count - HEADER_WITHIN_ROWS)
        prefix = f"{name}, row" if len(filled) > 1 else "Row"
        for row in rows[: max(at, 0)]:
            reading.leave_out(f"{prefix} {row.number}", " ".join(row.cells), "Above the header.", Severity.HEADING)
        _read_rows(rows[at + 1 :], columns or _guess_columns(rows, reading), prefix, reading)
    check_question_count(len(reading.questions))
    return reading


def _find_header(rows: list[Row]) -> tuple[int, Columns] | None:
    found = ((at, columns_of(row.cells)) for at, row in enumerate(rows[:HEADER_WITHIN_ROWS]))
    return next(((at, columns) for at, columns in found if columns), None)


def _guess_columns(rows: list[Row], reading: Reading) -> Columns:
    """Without a header: the question, then its key alone, or its options and perhaps the key's letter."""
    rows = [row for row in rows if sum(map(bool, row.cells)) > 1]
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    if used and all(re.fullmatch(r"Q?[0-9]+[.)]?", _cell(row, used[0])) for row in rows):
        used = used[1:]
    has_headings = bool(rows) and "key" in map(role_of, rows[0].cells) and "?" not in "".join(rows[0].cells)
    if has_headings or not 2 <= len(used) <= limits.MAX_OPTIONS + 2:
        raise InputError(
            "The table’s columns could not be told apart. Add a first row that names them, such as "
            "“Question, A, B, C, D, Answer” or “Question, Key, Distractor 1, Distractor 2”."
        )
    columns = Columns(used[-1] + 1, {"stem": used[0]}, used[1:])
    last = [(_cell(row, used[-1]), [_cell(row, index) for index in used[1:-1]]) for row in rows]
    if len(used) == 2 or all(_names_an_option(cell, others) for cell, others in last):
        columns.single["key"] = columns.options.pop()
    rest = "the last as the key" if "key" in columns.single else "the others as its options"
    reading.warnings.append(f"The table has no header row. The first column was read as the question and {rest}.")
    return columns


def _names_an_option(cell: str, options: list[str]) -> bool:
    is_place = _place(cell) and not all(map(str.isdigit, options))
    return bool(is_place or re.fullmatch("[A-Ea-e]", cell) or matching(cell, options))


def _read_rows(rows: list[Row], columns: Columns, prefix: str, reading: Reading) -> None:
    numbers_are_places = _numbers_are_places(rows, columns)
    passage = ""
    for row in rows:
        place = f"{prefix} {row.number}"
        fields = {role: _cell(row, index) for role, index in columns.single.items()}
        answers = [fields.get("key", ""), *_options(row, columns.options + columns.distractors, columns)]
        if not fields["stem"] and not any(answers):
            continue  # templates come with their numbers and times filled in
        if _TEMPLATE_HINT.match(fields["stem"]) or columns_of(row.cells) == columns:
            reading.leave_out(place, fields["stem"], "A heading or an instruction.", Severity.HEADING)
        elif _OTHER_TYPE.match(fields.get("kind", "")):
            reading.leave_out(
                place, fields["stem"], f"Its type is “{fields['kind'][:40]}”. Only multiple choice is imported."
            )
        elif any(row.cells[columns.width :]):
            reason = "It has more cells than the header. A cell with a comma in it needs quotation marks around it."
            reading.leave_out(place, fields["stem"], reason, Severity.REFUSED)
        elif not any(answers) and not re.search(r"[?_…:]|\.\.\.", fields["stem"]):
            reading.leave_out(place, fields["stem"], "This row has no options and no answer.")
        else:
            if fields.get("passage", "") not in ("", passage):
                passage = fields["passage"]
                check_passage_length(passage)
                reading.start_section("", clean_passage(passage))
            _add_question(row, columns, fields, numbers_are_places, place, reading)


def _add_question(
    row: Row, columns: Columns, fields: dict[str, str], numbers_are_places: bool | None, place: str, reading: Reading
) -> None:
    options = _options(row, columns.options, columns)
    distractors = _options(row, columns.distractors, columns)
    answer = fields.get("key", "")
    notes = list(row.notes)
    if not any(options):
        options, choice = [answer], Choice(0, "" if answer else "It has no key.")
    else:
        choice = _key_among(answer, options, numbers_are_places)
        # Some tables keep the key apart, and call only the wrong answers options.
        if "matches none" in choice.doubt and len(answer) > 2 and sum(map(bool, options)) <= 3:
            note = "Its answer is not among its options, so it was added to them."
            options, choice = [answer, *options], Choice(0, note)
    if choice.index is not None and answer and not options[choice.index]:
        choice = Choice(doubt=f"The answer “{answer}” names an option that is empty.")
    points = re.fullmatch(r"([0-9]{1,6})(?:[.,]0+)?", fields.get("points", "") or "1")
    if not points:
        notes.append(f"Its points, “{fields['points'][:20]}”, are not a whole number and were set to 1.")
    if fields.get("image"):
        notes.append("A picture in it was left out.")
    value = with_key(
        fields["stem"], options, choice.index, int(points[1]) if points else 1, fields.get("explanation", "")
    )
    reading.add(
        place, replace(value, distractors=(*value.distractors, *distractors)), (*filter(None, [choice.doubt]), *notes)
    )


def _key_among(answer: str, options: list[str], numbers_are_places: bool | None) -> Choice:
    if not answer:
        starred = [index for index, option in enumerate(options) if option.startswith("*")]
        if len(starred) != 1:
            return Choice(doubt=NO_KEY)
        options[starred[0]] = options[starred[0]][1:].strip()
        return Choice(starred[0])
    if (number := _place(answer)) and number <= len(options) and numbers_are_places:
        return Choice(number - 1)
    if re.match(r"(?:(?:option|choice|answer) ?)?[0-9]", answer, re.IGNORECASE) and numbers_are_places is not False:
        return choose(answer, options, [str(place) for place in range(1, len(options) + 1)])
    return choose(answer, options, ascii_lowercase[: len(options)])


def _numbers_are_places(rows: list[Row], columns: Columns) -> bool | None:
    """Whether a key of "2" means the second option or the option "2". None if the table does not show which."""
    if "key" not in columns.single:
        return None
    keys = [
        (key, _options(row, columns.options, columns)) for row in rows if (key := _cell(row, columns.single["key"]))
    ]
    if any(key == "0" and not matching(key, options) for key, options in keys):
        raise InputError("The table numbers its keys from 0. Use letters, the key’s text, or numbers from 1.")
    if "seconds" in columns.single or any(_place(key) and not matching(key, options) for key, options in keys):
        return True
    return False if any(not _place(key) and matching(key, options) for key, options in keys) else None


def _place(answer: str) -> int:
    return int(answer[0]) if re.fullmatch(r"[1-8](?:[.,]0+)?", answer) else 0


def _options(row: Row, indexes: list[int], columns: Columns) -> list[str]:
    options = []
    for index in indexes:
        cell = _cell(row, index)
        separator = next((sign for sign in ("\n", "|", ";") if sign in cell), None) if index in columns.lists else None
        options += [piece.strip() for piece in cell.split(separator, 30)] if separator else [cell]
    # Cells often repeat their column's letter.
    labels = [
        re.match(rf"\(?{letter}[.)]\s+", option, re.I)
        for letter, option in zip(ascii_lowercase, options, strict=False)
        if option
    ]
    if len(labels) > 1 and all(labels):
        return [re.sub(r"^\(?\w[.)]\s+", "", option) for option in options]
    return options


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""
