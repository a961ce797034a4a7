"""The training loop that every model shares: seeded, resumable, mixed precision on CUDA."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import mean
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm

from ml.backends import checkpoint
from ml.errors import ModelError
from ml.training.schedule import Schedule

Batch = TypeVar("Batch")
SECONDS_BETWEEN_SAVES = 60.0


@dataclass
class Progress:
    step: int = 0
    cpu_seconds: float = 0.0
    train_losses: list[float] = field(default_factory=list)
    dev_losses: list[tuple[int, float]] = field(default_factory=list)


@dataclass
class Trainer(Generic[Batch]):
    """Writes NAME.safetensors (the lowest dev loss so far), NAME-loss.png and NAME-resume.pt into `out`."""

    name: str
    model: nn.Module
    schedule: Schedule
    batches: Sequence[Batch]
    loss: Callable[[Batch], Tensor]
    dev_loss: Callable[[], float]
    record: dict[str, Any]
    out: Path

    def run(self) -> Progress:
        self.out.mkdir(parents=True, exist_ok=True)
        if not self.batches:
            raise ModelError("The training data holds no question that this model can learn from.")
        torch.manual_seed(self.schedule.seed)
        optimiser = self._optimiser()
        progress = self._resume(optimiser)
        per_epoch = len(self.batches)
        total = min(self.schedule.epochs * per_epoch, self.schedule.max_steps or self.schedule.epochs * per_epoch)
        saved_at = time.monotonic()
        bar = tqdm(total=total, initial=progress.step, desc=f"Training {self.name}", mininterval=5)
        with bar, _denormals_flushed():
            while progress.step < total:
                epoch, position = divmod(progress.step, per_epoch)
                order = random.Random(f"{self.schedule.seed}/{epoch}").sample(range(per_epoch), per_epoch)
                for index in order[position : position + total - progress.step]:
                    self._step(
                        self.batches[index], optimiser, self.schedule.rate(progress.step, per_epoch, total), progress
                    )
                    bar.set_postfix(loss=f"{mean(progress.train_losses[-100:]):.3f}", refresh=False)
                    bar.update()
                    epoch_over = progress.step % per_epoch == 0 or progress.step == total
                    if epoch_over:
                        self._finish_epoch(progress)
                    if epoch_over or time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                        self._save_state(optimiser, progress)
                        saved_at = time.monotonic()
        return progress

    def _trained(self) -> dict[str, Tensor]:
        return {name: parameter for name, parameter in self.model.named_parameters() if parameter.requires_grad}

    def _optimiser(self) -> torch.optim.Optimizer:
        parameters = [parameter for parameter in self.model.parameters() if parameter.requires_grad]
        if self.schedule.optimiser == "sgd":
            return torch.optim.SGD(parameters, lr=self.schedule.learning_rate)
        return torch.optim.AdamW(parameters, lr=self.schedule.learning_rate, betas=(0.9, 0.98), fused=True)

    def _step(self, batch: Batch, optimiser: torch.optim.Optimizer, rate: float, progress: Progress) -> None:
        started = time.process_time()
        # Seeding each step gives a resumed run the dropout of an unbroken one.
        torch.manual_seed(self.schedule.seed * 1_000_003 + progress.step)
        for group in optimiser.param_groups:
            group["lr"] = rate
        self.model.train()
        on_cuda = next(self.model.parameters()).is_cuda
        # bfloat16 has float32's range, so the loss needs no scaling.
        with torch.autocast("cuda", torch.bfloat16, enabled=on_cuda and torch.cuda.is_bf16_supported()):
            loss = self.loss(batch)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.model.parameters(), self.schedule.max_gradient_norm)
        optimiser.step()
        progress.step += 1
        progress.train_losses.append(loss.item())
        progress.cpu_seconds += time.process_time() - started

    def _finish_epoch(self, progress: Progress) -> None:
        self.model.eval()
        with torch.no_grad():
            loss = self.dev_loss()
        progress.dev_losses.append((progress.step, loss))
        tqdm.write(f"Step {progress.step}: dev loss {loss:.4f}")
        if loss <= min(earlier for _, earlier in progress.dev_losses):
            record = {
                **self.record,
                "schedule": asdict(self.schedule),
                "steps": progress.step,
                "epochs": round(progress.step / len(self.batches), 2),
                "cpu_seconds": round(progress.cpu_seconds),
                "dev_losses": progress.dev_losses,
            }
            checkpoint.save(self.out / f"{self.name}.safetensors", self.name, self._trained(), record)
        plot_losses(progress, self.out / f"{self.name}-loss.png")

    @property
    def _state_path(self) -> Path:
        return self.out / f"{self.name}-resume.pt"

    def _settings(self) -> dict[str, Any]:
        return {**self.record, "schedule": asdict(self.schedule)}

    def _save_state(self, optimiser: torch.optim.Optimizer, progress: Progress) -> None:
        state = {
            "settings": self._settings(),
            "model": self._trained(),
            "optimiser": optimiser.state_dict(),
            "progress": asdict(progress),
        }
        partial = self._state_path.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(self._state_path)

    def _resume(self, optimiser: torch.optim.Optimizer) -> Progress:
        if not self._state_path.exists():
            return Progress()
        state = torch.load(self._state_path, map_location="cpu", weights_only=True)
        if state["settings"] != self._settings():
            raise ModelError(f"{self.out} holds a run with other settings or data. Choose another --out.")
        self.model.load_state_dict(state["model"], strict=False)
        optimiser.load_state_dict(state["optimiser"])
        return Progress(**state["progress"])


@contextmanager
def _denormals_flushed() -> Iterator[None]:
    """Adam's moments for rare words decay into denormal numbers, on which a CPU is slow."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


def plot_losses(progress: Progress, path: Path) -> None:
    from matplotlib.figure import Figure

    window = max(1, len(progress.train_losses) // 100)
    starts = range(0, len(progress.train_losses), window)
    figure = Figure(figsize=(7, 4), layout="tight")
    axes = figure.subplots()
    axes.plot(
        [s + window for s in starts], [mean(progress.train_losses[s : s + window]) for s in starts], label="train"
    )
    axes.plot(*zip(*progress.dev_losses, strict=True), "o-", label="dev")
    axes.set(xlabel="step", ylabel="loss")
    axes.legend()
    figure.savefig(path)
