"""The plain quiz that importers produce and exporters consume. It knows nothing of the database."""

from dataclasses import dataclass

from ml.text import Span


@dataclass(frozen=True)
class QuestionValue:
    stem: str
    key: str  # empty while unknown
    distractors: tuple[str, ...] = ()
    evidence: tuple[Span, ...] = ()  # [start, end) in the section's passage
    points: int = 1
    explanation: str = ""
    skill: str = ""  # an ml.kinds.Kind; empty while unknown


@dataclass(frozen=True)
class SectionValue:
    """A passage and the questions on it. Blank lines separate paragraphs; a lone line break is kept, as in a poem."""

    title: str
    passage: str
    questions: tuple[QuestionValue, ...] = ()
    source: str = ""
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class QuizValue:
    title: str
    sections: tuple[SectionValue, ...]
    tags: tuple[str, ...] = ()

    @property
    def questions(self) -> list[QuestionValue]:
        return [question for section in self.sections for question in section.questions]
