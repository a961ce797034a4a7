"""Writes this release's fixture: an SQL dump of a laptop's database, its backup, and the library it holds.

Run `python -m tests.releases.write` at each release, and leave the older fixtures as they are.
"""

import os
import tempfile
from pathlib import Path

import django

from tests.requirements import PROJECT


def write(stem):
    from django.core.management import call_command
    from django.db import connection

    from quizgen import quiz_json
    from quizgen.accounts import local
    from quizgen.backups.writing import write_everything
    from quizgen.storage import quiz_value
    from tests.workspace import fill

    call_command("migrate", verbosity=0)
    quiz = fill(local.teacher(), "grey")
    Path(f"{stem}.json").write_text(quiz_json.dumps_library([quiz_value(quiz)]), encoding="utf-8")
    Path(f"{stem}.sql").write_text("\n".join(connection.connection.iterdump()) + "\n", encoding="utf-8")
    with Path(f"{stem}.zip").open("wb") as backup:
        write_everything(backup)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(DJANGO_SETTINGS_MODULE="webapp.settings", QUIZGEN_HOME=home, QUIZGEN_URL="", DATABASE_URL="")
        django.setup()
        write(Path(__file__).parent / PROJECT["project"]["version"])
