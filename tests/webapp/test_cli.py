import os
import shutil
import subprocess
import sys

import pytest

from benchmarks.harness.processes import ROOT, environment
from tests.fakes import FAKE_PIPELINE
from webapp import cli
from webapp.launch import preparation

pytestmark = pytest.mark.server


def run(command, cwd, **variables):
    env = environment("data", **{"QUIZGEN_PIPELINE": FAKE_PIPELINE, **variables})
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=120)


def write_program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def test_a_command_works_in_the_callers_folder_and_imports_nothing_from_it(tmp_path):
    for name in ("ml", "quizgen", "csv"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    program = "open('here', 'x').close(); print(Quiz.objects.count())"
    result = run([ROOT / "run", "shell", "-v0", "-c", program], tmp_path)
    assert (result.stdout, result.stderr) == ("0\n", "Preparing the database.\n")
    assert (tmp_path / "here").exists()
    assert (tmp_path / "data" / "quizgen.sqlite3").exists()


@pytest.mark.parametrize(
    ("arguments", "variables", "message"),
    [
        ([], {"PORT": "http"}, "PORT is 'http'"),
        ([], {"PORT": 70_000}, "up to 65535"),
        ([], {"QUIZGEN_JOB_SECONDS": "soon"}, "QUIZGEN_JOB_SECONDS is 'soon'"),
        (["wroker"], {}, "Did you mean worker?"),
    ],
)
def test_a_mistake_gets_a_message(tmp_path, arguments, variables, message):
    result = run([ROOT / "run", *arguments], tmp_path, **variables)
    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_a_model_that_cannot_be_fetched_is_named(tmp_path):
    variables = {"QUIZGEN_PIPELINE": "", "QUIZGEN_MODELS": "models", "HF_HUB_OFFLINE": 1}
    result = run([ROOT / "run", "fetch_models"], tmp_path, **variables)
    assert (result.returncode, result.stdout) == (1, "")
    assert "Could not download" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "quizgen.sqlite3").write_text("not a database" * 100)
    result = run([ROOT / "run"], tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "quizgen.sqlite3 cannot be used" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "server_mode", "expected"),
    [
        (["worker"], True, ["models", "migrate"]),
        (["shell"], False, ["models", "migrate"]),
        (["shell"], True, ["migrate"]),
        (["createsuperuser"], False, ["migrate"]),
        (["migrate"], False, []),
        (["worker", "--help"], False, []),
    ],
)
def test_a_command_gets_the_set_up_it_needs(monkeypatch, settings, capsys, arguments, server_mode, expected):
    steps = []

    def fetch_while_offline():
        steps.append("models")
        return False

    settings.SERVER_MODE = server_mode
    monkeypatch.setattr(sys, "argv", ["quizgen", *arguments])
    monkeypatch.setattr(cli.django, "setup", lambda: None)
    monkeypatch.setattr(preparation, "fetch_models", fetch_while_offline)
    monkeypatch.setattr(preparation, "migrate", lambda: steps.append("migrate"))
    monkeypatch.setattr(cli, "execute_from_command_line", steps.append)
    cli.main()
    assert steps == [*expected, ["quizgen", *arguments]]
    assert ("The models are missing." in capsys.readouterr().err) == ("models" in expected)


@pytest.mark.parametrize(("arguments", "engine"), [([], "light"), (["--chat"], "chat")])
def test_fetch_models_brings_the_language_model_only_on_request(monkeypatch, settings, arguments, engine):
    fetched = []
    settings.QUIZGEN_ENGINE = "chat"
    monkeypatch.setattr(sys, "argv", ["quizgen", "fetch_models", *arguments])
    monkeypatch.setattr(cli.django, "setup", lambda: None)
    monkeypatch.setattr(preparation.fetching, "fetch_models", fetched.append)
    with pytest.raises(SystemExit, match="0"):
        cli.main()
    assert fetched == [engine]


class TestSettingUp:
    @pytest.fixture
    def checkout(self, tmp_path):
        """The two scripts, with a Python that prints its arguments, and whose pip fails when asked to."""
        folder = tmp_path / "a checkout"
        python = 'case "$*" in *install*) [ -z "$PIP_FAILS" ] || exit 1 ;; *-c\\ import*) exit ;; esac; echo "$*"'
        write_program(folder / ".venv/bin/python", python)
        for name in ("run", "test"):
            shutil.copy(ROOT / name, folder)
        (folder / "requirements.txt").write_text("one==1\n")
        (folder / "requirements-dev.txt").write_text("-r requirements.txt\n")
        return folder

    def test_packages_are_installed_only_when_the_requirements_change(self, checkout):
        def installs(script="run", **variables):
            return "pip install" in run([checkout / script], checkout, **variables).stderr

        failed = run([checkout / "run"], checkout, PIP_FAILS=1)
        assert (failed.returncode, failed.stdout) == (1, "")
        assert "needs an internet connection" in failed.stderr
        assert [installs(), installs(), installs("test"), installs("test")] == [True, False, True, False]
        (checkout / "requirements.txt").write_text("one==2\n")
        assert [installs("test"), installs()] == [True, False]

    def test_arguments_go_to_pytest(self, checkout, tmp_path):
        (tmp_path / "mine.py").touch()
        assert run([checkout / "test", "-k", "a b"], tmp_path).stdout.endswith(f"-k a b {checkout}/tests\n")
        assert run([checkout / "test", "mine.py::one"], tmp_path).stdout.endswith("pyproject.toml mine.py::one\n")

    def test_an_old_python_is_named(self, checkout, tmp_path):
        shutil.rmtree(checkout / ".venv")
        old = write_program(tmp_path / "old/python3", '[ "$1" = --version ] && echo Python 3.9.6')
        result = run([checkout / "run"], checkout, PYTHON=old)
        assert result.returncode == 1
        assert "needs Python 3.11 or newer, and found Python 3.9.6" in result.stderr

    def test_a_fresh_checkout_gets_a_virtual_environment(self, checkout):
        shutil.rmtree(checkout / ".venv")
        (checkout / "requirements.txt").write_text("")
        (checkout / "webapp.py").write_text("import sys; print(sys.prefix, *sys.argv[1:])")
        result = run([checkout / "run", "hello"], os.sep, PYTHON=sys.executable)
        assert result.stdout == f"{checkout / '.venv'} hello\n"
