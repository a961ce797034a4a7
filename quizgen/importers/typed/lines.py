"""The lines of a typed quiz, and the labels that they start with."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice

from ml.text.words import BLANK
from quizgen import limits
from quizgen.importers.documents import MARKED

PLAIN, BOLD, HIGHLIGHTED, BOTH = " ", "b", "h", "x"

_LONGEST_QUESTION = limits.STEM_CHARACTERS + limits.MAX_OPTIONS * (limits.OPTION_CHARACTERS + 10)
_NUMBER = re.compile(
    r"""(?:[(（]\s{0,9}(?P<key>[A-E])?\s{0,9}[)）]|_{2,20})?\s{0,9}
    (?P<label>
        (?:question|ques|qn|q)\.?\ ?(?:no\.?|\#)?\ ?[0-9]{1,3}(?:\ of\ [0-9]+)?(?:\ ?[.):–—-]{1,2}|(?=\s|$))
      | (?:question|q)\ ?[:.)：]
      | (?:no\.|\#)\ ?[0-9]{1,3}[.:)]?
      | [(\[（]?[0-9]{1,3}\ ?(?:\.?[)\]）]|\.-|[.:](?![0-9])|[．、]|[–—-](?=\s|(?-i:[A-Z]))|(?=\t))
    )\s*""",
    re.IGNORECASE | re.VERBOSE,
)
_STAR = r"[*✓✔✅√☑☒]|\[[xX]\]|\((?:x|\*)\)"
_LETTER = r"[(\[（]?[A-Za-z](?:\.?[)\]）]|\.(?![A-Za-z]\.(?!\S\.))|[:．、]|\ [.)]|\ ?[–—-](?=\s)|(?=\t))"
_OPTION = re.compile(rf"(?:[-•◦○☐□]\s*|\[ \]\s*|\*\s+(?=\*))?(?P<star>{_STAR}|[+=])?\s*(?P<label>{_LETTER})\s*")
_NEXT_OPTION = re.compile(rf"(?<=[\s,;])(?P<star>(?:{_STAR})(?:(?<=\s\S) )?)?(?P<label>{_LETTER})\s*")
_BARE_LETTER = re.compile(rf"(?P<star>{_STAR})?(?P<label>[A-F]) +(?=\S)")
_ITEM = re.compile(
    rf"(?:[-*]\s+(?=\[.\]))?(?:(?P<star>{_STAR})\s?)??"
    r"(?P<label>[-–•◦○●▪·☐□☑☒](?!\d)|[*o](?=\s)|\[[ xX]\]|\( ?\)|\(?(?:[1-9]|i{1,3}|iv|v|I{1,3}|IV|V)[.)](?!\d))\s*"
)
_ANSWER_WORD = (
    r"(?:the\ )?(?:(?:correct|right)\ (?:answer|option|choice)|answer(?:\ key)?|ans|a(?=[0-9])|key|correct|solution)"
)
_ANSWER = re.compile(
    rf"""[-•✓✔✅→(\[]?\s*{_ANSWER_WORD}(?:\ ?[0-9]{{1,3}}(?=[:.)]))?
    (?:\s*(?:\.?[:=：]-?|[.–—-]>?(?=\s)|(?<=[0-9])\)|\.(?=[A-E]\b)|→)|\s+is\b:?|\t|\s+(?=\(?[A-H]\)?\.?$))\s*""",
    re.IGNORECASE | re.VERBOSE,
)
_ANSWER_INSIDE = re.compile(r"(?<=\s)[(\[]?(?:(?i:(?:correct )?answer|ans)|Key|KEY) ?:|(?<=\? )A:(?!.*\sB:)")
_EXPLANATION = re.compile(r"(?:explanation|feedback|rationale|reason|evidence)\s*:\s*", re.IGNORECASE)
_POINTS = re.compile(r"(?:points?|marks?|pts)\s*:\s*([0-9]{1,4})(?:\.0+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    emphasis: str  # PLAIN, BOLD, HIGHLIGHTED or BOTH for each character of the text
    indent: int = 0
    after_blank: bool = False

    def cut(self, start: int, end: int | None = None) -> "Line":
        piece = self.text[start:end]
        start += len(piece) - len(piece.lstrip())
        end = start + len(piece.strip())
        return Line(self.number, self.text[start:end], self.emphasis[start:end], self.indent, self.after_blank)


@dataclass(frozen=True)
class Start:
    """A question's label and what follows it."""

    number: int | None
    shape: str
    rest: Line
    key: str = ""  # from "( B ) 1. Why…"


@dataclass
class Option:
    label: Line
    parts: list[Line] = field(default_factory=list)
    starred: bool = False

    @property
    def name(self) -> str:
        """The label's letter or number, in lower case."""
        return "".join(filter(str.isalnum, self.label.text)).lower()

    @property
    def shape(self) -> str:
        return shape_of(self.label.text)


def read_line(number: int, source: str, after_blank: bool) -> Line:
    text, emphasis = _split_emphasis(source.rstrip(), PLAIN)
    indent = len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip())
    heading = re.match(r"\s*#{1,6} (?!\d+\b(?![.)]))(?!of )", text)
    return Line(number, text, emphasis, indent, after_blank).cut(heading.end() if heading else 0)


