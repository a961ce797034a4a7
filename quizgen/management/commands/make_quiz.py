import os
import sys
from dataclasses import replace
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize
from django.utils.module_loading import import_string

from ml.errors import ModelError
from ml.kinds import USUAL_KINDS, Kind
from quizgen import limits
from quizgen.errors import InputError
from quizgen.exporters import FORMATS, ExportOptions, arguments, export, problems
from quizgen.exporters.unfinished import named
from quizgen.importers.cleaning import check_passage, clean_title
from quizgen.importers.reading import Expect, open_file
from quizgen.importers.results import FoundQuestion, Reading, Severity
from quizgen.quiz.kinds import kinds_named
from quizgen.suggesting.completing import Completer, empty_places
from quizgen.values import QuestionValue, QuizValue, SectionValue

DEFAULT_COUNT = 8


class Command(BaseCommand):
    help = "Make a quiz from a passage and write it to a file, without the browser."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "passage", type=Path, metavar="PASSAGE_FILE", help="text, .docx, PDF, HTML, Markdown or Quizgen’s JSON"
        )
        parser.add_argument(
            "--questions",
            type=Path,
            metavar="FILE",
            help="your own questions: typed in text or .docx, or Moodle XML, GIFT, Aiken, CSV, .xlsx or JSON",
        )
        parser.add_argument(
            "--count",
            type=int,
            metavar="N",
            help=f"how many questions to write (default: {DEFAULT_COUNT}, or 0 if you give your own)",
        )
        parser.add_argument(
            "--kinds",
            default=",".join(USUAL_KINDS),
            help=f"the kinds of question to write, out of {', '.join(Kind)} (default: %(default)s)",
        )
        parser.add_argument("--seed", type=int, default=0, help="another seed gives other suggestions (default: 0)")
        parser.add_argument("--format", required=True, choices=list(FORMATS), type=str.lower)
        parser.add_argument("--out", required=True, type=Path, metavar="PATH", help="the file to write")
        parser.add_argument("--title", default="", help="default: the passage’s heading, or the file’s name")
        parser.add_argument(
            "--passage-only", action="store_true", help="take all of PASSAGE_FILE as the passage, even its questions"
        )
        arguments.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        self.verbosity = options["verbosity"]
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a title need not fit the terminal's encoding
        try:
            self._make(options, options["format"], arguments.options_from(options), Path(options["out"]))
        except (InputError, ModelError) as error:
            raise CommandError(str(error)) from error
        except KeyboardInterrupt:
            raise CommandError("Stopped. Nothing was written.", returncode=130) from None

    def _make(self, options: dict[str, Any], format: str, export_options: ExportOptions, out: Path) -> None:
        _check_out(out, [Path(path) for path in (options["passage"], options["questions"]) if path])
        quiz = self._given_quiz(options)
        count = _count(options["count"], len(quiz.questions))
        _rehearse(quiz, format, export_options)

        completer = Completer(
            lambda: import_string(settings.QUIZGEN_PIPELINE)(),
            self._report,
            lambda question: _is_usable(question, format),
            with_evidence=_shows_evidence(format, export_options),
            kinds=kinds_named(options["kinds"].replace(",", " ").split()),
            seed=options["seed"],
        )
        shares = [len(range(index, count, len(quiz.sections))) for index in range(len(quiz.sections))]
        made = replace(quiz, sections=tuple(map(completer.complete, quiz.sections, shares)))
        self._warn_of_shortfalls(made, len(made.questions) - len(quiz.questions), count)

        exported = export(made, format, export_options)
        for warning in exported.warnings:
            self._warn(warning)
        try:
            out.write_bytes(exported.content)
        except OSError as error:
            raise InputError(f"Cannot write {out}: {error.strerror}.") from error
        total = sum(FORMATS[format].keeps_unfinished or not problems(question) for question in made.questions)
        self._report(f"Wrote {total} question{pluralize(total)} to {out}.")

    def _given_quiz(self, options: dict[str, Any]) -> QuizValue:
        passage_path, questions_path = Path(options["passage"]), options["questions"] and Path(options["questions"])
        expect = Expect.PASSAGE_ONLY if options["passage_only"] else Expect.PASSAGE
        reading = _read(passage_path, expect, clean_title(options["title"]))
        self._check_passages(passage_path, reading)
        if questions_path:
            self._replace_questions(reading, questions_path, passage_path)
        self._report_problems(questions_path or passage_path, reading, options["leave_out_unfinished"])
        return reading.quiz()

    def _check_passages(self, path: Path, reading: Reading) -> None:
        if reading.questions and not all(section.passage for section in reading.sections):
            raise InputError(f"{path}: The file has questions but no passage. Give questions with --questions.")
        try:
            passages = [section.passage for section in reading.sections] or [""]
            warnings = [warning for passage in passages for warning in check_passage(passage)]
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        for warning in (*reading.warnings, *warnings):
            self._warn(f"{path}: {warning}")
        words = sum(len(passage.split()) for passage in passages)
        self._report(f"Read “{reading.title}”: {words:,} word{pluralize(words)}.")

    def _replace_questions(self, reading: Reading, path: Path, passage_path: Path) -> None:
        if len(reading.sections) > 1:
            raise InputError(f"{passage_path}: The file has several passages, and --questions is for one.")
        given = _read(path, Expect.QUESTIONS)
        is_same_file = path.samefile(passage_path)
        if reading.questions and not is_same_file:
            self._warn(f"{passage_path}: The questions in this file are left out, since --questions was given.")
        for warning in () if is_same_file else given.warnings + given.other_passages(reading.sections[0].passage):
            self._warn(f"{path}: {warning}")
        reading.sections[0].questions = given.questions_for(reading.sections[0].passage)
        reading.problems = given.problems
        if not given.questions and not given.problems:
            raise InputError(f"{path}: No questions were found. Number them, as in “1. Why…?”.")
        if not given.questions:
            raise InputError("\n  ".join([f"{path}: No questions were found.", *map(str, given.problems[:20])]))

    def _report_problems(self, path: Path, reading: Reading, leave_out: bool) -> None:
        """Stops at a question that cannot be set, unless such questions are to be left out."""
        faults = [str(problem) for problem in reading.problems if problem.severity == Severity.REFUSED]
        for problem in reading.problems:
            if problem.severity == Severity.SKIPPED:
                self._warn(f"{path}: {problem} It is left out.")
        for section in reading.sections:
            faults += filter(None, map(_fault, section.questions))
            section.questions = [found for found in section.questions if not _fault(found)]
        if faults and not leave_out:
            advice = "Correct the file, or add --leave-out-unfinished. A key is never guessed."
            raise InputError("\n  ".join([f"{path}: Some questions cannot be used.", *faults]) + f"\n{advice}")
        for fault in faults:
            self._warn(f"{path}: {fault} It is left out.")
        for found in reading.questions:
            for note in found.notes:
                self._warn(f"{path}: {found.place}: {note}")
        if faults and not reading.questions:
            raise InputError(f"{path}: None of the questions can be used.")
        if count := len(reading.questions):
            self._report(f"Read {count} question{pluralize(count)} from {path}.")

    def _warn_of_shortfalls(self, quiz: QuizValue, written: int, asked: int) -> None:
        if not quiz.questions:
            raise InputError("No question passed the checks. Try a longer passage, or give your own with --questions.")
        if written < asked:
            self._warn(f"Only {written} of the {asked} questions asked for passed the checks.")
        for number, question in enumerate(quiz.questions, 1):
            if question.distractors and empty_places(question):
                options = len(question.distractors) + 1
                self._warn(f"{named(number, question)} has {options} options: no more distractors passed the checks.")

    def _report(self, message: str) -> None:
        if self.verbosity:
            self.stdout.write(message)
            self.stdout.flush()

    def _warn(self, message: str) -> None:
        self.stderr.write(f"Warning: {message}", self.style.WARNING)


