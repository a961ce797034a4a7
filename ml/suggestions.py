"""What goes into the pipeline and what comes out. Importing this needs no torch."""

from dataclasses import dataclass
from enum import StrEnum

from ml.text import Span


class Scope(StrEnum):
    SENTENCES = "sentences"
    WHOLE_PASSAGE = "whole_passage"
    UNCLEAR = "unclear"


class Source(StrEnum):
    CHN = "chn"
    T5 = "t5"
    EDIT = "edit"


class Temptation(StrEnum):
    MISREADS_EVIDENCE = "misreads_evidence"
    OTHER_SENTENCE = "other_sentence"
    UNSUPPORTED = "unsupported"


@dataclass(frozen=True)
class Evidence:
    spans: list[Span]  # to highlight, in passage order: for WHOLE_PASSAGE the closest; none if UNCLEAR
    ranking: list[Span]  # every sentence, best first
    scope: Scope = Scope.SENTENCES


@dataclass(frozen=True)
class DistractorRequest:
    passage: str
    stem: str
    key: str
    evidence: tuple[Span, ...] = ()  # found by the ranker if empty
    kept: tuple[str, ...] = ()  # distractors that the question already has
    exclude: tuple[str, ...] = ()  # shown or rejected before
    choose: int = 3
    seed: int = 0  # varies the sentences that the writer is shown


@dataclass(frozen=True)
class Candidate:
    text: str
    source: Source
    chosen: bool
    temptation: Temptation
    span: Span | None = None  # the sentence it draws on
    maybe_correct: bool = False


@dataclass(frozen=True)
class Verdict:
    option: str
    maybe_correct: bool
    span: Span | None = None  # the sentence that supports the option


@dataclass(frozen=True)
class WrittenQuestion:
    stem: str
    key: str
    evidence: Evidence
    candidates: list[Candidate]
