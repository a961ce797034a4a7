"""The list of answers that follows the questions."""

import re
from dataclasses import dataclass

from quizgen.importers.results import check_question_count
from quizgen.importers.typed.lines import Line, answer_of, asks, option_of, start_of

_HEADING = re.compile(
    r"""[\W_]{0,20}(?:(?:the|correct|teacher['’]?s?|quiz|test)\ ){0,2}
    (?:answer\ ?(?:keys?|sheet)|answers|keys?|solutions|mark(?:ing)?\ scheme|answer(?=:\s*1\W+[A-E]\W+2))
    (?:\ (?:to|for|and|&)\ [^:]{1,40}|\ [–—-]\ [A-Za-z]{3}[^:]{0,40}|\ ?\([^()]{1,40}\))?
    (?:[\W_]{0,20}$|\s*[:.=–—-]\s*|\s+(?=[0-9]))""",
    re.IGNORECASE | re.VERBOSE,
)
_SEPARATORS = r"[\s,;.|/]*+"
_PAIR = re.compile(
    rf"{_SEPARATORS}(?:[Qq](?:uestion)? ?|\()?([0-9]{{1,3}})[\s.):=|–—→-]*+\(?([A-Ha-h])\)?(?![A-Za-z]){_SEPARATORS}"
)
_RANGE = re.compile(rf"([0-9]{{1,3}}) ?[–—~-] ?([0-9]{{1,3}})[\s.:]*+((?:[A-H][ ,]?){{2,50}}){_SEPARATORS}")
_LETTERS = re.compile(r"(?:[A-H][\s,;.|/-]*+)+|(?:[a-h](?:[\s,;.|/-]++|$))+")
_NUMBER_ROW = re.compile(r"(?:[A-Za-z.]{1,10}\s+)?(?:[0-9]{1,3}\.?(?:[\s|]++|$)){2,}")
_TABLE_ROW = re.compile(r"([0-9]{1,3}) +(?=[A-H] )")
_LINES_BETWEEN = 2  # a sub-heading, or a table's header


@dataclass(frozen=True)
class Entry:
    number: int | None  # None where only the order tells
    answer: str
    line: Line


def is_key_heading(line: Line) -> bool:
    return bool(_HEADING.fullmatch(line.text))


def read_key_list(lines: list[Line], at: int, numbers_seen: set[int | None]) -> tuple[list[Entry], int]:
    """The entries of the list that starts at this line, if one does, and the index of the line after it."""
    heading = _HEADING.match(lines[at].text)
    if heading and heading.end() < len(lines[at].text):
        entries = _entries(lines[at].cut(heading.end()))
        # "Key: B" answers the question above it, and "Key: 2" may as well.
        if not entries or (answer_of(lines[at]) and len(entries) == 1 and not _pairs(entries[0].line)):
            return [], at
    elif heading:
        entries = []
    else:
        entries = _pairs(lines[at])
        if not entries or entries[0].number not in numbers_seen or _has_options(lines, at):
            return [], at
    end = place = at + 1
    while place < len(lines) and place - end <= _LINES_BETWEEN:
        line = lines[place]
        if heading and (grid := _grid(lines, place)):
            entries += grid
            end = place = place + 2
            continue
        if start_of(line) and (_has_options(lines, place) or (asks(line.text) and not _starts_with_pair(line))):
            break
        if option_of(line) and not _LETTERS.fullmatch(line.text):
            break
        found = _entries(line) if heading else _pairs(line)
        place += 1
        if found:
            entries += found
            end = place
            check_question_count(len(entries) // 2)
    if len(entries) == 1 and entries[0].number is None and answer_of(lines[at]):
        return [], at
    return entries, end if entries else at


def _has_options(lines: list[Line], at: int) -> bool:
    """Whether the line is a question, to judge by what follows it."""
    for line in lines[at + 1 : at + 4]:
        if start_of(line) or _pairs(line):
            break
        if option_of(line) or (answer_of(line) and not _HEADING.match(line.text)):
            return True
    return False


def _starts_with_pair(line: Line) -> bool:
    return bool(re.match(r"[0-9]{1,3}\W{1,3}[A-Ha-h](?:[.):]| [–—(-])", line.text))


def _entries(line: Line) -> list[Entry]:
    if entries := _pairs(line) or _ranges(line):
        return entries
    if _LETTERS.fullmatch(line.text):
        return [Entry(None, letter, line) for letter in line.text if letter.isalpha()]
    if row := _TABLE_ROW.match(line.text):
        return [Entry(int(row[1]), line.text[row.end() :], line)]
    entries = []
    start = start_of(line)
    while start and start.number is not None and start.rest.text and len(entries) < 50:
        following = re.search(rf"(?<=\s){start.number + 1}[.)]\s", start.rest.text)
        entries.append(Entry(start.number, start.rest.cut(0, following and following.start()).text.rstrip(",;"), line))
        start = start_of(start.rest.cut(following.start())) if following else None
    return entries


def _whole(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches, if together they make up the whole text."""
    matches: list[re.Match[str]] = []
    while len(matches) < 1000 and (match := pattern.match(text, matches[-1].end() if matches else 0)):
        matches.append(match)
    return matches if matches and matches[-1].end() == len(text) else []


def _pairs(line: Line) -> list[Entry]:
    return [Entry(int(match[1]), match[2], line) for match in _whole(_PAIR, line.text)]


def _ranges(line: Line) -> list[Entry]:
    """As in "1-5 BCADA"."""
    entries = []
    for match in _whole(_RANGE, line.text):
        numbers, letters = range(int(match[1]), int(match[2]) + 1), re.findall("[A-H]", match[3])
        if len(numbers) != len(letters):
            return []
        entries += [Entry(number, letter, line) for number, letter in zip(numbers, letters, strict=True)]
    return entries


def _grid(lines: list[Line], at: int) -> list[Entry]:
    """A row of numbers above a row of letters."""
    if at + 1 == len(lines) or len(lines[at].text) > 500 or not _NUMBER_ROW.fullmatch(lines[at].text):
        return []
    numbers, letters = re.findall("[0-9]+", lines[at].text), re.findall(r"\b[A-Ha-h]\b", lines[at + 1].text)
    if len(numbers) != len(letters):
        return []
    return [Entry(int(number), letter, lines[at + 1]) for number, letter in zip(numbers, letters, strict=True)]
