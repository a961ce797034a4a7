"""The text of a PDF."""

import json
import subprocess
import sys
from pathlib import Path

from quizgen import limits
from quizgen.errors import InputError
from quizgen.importers.documents import Document

_EXTRACTOR = Path(__file__).with_name("pdf_extractor.py")
_REFUSALS = {
    "locked": "The PDF is locked with a password. Open it, save or print a copy without one and choose that.",
    "damaged": "The PDF is damaged or incomplete. Download or save it again.",
    "characters": f"The PDF’s text is too long: a passage’s limit is {limits.PASSAGE_WORDS:,} words. Save fewer pages.",
    "pages": f"The PDF has too many pages: the limit is {limits.PDF_PAGES}. Save only the pages that you need.",
}
_TOO_COMPLEX = "The PDF is too complex to read within the limits. Save only the pages that you need, or paste the text."
_SCANNED = (
    "The PDF has no text that can be read: it looks like a scan or a photograph. "
    "Use a text recognition (OCR) program on it first, or type the text in."
)


def read_pdf(data: bytes) -> Document:
    # A few kilobytes of PDF can unpack to gigabytes, and PDFium is not thread-safe. A process of its own bounds both.
    bounds = (limits.PDF_PAGES, limits.DOCUMENT_CHARACTERS, limits.PDF_CPU_SECONDS, limits.PDF_MEMORY_BYTES)
    command = [sys.executable, "-P", str(_EXTRACTOR), *map(str, bounds)]
    try:
        finished = subprocess.run(command, input=data, capture_output=True, timeout=60, check=True)
    except subprocess.SubprocessError as error:
        raise InputError(_TOO_COMPLEX) from error
    result = json.loads(finished.stdout)
    if "refusal" in result:
        raise InputError(_REFUSALS[result["refusal"]])
    pages: list[str] = result["pages"]
    scanned: list[int] = result["scanned"]
    if len(scanned) == len(pages) or not any(page.strip() for page in pages):
        raise InputError(_SCANNED)
    warnings = []
    if scanned:
        numbers = ", ".join(map(str, scanned))
        warnings.append(f"Some pages of the PDF are scans or pictures and could not be read: {numbers}.")
    return Document("\n\f\n".join(pages), heading=result["heading"], warnings=tuple(warnings))
