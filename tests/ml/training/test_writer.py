import shutil

import pytest
import torch
from transformers import T5Config, T5ForConditionalGeneration

from ml.backends import checkpoint, pretrained
from ml.backends.t5 import adapter
from ml.backends.t5.conversion import writer_folder
from ml.backends.t5.engine import T5
from ml.errors import ModelError
from ml.training.schedule import Schedule
from ml.training.writer import train

pytestmark = pytest.mark.models


@pytest.fixture
def tiny_t5(tmp_path):
    folder = tmp_path / "t5"
    config = T5Config(d_model=64, d_kv=32, d_ff=64, num_layers=1, num_heads=2, feed_forward_proj="gated-gelu")
    config.decoder_start_token_id = 0
    torch.manual_seed(0)
    T5ForConditionalGeneration(config).save_pretrained(folder)
    for file in pretrained.locate(pretrained.DEFAULT_T5).glob("*token*.json"):
        shutil.copy(file, folder)
    return folder


def test_a_trained_adapter_is_merged_converted_and_used(tiny_t5, tiny_data, tmp_path, monkeypatch):
    out = tmp_path / "run"
    train(tiny_data, tiny_data, 4, Schedule(epochs=3, batch_size=2, learning_rate=0.02), out, base=str(tiny_t5))
    losses = checkpoint.load(out / "writer.safetensors", "writer").record["dev_losses"]
    assert losses[-1][1] < losses[0][1]

    monkeypatch.setenv("QUIZGEN_WEIGHTS", str(out))
    monkeypatch.setenv("QUIZGEN_MODELS", str(tmp_path / "models"))
    writer = T5(writer_folder(), torch.device("cpu"))
    choices = ["he", "A", "it", "was", "blue", "ball", "Tom", "old", "the", "because"]
    inputs = {
        "input_ids": torch.tensor([writer.tokenizer.encode("Why?").ids]),
        "decoder_input_ids": torch.tensor([[0]]),
    }
    columns = [writer.tokenizer.encode(choice).ids[0] for choice in choices]
    adapted, base = (
        model.eval()(**inputs).logits[:, 0, columns].log_softmax(-1)
        for model in (adapter.merged(out / "writer.safetensors"), T5ForConditionalGeneration.from_pretrained(tiny_t5))
    )
    converted = writer.weigh(["Why?"], choices)
    # int8 rounding keeps them from being equal.
    assert (converted - adapted).abs().mean() < (converted - base).abs().mean() / 3


def test_training_goes_on_from_an_earlier_adapter_and_records_it(tiny_t5, tiny_data, tmp_path):
    first, second = (tmp_path / run / "writer.safetensors" for run in ("first", "second"))
    train(tiny_data, tiny_data, 4, Schedule(2, 2, learning_rate=0.02), first.parent, base=str(tiny_t5))
    train(tiny_data, tiny_data, 4, Schedule(1, 2, learning_rate=0), second.parent, stories=tiny_data, start_from=first)
    before, after = (checkpoint.load(path, "writer") for path in (first, second))
    assert all(torch.equal(tensor, after.tensors[name]) for name, tensor in before.tensors.items())
    assert after.record["started_from"]["sha256"] == before.record["sha256"]
    assert after.record["data"]["stories"]["file"] == tiny_data.name


def test_an_adapter_for_another_model_is_refused(tiny_t5, tmp_path):
    path = tmp_path / "writer.safetensors"
    checkpoint.save(path, "writer", {"other": torch.zeros(1)}, {"base": str(tiny_t5), "config": adapter.CONFIG})
    with pytest.raises(ModelError, match="does not fit"):
        adapter.merged(path)
