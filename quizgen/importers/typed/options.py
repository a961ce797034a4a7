"""Several options on one line."""

import re

from quizgen.importers.typed.lines import Line, Option, options_inside


def split_options(first: Option, following: Option | None, in_rows: bool) -> list[Option]:
    """`following` is the option that starts the next line; `in_rows` says that the line above held several."""
    text = first.parts[0]
    inside = [(start, option) for start, option in options_inside(text) if option.shape == first.shape and start]
    chosen = _in_columns(first, text, inside)
    in_order = _in_order(first, text, inside)
    # With single spaces, "A. Cecil B. DeMille" is told from two options by the "B." that starts the next line.
    continues_below = following is not None and following.name == successor(first.name)
    if len(in_order) > len(chosen) and not continues_below and (in_rows or first.name == "a"):
        chosen = in_order
    options = [first, *(option for _, option in chosen)]
    for option, (end, _) in zip(options, chosen, strict=False):
        own = option.parts[0]
        option.parts = [own.cut(0, max(end - (len(text.text) - len(own.text)), 0))]
    _drop_separators(options)
    return options


def split_stem(stem: Line) -> tuple[Line, list[Option]]:
    """A stem with its options after it on the same line."""
    if not re.search(r"\b[Bb]\W", stem.text):
        return stem, []
    for start, option in [found for found in options_inside(stem) if found[1].name == "a"][:2]:
        options = split_options(option, None, in_rows=True)
        follows_question = stem.text[:start].rstrip().endswith(("?", "_", ":", ".")) or _wide_gap(stem, start)
        if len(options) > 2 or (len(options) == 2 and follows_question and not stem.text.endswith("?")):
            return stem.cut(0, start), options
    return stem, []


def successor(letter: str) -> str:
    return chr(ord(letter) + 1) if len(letter) == 1 else ""


def _in_columns(first: Option, text: Line, inside: list[tuple[int, Option]]) -> list[tuple[int, Option]]:
    """Columns may read downwards, "A. … C. …" above "B. … D. …", so a letter may be passed over."""
    chosen = []
    last = first.name
    for start, option in inside:
        if _wide_gap(text, start) and 0 < ord(option.name) - ord(last) <= 3:
            chosen.append((start, option))
            last = option.name
    return chosen


def _in_order(first: Option, text: Line, inside: list[tuple[int, Option]]) -> list[tuple[int, Option]]:
    chosen: list[tuple[int, Option]] = []
    wanted = successor(first.name)
    for place, (start, option) in enumerate(inside):
        # In "A. Vitamin B. B. Vitamin C." the first "B." has no text of its own.
        next_start = inside[place + 1][0] if place + 1 < len(inside) else len(text.text)
        is_empty = len(text.text) - len(option.parts[0].text) >= next_start
        repeated = place + 1 < len(inside) and inside[place + 1][1].name == wanted
        if option.name == wanted and not (is_empty and (repeated or not option.parts[0].text)):
            chosen.append((start, option))
            wanted = successor(wanted)
    return chosen


def _wide_gap(line: Line, start: int) -> bool:
    gap = line.text[max(start - 2, 0) : start]
    return "\t" in gap or gap == "  "


def _drop_separators(options: list[Option]) -> None:
    """The commas of "a) red, b) blue, c) green" belong to no option."""
    leading = [option.parts[0] for option in options[:-1]]
    if leading and all(part.text.endswith((",", ";", " /", " |")) for part in leading):
        for option in options[:-1]:
            option.parts = [option.parts[0].cut(0, -1)]
