import os

import torch

from ml.errors import ModelError


def choose_device() -> torch.device:
    """CUDA if present, else the CPU. QUIZGEN_DEVICE overrides."""
    name = os.environ.get("QUIZGEN_DEVICE", "").strip().lower()
    if name in ("", "auto"):
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    kind, _, index = name.partition(":")
    if name != "cpu" and not (kind == "cuda" and (index.isdigit() or name == "cuda")):
        raise ModelError(f"QUIZGEN_DEVICE is '{name}'. Use auto, cpu, cuda or cuda:N.")
    if kind == "cuda" and int(index or 0) >= torch.cuda.device_count():
        raise ModelError(f"QUIZGEN_DEVICE is '{name}', but this machine has no such GPU.")
    return torch.device(name)
