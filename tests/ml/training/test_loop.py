import pytest
import torch
from torch import nn

from ml.backends import checkpoint
from ml.errors import ModelError
from ml.training import loop as training
from ml.training.schedule import Schedule

SCHEDULE = Schedule(epochs=3, batch_size=1, learning_rate=0.05)


def trainer(out, schedule=SCHEDULE, killed_after=None):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(2, 8), nn.Dropout(0.2), nn.Linear(8, 1))
    batches = list(torch.randn(5, 4, 2))
    seen = []

    def loss(batch):
        if len(seen) == killed_after:
            raise KeyboardInterrupt
        seen.append(batch)
        return (model(batch)[:, 0] - batch.sum(1)).square().mean()

    def dev_loss():
        return (model(torch.eye(2)) - 1).square().mean().item()

    return training.Trainer("toy", model, schedule, batches, loss, dev_loss, {"data": "toy"}, out)


def test_a_killed_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "SECONDS_BETWEEN_SAVES", 0)
    unbroken = trainer(tmp_path / "unbroken")
    expected = unbroken.run()
    with pytest.raises(KeyboardInterrupt):
        trainer(tmp_path / "broken", killed_after=7).run()
    resumed = trainer(tmp_path / "broken", killed_after=8)
    assert resumed.run().train_losses == expected.train_losses
    torch.testing.assert_close(resumed.model.state_dict(), unbroken.model.state_dict())


def test_a_run_leaves_its_best_epoch_and_a_plot(tmp_path):
    progress = trainer(tmp_path).run()
    record = checkpoint.load(tmp_path / "toy.safetensors", "toy").record
    assert record["steps"] == min(progress.dev_losses, key=lambda pair: pair[1])[0]
    assert (record["data"], record["schedule"]["seed"]) == ("toy", 1)
    assert (tmp_path / "toy-loss.png").read_bytes().startswith(b"\x89PNG")


def test_other_settings_do_not_resume_a_run(tmp_path):
    trainer(tmp_path).run()
    with pytest.raises(ModelError, match="other settings"):
        trainer(tmp_path, Schedule(epochs=3, batch_size=1, learning_rate=0.1)).run()


def test_the_papers_rate_decays_each_epoch():
    schedule = Schedule(epochs=3, batch_size=10, learning_rate=1.0, decay=0.8)
    assert [schedule.rate(step, 10, 30) for step in (0, 9, 10, 29)] == pytest.approx([1, 1, 0.8, 0.64])
