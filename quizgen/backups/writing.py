import io
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import User
from django.core import serializers
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from quizgen.backups import archive
from quizgen.models import Passage, Quiz
from quizgen.quiz import json_format
from quizgen.storage import quiz_value
from quizgen.values import SectionValue

_BATCH = 500


class _ExactEncoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        # Django's own drops the microseconds, and rows made together are ordered by them.
        return o.isoformat() if isinstance(o, datetime) else super().default(o)


def write_everything(file: IO[bytes]) -> dict[str, int]:
    """Every account and all its work. Returns the number of rows of each model."""
    with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as backup:
        tables = [model._default_manager.all() for model in (*archive.ACCOUNT_MODELS, *archive.owned_models())]
        return _write(backup, tables, {})


def write_personal(file: IO[bytes], teacher: User) -> None:
    """One teacher's rows, without their password's hash, and their quizzes in the form the import page reads."""
    with _snapshot(), ZipFile(file, "w", ZIP_DEFLATED) as backup:
        details = ("username", "email", "first_name", "last_name", "date_joined", "last_login")
        tables = [model._default_manager.filter(owner=teacher) for model in archive.owned_models()]
        _write(backup, tables, {"teacher": {name: getattr(teacher, name) for name in details}})
        backup.writestr("library.json", _library(teacher))


def _write(backup: ZipFile, tables: Sequence[QuerySet[Any]], about: dict[str, Any]) -> dict[str, int]:
    manifest = {"format": archive.FORMAT, "schema": archive.schema(), "written_at": timezone.now(), **about}
    with io.TextIOWrapper(backup.open(archive.ROWS, "w", force_zip64=True), "utf-8", newline="\n") as lines:
        for rows in tables:
            lines.writelines(_lines(rows))
    counts = {rows.model._meta.label_lower: rows.count() for rows in tables}
    backup.writestr(archive.MANIFEST, json.dumps({**manifest, "rows": counts}, cls=_ExactEncoder, indent=2))
    return counts


def _lines(rows: QuerySet[Any]) -> Iterator[str]:
    """What Django's "jsonl" serialiser writes, which is slower because it misses the C encoder."""
    encoder = _ExactEncoder(ensure_ascii=False)
    links = [field.name for field in rows.model._meta.many_to_many]
    remaining = rows.order_by("pk").prefetch_related(*links).iterator(_BATCH)
    # Permissions and content types are numbered differently in each database.
    by_name = rows.model in archive.ACCOUNT_MODELS
    while batch := list(islice(remaining, _BATCH)):
        for row in serializers.serialize("python", batch, use_natural_foreign_keys=by_name):
            yield encoder.encode(row) + "\n"


def _library(teacher: User) -> str:
    quizzes = Quiz.objects.filter(owner=teacher).order_by("created_at")
    unused = Passage.objects.filter(owner=teacher, sections=None).order_by("created_at").prefetch_related("tags")
    passages = [
        SectionValue(passage.title, passage.text, (), passage.source, tuple(tag.name for tag in passage.tags.all()))
        for passage in unused
    ]
    return json_format.dumps_library([quiz_value(quiz) for quiz in quizzes], passages)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read every table as it was at one moment, while teachers go on saving."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # Not atomic(), which is set to take SQLite's write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
