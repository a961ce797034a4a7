"""What a reader understood, and what it did not."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from quizgen import limits
from quizgen.errors import InputError
from quizgen.importers.cleaning import clean_field
from quizgen.importers.evidence import moved
from quizgen.values import QuestionValue, QuizValue, SectionValue

_QUOTED_CHARACTERS = 160


class Severity(StrEnum):
    HEADING = "heading"  # a name line or an instruction, which nobody would miss
    SKIPPED = "skipped"  # not understood, or a kind of question that Quizgen does not have
    REFUSED = "refused"  # a multiple-choice question that breaks a rule or a limit


@dataclass(frozen=True)
class Problem:
    """Something that was left out."""

    place: str  # "Line 12", "Row 3"
    text: str
    reason: str
    severity: Severity = Severity.SKIPPED

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}" + (f" “{self.text}”" if self.text else "")


@dataclass(frozen=True)
class FoundQuestion:
    """Without a key, all the options wait among the value's distractors."""

    place: str
    value: QuestionValue
    notes: tuple[str, ...] = ()


@dataclass
class FoundSection:
    title: str = ""
    passage: str = ""
    questions: list[FoundQuestion] = field(default_factory=list)
    source: str = ""
    tags: tuple[str, ...] = ()


@dataclass
class Reading:
    title: str = ""
    sections: list[FoundSection] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    tags: tuple[str, ...] = ()
    quizzes: list[QuizValue] | None = None  # Quizgen's own JSON, exactly as it was written

    @property
    def questions(self) -> list[FoundQuestion]:
        return [question for section in self.sections for question in section.questions]

    @property
    def is_library(self) -> bool:
        return self.quizzes is not None and len(self.quizzes) != 1

    def quiz(self) -> QuizValue:
        """The only passage of a quiz shares its title, unless it came with one of its own."""
        sections = (
            SectionValue(
                section.title or (self.title if len(self.sections) == 1 else f"Passage {number}"),
                section.passage,
                tuple(found.value for found in section.questions),
                section.source,
                section.tags,
            )
            for number, section in enumerate(self.sections, 1)
        )
        return QuizValue(self.title, tuple(sections), self.tags)

    def questions_for(self, passage: str) -> list[FoundQuestion]:
        """All the questions, with their evidence moved to another passage."""
        return [
            replace(found, value=moved(found.value, section.passage, passage))
            for section in self.sections
            for found in section.questions
        ]

    def other_passages(self, passage: str) -> list[str]:
        """A warning for each passage that came with the questions and is not the one they are to be added to."""
        return [
            f"Text that starts “{' '.join(section.passage[:60].split())}…” was read as a passage and left out."
            for section in self.sections
            if section.passage and section.passage.split() != passage.split()
        ]

    def start_section(self, title: str, passage: str) -> None:
        if len(self.sections) >= limits.PASSAGES_PER_QUIZ:
            raise InputError(f"There are more than {limits.PASSAGES_PER_QUIZ} passages, the limit for a quiz.")
        self.sections.append(FoundSection(title, passage))

    def add(self, place: str, value: QuestionValue, notes: tuple[str, ...] = ()) -> None:
        """Add a question to the last section, or record why it cannot be kept."""
        value = _tidied(value)
        if reason := _broken_rule(value):
            self.leave_out(place, value.stem or " / ".join(_options(value)), reason, Severity.REFUSED)
            return
        options = [option.casefold() for option in (value.key, *value.distractors)]
        if len(set(options)) < len(options):
            notes += ("Two of its options are the same.",)
        if not self.sections:
            self.sections.append(FoundSection())
        self.sections[-1].questions.append(FoundQuestion(place, value, notes))

    def leave_out(self, place: str, text: str, reason: str, severity: Severity = Severity.SKIPPED) -> None:
        text = " ".join(clean_field(text[: 2 * _QUOTED_CHARACTERS]).split())
        quoted = text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "…"
        self.problems.append(Problem(place, quoted, reason, severity))


def check_question_count(count: int) -> None:
    if count > limits.QUESTIONS_PER_QUIZ:
        raise InputError(
            f"There are more than {limits.QUESTIONS_PER_QUIZ} questions, the limit for a quiz. Split them into parts."
        )


def _tidied(value: QuestionValue) -> QuestionValue:
    stem, key, explanation, *distractors = (
        clean_field(text).strip() for text in (value.stem, value.key, value.explanation, *value.distractors)
    )
    return replace(value, stem=stem, key=key, distractors=tuple(filter(None, distractors)), explanation=explanation)


def _options(value: QuestionValue) -> list[str]:
    return [option for option in (value.key, *value.distractors) if option]


def _broken_rule(value: QuestionValue) -> str:
    options = _options(value)
    if not value.stem:
        return "The question’s text is empty."
    if len(options) > limits.MAX_OPTIONS:
        return f"It has {len(options)} options; the limit is {limits.MAX_OPTIONS}."
    if not 0 <= value.points <= limits.POINTS:
        return f"It is worth {value.points} points; the limit is {limits.POINTS}."
    for name, text, limit in (
        ("The question", value.stem, limits.STEM_CHARACTERS),
        ("An option", max(options, key=len, default=""), limits.OPTION_CHARACTERS),
        ("The explanation", value.explanation, limits.EXPLANATION_CHARACTERS),
    ):
        if len(text) > limit:
            return f"{name} is too long: it has {len(text):,} characters and the limit is {limit:,}."
    return ""
