"""Weights files: safetensors, with the model's name, configuration, data and steps in the header."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from ml.errors import ModelError

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "weights"


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    tensors: dict[str, Tensor]
    record: dict[str, Any]

    def load_into(self, module: nn.Module) -> None:
        try:
            module.load_state_dict(self.tensors)
        except RuntimeError as error:
            raise ModelError(f"The weights in {self.path} do not match the configuration recorded there.") from error


def find(name: str) -> Path:
    """The file in the QUIZGEN_WEIGHTS folder if that has one for this model, else the shipped one."""
    file_name = f"{name}.safetensors"
    if own := os.environ.get("QUIZGEN_WEIGHTS"):
        folder = Path(own).expanduser()
        if not any((folder / shipped.name).exists() for shipped in SHIPPED.glob("*.safetensors")):
            raise ModelError(f"QUIZGEN_WEIGHTS is {folder}, which holds no weights file such as {file_name}.")
        if (folder / file_name).exists():
            return folder / file_name
    return SHIPPED / file_name


def save(path: Path, model: str, tensors: dict[str, Tensor], record: dict[str, Any]) -> None:
    # Half precision halves the file and leaves the predictions as they were.
    stored = {name: tensor.detach().to("cpu", torch.float16).contiguous() for name, tensor in tensors.items()}
    header = {**record, "format": FORMAT_VERSION, "model": model, "sha256": _digest(stored)}
    partial = path.with_suffix(".partial")
    save_file(stored, partial, metadata={"quizgen": json.dumps(header)})
    partial.chmod(0o644)
    partial.replace(path)


def load(path: Path, model: str) -> Checkpoint:
    if not path.is_file():
        raise ModelError(f"The weights file {path} does not exist.")
    try:
        with safe_open(path, framework="pt") as file:
            record = json.loads((file.metadata() or {}).get("quizgen", "{}"))
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a dict)
    except (SafetensorError, OSError, ValueError) as error:
        raise ModelError(f"The weights file {path} is damaged: {error}") from error
    if record.get("model") != model:
        raise ModelError(f"{path} holds weights for {record.get('model', 'another program')}, not for {model}.")
    if record.get("format") != FORMAT_VERSION:
        raise ModelError(f"{path} has format {record.get('format')}; this Quizgen reads format {FORMAT_VERSION}.")
    if record.get("sha256") != _digest(tensors):
        raise ModelError(f"The weights file {path} is damaged: its checksum does not match.")
    return Checkpoint(path, {name: tensor.float() for name, tensor in tensors.items()}, record)


def _digest(tensors: dict[str, Tensor]) -> str:
    digest = hashlib.sha256()
    for name in sorted(tensors):
        digest.update(tensors[name].numpy().tobytes())
    return digest.hexdigest()
