"""A Word file with named styles and automatic numbering, so that a teacher can edit it."""

import math
import re
from collections.abc import Sequence
from copy import deepcopy
from io import BytesIO
from typing import Any

from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Emu, Pt
from docx.table import Table
from docx.text.paragraph import Paragraph

from quizgen.exporters import cautions
from quizgen.exporters.archive import without_dates
from quizgen.exporters.options import ExportOptions, Written
from quizgen.exporters.print.booklet import Booklet, Part, PrintedQuestion, PrintedSection, Row, compose
from quizgen.exporters.print.word_styles import font_size, new_list, styled_document, text_width
from quizgen.values import QuizValue

_W = nsdecls("w")
# Anything but Latin, Greek, Cyrillic, punctuation and the usual signs.
_NEEDS_OTHER_FONTS = re.compile("[^\x00-\u052f\u1e00-\u22ff]")
# Word cuts off a row that may not be split and is taller than the page.
_UNSPLIT_CHARACTERS = 400


def write(quiz: QuizValue, options: ExportOptions) -> Written:
    booklet = compose(quiz, options)
    writer = _Writer(booklet)
    content = writer.content()
    warnings = list(booklet.warnings)
    if rare := _NEEDS_OTHER_FONTS.findall("".join(writer.document.element.xpath("//w:t/text()"))):
        warnings.append(
            "A Word file uses the fonts of the computer that opens it. "
            f"Before printing, check that these show: {cautions.characters(rare)}"
        )
    if options.line_numbers and sum(len(part.sections) for part in booklet.parts) > 1:
        warnings.append("LibreOffice, unlike Word, does not start line numbers again for each passage or version.")
    return Written(content, warnings)


