"""From a text file's bytes to its text."""

import codecs
import re
from contextlib import suppress

_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8-sig": (codecs.BOM_UTF8,),
}
# Windows, classic Mac OS (still Excel's "CSV (Macintosh)"), and Chinese, Japanese and Korean Windows.
_CODE_PAGES = ("cp1252", "mac_roman", "gb18030", "cp932", "cp949")
_UNUSUAL_IN_ENGLISH = re.compile("[^\x00-\x7f‘’“”–—…•£€°½¼©×\u00a0\u00adàáâäãåçèéêëíîïñóôöøùúûüÉ]")
_SAMPLE_BYTES = 200_000


def decode(data: bytes) -> str:
    sample = data[:_SAMPLE_BYTES]
    if encoding := next((name for name, marks in _MARKS.items() if data.startswith(marks)), _unmarked_utf16(sample)):
        return data.decode(encoding, "replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    # charset-normalizer takes short English texts for Central European or DOS ones, and misreads their punctuation.
    return data.decode(min(_CODE_PAGES, key=lambda page: _oddness(sample.decode(page, "replace"))), "replace")


def _unmarked_utf16(sample: bytes) -> str:
    """In English, every other byte is zero."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) < max(0.35 * len(sample), 2):
        return ""
    return "utf-16-be" if even > odd else "utf-16-le"


def _oddness(text: str) -> int:
    return len(_UNUSUAL_IN_ENGLISH.findall(text)) + text.count("\ufffd")
