"""Every format, with what the export page says about it."""

from collections.abc import Callable
from dataclasses import dataclass

from quizgen import quiz_json
from quizgen.exporters import aiken, gift, moodle
from quizgen.exporters.options import ExportOptions, Written
from quizgen.values import QuizValue

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_TEXT = "text/plain; charset=utf-8"


@dataclass(frozen=True)
class Format:
    label: str
    write: Callable[[QuizValue, ExportOptions], Written]
    ending: str
    content_type: str
    steps: tuple[str, str]  # what to do with the file
    printed: bool = False
    keeps_unfinished: bool = False


def _write_json(quiz: QuizValue, options: ExportOptions) -> Written:
    return Written(quiz_json.dumps(quiz).encode(), [])


def _moodle_steps(file_format: str) -> tuple[str, str]:
    return (
        f"In your Moodle course, open Question bank, then Import. Choose “{file_format}” and upload the file.",
        "Create a quiz and add the questions to it with Add, then “from question bank”.",
    )


FORMATS = {
    "moodle": Format("Moodle XML", moodle.write, "-moodle.xml", "application/xml", _moodle_steps("Moodle XML format")),
    "gift": Format("GIFT", gift.write, "-gift.txt", _TEXT, _moodle_steps("GIFT format")),
    "aiken": Format("Aiken", aiken.write, "-aiken.txt", _TEXT, _moodle_steps("Aiken format")),
    "json": Format(
        "Quizgen JSON",
        _write_json,
        ".json",
        "application/json",
        (
            "Keep the file as a copy, or send it to a colleague who uses Quizgen.",
            "To open it, choose New quiz and upload the file.",
        ),
        keeps_unfinished=True,
    ),
}
