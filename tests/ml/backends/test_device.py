import pytest
import torch

from ml.backends.device import choose_device
from ml.errors import ModelError


@pytest.mark.parametrize(("setting", "gpus", "expected"), [("", 0, "cpu"), ("", 1, "cuda"), ("CPU", 1, "cpu")])
def test_choice(monkeypatch, setting, gpus, expected):
    monkeypatch.setenv("QUIZGEN_DEVICE", setting)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: gpus > 0)
    assert str(choose_device()) == expected


@pytest.mark.parametrize(("setting", "message"), [("gpu", "Use auto, cpu"), ("cuda:1", "no such GPU")])
def test_a_bad_setting_is_named(monkeypatch, setting, message):
    monkeypatch.setenv("QUIZGEN_DEVICE", setting)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    with pytest.raises(ModelError, match=message):
        choose_device()