class _Writer:
    """Keeps its own place and style ids, since python-docx would search the document for each new paragraph."""

    def __init__(self, booklet: Booklet) -> None:
        self.booklet = booklet
        self.document = styled_document(booklet)
        self.style_ids = {style.name: style.style_id for style in self.document.styles}
        self.page = self.document.sections[-1]
        self.page_settings = self.page._sectPr

    def content(self) -> bytes:
        properties = self.document.core_properties
        properties.title = self.booklet.title
        properties.author = properties.comments = properties.last_modified_by = ""
        if self.booklet.options.line_numbers:
            numbering = parse_xml(f'<w:lnNumType {_W} w:countBy="5" w:restart="newSection"/>')
            self.page_settings.find(qn("w:pgMar")).addnext(numbering)
        for index, part in enumerate(self.booklet.parts):
            if index:
                self.end_section()
                self.page_settings.remove(self.page_settings.find(qn("w:footerReference")))
            self.part(part)
        file = BytesIO()
        self.document.save(file)
        return without_dates(file)

    def part(self, part: Part) -> None:
        self.footer(part)
        self.paragraph("Heading 1", self.booklet.title)
        if part.label:
            self.paragraph("Label", part.label)
        if part.kind in ("student", "answer-sheet"):
            self.paragraph("Name Line", "Name \t  Date \t")
        if part.kind == "answer-sheet":
            self.answer_sheet(part)
        elif part.kind == "key":
            self.key(part)
        elif part.kind == "key-grid":
            self.key_grid(part)
        else:
            self.quiz(part)

    def footer(self, part: Part) -> None:
        if self.page_settings.find(qn("w:pgNumType")) is None:
            self.page_settings.find(qn("w:cols")).addprevious(parse_xml(f'<w:pgNumType {_W} w:start="1"/>'))
        self.page.footer.is_linked_to_previous = False
        line = self.page.footer.paragraphs[0]
        line.add_run(f"{part.label}{' · ' if part.label else ''}Print code {part.code}\tPage ")
        line._p.append(parse_xml(f'<w:fldSimple {_W} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))

    def end_section(self) -> None:
        """What follows starts on a new page, with line numbers from 1 and page numbers running on."""
        last = self.page_settings.getprevious()
        if last.tag != qn("w:p"):
            last = self.paragraph("Part End")._p
        last.set_sectPr(deepcopy(self.page_settings))
        for restart in self.page_settings.findall(qn("w:pgNumType")):
            self.page_settings.remove(restart)

    def quiz(self, part: Part) -> None:
        questions = new_list(self.document, self.booklet, ("decimal", "%1."), ("upperLetter", "%2."))
        for position, section in enumerate(part.sections):
            if position:
                self.end_section()
            self.passage(section)
            if section.questions:
                self.paragraph("Heading 3" if section.title else "Heading 2", "Questions")
                self.paragraph("Instruction", self.booklet.instruction)
            for question in section.questions:
                self.question(question, questions)

    def passage(self, section: PrintedSection) -> None:
        if section.title:
            self.paragraph("Heading 2", section.title)
        numbered = self.booklet.options.paragraph_numbers
        numbers = new_list(self.document, self.booklet, ("decimal", "[%1]")) if numbered else None
        for runs in section.paragraphs:
            paragraph = self.paragraph("Passage", list_id=numbers)
            for run in runs:
                self.run(paragraph, run.text, "Evidence" if run.marked else None)
                if run.ends_evidence_for:
                    self.run(paragraph, f" Q{run.ends_evidence_for}", "Evidence Number")
        if section.source:
            self.paragraph("Source", f"Source: {section.source}")

    def question(self, question: PrintedQuestion, list_id: int) -> None:
        last = self.paragraph("Question", question.stem, list_id)
        if question.points:
            self.run(last, f" ({question.points})", "Emphasis")
        for letter, option in question.options:
            last = self.paragraph("Option", list_id=list_id, depth=1)
            if letter == question.key_letter:
                self.run(last, f"{option} (correct)", "Strong")
            else:
                self.run(last, option)
        notes = [(f"Evidence, paragraph {quote.paragraph}: ", f"“{quote.text}”") for quote in question.quotes]
        for label, note in [*notes, ("Explanation: ", question.explanation)]:
            if note:
                last = self.paragraph("Note")
                self.run(last, label, "Emphasis")
                self.run(last, note)
        # The styles chain a question's paragraphs onto one page. The chain ends here.
        last.paragraph_format.keep_with_next = False

    def answer_sheet(self, part: Part) -> None:
        self.paragraph("Instruction", "Circle one letter for each question.")
        across, down = (2, 10) if self.booklet.options.large_print else (3, 20)
        blanks = [Row(row.number, ["\u2003".join(row.letters)]) for row in part.rows]
        rows = []
        for first in range(0, len(blanks), across * down):
            rows += _side_by_side(blanks[first : first + across * down], down, across)
        number_width = Pt(3.2 * font_size(self.booklet))
        widths = [number_width, text_width(self.booklet) // across - number_width] * across
        self.table(rows, widths, "Table Text", header=None)

    def key(self, part: Part) -> None:
        narrow = [Pt(3.4 * font_size(self.booklet))] * (1 + len(part.headings))
        rows = [[str(row.number), *row.letters, row.answer] for row in part.rows]
        widths = [*narrow, text_width(self.booklet) - sum(narrow)]
        table = self.table(rows, widths, "Table Text", header=["No.", *part.headings, "Answer"])
        for row, element in zip(part.rows, table._tbl.tr_lst[1:], strict=True):
            if row.explanation:
                answer = Paragraph(element.tc_lst[-1].p_lst[0], table)
                self.run(answer, f"\n{row.explanation}", "Emphasis")
            if len(row.explanation) > _UNSPLIT_CHARACTERS:
                element.get_or_add_trPr().clear()

    def key_grid(self, part: Part) -> None:
        across = math.ceil(len(part.rows) / self.booklet.grid_rows)
        shares = [1.9, *[1.0 if len(part.headings) > 1 else 1.9] * len(part.headings)] * across
        unit = min(text_width(self.booklet) / sum(shares), Pt(2.2 * self.booklet.grid_font_size))
        rows = _side_by_side(part.rows, self.booklet.grid_rows, across)
        self.table(rows, [int(share * unit) for share in shares], "Grid Text", ["No.", *part.headings] * across)

    def table(self, rows: list[list[str]], widths: Sequence[int], style: str, header: list[str] | None) -> Table:
        table = self.document.add_table(0, 0, "Table Grid" if header else None)
        table.autofit = False
        if style == "Grid Text":
            margins = f'<w:tblCellMar {_W}><w:left w:w="0" w:type="dxa"/><w:right w:w="0" w:type="dxa"/></w:tblCellMar>'
            table._tbl.tblPr.find(qn("w:tblLayout")).addnext(parse_xml(margins))
        for width in widths:
            table.add_column(Emu(width))
        for texts in [header, *rows] if header else rows:
            # Parsing a row whole is several times quicker than building it cell by cell.
            cells = "".join(
                f'<w:tc><w:tcPr><w:tcW w:w="{Emu(width).twips}" w:type="dxa"/></w:tcPr>'
                f'<w:p><w:pPr><w:pStyle w:val="{self.style_ids[style]}"/></w:pPr></w:p></w:tc>'
                for width in widths
            )
            repeat = "<w:tblHeader/>" if texts is header else ""
            row = parse_xml(f"<w:tr {_W}><w:trPr><w:cantSplit/>{repeat}</w:trPr>{cells}</w:tr>")
            table._tbl.append(row)
            for element, text in zip(list(row.iter(qn("w:p"))), texts, strict=True):
                self.run(Paragraph(element, table), text, "Strong" if texts is header else None)
        return table

    def paragraph(self, style: str, text: str = "", list_id: int | None = None, depth: int = 0) -> Paragraph:
        element: Any = OxmlElement("w:p")
        self.page_settings.addprevious(element)
        element.style = self.style_ids[style]
        if list_id is not None:
            element.pPr.append(
                parse_xml(f'<w:numPr {_W}><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>')
            )
        paragraph = Paragraph(element, self.document)
        self.run(paragraph, text)
        return paragraph

    def run(self, paragraph: Paragraph, text: str, style: str | None = None) -> None:
        if text:
            run = paragraph.add_run(text)
            if style:
                run._r.style = self.style_ids[style]


def _side_by_side(rows: list[Row], down: int, across: int) -> list[list[str]]:
    """Table rows for `across` columns of questions, each read downwards."""
    cells = [[str(row.number), *row.letters] for row in rows]
    lines = [[cell for entry in cells[start::down] for cell in entry] for start in range(min(down, len(rows)))]
    return [line + [""] * (across * len(cells[0]) - len(line)) for line in lines]
