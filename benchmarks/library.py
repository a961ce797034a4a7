"""The library's pages and the flaw checker, with 2,000 quizzes stored and 50 questions open.

python -m benchmarks.library
"""

import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

import django

from ml.text.words import words
from quizgen.flaws import find_flaws
from quizgen.library.samples import SAMPLES
from quizgen.quiz.measures import searchable
from quizgen.values import QuestionValue, QuizValue, SectionValue

if TYPE_CHECKING:
    from django.contrib.auth.models import User

QUIZZES = 2_000
REPEATS = 40
TEXTS = [sample.section().passage for sample in SAMPLES.values()]
WORDS = words(" ".join(TEXTS))
_random = random.Random(0)


def main() -> None:
    print(f"{'milliseconds':<44}{'median':>8}{'p95':>8}{'CPU':>8}")
    measure_flaws()
    with tempfile.TemporaryDirectory(prefix="quizgen-benchmark-") as home:
        # The benchmark fills its own database, whatever this machine's Quizgen uses.
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(QUIZGEN_HOME=home, DJANGO_SETTINGS_MODULE="webapp.settings")
        django.setup()
        measure_pages()


def measure_flaws() -> None:
    longest = SectionValue("Long", "\n\n".join((TEXTS * 5)[:14]), questions(50))
    edits = count()

    def edit_one() -> None:
        edited = replace(longest.questions[0], stem=f"Edit {next(edits)}?")
        find_flaws(replace(longest, questions=(edited, *longest.questions[1:])))

    def edit_all() -> None:
        find_flaws(SectionValue("Long", f"{longest.passage} {next(edits)}", questions(50)))

    report("flaws, 50 questions, none cached", edit_all)
    report("flaws, 50 questions, one edited", edit_one)


def measure_pages() -> None:
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.test import Client
    from django.urls import reverse

    from quizgen.library.summary import summarise
    from quizgen.storage import create_quiz

    call_command("migrate", verbosity=0)
    teacher = User.objects.create_user("teacher")
    fill_library(teacher)
    quiz = create_quiz(teacher, QuizValue("Open", (SectionValue("Open", TEXTS[1], questions(50)),)))
    client = Client(headers={"host": "localhost"})
    client.force_login(teacher)

    def fetch(address: str, method: str = "GET") -> None:
        if (status := client.generic(method, address).status_code) != 200:
            raise SystemExit(f"{address} answered {status}")

    pages = {
        "library": "/",
        "library, last page by title": "/?order=title&page=101",
        "library, one tag": "/?tag=Year+7",
        "search, a third match": "/?q=wood+frog",
        "search, nothing matches": "/?q=zeppelin",
        "passages": reverse("passages"),
        "passages, search": f"{reverse('passages')}?q=glucose",
        "settings": reverse("quiz-settings", args=[quiz.pk]),
        "preview, 50 questions": reverse("preview", args=[quiz.pk]),
    }
    for name, address in pages.items():
        report(name, partial(fetch, address))
    report("preview, marked", partial(fetch, pages["preview, 50 questions"], "POST"))
    report("summary before export", partial(summarise, quiz))


def fill_library(teacher: "User") -> None:
    """Ten questions to a quiz. They have no options, which no page reads of a quiz that it only lists."""
    from quizgen.models import Passage, Question, Quiz, Section
    from quizgen.storage import tags_named

    tags = tags_named(teacher, (f"Year {year}" for year in range(1, 13)))
    measured = [Passage.objects.create(owner=teacher, title="Sample", text=text) for text in TEXTS]
    fields = [
        Passage.objects.values("text", "search_text", "word_count", "reading_grade").get(pk=p.pk) for p in measured
    ]
    titles = [phrase(4) for _ in range(QUIZZES)]
    quizzes = Quiz.objects.bulk_create(
        Quiz(owner=teacher, title=title, search_text=searchable(title)) for title in titles
    )
    passages = Passage.objects.bulk_create(
        Passage(owner=teacher, title=title, **fields[number % 3]) for number, title in enumerate(titles)
    )
    sections = Section.objects.bulk_create(
        Section(owner=teacher, quiz=quiz, passage=passage) for quiz, passage in zip(quizzes, passages, strict=True)
    )
    Question.objects.bulk_create(
        Question(owner=teacher, section=section, stem=f"Why {phrase(9)}?", key=phrase(6))
        for section in sections
        for _ in range(10)
    )
    for number, tag in enumerate(tags):
        tag.quizzes.set(quizzes[number :: len(tags)])


def questions(how_many: int) -> tuple[QuestionValue, ...]:
    return tuple(
        QuestionValue(f"Why {phrase(9)}?", phrase(6), tuple(phrase(6) for _ in range(3)), ((0, 100),))
        for _ in range(how_many)
    )


def phrase(length: int) -> str:
    start = _random.randrange(len(WORDS) - length)
    return " ".join(WORDS[start : start + length])


def report(name: str, action: Callable[[], object]) -> None:
    action()
    times, cpu_before = [], time.process_time()
    for _ in range(REPEATS):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    cpu = 1000 * (time.process_time() - cpu_before) / REPEATS
    print(f"{name:<44}{statistics.median(times):>8.1f}{statistics.quantiles(times, n=20)[-1]:>8.1f}{cpu:>8.1f}")


if __name__ == "__main__":
    main()
