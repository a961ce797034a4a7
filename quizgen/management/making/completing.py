"""Going through a quiz with the models, with no queue and no database, and saying how far it has got."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ml.suggestions import Candidate, reading_order
from quizgen.errors import InputError
from quizgen.exporters.unfinished import named
from quizgen.management.making.console import Console
from quizgen.management.making.writing import Output
from quizgen.quiz.options import empty_places
from quizgen.suggesting import filling
from quizgen.values import QuestionValue, QuizValue, SectionValue

_BATCH = 4


@dataclass
class Completer:
    console: Console
    output: Output
    wanted: filling.Commission
    has_begun: bool = False

    def complete(self, quiz: QuizValue) -> QuizValue:
        """The quiz with what its questions lacked, and the new questions shared among its passages."""
        shares = [len(range(index, self.wanted.count, len(quiz.sections))) for index in range(len(quiz.sections))]
        made = replace(quiz, sections=tuple(map(self._complete_section, quiz.sections, shares)))
        self._warn_of_shortfalls(made, len(made.questions) - len(quiz.questions))
        return made

    def _complete_section(self, section: SectionValue, count: int) -> SectionValue:
        questions = list(section.questions)
        self._add_evidence(section.passage, questions)
        self._add_distractors(section.passage, questions)
        return replace(section, questions=(*questions, *self._write(section, count)))

    def _add_evidence(self, passage: str, questions: list[QuestionValue]) -> None:
        wanted = [index for index, each in enumerate(questions) if self.output.shows_evidence and not each.evidence]
        for done, index in enumerate(wanted, 1):
            self._begin()
            evidence = filling.find_evidence(passage, questions[index])
            questions[index] = replace(questions[index], evidence=tuple(evidence.spans))
            self.console.report(f"Looked for evidence: {done} of {len(wanted)}")

    def _add_distractors(self, passage: str, questions: list[QuestionValue]) -> None:
        wanted = [index for index, question in enumerate(questions) if empty_places(question)]
        for start in range(0, len(wanted), _BATCH):
            self._begin()
            batch = wanted[start : start + _BATCH]
            unfilled = [
                filling.Unfilled(passage, questions[index], empty_places(questions[index]), seed=self.wanted.seed)
                for index in batch
            ]
            for index, candidates in zip(batch, filling.suggest_distractors(unfilled), strict=True):
                questions[index] = self._with_distractors(questions[index], candidates)
            self.console.report(f"Suggested distractors: {start + len(batch)} of {len(wanted)}")

    def _write(self, section: SectionValue, count: int) -> list[QuestionValue]:
        if not count:
            return []
        self._begin()
        wanted = replace(self.wanted, count=count, avoid=tuple(question.stem for question in section.questions))
        questions = []
        for written in filling.write_questions(section.passage, wanted):
            bare = QuestionValue(written.stem, written.key, evidence=tuple(written.evidence.spans))
            question = self._with_distractors(bare, written.candidates)
            if question.distractors:
                questions.append((reading_order(written.evidence.spans, written.evidence.scope), question))
                self.console.report(f"Wrote question {len(questions)} of {count}")
        return [question for _, question in sorted(questions, key=lambda placed: placed[0])]

    def _with_distractors(self, question: QuestionValue, candidates: Sequence[Candidate]) -> QuestionValue:
        # No page will warn of an option that may be right, so none is used.
        usable = [
            each
            for each in filling.unseen(candidates, (question.key, *question.distractors))
            if not each.maybe_correct and self.output.can_hold(replace(question, distractors=(each.text,)))
        ]
        places = empty_places(question)
        added = (each.text for each in filling.pick(candidates, usable, places, places))
        return replace(question, distractors=(*question.distractors, *added))

    def _begin(self) -> None:
        if not self.has_begun:
            self.console.report("Loading the models…")
            self.has_begun = True

    def _warn_of_shortfalls(self, quiz: QuizValue, written: int) -> None:
        if not quiz.questions:
            raise InputError("No question passed the checks. Try a longer passage, or give your own with --questions.")
        if written < self.wanted.count:
            self.console.warn(f"Only {written} of the {self.wanted.count} questions asked for passed the checks.")
        for number, question in enumerate(quiz.questions, 1):
            if question.distractors and empty_places(question):
                options = len(question.distractors) + 1
                self.console.warn(
                    f"{named(number, question)} has {options} options: no more distractors passed the checks."
                )
