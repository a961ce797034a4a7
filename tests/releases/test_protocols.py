"""The released promises that only use can show. The addresses and names are written out, as a program has them."""

import json
import os
import subprocess
import sys
from uuid import uuid4

import pytest

from tests.requirements import ROOT

ACTIONS = """
accept accept-all add add-evidence add-option cancel delete dismiss-note duplicate find-evidence keep-evidence make-key
more move move-option put-back reject reject-question remove remove-evidence reoffer restore restore-note retry settle
sort-options suggest-key suggest-questions swap text unreject use whole-passage
"""
TYPED_FIELDS = "id question target open revision shown_passage number start end passage_revision other field"
SETTINGS = {
    "QUIZGEN_BATCH_SIZE": 4,
    "QUIZGEN_BULK_JOB_LIMIT": 70,
    "QUIZGEN_JOB_LIMIT": 7,
    "QUIZGEN_JOB_SECONDS": 90,
    "QUIZGEN_OPEN_SIGN_UP": True,
    "QUIZGEN_PIPELINE": "school.Pipeline",
    "QUIZGEN_PROXIES": 2,
    "QUIZGEN_URL": "https://quiz.school.example",
}


def python(home, *arguments, **variables):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "webapp.settings", "QUIZGEN_HOME": str(home)} | variables
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True)


def test_the_launchers_own_commands(tmp_path):
    listed = {line.split()[0] for line in python(tmp_path, "-m", "webapp", "help").stdout.splitlines() if line.strip()}
    assert listed >= {"web", "fetch_models"}


def test_variables_reach_their_settings(tmp_path):
    given = {name: str(value) for name, value in SETTINGS.items()} | {
        "QUIZGEN_SECRET_KEY": "a key for tests that is long enough: 0123456789 abcdefghijklmnopqrstuvwxyz",
        "QUIZGEN_TIME_ZONE": "Europe/Warsaw",
        "QUIZGEN_EMAIL_FROM": "office@school.example",
        "EMAIL_URL": "smtp://mail.invalid",
        "DATABASE_URL": "postgres://db.invalid/quizgen",
        "REDIS_URL": "redis://redis.invalid/0",
    }
    show = "import json, webapp.settings as s; print(json.dumps(vars(s), default=str))"
    expected = SETTINGS | {
        "QUIZGEN_HOME": str(tmp_path),
        "SECRET_KEY": given["QUIZGEN_SECRET_KEY"],
        "TIME_ZONE": "Europe/Warsaw",
        "DEFAULT_FROM_EMAIL": "office@school.example",
        "EMAIL_HOST": "mail.invalid",
        "CELERY_BROKER_URL": given["REDIS_URL"],
    }
    settings = json.loads(python(tmp_path, "-c", show, **given).stdout)
    assert {name: settings[name] for name in expected} == expected
    assert settings["DATABASES"]["default"]["HOST"] == "db.invalid"


@pytest.mark.django_db
@pytest.mark.parametrize("address", ["/health/", "/health"])
def test_the_health_report(client, address):
    report = {"status": "degraded", "database": "ok", "broker": "ok", "workers": 0, "last_worker_heartbeat": None}
    reply = client.get(address)
    assert reply.status_code == 200
    assert reply.json().items() >= report.items()


@pytest.fixture
def question(quiz):
    return quiz.sections.get().questions.first()


@pytest.fixture
def send(signed_in, question):
    def post(action, **fields):
        edit = {"id": uuid4(), "action": action, "question": question.pk, "open": question.pk} | fields
        reply = signed_in.post(f"/sections/{question.section_id}/edits/", edit)
        return reply.status_code, reply.json()

    return post


def test_every_released_action_is_understood(send):
    assert [action for action in (*ACTIONS.split(), "unheard-of") if send(action)[0] == 400] == ["unheard-of"]


def test_every_released_field_is_read(send):
    assert [name for name in TYPED_FIELDS.split() if send("settle", **{name: "x" * 500})[0] != 400] == []


def test_an_edit_is_applied_once_and_never_over_another(send, question):
    edit = {"id": uuid4(), "field": "stem", "base": question.stem, "value": "Why?", "revision": 1}
    for _ in range(2):
        status, reply = send("text", **edit)
        assert (status, reply["revision"], reply["asked_for"]) == (200, 2, str(question.pk))
        assert reply.keys() >= {"said", "undo", "open", "html"}
    status, reply = send("text", **edit | {"id": uuid4(), "value": "How?"})
    assert (status, reply["refused"]["conflict"], reply["refused"]["theirs"]) == (409, True, "Why?")
    status, reply = send("text", field="points", base="1", value="none")
    assert status == 422
    assert "whole number" in reply["refused"]["message"]
    assert "another tab" in send("text", field="key", base=question.key, value="So.", revision=1)[1]["elsewhere"]


def test_a_deleted_question_comes_back_by_undo_or_by_typing(send, question):
    undo = send("delete")[1]["undo"]
    assert send(undo.pop("action"), **undo)[0] == 200
    assert send("delete")[0] == 200
    typing = {"field": "stem", "base": question.stem, "value": "Why?"}
    assert send("text", **typing)[0] == 409
    assert send("text", **typing, revive="true")[0] == 200


def test_polling_answers_with_the_page_or_with_nothing(signed_in, question):
    address, viewed = f"/sections/{question.section_id}/state/", {"open": question.pk}
    page = signed_in.get(address, viewed).json()["html"]
    stamp = page.partition('data-stamp="')[2].partition('"')[0]
    assert signed_in.get(address, viewed | {"stamp": stamp}).json() == {}