def _read(path: Path, expect: Expect, title: str = "") -> Reading:
    try:
        with path.open("rb") as file:
            reading = open_file(path.name, file.read(limits.UPLOAD_BYTES + 1)).read(expect, title)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    if reading.is_library:
        raise InputError(f"{path}: The file is a whole library. Give one quiz, or upload the library at New quiz.")
    return reading


def _check_out(out: Path, inputs: list[Path]) -> None:
    try:
        if out.is_dir():
            raise InputError(f"Cannot write {out}: it is a folder. Give a file’s name.")
        if not out.parent.is_dir():
            raise InputError(f"Cannot write {out}: the folder {out.parent} does not exist.")
        if out.is_file() and any(path.exists() and out.samefile(path) for path in inputs):
            raise InputError(f"Cannot write {out}: it is one of the input files.")
        # Only trying tells for sure. Appending leaves a file that is already there as it is.
        if not os.path.lexists(out):
            out.touch()
            out.unlink()
        elif out.is_file():
            out.open("ab").close()
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}.") from error


def _count(asked: int | None, given: int) -> int:
    count = asked if asked is not None else 0 if given else DEFAULT_COUNT
    if count < 0 or count + given == 0:
        raise InputError("--count must be at least 1, or 0 if you give your own questions.")
    if count + given > limits.QUESTIONS_PER_QUIZ:
        raise InputError(f"--count would make {count + given:,} questions. The limit is {limits.QUESTIONS_PER_QUIZ}.")
    return count


def _with_stand_in(question: QuestionValue) -> QuestionValue:
    """The question as it will be once it has a distractor."""
    return replace(question, distractors=question.distractors or ("–" if question.key != "–" else "+",))


def _fault(found: FoundQuestion) -> str:
    faults = problems(_with_stand_in(found.value))
    if not faults:
        return ""
    why = " ".join(note for note in found.notes if note != "It has no key.")
    return f"{found.place}: “{found.value.stem[:60]}” {' and '.join(faults)}. {why}".strip()


def _rehearse(quiz: QuizValue, format: str, options: ExportOptions) -> None:
    """Whatever the format would refuse in the given questions is refused before the models are loaded."""
    if quiz.questions and not FORMATS[format].printed:
        sections = (replace(each, questions=tuple(map(_with_stand_in, each.questions))) for each in quiz.sections)
        export(replace(quiz, sections=tuple(sections)), format, options)


def _is_usable(question: QuestionValue, format: str) -> bool:
    try:
        _rehearse(
            QuizValue("Quiz", (SectionValue("", "", (replace(question, evidence=()),)),)), format, ExportOptions()
        )
    except InputError:
        return False
    return not problems(question)


def _shows_evidence(format: str, options: ExportOptions) -> bool:
    return options.copy == "teacher" if FORMATS[format].printed else format not in ("aiken", "kahoot")
