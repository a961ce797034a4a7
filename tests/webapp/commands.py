"""Runs the product in a process of its own, with no configuration but what a test gives."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
SECRET_KEY = "a key for tests that is long enough: 0123456789 abcdefghijklmnopqrstuvwxyz"


def server_variables(database_url="postgres://db.invalid/quizgen", redis_url="redis://redis.invalid/0"):
    return {
        "QUIZGEN_URL": "https://quiz.school.example",
        "QUIZGEN_SECRET_KEY": SECRET_KEY,
        "DATABASE_URL": database_url,
        "REDIS_URL": redis_url,
    }


def python(home, *arguments, check=True, **variables):
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "webapp.settings", "QUIZGEN_HOME": str(home), **variables}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=240)
    assert not check or done.returncode == 0, done.stderr
    return done


def manage(home, *arguments, **options):
    return python(home, "manage.py", *arguments, **options)
