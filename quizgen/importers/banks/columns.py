"""What the columns of a table, or the fields of a JSON object, are called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

_NAMES = {
    "stem": r"(?:(?:the|quiz) )?(?:questions?|stems?|prompt|q|item)(?: (?:text|stem|prompt))?",
    "key": r"(?:(?:correct|right)(?: (?:answers?|options?|choice|response))?|answers?(?: key)?|key|ans|solution)"
    r"(?: s| letter| number| text| index)?",
    "options": r"(?:(?:option|choice|answer|response|opt|alternative) )?(?:[a-h]|(?<= )[0-9])|options?|choices?|[1-6]",
    "distractors": r"(?:distract[oe]r|(?:wrong|incorrect|other|false)(?: (?:answer|option|choice))?)s?(?: [a-h0-9])?",
    "explanation": r"(?:answer )?(?:explanation|feedback|rationale)",
    "points": r"points?|marks?|pts",
    "kind": r"(?:question )?type",
    "passage": r"(?:reading )?passage(?: text)?",
    "seconds": r"time(?: limit)?(?: in seconds)?",
    "image": r"image(?: link| url)?",
}


@dataclass
class Columns:
    width: int
    single: dict[str, int] = field(default_factory=dict)
    options: list[int] = field(default_factory=list)  # among which the key is, or may be
    distractors: list[int] = field(default_factory=list)
    lists: set[int] = field(default_factory=set)  # columns whose cells hold several options


def role_of(heading: str) -> str:
    """Templates add hints to their headings, as in "Answer 1 - max 75 characters"."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", heading.strip()[:120]).lower()
    if re.match(r"(?:question|q|item) ?(?:#|no\b|num|id\b)", name):
        return ""
    for candidate in (name, re.split(r" [–-] |\n| ?\((?![a-h0-9]\))", name)[0]):
        words = " ".join(re.findall("[a-z0-9]+", candidate))
        if role := next((role for role, pattern in _NAMES.items() if re.fullmatch(pattern, words)), ""):
            return role
    return ""


def _label(heading: str) -> str:
    match = re.search(r"[0-9]|(?<![A-Za-z])[A-Ha-h](?![A-Za-z])|(?<=[a-z])[A-H]$", heading.strip())
    return match[0].lower() if match else ""


def columns_of(row: Sequence[str]) -> Columns | None:
    """The columns, if the row is a header."""
    filled = [index for index, cell in enumerate(row) if cell.strip()]
    if len(filled) < 2:
        return None
    columns = Columns(filled[-1] + 1)
    for index in filled:
        role = role_of(row[index])
        if role in ("options", "distractors"):
            getattr(columns, role).append(index)
        elif role:
            columns.single.setdefault(role, index)
    for group in (columns.options, columns.distractors):
        # A key of "B" means the column called B, wherever it stands.
        group.sort(key=lambda index: _label(row[index]))
        if len(group) == 1 and row[group[0]].strip().lower().endswith("s"):
            columns.lists.update(group)
    # In "Q, A" the lone A is the answer.
    if "key" not in columns.single and len(columns.options) == 1 and not columns.lists:
        columns.single["key"] = columns.options.pop()
    has_answers = "key" in columns.single or columns.options or columns.distractors
    return columns if "stem" in columns.single and has_answers else None
