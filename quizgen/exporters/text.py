"""Text made fit for a file."""

import re
import unicodedata

from ml.text import Span, split_paragraphs
from quizgen.values import QuestionValue

# U+000B is Word's soft line break. Dropping it would join two words.
_LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_UNWRITABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]")
_WHITE_SPACE = re.compile(r"[ \t\n]+")


def writable(text: str) -> str:
    """Without the characters that XML forbids or that no page can show."""
    return _UNWRITABLE.sub("", _LINE_BREAK.sub("\n", text))


def tidy(text: str) -> str:
    return writable(text).strip()


def one_line(text: str) -> str:
    return _WHITE_SPACE.sub(" ", tidy(text))


def as_read(text: str) -> str:
    """Equal for texts that print alike. Only those stop an export: a question may set "Polish" against "polish"."""
    visible = writable(text)
    if not visible.isprintable():
        visible = "".join(character for character in visible if unicodedata.category(character) != "Cf")
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def paragraphs(text: str) -> list[str]:
    return [paragraph for start, end in split_paragraphs(text) if (paragraph := tidy(text[start:end]))]


def shorten(text: str, length: int) -> str:
    line = one_line(text)
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def evidence_spans(question: QuestionValue) -> list[Span]:
    """In the passage's order, with overlapping spans joined so that nothing is quoted twice."""
    spans: list[Span] = []
    for start, end in sorted(question.evidence):
        if spans and start < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    return spans


def evidence_quotes(passage: str, question: QuestionValue) -> list[str]:
    return [quote for start, end in evidence_spans(question) if (quote := one_line(passage[start:end]))]
