import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from ml.errors import ModelError
from ml.kinds import USUAL_KINDS, Kind
from quizgen import limits
from quizgen.errors import InputError
from quizgen.exporters import FORMATS, arguments
from quizgen.management.making.completing import Completer
from quizgen.management.making.console import Console
from quizgen.management.making.reading import given_quiz
from quizgen.management.making.writing import Output, check_writable
from quizgen.quiz.kinds import kinds_named
from quizgen.suggesting.filling import USUAL_QUESTION_COUNT, Commission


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
            help=f"how many questions to write (default: {USUAL_QUESTION_COUNT}, or 0 if you give your own)",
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
            self._make(options)
        except (InputError, ModelError) as error:
            raise CommandError(str(error)) from error
        except KeyboardInterrupt:
            raise CommandError("Stopped. Nothing was written.", returncode=130) from None

    def _make(self, options: dict[str, Any]) -> None:
        console = Console(self._report, self._warn)
        output = Output(Path(options["out"]), options["format"], arguments.options_from(options))
        check_writable(output.path, [Path(path) for path in (options["passage"], options["questions"]) if path])
        quiz = given_quiz(console, options)
        count = _count(options["count"], len(quiz.questions))
        output.rehearse(quiz)
        wanted = Commission(count, kinds_named(options["kinds"].replace(",", " ").split()), seed=options["seed"])
        output.write(console, Completer(console, output, wanted).complete(quiz))

    def _report(self, message: str) -> None:
        if self.verbosity:
            self.stdout.write(message)
            self.stdout.flush()

    def _warn(self, message: str) -> None:
        self.stderr.write(f"Warning: {message}", self.style.WARNING)


def _count(asked: int | None, given: int) -> int:
    count = asked if asked is not None else 0 if given else USUAL_QUESTION_COUNT
    if count < 0 or count + given == 0:
        raise InputError("--count must be at least 1, or 0 if you give your own questions.")
    if count + given > limits.QUESTIONS_PER_QUIZ:
        raise InputError(f"--count would make {count + given:,} questions. The limit is {limits.QUESTIONS_PER_QUIZ}.")
    return count
