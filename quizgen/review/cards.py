"""A question as the page shows it: closed, or open for editing."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from ml.suggestions import Scope
from quizgen import limits
from quizgen.exporters import problems
from quizgen.flaws import Flaw, Rule
from quizgen.models import JobType, OptionCheck, Question, Section, Suggestion
from quizgen.quiz import kinds
from quizgen.review import origins
from quizgen.review.candidates import doubts, spare
from quizgen.review.coverage import name_paragraphs, paragraphs_touched
from quizgen.review.listing import Listed
from quizgen.review.option_edits import MAX_DISTRACTORS
from quizgen.review.progress import JobLine, Progress
from quizgen.values import QuestionValue

# Stands for a card's number, which comes before any of the teacher's text.
_NUMBER = "NUMBER"


@dataclass(frozen=True)
class Summary:
    """All that a closed card shows."""

    id: str
    number: int | str
    revision: int = 0
    stem: str = ""
    key: str = ""
    distractors: tuple[str, ...] = ()
    unfinished: tuple[str, ...] = ()
    notes: int = 0
    doubtful: bool = False
    key_doubted: bool = False
    evidence_lost: bool = False
    job_state: str = ""
    skill: str = ""  # its label


@dataclass(frozen=True)
class Choice:
    """A distractor, in the question or on offer."""

    id: str
    text: str = ""
    source: str = ""
    why: str = ""
    span: list[int] | None = None
    stale: bool = False
    maybe_correct: bool = False
    sentence: str = ""  # the text at `span`


@dataclass(frozen=True)
class Editor:
    """What an open card adds to its summary."""

    points: int = 1
    explanation: str = ""
    skill: str = ""
    evidence: list[list[int]] = field(default_factory=list)
    evidence_text: str = ""
    whole_passage: bool = False
    options: list[Choice] = field(default_factory=list)
    candidates: list[Choice] = field(default_factory=list)
    has_room: bool = True
    stale: bool = False
    flaws: list[Flaw] = field(default_factory=list)
    dismissed: int = 0
    jobs: list[JobLine] = field(default_factory=list)
    suggesting: bool = False
    suggested_key: str = ""
    made_by: str = ""
    most_points = limits.POINTS
    skills = tuple(kinds.LABELS.items())


def summarise(question: Listed, progress: Progress) -> Summary:
    value = question.value
    return Summary(
        str(question.pk),
        question.number,
        question.revision,
        value.stem,
        value.key,
        value.distractors,
        _problems(value),
        len(question.flaws),
        any(flaw.rule == Rule.MAYBE_CORRECT for flaw in question.flaws),
        any(flaw.rule == Rule.KEY_IN_DOUBT for flaw in question.flaws),
        question.evidence_lost,
        progress.state_of(question.pk),
        kinds.label(value.skill),
    )


def closed_card(summary: Summary) -> SafeString:
    before, after = _around_the_number(replace(summary, number=_NUMBER))
    return SafeString(f"{before}{summary.number}{after}")


@lru_cache(maxsize=2048)
def _around_the_number(summary: Summary) -> tuple[str, str]:
    """Cached, since an edit changes one card of fifty; and without the number, since a move changes many of those."""
    before, _, after = render_to_string("review/question.html", {"question": summary}).partition(_NUMBER)
    return before, after


def editor(section: Section, listed: Listed, progress: Progress) -> Editor:
    question = section.questions.get(pk=listed.pk)
    options = list(question.options.all())
    suggestions = {suggestion.pk: suggestion for suggestion in question.suggestions.all()}
    risky, wording_hash = doubts(question, question.checks.filter(maybe_correct=True)), question.wording_hash
    chosen = [
        _choice(option.pk, option.text, suggestions.get(option.suggestion_id or option.pk), wording_hash, risky)
        for option in options
    ]
    offered = [
        _choice(each.pk, each.text, each, wording_hash, risky)
        for each in spare(question, options, suggestions.values())
    ]
    renewed = any(suggestion.basis == wording_hash for suggestion in suggestions.values())
    return Editor(
        points=question.points,
        explanation=question.explanation,
        skill=question.skill,
        evidence=question.evidence,
        evidence_text=_describe_evidence(question),
        whole_passage=question.evidence_scope == Scope.WHOLE_PASSAGE,
        options=[_with_sentence(choice, section.passage.text) for choice in chosen],
        candidates=offered,
        has_room=len(options) < MAX_DISTRACTORS,
        stale=not renewed and any(choice.stale for choice in (*chosen, *offered)),
        flaws=listed.flaws,
        dismissed=len(question.dismissed_flaws),
        jobs=progress.lines(question.pk),
        suggesting=progress.is_busy(question.pk, JobType.DISTRACTORS),
        suggested_key=question.key_on_offer,
        made_by=origins.details(question.written_by, suggestions.values()),
    )


def _choice(pk: UUID, text: str, origin: Suggestion | None, wording_hash: str, risky: dict[str, OptionCheck]) -> Choice:
    doubt = risky.get(text)
    span = doubt.span if doubt else None
    if origin is None:
        return Choice(str(pk), text, "Yours", span=span, maybe_correct=bool(doubt))
    source = origins.SOURCES.get(origin.source, origin.source)
    if text != origin.text:
        return Choice(str(pk), text, f"{source}, edited", span=span or origin.span, maybe_correct=bool(doubt))
    why = origins.why_wrong(origin.why_wrong, origin.temptation)
    return Choice(str(pk), text, source, why, span or origin.span, origin.basis != wording_hash, bool(doubt))


def _with_sentence(choice: Choice, passage: str) -> Choice:
    """A reason for a suggestion that the teacher has reworded, or that is stale, may no longer hold."""
    is_explained = choice.why and not choice.stale and not choice.maybe_correct
    return replace(choice, sentence=passage[slice(*choice.span)]) if is_explained and choice.span else choice


def _describe_evidence(question: Question) -> str:
    if question.evidence_scope == Scope.WHOLE_PASSAGE:
        return "The question rests on the whole passage."
    if question.evidence:
        where = name_paragraphs(paragraphs_touched(question.section.passage.text, question.evidence))
        return f"Highlighted in {where}. Click a sentence to add or remove it."
    if question.evidence_scope == Scope.UNCLEAR:
        return "No clear evidence was found. Check the key, or click the sentence that proves it."
    return "None yet. Click a sentence in the passage to mark it."


@lru_cache(maxsize=2048)
def _problems(value: QuestionValue) -> tuple[str, ...]:
    return tuple(problems(value))
