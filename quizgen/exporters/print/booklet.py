"""What goes on paper, worked out once for both the PDF and the Word file.

A part that students get is built without keys, evidence or explanations, so no template can leak them.
"""

import hashlib
import math
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise

from ml.text import Span, split_paragraphs
from quizgen.exporters import cautions
from quizgen.exporters.arrangement import Arranged, arrange
from quizgen.exporters.options import ExportOptions
from quizgen.exporters.text import evidence_spans, one_line, tidy, writable
from quizgen.values import QuizValue, SectionValue

INSTRUCTION = "Choose the best answer to each question."
# Past these numbers of questions, the key grid takes more rows and smaller type to stay on one page.
_GRID_STEPS = ((0, 20, 12), (60, 36, 9), (180, 56, 7))


@dataclass(frozen=True)
class Run:
    text: str
    marked: bool = False
    ends_evidence_for: str = ""  # such as "2, 5"


@dataclass(frozen=True)
class Quote:
    paragraph: int
    text: str


@dataclass(frozen=True)
class PrintedQuestion:
    number: int
    stem: str
    options: list[tuple[str, str]]  # letter and text
    points: str  # empty if every question is worth one
    key_letter: str = ""
    quotes: list[Quote] = field(default_factory=list)
    explanation: str = ""


@dataclass(frozen=True)
class PrintedSection:
    title: str  # empty if it would repeat the quiz's
    paragraphs: list[list[Run]]
    source: str
    questions: list[PrintedQuestion]


@dataclass(frozen=True)
class Row:
    number: int
    letters: list[str]  # on an answer sheet, the options; on a key, one for each version
    answer: str = ""
    explanation: str = ""


@dataclass(frozen=True)
class Part:
    """Starts on a new page and numbers its pages from 1."""

    kind: str  # student, teacher, answer-sheet, key or key-grid
    label: str
    code: str
    sections: list[PrintedSection] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


@dataclass(frozen=True)
class Booklet:
    title: str
    parts: list[Part]
    options: ExportOptions
    grid_rows: int
    grid_font_size: int
    crowded: bool  # a key grid that leaves no room for a large title
    warnings: list[str]
    instruction: str = INSTRUCTION


def compose(quiz: QuizValue, options: ExportOptions) -> Booklet:
    most_options = 3 if options.three_options else None
    versions = {letter: arrange(quiz, letter or "A", most_options) for letter in options.versions or [""]}
    parts = []
    for letter, sections in versions.items():
        if options.copy in ("with-key", "student", "teacher"):
            parts.append(_quiz_part(quiz, options, letter, sections))
        if options.copy == "answer-sheet" or (options.answer_sheet and options.copy != "key-grid"):
            rows = [Row(each.number, [letter for letter, _ in each.lettered]) for each in chain(*sections)]
            parts.append(Part("answer-sheet", _label("Answer sheet", letter, options), _code(sections), rows=rows))
    if options.copy in ("with-key", "key-grid"):
        parts.append(_key_part(versions, options))

    total = len(quiz.questions)
    _, most_rows, font_size = max(step for step in _GRID_STEPS if total > step[0])
    even_rows = math.ceil(total / math.ceil(total / most_rows))
    warnings = cautions.cited_lines(quiz) if options.line_numbers else cautions.no_line_numbers(quiz)
    title = one_line(quiz.title) or "Quiz"
    crowded = options.copy == "key-grid" and (even_rows > 20 or len(title) > 60)
    return Booklet(title, parts, options, even_rows, font_size, crowded, warnings)


