import runpy
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.webapp.commands import ROOT, manage, server_variables
from webapp import environment

SERVER = server_variables()


@pytest.fixture
def read_settings(monkeypatch, tmp_path):
    def read(**variables):
        for name, value in {"QUIZGEN_HOME": str(tmp_path / "home"), **variables}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.delitem(sys.modules, "webapp.job_settings", raising=False)
        return runpy.run_path(ROOT / "webapp/settings.py")

    return read


def test_a_laptop_needs_no_configuration_and_answers_on_loopback_only(read_settings, tmp_path):
    settings = read_settings()
    assert not settings["SERVER_MODE"]
    assert settings["ALLOWED_HOSTS"] == ["127.0.0.1", "localhost", "[::1]"]
    assert settings["DATABASES"]["default"]["NAME"] == tmp_path / "home/quizgen.sqlite3"
    assert stat.S_IMODE((tmp_path / "home").stat().st_mode) == 0o700


def test_processes_that_start_together_share_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(environment.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_a_servers_urls_are_read(read_settings):
    settings = read_settings(
        **server_variables("postgres://quizgen:p%40ss@db.invalid:6432/quizzes?sslmode=require"),
        EMAIL_URL="smtp+tls://office%40school.example:p%2Fss@mail.invalid",
        QUIZGEN_EMAIL_FROM="office@school.example",
    )
    database = settings["DATABASES"]["default"]
    assert (database["PASSWORD"], database["PORT"], database["OPTIONS"]["sslmode"]) == ("p@ss", 6432, "require")
    mail = [settings[f"EMAIL_{name}"] for name in ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS")]
    assert mail == ["mail.invalid", 587, "office@school.example", "p/ss", True]
    assert settings["SERVER_MODE"]
    assert not settings["QUIZGEN_OPEN_SIGN_UP"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"QUIZGEN_URL": "quiz.school.example"}, "QUIZGEN_URL cannot be read"),
        ({"QUIZGEN_URL": "http://quiz.school.example"}, "must start with https://"),
        ({"QUIZGEN_URL": "https://school.example/quiz"}, "no path"),
        ({"QUIZGEN_URL": "https://*"}, "one host"),
        ({"QUIZGEN_SECRET_KEY": "", "REDIS_URL": ""}, "also needs QUIZGEN_SECRET_KEY, REDIS_URL"),
        ({"QUIZGEN_SECRET_KEY": "hunter2"}, "at least 50 random characters"),
        ({"DATABASE_URL": "mysql://me:hunter2@db.invalid/quizgen"}, "DATABASE_URL cannot be read"),
        ({"DATABASE_URL": "postgres://me:hunter2/x@db.invalid/quizgen"}, "%2F"),
        ({"DATABASE_URL": "postgres://me:hunter2@db.invalid"}, "names no database"),
        ({"REDIS_URL": "redis.invalid:6379"}, "REDIS_URL cannot be read"),
        ({"EMAIL_URL": "smtps://mail.invalid"}, "needs QUIZGEN_EMAIL_FROM"),
        ({"QUIZGEN_OPEN_SIGN_UP": "true"}, "needs EMAIL_URL"),
        ({"QUIZGEN_OPEN_SIGN_UP": "maybe"}, "Use true or false"),
        ({"QUIZGEN_PROXIES": "-1"}, "whole number"),
        ({"QUIZGEN_TIME_ZONE": "Mars/Olympus"}, "like Europe/London"),
        ({"QUIZGEN_ENGINE": "big"}, "Use chat or light"),
        ({"QUIZGEN_LLM_URL": "http://127.0.0.1:1/v1"}, "also needs QUIZGEN_LLM_MODEL"),
        ({"QUIZGEN_HOME": __file__}, "cannot be a folder"),
    ],
)
def test_a_bad_value_is_refused_without_repeating_a_password(read_settings, change, reason):
    with pytest.raises(ImproperlyConfigured, match=reason) as refusal:
        read_settings(**{**SERVER, **change})
    assert "hunter2" not in str(refusal.value)


def test_a_refusal_is_one_line_and_a_failing_exit(tmp_path):
    done = manage(tmp_path, "check", check=False, **{**SERVER, "DATABASE_URL": ""})
    assert done.returncode == 1
    assert done.stderr == "Quizgen cannot start. QUIZGEN_URL turns server mode on, which also needs DATABASE_URL.\n"


def test_the_deployment_check_is_clean(tmp_path):
    assert "no issues (0 silenced)" in manage(tmp_path, "check", "--deploy", **SERVER).stdout
