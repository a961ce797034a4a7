"""A tagged PDF, set by Typst from booklet.typ."""

import json
import re
from dataclasses import asdict
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import typst

from quizgen.exporters.booklet import compose
from quizgen.exporters.options import ExportOptions, Written
from quizgen.values import QuizValue

_TEMPLATE = Path(__file__).with_name("booklet.typ")
# PDF/UA-1 forbids the empty box of a missing glyph, so Typst reports every character that no font has.
_UNPRINTABLE = re.compile(r'^error: PDF/UA-1 error: the text `"(.+)"` could not be displayed', re.MULTILINE)
_TYPST_ESCAPE = re.compile(r"\\u\{(\w+)\}|\\(.)")
_STAND_IN = "□"
_MOST_NAMED = 30


# The preview asks for one page at a time, and then the download asks for the same file.
@lru_cache(maxsize=4)
def write(quiz: QuizValue, options: ExportOptions) -> Written:
    booklet = compose(quiz, options)
    fields = asdict(booklet)
    try:
        return Written(_compile(fields, ["ua-1"]), booklet.warnings)
    except typst.TypstError as error:
        missing = list(dict.fromkeys(map(_unescape, _UNPRINTABLE.findall(error.diagnostic))))
    if not missing:
        warning = "Some characters cannot be described to a screen reader, so this PDF is tagged but not PDF/UA."
        return Written(_compile(fields, []), [*booklet.warnings, warning])
    pattern = re.compile("|".join(map(re.escape, sorted(missing, key=len, reverse=True))))
    return Written(_compile(_with_stand_ins(fields, pattern), []), [*booklet.warnings, _font_warning(missing)])


@cache
def _fonts() -> typst.Fonts:
    """Typst's own fonts cover Latin, Greek and Cyrillic. The machine's are searched once, for everything else."""
    return typst.Fonts()


def _compile(fields: dict[str, Any], standards: list[Any]) -> bytes:
    return typst.compile(
        _TEMPLATE, font_paths=_fonts(), sys_inputs={"booklet": json.dumps(fields)}, pdf_standards=standards
    )


def _unescape(text: str) -> str:
    return _TYPST_ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else match[2], text)


def _with_stand_ins(value: Any, missing: re.Pattern[str]) -> Any:
    if isinstance(value, str):
        return missing.sub(_STAND_IN, value)
    if isinstance(value, dict):
        return {name: _with_stand_ins(item, missing) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_with_stand_ins(item, missing) for item in value]
    return value


def _font_warning(missing: list[str]) -> str:
    names = [text if text.isprintable() else " ".join(f"U+{ord(each):04X}" for each in text) for text in missing]
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return (
        f"No font on this machine has {' '.join(names[:_MOST_NAMED])}{more}, so the PDF shows {_STAND_IN} there. "
        "Export a Word file instead, or install a font that has them, such as Noto, and restart Quizgen."
    )
