from pathlib import Path

import pytest

from ml.backends import pretrained
from ml.errors import ModelError


@pytest.fixture(autouse=True)
def models_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZGEN_MODELS", str(tmp_path))


def hub(monkeypatch, files, then=None):
    def download(name, revision, local_dir, allow_patterns):
        Path(local_dir).mkdir(exist_ok=True)
        for file in files:
            (local_dir / file).touch()
        if then:
            raise then

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)


def test_a_broken_download_is_explained_resumed_and_then_never_repeated(tmp_path, monkeypatch):
    hub(monkeypatch, ["tokenizer.json"], then=ConnectionError("no route"))
    with pytest.raises(ModelError, match=r"Could not download some/model .*no route"):
        pretrained.locate("some/model")
    hub(monkeypatch, ["model.safetensors"])
    assert pretrained.locate("some/model") == tmp_path / "some--model"
    hub(monkeypatch, [], then=ConnectionError("offline"))
    assert (pretrained.locate("some/model") / "tokenizer.json").exists()


def test_a_model_without_safetensors_is_refused(monkeypatch):
    hub(monkeypatch, ["tokenizer.json"])
    with pytest.raises(ModelError, match="no safetensors"):
        pretrained.locate("some/model")
