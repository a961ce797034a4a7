"""A script that reads a PDF on standard input and writes its pages' text as JSON. It limits its own time and memory."""

import json
import re
import resource
import signal
import sys
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

# PDFium writes a hyphen that ends a line as U+FFFE or U+0002, with no line break after it.
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_FEWEST_WORDS_ON_A_PAGE = 8
# In line heights.
NEW_LINE_STEP = 0.6
WIDEST_LINE_STEP = 1.5
LEAST_INDENT, MOST_INDENT = 0.6, 6
# Times the usual step, and times the usual height.
PARAGRAPH_STEP = 1.25
HEADING_HEIGHT = 1.15


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    bottom: float
    height: float


def extract(data: bytes, max_pages: int, max_characters: int) -> dict[str, Any]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        return {"refusal": "locked" if locked else "damaged"}
    if len(document) > max_pages:
        return {"refusal": "pages"}
    pages: list[list[Line]] = []
    scanned = []
    for number, page in enumerate(document, 1):
        pages.append(read_lines(page.get_textpage()))
        max_characters -= sum(len(line.text) for line in pages[-1])
        if max_characters < 0:
            return {"refusal": "characters"}
        few_words = sum(len(line.text.split()) for line in pages[-1]) < _FEWEST_WORDS_ON_A_PAGE
        if few_words and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
            scanned.append(number)
        page.close()
    return {"pages": [lay_out(lines) for lines in pages], "scanned": scanned, "heading": heading(pages[0])}


def read_lines(page: pdfium.PdfTextPage) -> list[Line]:
    text = page.get_text_range()
    lines = []
    position = units = 0
    for match in _LINE.finditer(text):
        if not (content := match[0].strip()):
            continue
        start = match.start() + match[0].index(content)
        units += len(text[position:start].encode("utf-16-le", "surrogatepass")) // 2
        position = start
        index = raw.FPDFText_GetCharIndexFromTextIndex(page, units)
        left, bottom, _, top = page.get_charbox(min(max(index, 0), page.count_chars() - 1), loose=True)
        lines.append(Line(re.sub("[\ufffe\x02]", "-", content), left, bottom, top - bottom))
    return lines


def lay_out(lines: list[Line]) -> str:
    """Wider spacing becomes a blank line, and an indented line starts with spaces."""
    if not lines:
        return ""
    steps = sorted(
        step for above, line in pairwise(lines) if (step := above.bottom - line.bottom) > NEW_LINE_STEP * line.height
    )
    height = median(line.height for line in lines)
    # Where no paragraph has a second line, the smallest step is itself a paragraph's.
    usual = steps[len(steps) // 5] if steps else height
    usual = usual if len(steps) > 4 else min(usual, WIDEST_LINE_STEP * height)
    pieces = [lines[0].text]
    for above, line in pairwise(lines):
        step = above.bottom - line.bottom
        indented = step > 0 and LEAST_INDENT * height < line.left - above.left < MOST_INDENT * height
        pieces.append(("\n" if step > PARAGRAPH_STEP * usual else "") + ("    " if indented else "") + line.text)
    return "\n".join(pieces)


def heading(lines: list[Line]) -> str:
    """The first of the top lines that is set larger than the rest."""
    usual = median(line.height for line in lines) if lines else 0
    return next((line.text for line in lines[:3] if line.height > HEADING_HEIGHT * usual), "")


def main() -> None:
    max_pages, max_characters, cpu_seconds, memory = map(float, sys.argv[1:])
    data = sys.stdin.buffer.read()
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # the signal's default action ends the process
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":  # macOS does not enforce this limit
        resource.setrlimit(resource.RLIMIT_DATA, (int(memory), int(memory)))
    try:
        result = extract(data, int(max_pages), int(max_characters))
    except pdfium.PdfiumError:
        result = {"refusal": "damaged"}
    json.dump(result, sys.stdout)


if __name__ == "__main__":
    main()