def _quiz_part(quiz: QuizValue, options: ExportOptions, letter: str, sections: list[list[Arranged]]) -> Part:
    for_teacher = options.copy == "teacher"
    weighted = any(question.points != 1 for question in quiz.questions)
    printed = []
    for section, questions in zip(quiz.sections, sections, strict=True):
        spans = [span for span in split_paragraphs(section.passage) if tidy(section.passage[slice(*span)])]
        title = one_line(section.title)
        printed.append(
            PrintedSection(
                "" if len(sections) == 1 and title == one_line(quiz.title) else title,
                # Question numbers would push words to other lines than those on the students' copy.
                _runs(section.passage, spans, questions if for_teacher else [], numbered=not options.line_numbers),
                one_line(section.source),
                [_question(section, spans, each, weighted, for_teacher) for each in questions],
            )
        )
    label = _label("Teacher’s copy" if for_teacher else "", letter, options)
    return Part("teacher" if for_teacher else "student", label, _code(sections), printed)


def _question(
    section: SectionValue, paragraphs: list[Span], arranged: Arranged, weighted: bool, for_teacher: bool
) -> PrintedQuestion:
    question = arranged.question
    points = f"{question.points} point{'' if question.points == 1 else 's'}" if weighted else ""
    visible = (arranged.number, tidy(question.stem), arranged.lettered, points)
    if not for_teacher:
        return PrintedQuestion(*visible)
    quotes = [
        Quote(1 + bisect_right(paragraphs, start, key=lambda paragraph: paragraph[1]), text)
        for start, end in evidence_spans(question)
        if (text := one_line(section.passage[start:end]))
    ]
    return PrintedQuestion(*visible, arranged.key_letter, quotes, tidy(question.explanation))


def _runs(passage: str, paragraphs: list[Span], questions: list[Arranged], numbered: bool) -> list[list[Run]]:
    """Each paragraph, cut wherever the evidence for one of the questions starts or ends."""
    change: Counter[int] = Counter()
    ending: defaultdict[int, list[str]] = defaultdict(list)
    for each in questions:
        for start, end in evidence_spans(each.question):
            change[start] += 1
            change[end] -= 1
            ending[end] += [str(each.number)] if numbered else []
    cuts = sorted({*change, *chain(*paragraphs)})
    depth = dict(zip(cuts, accumulate(change[cut] for cut in cuts), strict=True))
    return [
        [
            Run(writable(passage[left:right]), depth[left] > 0, ", ".join(ending[right]))
            for left, right in pairwise(cuts[bisect_left(cuts, start) : bisect_right(cuts, end)])
        ]
        for start, end in paragraphs
    ]


def _key_part(versions: dict[str, list[list[Arranged]]], options: ExportOptions) -> Part:
    is_grid = options.copy == "key-grid"
    by_question = zip(*(chain(*sections) for sections in versions.values()), strict=True)
    rows = [_key_row(same, is_grid) for same in by_question]
    code = "  ".join(_code(sections) for sections in versions.values())
    label = _label("Answer key", options.versions, options)
    headings = [letter if len(versions) > 1 else "Key" for letter in versions]
    return Part("key-grid" if is_grid else "key", label, code, headings=headings, rows=rows)


def _key_row(versions: tuple[Arranged, ...], is_grid: bool) -> Row:
    question = versions[0].question
    words = () if is_grid else (one_line(question.key), one_line(question.explanation))
    return Row(versions[0].number, [each.key_letter for each in versions], *words)


def _label(name: str, letters: str, options: ExportOptions) -> str:
    version = f"Version{'s' if len(letters) > 1 else ''} {cautions.joined(list(letters))}" if letters else ""
    # A three-option copy is not announced to the student who gets it, but its key must not pass for the other.
    variant = "three options" if options.three_options and name in ("Answer key", "Teacher’s copy") else ""
    return " · ".join(part for part in (name, version, variant) if part)


def _code(sections: list[list[Arranged]]) -> str:
    """Printed on a quiz and on its key, to show that they belong together. Made only of what students can see."""
    shown = repr([each.options for each in chain(*sections)])
    return f"{int.from_bytes(hashlib.blake2b(shown.encode(), digest_size=4).digest()) % 10_000:04}"
