"""Backing up, restoring and deleting a large library on SQLite: python -m benchmarks.backups [QUIZZES]"""

import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import django

QUESTIONS, CANDIDATES = 10, 8


def timed(name: str, step: Callable[[], object]) -> None:
    started = time.process_time()
    step()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name:<20}{time.process_time() - started:6.1f} s of CPU, peak memory so far {peak:.0f} MB")


def fill(quizzes: int) -> None:
    from quizgen.accounts import local
    from quizgen.library.samples import SAMPLES
    from quizgen.models import Question, Suggestion
    from quizgen.storage import create_quiz
    from quizgen.values import QuestionValue, QuizValue, SectionValue

    teacher = local.teacher()
    question = QuestionValue("What happened next?", "The key", ("One", "Two", "Three"))
    section = SectionValue("Passage", next(iter(SAMPLES.values())).section().passage, (question,) * QUESTIONS)
    for number in range(quizzes):
        quiz = create_quiz(teacher, QuizValue(f"Quiz {number}", (section,), ("tag",)))
        Suggestion.objects.bulk_create(
            Suggestion(owner=teacher, question=row, rank=rank, text=f"Candidate {rank}")
            for row in Question.objects.filter(section__quiz=quiz)
            for rank in range(CANDIDATES)
        )


def main(quizzes: int, folder: Path) -> None:
    os.environ.update(DJANGO_SETTINGS_MODULE="webapp.settings", QUIZGEN_HOME=str(folder))
    os.environ.update(QUIZGEN_URL="", DATABASE_URL="")
    django.setup()
    from django.core.management import call_command

    from quizgen.accounts import local

    call_command("migrate", verbosity=0)
    fill(quizzes)
    path = folder / "backup.zip"
    timed("backup", lambda: call_command("backup", path))
    timed("delete the account", local.teacher().delete)
    timed("restore", lambda: call_command("restore", path))
    print(f"The backup is {path.stat().st_size / 1024**2:.1f} MB.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 500, Path(home))
