from types import SimpleNamespace

import pytest

from ml.backends import fetch
from ml.backends.chat.files import fetch_gguf, gguf_path
from ml.errors import ModelError
from tests.ml.backends.test_pretrained import hub, models_folder  # noqa: F401


def test_a_cut_off_download_is_never_taken_for_the_model_and_goes_on(monkeypatch):
    name = "some/model-GGUF"
    hub(monkeypatch, ["model-Q4_K_M.gguf.incomplete"], then=ConnectionError("reset"))
    with pytest.raises(ModelError, match="Start again to go on with it"):
        fetch_gguf(name)
    assert not gguf_path(name).exists()
    hub(monkeypatch, ["model-Q4_K_M.gguf"])
    assert fetch_gguf(name).is_file()


def test_a_file_or_its_folder_can_be_named(tmp_path):
    (file := tmp_path / "own.gguf").touch()
    assert fetch_gguf(str(file)) == fetch_gguf(str(tmp_path)) == file
    (tmp_path / "other.gguf").touch()
    with pytest.raises(ModelError, match="several GGUF files"):
        fetch_gguf(str(tmp_path))


def test_a_mistyped_path_is_not_looked_for_on_the_hub(tmp_path):
    with pytest.raises(ModelError, match="neither a file, a folder nor a name"):
        fetch_gguf(str(tmp_path / "missing.gguf"))


def test_a_full_disk_is_found_before_the_download(monkeypatch):
    hub(monkeypatch, [], then=AssertionError("downloaded"))
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=2 * 10**9))
    with pytest.raises(ModelError, match=r"needs 9 GB free .* has 2\.0 GB"):
        fetch.fetch_chat()
