"""Small files made on the spot, and short ways to read them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import typst
import xlsxwriter

from quizgen.importers.reading import Expect, open_file
from quizgen.importers.results import Severity

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def read(content, name="questions.txt", expect=Expect.QUESTIONS, title=""):
    return open_file(name, content.encode() if isinstance(content, str) else content).read(expect, title)


def passage_of(content, name="passage.txt"):
    (section,) = read(content, name, Expect.PASSAGE).sections
    return section.passage


def triples(reading):
    return [(found.value.stem, found.value.key, list(found.value.distractors)) for found in reading.questions]


def left_out(reading):
    return [str(problem) for problem in reading.problems if problem.severity != Severity.HEADING]


def zipped(members):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def saved(document):
    buffer = BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def word_file(*paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return saved(document)


def word_xml(body, numbering=""):
    return zipped(
        {
            "word/document.xml": f"<w:document {W}><w:body>{body}</w:body></w:document>",
            "word/numbering.xml": f"<w:numbering {W}>{numbering}</w:numbering>",
        }
    )


def workbook(**sheets):
    """A cell may be a (value, number format) pair."""
    buffer = BytesIO()
    with xlsxwriter.Workbook(buffer, {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    value, pattern = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.write(row, column, value, book.add_format({"num_format": pattern}))
    return buffer.getvalue()


def pdf_file(markup, text=""):
    """`#body` in the markup sets the text's paragraphs."""
    prelude = '#let body = sys.inputs.text.split("\\n\\n").map(par).join()\n'
    return typst.compile((prelude + markup).encode(), sys_inputs={"text": text}, ignore_system_fonts=True)
