import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_size: int
    learning_rate: float
    optimiser: str = "adamw"
    # With a decay, the rate is multiplied by it after each epoch. Without, it warms up and falls linearly to zero.
    decay: float | None = None
    max_gradient_norm: float = 5.0
    max_steps: int | None = None
    seed: int = 1

    def rate(self, step: int, steps_per_epoch: int, total: int) -> float:
        if self.decay is not None:
            return self.learning_rate * self.decay ** (step // steps_per_epoch)
        warm_up = min(100, math.ceil(total / 10))
        return self.learning_rate * min((step + 1) / warm_up, 1) * (1 - step / total)
