"""CPU time of each export format, and how it grows with the quiz: python -m benchmarks.exports"""

import random
import resource
import statistics
import time
from itertools import count

from ml.text import split_paragraphs
from quizgen.exporters import FORMATS, ExportOptions, export
from quizgen.values import QuestionValue, QuizValue, SectionValue

RUNS = 3
WORDS = "the a river town people water built over bridge winter crossed stone market early because carried wide".split()  # noqa: SIM905
EVERYTHING = ExportOptions(versions="ABCD", line_numbers=True, answer_sheet=True)
CASES = [
    *((name, name, ExportOptions()) for name in FORMATS),
    ("pdf, teacher’s copy", "pdf", ExportOptions(copy="teacher")),
    ("pdf, A to D, all parts", "pdf", EVERYTHING),
    ("docx, A to D, all parts", "docx", EVERYTHING),
]
_seeds = count()


def new_quiz(questions: int) -> QuizValue:
    """Ten words of passage for each question. No two quizzes are alike, so no cache helps."""
    chance = random.Random(next(_seeds))

    def sentence(words: int, ending: str = ".") -> str:
        return " ".join(chance.choices(WORDS, k=words)).capitalize() + ending

    passage = "\n\n".join(" ".join(sentence(10) for _ in range(5)) for _ in range(questions // 5))
    spans = split_paragraphs(passage)
    written = tuple(
        QuestionValue(sentence(11, "?"), sentence(7), (sentence(6), sentence(8), sentence(5)), (chance.choice(spans),))
        for _ in range(questions)
    )
    return QuizValue("The bridge", (SectionValue("The bridge", passage, written),))


def cpu_clock() -> float:
    """Includes the process that sets a PDF."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def cpu_seconds(questions: int, format: str, options: ExportOptions) -> float:
    quiz = new_quiz(questions)
    start = cpu_clock()
    export(quiz, format, options)
    return cpu_clock() - start


def main() -> None:
    print(f"CPU milliseconds. “First” is one cold run of 50 questions; the others are medians of {RUNS}.")
    print(f"{'':26}{'first':>8}{'50':>8}{'500':>8}{'ratio':>8}")
    for label, format, options in CASES:
        first = cpu_seconds(50, format, options)
        small, large = (
            statistics.median(cpu_seconds(size, format, options) for _ in range(RUNS)) for size in (50, 500)
        )
        print(f"{label:26}{first * 1000:8.0f}{small * 1000:8.0f}{large * 1000:8.0f}{large / small:8.1f}", flush=True)


if __name__ == "__main__":
    main()
