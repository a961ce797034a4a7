"""What comes before a start or a command. It prints to stderr, so a command's own output can be piped."""

import io
import sys
from contextlib import redirect_stdout

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from ml.errors import ModelError

_MIGRATION_LOCK = int.from_bytes(b"quizgen")


def check() -> None:
    call_command("check", stdout=io.StringIO())


def fetch_models() -> None:
    # Another pipeline brings its own models.
    if settings.QUIZGEN_PIPELINE != "ml.pipeline.Pipeline":
        return
    from ml.fetch import fetch_all

    with redirect_stdout(sys.stderr):
        fetch_all()


def fetch_models_or_warn() -> None:
    try:
        fetch_models()
    except ModelError as error:
        print(f"{error}\nEverything but suggestions works without the models.", file=sys.stderr)


def migrate() -> None:
    try:
        # Several processes may start at once, on this machine or, with PostgreSQL, on others.
        with FileLock(settings.QUIZGEN_HOME / "migrate.lock"):
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                print("Preparing the database.", file=sys.stderr)
                call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        where = connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "DATABASE_URL"
        raise CommandError(f"The database at {where} cannot be used: {error}") from None
    finally:
        # This also releases PostgreSQL's lock.
        connection.close()
