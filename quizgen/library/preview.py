"""A quiz as a student meets it, and marked."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

from ml.suggestions import Scope
from ml.text import Span, split_paragraphs
from quizgen.exporters import problems
from quizgen.exporters.arrangement import Arranged, arrange
from quizgen.library.marking import Piece, marked_paragraphs, merge_spans
from quizgen.models import Passage, Question, Quiz
from quizgen.storage import loaded_sections, question_value
from quizgen.values import QuizValue, SectionValue


@dataclass(frozen=True)
class Choice:
    letter: str
    text: str
    value: str
    is_key: bool
    is_chosen: bool


@dataclass(frozen=True)
class Item:
    number: int
    question: Question
    choices: list[Choice]
    problems: list[str]  # an unfinished question is shown but not marked
    evidence: list[tuple[int, str]]  # the paragraph's number and the words
    changed_since_answered: bool

    @property
    def is_answered(self) -> bool:
        return any(choice.is_chosen for choice in self.choices)

    @property
    def is_right(self) -> bool:
        return any(choice.is_chosen and choice.is_key for choice in self.choices)

    @property
    def needs_whole_passage(self) -> bool:
        return self.question.evidence_scope == Scope.WHOLE_PASSAGE


@dataclass(frozen=True)
class Part:
    passage: Passage
    paragraphs: list[list[Piece]]
    items: list[Item]


@dataclass(frozen=True)
class Sheet:
    parts: list[Part]

    @property
    def items(self) -> list[Item]:
        return [item for part in self.parts for item in part.items]

    @property
    def marked(self) -> list[Item]:
        return [item for item in self.items if not item.problems]

    @property
    def right_count(self) -> int:
        return sum(item.is_right for item in self.marked)

    @property
    def score(self) -> int:
        return sum(item.question.points for item in self.marked if item.is_right)

    @property
    def points(self) -> int:
        return sum(item.question.points for item in self.marked)


def lay_out(quiz: Quiz, answers: Mapping[str, str] | None = None) -> Sheet:
    """Options are in the order of the exports. `answers` is question id -> the value of the choice made."""
    sections = loaded_sections(quiz)
    values = tuple(
        SectionValue(section.passage.title, section.passage.text, tuple(map(question_value, section.questions.all())))
        for section in sections
    )
    parts = []
    for section, arranged in zip(sections, arrange(QuizValue(quiz.title, values)), strict=True):
        text = section.passage.text
        paragraphs = split_paragraphs(text)
        items = [
            _item(row, each, _quotations(text, paragraphs, each), (answers or {}).get(str(row.pk), ""))
            for row, each in zip(section.questions.all(), arranged, strict=True)
        ]
        spans = [span for each in arranged for span in each.question.evidence]
        parts.append(Part(section.passage, marked_paragraphs(text, spans), items))
    return Sheet(parts)


def _item(row: Question, arranged: Arranged, evidence: list[tuple[int, str]], answer: str) -> Item:
    choices = []
    for index, (letter, text) in enumerate(arranged.lettered):
        # An answer names the option's text, not its letter, which an edit in another tab may have moved.
        value = hashlib.sha256(text.encode()).hexdigest()[:12]
        if text:
            choices.append(Choice(letter, text, value, index == arranged.key_index, value == answer))
    changed = bool(answer) and not any(choice.is_chosen for choice in choices)
    return Item(arranged.number, row, choices, problems(arranged.question), evidence, changed)


def _quotations(text: str, paragraphs: list[Span], arranged: Arranged) -> list[tuple[int, str]]:
    return [
        (number, text[max(start, low) : min(end, high)])
        for low, high in merge_spans(arranged.question.evidence)
        for number, (start, end) in enumerate(paragraphs, 1)
        if low < end and high > start
    ]
