"""Removing what the printed page added: page numbers, running headers and footers, and line numbers."""

import re
from collections import defaultdict
from itertools import pairwise

from quizgen.importers.cleaning.shapes import ends_sentence, is_list_item, runs_on

PAGE_BREAK = "\f"
_PAGE_LABEL = re.compile(
    r"(?:page|pg\.?|p\.) ?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?|[-–—~|\[] ?(?:page )?\d{1,4} ?[-–—~|\]]"
    r"|\d{1,4} ?\| ?p ?a ?g ?e",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"\d{1,3}(?: ?(?:of|/) ?\d{1,3})?")
_HEADER_WITH_PAGE = re.compile(r"(?:^|[|·•–—-] )page \d{1,4}(?: of \d{1,4})?(?:$| [|·•–—-])|page \d+ of \d+$", re.I)
_CONTENT = re.compile(r"(?:question|q|chapter|part|day|step|scene|passage|text) ?#\W?$|(?:answer|ans|key)\b")
_LEADING_NUMBER = re.compile(r"\s*(\d{0,2}[05])\s+(?=\S)")
_TRAILING_NUMBER = re.compile(r"(?<=\s)(\d{0,2}[05])\s*$")
_PROSE_WIDTH = 45
_LONGEST_PAGE_LABEL = 90
_LONGEST_HEADER = 120
_LONGEST_NUMBERED_LINE = 200
# Of the line of prose above it.
_HEADER_SHARE = 0.7
_EDGE_LINES = 3


def remove_furniture(lines: list[str]) -> list[str]:
    """The lines without furniture, and with no gap where a page ended inside a paragraph."""
    lines = _without_line_numbers(lines)
    furniture = find_furniture(lines)
    kept: list[str] = []
    gap: list[int] = []
    for index, line in enumerate(lines):
        if index in furniture or not line.strip():
            gap.append(index)
            continue
        turned = not furniture.isdisjoint(gap)
        if not turned:
            kept += [""] * len(gap)
        elif kept and not _paragraph_goes_on(kept[-3:], line.strip()):
            kept += [""] * any(not lines[place].strip() for place in gap)
        kept.append(line)
        gap = []
    return kept


def find_furniture(lines: list[str]) -> set[int]:
    """The indexes of page breaks, page numbers and running headers."""
    places = [index for index, line in enumerate(lines) if line.strip() or line == PAGE_BREAK]
    texts = [" ".join(lines[index].split()) for index in places]
    breaks = {at for at, text in enumerate(texts) if not text} | _page_numbers(texts)
    return {places[at] for at in breaks | _running_headers(texts, breaks)}


def _page_numbers(texts: list[str]) -> set[int]:
    labelled = {at for at, text in enumerate(texts) if len(text) < _LONGEST_PAGE_LABEL and _is_page_label(text)}
    bare = [at for at, text in enumerate(texts) if _BARE_NUMBER.fullmatch(text)]
    if "" in texts:
        edges = {at for at in bare if at in (0, len(texts) - 1) or "" in texts[at - 1 : at + 2]}
        if edges:
            return labelled | edges
    # Numbered stanzas and paragraphs count from the top. Figures in a table are close together.
    counts_sections = len(bare) > 1 and bare[0] < 3 and texts[bare[0]] == "1"
    crowded = any(second - first < 3 for first, second in pairwise(bare))
    if counts_sections or crowded:
        return labelled
    return labelled | {at for at in bare if _stands_between_pages(texts, at)}


def _is_page_label(text: str) -> bool:
    return bool(_PAGE_LABEL.fullmatch(text) or _HEADER_WITH_PAGE.search(text))


def _stands_between_pages(texts: list[str], at: int) -> bool:
    before = texts[max(at - 4, 0) : at]
    if before and before[-1].endswith(":"):
        return False
    near = before + texts[at + 1 : at + 4]
    return any(len(text) >= _PROSE_WIDTH for text in near) or sum(map(runs_on, near, near[1:])) >= 3


def _running_headers(texts: list[str], breaks: set[int]) -> set[int]:
    repeats: dict[str, list[int]] = defaultdict(list)
    for at, text in enumerate(texts):
        if at not in breaks and len(text) <= _LONGEST_HEADER and not is_list_item(text.lstrip("*")):
            repeats[re.sub(r"\d+", "#", text.lower())].append(at)
    repeated = [
        places
        for shape, places in repeats.items()
        if len(places) > 1 and not _CONTENT.match(shape) and any(letter.isalpha() for letter in shape)
    ]
    headers: set[int] = set()
    edges = breaks | {-1, len(texts)}
    # A header may have several lines, so work inwards from the edges of the pages.
    for _ in range(_EDGE_LINES):
        for places in repeated:
            at_edge = [at for at in places if at - 1 in edges or at + 1 in edges]
            if (breaks and len(at_edge) == len(places)) or any(_interrupts(texts, at, edges) for at in places):
                headers.update(places)
        edges |= headers
    return headers | {at for edge in breaks for at in (edge - 1, edge + 1) if _interrupts(texts, at, edges, True)}


def _interrupts(texts: list[str], at: int, furniture: set[int], beside_break: bool = False) -> bool:
    """Whether a short line stands in the middle of a sentence of prose."""
    if not 0 < at < len(texts) - 1 or at in furniture:
        return False
    before = next((texts[place] for place in range(at - 1, max(at - 6, -1), -1) if place not in furniture), "")
    after = next((texts[place] for place in range(at + 1, min(at + 6, len(texts))) if place not in furniture), "")
    line = texts[at]
    if len(before) < _PROSE_WIDTH or not runs_on(before, after) or line[0].islower():
        return False
    # A line seen only once needs more proof, since the last line of a page is also beside a break.
    return len(line) < _HEADER_SHARE * len(before) and not (beside_break and ends_sentence(line))


def _paragraph_goes_on(before: list[str], line: str) -> bool:
    last = before[-1].strip()
    if line[0].islower():
        return True
    if not ends_sentence(last):
        return len(last) >= _PROSE_WIDTH
    # Inside wrapped prose, the length of the last line will tell.
    return any(len(above) >= _PROSE_WIDTH and not ends_sentence(above) for above in before[:-1])


def _without_line_numbers(lines: list[str]) -> list[str]:
    """Exam papers number every fifth line in the margin."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    for find in (_LEADING_NUMBER.match, _TRAILING_NUMBER.search):
        by_offset: dict[int, list[tuple[int, re.Match[str]]]] = defaultdict(list)
        for count, index in enumerate(filled):
            if len(lines[index]) < _LONGEST_NUMBERED_LINE and (match := find(lines[index])):
                by_offset[count - int(match[1])].append((index, match))
        run = max(by_offset.values(), key=len, default=[])
        # In a list or table that numbers every line, the neighbours have numbers too.
        if len(run) > 1 and run[0][1][1] == "5" and not re.search(r"^\s*4\b|\b4\s*$", lines[run[0][0] - 1]):
            lines = lines.copy()
            for index, match in run:
                lines[index] = lines[index][: match.start()] + lines[index][match.end() :]
    return lines
