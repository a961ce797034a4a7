"""The text of a .docx, a paragraph to a line. Headers, footers, comments and deleted text are left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from xml.etree.ElementTree import Element

from quizgen.importers.cleaning.shapes import ends_sentence, is_item
from quizgen.importers.documents import (
    BOLD,
    HIGHLIGHT,
    Document,
    check_characters,
    check_lines,
    mark,
    pictures_left_out,
    unmarked,
)
from quizgen.importers.documents.containers import (
    check_markup,
    damaged,
    markup_items,
    open_archive,
    parse_xml,
    read_member,
)
from quizgen.importers.documents.word_numbering import Numbering, setting, small_number

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "\u00ad"}
# A text box is stored twice, the second time as a Fallback for old versions of Word.
_UNSEEN = frozenset(("del", "moveFrom", "Fallback", "pPr", "rPr", "rt"))
_OFF = ("0", "false", "off", "none")
_NO_COLOUR = ("", "auto", "none", "white", "ffffff")
_LONGEST_VERSE_LINE = 70
_GREY_SPREAD = 60
# Of the lines of verse, at most this share end a sentence.
_VERSE_SENTENCE_ENDS = 0.6


@dataclass(frozen=True)
class _Paragraph:
    text: str
    is_heading: bool = False


def read_word(data: bytes) -> Document:
    archive = open_archive(data)
    patterns = (r"word/document\d?\.xml", r"word/styles\d?\.xml", r"word/numbering\d?\.xml")
    names = [next((name for name in archive.namelist() if re.fullmatch(pattern, name)), "") for pattern in patterns]
    if not names[0]:
        raise damaged()
    parts = [read_member(archive, name) if name else b"<none/>" for name in names]
    check_markup(sum(map(markup_items, parts)))
    body, styles, numbering = (_without_namespaces(parse_xml(part)) for part in parts)
    check_lines(sum(1 for _ in body.iter("p")))
    check_characters(sum(len(element.text or "") for element in body.iter("t")))
    try:
        paragraphs = list(_Reader(styles, Numbering(numbering)).blocks(body))
    except RecursionError:
        raise damaged() from None
    first = next((paragraph for paragraph in paragraphs if paragraph.text.strip()), _Paragraph(""))
    return Document(
        "\n".join(paragraph.text for paragraph in paragraphs),
        heading=unmarked(first.text).strip() if first.is_heading else "",
        paragraph_ends=frozenset(_paragraph_ends(paragraphs)),
        formatted=True,
        warnings=pictures_left_out(sum(1 for _ in body.iter("blip"))),
    )


class _Reader:
    def __init__(self, styles: Element, numbering: Numbering) -> None:
        self._styles = {style.get("styleId", ""): style for style in styles.findall("style")}
        self._numbering = numbering
        self._inherited = cache(self._find_inherited)

    def blocks(self, parent: Element) -> Iterator[_Paragraph]:
        for child in parent:
            if child.tag == "p":
                yield self._paragraph(child)
                for box in _visible(child, "txbxContent"):
                    yield from self.blocks(box)
            elif child.tag == "tr":
                yield from self._row(child)
            elif child.tag not in _UNSEEN:
                yield from self.blocks(child)

    def _row(self, row: Element) -> list[_Paragraph]:
        cells = [[block for block in self.blocks(cell) if block.text.strip()] for cell in _visible(row, "tc")]
        if len(cells) > 1 and all(len(cell) <= 1 for cell in cells):
            return [_Paragraph("\t".join(cell[0].text if cell else "" for cell in cells))]
        return [paragraph for cell in cells for paragraph in cell]

    def _paragraph(self, paragraph: Element) -> _Paragraph:
        properties = paragraph.find("pPr")
        style = setting(properties, "pStyle")
        runs = [(self._emphasis(run, style), _run_text(run)) for run in _visible(paragraph, "r")]
        text = ""
        for (bold, highlighted), group in groupby((run for run in runs if run[1]), lambda run: run[0]):
            piece = "".join(run[1] for run in group)
            piece = mark(piece, HIGHLIGHT) if highlighted else piece
            text += mark(piece, BOLD) if bold else piece
        if label := self._label(properties, style):
            text = f"{label} {text}" if text.strip() else ""
        name = self._inherited(style, "name")
        is_heading = name is not None and name.get("val", "").lower().startswith(("title", "heading"))
        return _Paragraph(text, is_heading or self._inherited(style, "pPr/outlineLvl") is not None)

    def _label(self, properties: Element | None, style: str) -> str:
        own = None if properties is None else properties.find("numPr")
        inherited = self._inherited(style, "pPr/numPr")
        list_id, depth = (setting(own, name) or setting(inherited, name) for name in ("numId", "ilvl"))
        return self._numbering.label(list_id, min(small_number(depth), 8))

    def _emphasis(self, run: Element, paragraph_style: str) -> tuple[bool, bool]:
        """Whether the run is bold, and whether it is highlighted, underlined or coloured."""
        own = run.find("rPr")
        bold = None if own is None else own.find("b")
        for style in (setting(own, "rStyle"), paragraph_style):
            bold = self._inherited(style, "rPr/b") if bold is None else bold
        is_bold = bold is not None and bold.get("val") not in _OFF
        if own is None:
            return is_bold, False
        shading = own.find("shd")
        return is_bold, (
            _is_on(own, "u")
            or setting(own, "highlight") not in _NO_COLOUR
            or (shading is not None and _is_vivid(shading.get("fill", "")))
            or _is_vivid(setting(own, "color"))
        )

    def _find_inherited(self, style_id: str, path: str) -> Element | None:
        for _ in range(10):  # styles can be based on each other in a circle
            if (style := self._styles.get(style_id)) is None:
                break
            if (found := style.find(path)) is not None:
                return found
            style_id = setting(style, "basedOn")
        return None


def _run_text(run: Element) -> str:
    properties = run.find("rPr")
    if _is_on(properties, "vanish"):
        return ""
    text = "".join(map(_character, run))
    # Underlined spaces are how many people draw a blank.
    if _is_on(properties, "u") and text.isspace() and text != " ":
        return " ______ "
    return text


def _character(element: Element) -> str:
    if element.tag == "t":
        return element.text or ""
    if element.tag == "sym":
        return "✓" if element.get("char", "").upper() in ("F0FC", "F0FE") else ""
    return _CHARACTERS.get(element.tag, "")


def _is_on(properties: Element | None, name: str) -> bool:
    return properties is not None and properties.find(name) is not None and setting(properties, name) not in _OFF


def _is_vivid(colour: str) -> bool:
    """Text pasted from the web is often some shade of grey, which marks nothing."""
    if not re.fullmatch("[0-9A-Fa-f]{6}", colour):
        return False
    channels = bytes.fromhex(colour)
    return max(channels) - min(channels) > _GREY_SPREAD


def _visible(parent: Element, tag: str) -> Iterator[Element]:
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _visible(child, tag)


def _paragraph_ends(paragraphs: list[_Paragraph]) -> Iterator[int]:
    """Word has one key for a new paragraph, a new line of verse and a new item. Only the first is wanted here."""
    texts = [unmarked(paragraph.text).strip() for paragraph in paragraphs]
    last_lines: list[int] = []
    for paragraph in paragraphs:
        last_lines.append((last_lines[-1] if last_lines else -1) + paragraph.text.count("\n") + 1)

    def is_short(index: int) -> bool:
        text = texts[index]
        return 0 < len(text) <= _LONGEST_VERSE_LINE and "\n" not in text and not paragraphs[index].is_heading

    for short, group in groupby(range(len(texts)), is_short):
        run = list(group)
        is_verse = (
            short
            and len(run) > 2
            and sum(ends_sentence(texts[index]) for index in run) <= _VERSE_SENTENCE_ENDS * len(run)
        )
        for index in run:
            following = texts[index + 1] if index + 1 < len(texts) else ""
            in_list = is_item(following) and (is_item(texts[index]) or texts[index].endswith(":"))
            goes_on = following[:1].islower() and not ends_sentence(texts[index])
            if paragraphs[index].is_heading or not (in_list or goes_on or (is_verse and index != run[-1])):
                yield last_lines[index]


def _without_namespaces(root: Element) -> Element:
    """Word's strict and transitional formats differ only in their namespaces."""
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        if element.attrib:
            element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
    return root
