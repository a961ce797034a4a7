"""A PDF's pages as pictures. The content security policy allows images, and not every browser shows a PDF in a page."""

import threading
from contextlib import closing
from io import BytesIO

from pypdfium2 import PdfDocument

_DOTS_PER_INCH = 120
# PDFium is not thread-safe, even across documents. Its objects are closed here, not by the garbage collector.
_LOCK = threading.Lock()


def page_count(content: bytes) -> int:
    with _LOCK, closing(PdfDocument(content)) as document:
        return len(document)


def page_image(content: bytes, number: int) -> bytes:
    """A page, counted from 1, as a PNG."""
    with (
        _LOCK,
        closing(PdfDocument(content)) as document,
        closing(document[number - 1].render(scale=_DOTS_PER_INCH / 72, grayscale=True)) as bitmap,
    ):
        image = bitmap.to_pil().copy()
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