def shape_of(label: str) -> str:
    return re.sub("[a-z]", "a", re.sub("[A-Z]", "A", re.sub("[0-9]+", "1", label.strip())))


def start_of(line: Line) -> Start | None:
    if not (match := _NUMBER.match(line.text)):
        return None
    digits = re.search("[0-9]+", match["label"])
    shape = "Q" if match["label"][0] in "Qq" else shape_of(match["label"])
    return Start(int(digits[0]) if digits else None, shape, line.cut(match.end()), match["key"] or "")


def option_of(line: Line, bare: bool = False) -> Option | None:
    """A line that starts with a letter. `bare` allows one without punctuation, as exam boards print it."""
    match = _OPTION.match(line.text) or (_BARE_LETTER.match(line.text) if bare else None)
    return _option(line, match) if match else None


def item_of(line: Line) -> Option | None:
    """A line that starts with a bullet, a box, a digit or a Roman numeral."""
    if not (match := _ITEM.match(line.text)):
        return None
    item = _option(line, match)
    item.starred |= match["label"] in ("*", "[x]", "[X]", "☑", "☒")
    return item


def options_inside(line: Line) -> list[tuple[int, Option]]:
    """Each later label on a line, with where it starts. Its text runs to the end of the line."""
    matches = islice(_NEXT_OPTION.finditer(line.text, 0, _LONGEST_QUESTION), 3 * limits.MAX_OPTIONS)
    return [(match.start(), _option(line, match)) for match in matches]


def answer_of(line: Line) -> Line | None:
    if not (match := _ANSWER.match(line.text)):
        return None
    in_brackets = line.text[0] in "([" and line.text[-1] in ")]"
    return line.cut(match.end(), -1 if in_brackets else None)


def has_label(line: Line) -> bool:
    return bool(start_of(line) or option_of(line) or answer_of(line))


def split_answer(line: Line) -> list[Line]:
    """An answer typed at the end of a line gets a line of its own."""
    if not (start_of(line) or option_of(line) or "?" in line.text) or not (match := _ANSWER_INSIDE.search(line.text)):
        return [line]
    before, answer = line.cut(0, match.start()), replace(line.cut(match.start()), after_blank=False)
    # In "Choose the best answer: …" the word belongs to the sentence.
    in_sentence = match[0][0].islower() and before.text[-1].isalpha() and line.text[match.start() - 2].isalpha()
    return [line] if in_sentence or answer_of(line) else [before, answer]


def explanation_of(line: Line) -> Line | None:
    return line.cut(match.end()) if (match := _EXPLANATION.match(line.text)) else None


def points_of(line: Line) -> int | None:
    return int(match[1]) if (match := _POINTS.fullmatch(line.text)) else None


def asks(text: str) -> bool:
    """Whether the text reads as a question or has a blank to fill."""
    return "?" in text[-60:] or "？" in text[-60:] or "__" in text or bool(BLANK.search(text[-8:]))


def _option(line: Line, match: re.Match[str]) -> Option:
    return Option(line.cut(*match.span("label")), [line.cut(match.end())], bool(match["star"]))


def _split_emphasis(source: str, outer: str) -> tuple[str, str]:
    texts, styles, position = [], [], 0
    for match in MARKED.finditer(source):
        style = BOLD if match["bold"] else HIGHLIGHTED
        text, emphasis = _split_emphasis(match["bold"] or match["highlight"], style if outer == PLAIN else BOTH)
        texts += [source[position : match.start()], text]
        styles += [outer * (match.start() - position), emphasis]
        position = match.end()
    return "".join([*texts, source[position:]]), "".join([*styles, outer * (len(source) - position)])
