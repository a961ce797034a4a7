import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from quizgen.accounts import local
from quizgen.backups.archive import owned_models
from quizgen.models import Quiz
from quizgen.quiz import json_format
from tests.quizgen.accounts.helpers import PASSWORD, who
from tests.workspace import fill, rows_of


def delete(client, **change):
    return client.post(reverse("account-delete"), {"confirmation": "delete", "password": PASSWORD, **change})


def test_the_download_holds_all_the_teachers_rows_and_nothing_else(signed_in, teacher, stranger):
    fill(teacher, "mine")
    fill(stranger, "theirs")
    download = ZipFile(BytesIO(signed_in.get(reverse("account-download")).getvalue()))
    rows = [json.loads(line) for line in download.read("rows.jsonl").splitlines()]
    assert {(row["model"], row["pk"]) for row in rows} == set(rows_of(teacher))
    assert [quiz.title for quiz in json_format.read(json.loads(download.read("library.json")))] == ["A mine quiz"]
    everything = b"".join(download.read(name) for name in download.namelist()).decode()
    assert teacher.email in everything
    assert "theirs" not in everything
    assert teacher.password not in everything


def test_deleting_removes_every_row_of_the_teacher_and_no_other(signed_in, teacher, stranger, django_user_model):
    fill(teacher, "mine")
    fill(stranger, "theirs")
    theirs = rows_of(stranger)
    delete(signed_in)
    assert list(django_user_model.objects.all()) == [stranger]
    assert rows_of(stranger) == theirs
    assert sum(model.objects.count() for model in owned_models()) == len(theirs)
    assert not who(signed_in)


@pytest.mark.parametrize(
    ("change", "message"), [({"password": "wrong"}, "not your password"), ({"confirmation": "yes"}, "Type the word")]
)
def test_deleting_needs_the_word_and_the_password(signed_in, quiz, change, message):
    assert message in delete(signed_in, **change).text
    assert Quiz.objects.exists()


def test_the_last_administrator_cannot_leave(admin_client):
    assert "only administrator" in delete(admin_client, password="password").text
    assert who(admin_client) == "admin"


def test_a_laptop_starts_afresh(client, settings):
    settings.SERVER_MODE = False
    client.get(local.sign_in_path())
    fill(local.teacher(), "mine")
    delete(client, password="")
    assert not Quiz.objects.exists()
    assert who(client) == local.USERNAME
