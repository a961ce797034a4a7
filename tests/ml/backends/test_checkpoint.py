import pytest
import torch

from ml.backends import checkpoint, weights_files
from ml.chn.generator import Generator
from ml.errors import ModelError


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "s2s.safetensors"
    checkpoint.save(path, "s2s", {"weight": torch.tensor([[0.5, -2.0]])}, {"steps": 7})
    return path


def test_round_trip(saved):
    loaded = checkpoint.load(saved, "s2s")
    assert (loaded.tensors["weight"].tolist(), loaded.record["steps"]) == ([[0.5, -2.0]], 7)


@pytest.mark.parametrize("damage", [lambda b: b[:-1], lambda b: b[:-1] + b"\x01", lambda b: b"", lambda b: b"text"])
def test_a_damaged_file_is_named(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(ModelError, match=r"s2s\.safetensors is damaged"):
        checkpoint.load(saved, "s2s")


def test_another_models_file(saved):
    with pytest.raises(ModelError, match="for s2s, not for chn"):
        Generator(torch.device("cpu"), saved)


def test_weights_of_another_shape(saved):
    with pytest.raises(ModelError, match="do not match"):
        checkpoint.load(saved, "s2s").load_into(torch.nn.Linear(3, 1, bias=False))


def test_own_weights_replace_only_the_models_they_hold(saved, monkeypatch):
    monkeypatch.setenv("QUIZGEN_WEIGHTS", str(saved.parent))
    assert weights_files.find("s2s") == saved
    assert weights_files.find("chn").parent == weights_files.SHIPPED


def test_a_folder_without_weights_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZGEN_WEIGHTS", str(tmp_path / "mistyped"))
    with pytest.raises(ModelError, match="mistyped, which holds none of"):
        weights_files.find("chn")
