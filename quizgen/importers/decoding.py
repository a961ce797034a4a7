"""From a text file's bytes to its text."""

import json
import re
from contextlib import suppress

# Windows, classic Mac OS (still Excel's "CSV (Macintosh)"), and Chinese, Japanese and Korean Windows.
_CODE_PAGES = ("cp1252", "mac_roman", "gb18030", "cp932", "cp949")
_UNUSUAL_IN_ENGLISH = re.compile("[^\x00-\x7f‘’“”–—…•£€°½¼©×\u00a0\u00adàáâäãåçèéêëíîïñóôöøùúûüÉ]")
_SAMPLE_BYTES = 200_000


def decode(data: bytes) -> str:
    # It reads byte-order marks and the zero bytes of UTF-16 and UTF-32, whatever the text is.
    encoding = json.detect_encoding(data)
    with suppress(UnicodeDecodeError):
        return data.decode(encoding)
    if encoding == "utf-8":
        # General detectors take short English texts for Central European or DOS ones, and misread their quotes.
        encoding = min(_CODE_PAGES, key=lambda page: _oddness(data[:_SAMPLE_BYTES].decode(page, "replace")))
    return data.decode(encoding, "replace")


def _oddness(text: str) -> int:
    return len(_UNUSUAL_IN_ENGLISH.findall(text)) + text.count("\ufffd")
