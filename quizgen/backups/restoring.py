"""A restore is one transaction: it brings back everything or changes nothing."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import UUID
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.core.serializers.base import DeserializationError, DeserializedObject
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import UniqueConstraint

from quizgen.accounts import local
from quizgen.backups import archive
from quizgen.backups.reading import manifest_of, rows_of
from quizgen.backups.upgrading import upgraded
from quizgen.errors import InputError
from quizgen.models.owned import Owned

_DAMAGE = (BadZipFile, DataError, DeserializationError, EOFError, IntegrityError, KeyError, ValueError, zlib.error)


def is_personal(path: Path) -> bool:
    with _opened(path) as backup:
        return "teacher" in manifest_of(backup)


def restore_everything(path: Path, replace: bool = False) -> dict[str, int]:
    """Make this database the one that was backed up. Returns the number of rows of each model."""
    if is_personal(path):
        raise InputError("This is one teacher's download. Name the account to add it to with --into.")
    with _current_rows(path) as (counts, rows), transaction.atomic():
        if not replace and _holds_data():
            account = "EMAIL" if settings.SERVER_MODE else local.USERNAME
            raise InputError(
                f"This Quizgen already holds accounts or quizzes. Add --into {account} to add a laptop's backup to "
                "one account, or --replace to delete everything here first."
            )
        # A session names its user by number, and that number may be about to become someone else's.
        Session.objects.all().delete()
        for model in archive.ACCOUNT_MODELS:
            model._default_manager.all().delete()
        for row in rows:
            row.save(force_insert=True)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), archive.ACCOUNT_MODELS):
                cursor.execute(statement)
        connection.check_constraints()
        return counts


def restore_into(path: Path, teacher: User) -> dict[str, int]:
    """Add one teacher's work to an account, beside what it holds."""
    with _current_rows(path) as (counts, rows), transaction.atomic():
        work = [(row, row.object) for row in rows if isinstance(row.object, Owned)]
        if len(owners := {item.owner_id for _, item in work}) > 1:
            raise InputError(f"This backup holds the work of {len(owners)} teachers, so it cannot go into one account.")
        _check_self_contained([row for row, _ in work])
        merged = {item.pk: twin for _, item in work if (twin := _twin(item, teacher))}
        for row, item in work:
            if item.pk in merged:
                continue
            item.owner = teacher
            row.m2m_data = {name: [merged.get(pk, pk) for pk in pks] for name, pks in (row.m2m_data or {}).items()}
            try:
                row.save(force_insert=True)
            except IntegrityError:
                raise InputError("Some of this backup's work is already here, so nothing was added.") from None
        return counts


def _holds_data() -> bool:
    """A laptop that has only been started has its teacher and nothing to lose."""
    accounts = User.objects.exclude(username=local.USERNAME)
    return accounts.exists() or any(model._default_manager.exists() for model in archive.owned_models())


def _twin(item: Owned, teacher: User) -> UUID | None:
    """The account's own row where it may have only one, such as its tag of the same name."""
    for constraint in item._meta.constraints:
        if isinstance(constraint, UniqueConstraint) and "owner" in constraint.fields:
            same = {name: teacher if name == "owner" else getattr(item, name) for name in constraint.fields}
            return type(item)._default_manager.filter(**same).values_list("pk", flat=True).first()
    return None


def _check_self_contained(rows: list[DeserializedObject]) -> None:
    """An edited backup must not attach itself to another teacher's passage."""
    wanted: set[Any] = {None}
    for row in rows:
        links = (field for field in row.object._meta.fields if field.is_relation and field.name != "owner")
        wanted.update((getattr(row.object, field.attname) for field in links), *(row.m2m_data or {}).values())
    if wanted - {None, *(row.object.pk for row in rows)}:
        raise ValueError("it refers to rows that it does not hold")


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as backup:
            yield backup
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error
    except _DAMAGE as error:
        raise InputError(f"{path} is damaged, or is not a Quizgen backup. Nothing was changed.") from error


@contextmanager
def _current_rows(path: Path) -> Iterator[tuple[dict[str, int], Iterator[DeserializedObject]]]:
    """The number of rows of each model, and the rows, at today's schema."""
    with _opened(path) as written, upgraded(written) as backup:
        manifest = manifest_of(backup)
        yield dict(manifest["rows"]), rows_of(backup, manifest)
