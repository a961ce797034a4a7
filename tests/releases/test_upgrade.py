import json
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from quizgen import quiz_json
from quizgen.backups.restoring import restore_everything
from quizgen.models import Quiz
from quizgen.storage import quiz_value
from tests.requirements import PROJECT
from tests.webapp.commands import python

FIXTURES = sorted(Path(__file__).parent.glob("*.sql"))
UPGRADE_AND_USE = """
import django, sys
django.setup()
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from quizgen.accounts.local import sign_in_path
from quizgen.models import Quiz

call_command("migrate", verbosity=0)
teacher = Client(headers={"Host": "localhost"})
assert "A grey quiz" in teacher.get(sign_in_path(), follow=True).text
assert "Where does the grey heron wait?" in teacher.get(Quiz.objects.get().get_absolute_url()).text
with open(sys.argv[1], "wb") as file:
    file.write(teacher.get(reverse("account-download")).getvalue())
"""


def test_this_release_has_a_fixture():
    assert PROJECT["project"]["version"] in [fixture.stem for fixture in FIXTURES], "run python -m tests.releases.write"


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture.stem)
def test_a_released_database_opens_with_its_work(fixture, tmp_path):
    with closing(sqlite3.connect(tmp_path / "quizgen.sqlite3")) as database:
        database.executescript(fixture.read_text(encoding="utf-8"))
    python(tmp_path, "-c", UPGRADE_AND_USE, tmp_path / "download.zip")
    with ZipFile(tmp_path / "download.zip") as download:
        now, rows = json.loads(download.read("library.json")), json.loads(download.read("manifest.json"))["rows"]
    assert quiz_json.read(now) == quiz_json.read(json.loads(fixture.with_suffix(".json").read_bytes()))
    assert (rows["quizgen.suggestion"], rows["quizgen.job"]) == (2, 2)


@pytest.mark.django_db
@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture.stem)
def test_a_released_backup_restores_with_its_work(fixture):
    restore_everything(fixture.with_suffix(".zip"))
    assert [quiz_value(Quiz.objects.get())] == quiz_json.read(json.loads(fixture.with_suffix(".json").read_bytes()))


@pytest.mark.django_db
def test_every_model_change_has_its_migration():
    call_command("makemigrations", "--check", "--dry-run")
