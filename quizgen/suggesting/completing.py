"""Filling a quiz's gaps straight from the pipeline, with no queue and no database."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from ml.kinds import USUAL_KINDS, Kind
from ml.suggestions import Candidate, DistractorRequest, reading_order
from quizgen.values import QuestionValue, SectionValue

if TYPE_CHECKING:
    from ml.pipeline import Pipeline

USUAL_DISTRACTORS = 3
_BATCH = 4
_CLOSED_CHOICES = (
    {"true", "false"},
    {"t", "f"},
    {"yes", "no"},
    {"right", "wrong"},
    {"fact", "opinion"},
    {"true", "false", "not given"},
    {"yes", "no", "not given"},
    {"right", "wrong", "doesn't say"},
)


def empty_places(question: QuestionValue) -> int:
    """A true-or-false question is complete with its two options."""
    options = {option.casefold().replace("’", "'").strip(". ") for option in (question.key, *question.distractors)}
    return 0 if options in _CLOSED_CHOICES else max(USUAL_DISTRACTORS - len(question.distractors), 0)


@dataclass
class Completer:
    load_pipeline: Callable[[], "Pipeline"]
    report: Callable[[str], None]
    is_usable: Callable[[QuestionValue], bool]  # in the format that is to be written
    with_evidence: bool
    kinds: Sequence[Kind] = USUAL_KINDS
    seed: int = 0

    @cached_property
    def pipeline(self) -> "Pipeline":
        self.report("Loading the models…")
        return self.load_pipeline()

    def complete(self, section: SectionValue, count: int) -> SectionValue:
        """The section with its questions' gaps filled, and up to `count` new questions after them."""
        questions = self._add_distractors(section.passage, self._add_evidence(section.passage, section.questions))
        return replace(section, questions=(*questions, *self._write(section, count)))

    def _add_evidence(self, passage: str, questions: Iterable[QuestionValue]) -> list[QuestionValue]:
        completed = list(questions)
        wanted = [index for index, question in enumerate(completed) if self.with_evidence and not question.evidence]
        for done, index in enumerate(wanted, 1):
            question = completed[index]
            spans = self.pipeline.evidence(passage, question.stem, question.key).spans
            completed[index] = replace(question, evidence=tuple(spans))
            self.report(f"Looked for evidence: {done} of {len(wanted)}")
        return completed

    def _add_distractors(self, passage: str, questions: list[QuestionValue]) -> list[QuestionValue]:
        wanted = [index for index, question in enumerate(questions) if empty_places(question)]
        for start in range(0, len(wanted), _BATCH):
            batch = wanted[start : start + _BATCH]
            requests = [_request(passage, questions[index], self.seed) for index in batch]
            for index, candidates in zip(batch, self.pipeline.distractors_batch(requests), strict=True):
                questions[index] = self._with_distractors(questions[index], candidates)
            self.report(f"Suggested distractors: {start + len(batch)} of {len(wanted)}")
        return questions

    def _write(self, section: SectionValue, count: int) -> list[QuestionValue]:
        if not count:
            return []
        questions = []
        avoid = tuple(question.stem for question in section.questions)
        for written in self.pipeline.questions(section.passage, count, avoid=avoid, seed=self.seed, kinds=self.kinds):
            bare = QuestionValue(written.stem, written.key, evidence=tuple(written.evidence.spans))
            question = self._with_distractors(bare, written.candidates)
            if question.distractors:
                questions.append((reading_order(written.evidence.spans, written.evidence.scope), question))
                self.report(f"Wrote question {len(questions)} of {count}")
        return [question for _, question in sorted(questions, key=lambda placed: placed[0])]

    def _with_distractors(self, question: QuestionValue, candidates: list[Candidate]) -> QuestionValue:
        for candidate in sorted(candidates, key=lambda candidate: not candidate.chosen):
            fuller = replace(question, distractors=(*question.distractors, candidate.text))
            if empty_places(question) and not candidate.maybe_correct and self.is_usable(fuller):
                question = fuller
        return question


def _request(passage: str, question: QuestionValue, seed: int) -> DistractorRequest:
    given = (passage, question.stem, question.key, question.evidence, question.distractors)
    return DistractorRequest(*given, choose=empty_places(question), seed=seed)
