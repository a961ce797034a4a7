import subprocess
import sys

import pytest

from ml.__main__ import main
from ml.backends import checkpoint
from ml.evaluation import data

pytestmark = pytest.mark.models


def run(*arguments):
    main([str(argument) for argument in arguments])


def test_train_predict_and_evaluate_chn(tiny_data, tmp_path, monkeypatch, capsys):
    run("train", "chn", "--train", tiny_data, "--dev", tiny_data, "--out", tmp_path, "--epochs", 2, "--batch-size", 1)
    record = checkpoint.load(tmp_path / "chn.safetensors", "chn").record
    assert record["data"]["train"] == data.describe(tiny_data)
    assert record["dev_losses"][1][1] < record["dev_losses"][0][1]

    monkeypatch.setenv("QUIZGEN_WEIGHTS", str(tmp_path))
    run("predict", "distractors", tiny_data, "--engine", "chn", "--limit", 3, "--out", tmp_path / "own.jsonl")
    assert [line["id"] for line in data.read_lines(tmp_path / "own.jsonl")] == ["p0-0", "p0-1", "p1-0"]
    run("evaluate", "distractors", tiny_data, tmp_path / "own.jsonl")
    assert "| own, 3rd | 3 |" in capsys.readouterr().out


@pytest.mark.parametrize("method", ["s2s", "s2w"])
def test_train_and_predict_evidence(method, tiny_data, tmp_path, monkeypatch):
    run("train", method, "--train", tiny_data, "--dev", tiny_data, "--out", tmp_path, "--epochs", 2)
    monkeypatch.setenv("QUIZGEN_WEIGHTS", str(tmp_path))
    run("predict", "evidence", tiny_data, "--method", method, "--limit", 2, "--out", tmp_path / "ranked.jsonl")
    assert [line["ranking"][0] for line in data.read_lines(tmp_path / "ranked.jsonl")] == [[0, 31], [32, 68]]


def test_compare_gives_a_row_for_each_variant(tiny_data, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("ml.training.chn_comparison.VARIANTS", {"hred": {"co_attention": False}, "chn": {}})
    run("compare", "--train", tiny_data, "--dev", tiny_data, "--out", tmp_path, "--max-steps", 1, "--questions", 2)
    hred, chn = capsys.readouterr().out.splitlines()[-2:]
    assert hred.startswith("| hred |")
    assert hred.endswith("| +0.00 to +0.00 |")
    assert chn.startswith("| chn |")


@pytest.mark.parametrize(
    ("content", "message"), [("not json", "Line 1 of"), ('{"id": 1}', "'passage'"), ("", "no pass")]
)
def test_bad_data_is_named(tmp_path, content, message):
    (tmp_path / "data.jsonl").write_text(content)
    with pytest.raises(SystemExit, match=message):
        run("predict", "evidence", tmp_path / "data.jsonl", "--out", tmp_path / "out.jsonl")


@pytest.mark.parametrize(
    ("modules", "unwanted"), [("ml.pipeline, ml.__main__", "django"), ("ml.backends.fetch", "torch")]
)
def test_imports_stay_light(modules, unwanted):
    code = f"import sys, {modules}; print({unwanted!r} in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
