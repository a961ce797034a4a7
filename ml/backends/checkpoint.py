"""Weights files: safetensors, with the model's name, configuration, data and steps in the header."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from ml.backends.weights_files import FORMAT_VERSION, HEADER_KEY, read_record
from ml.errors import ModelError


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


def save(path: Path, model: str, tensors: dict[str, Tensor], record: dict[str, Any]) -> None:
    stored = {name: tensor.detach().to("cpu", torch.float16).contiguous() for name, tensor in tensors.items()}
    header = {**record, "format": FORMAT_VERSION, "model": model, "sha256": _digest(stored)}
    partial = path.with_suffix(".partial")
    save_file(stored, partial, metadata={HEADER_KEY: json.dumps(header)})
    partial.chmod(0o644)
    partial.replace(path)


def load(path: Path, model: str) -> Checkpoint:
    record = read_record(path, model)
    tensors = load_file(path)
    if record.get("sha256") != _digest(tensors):
        raise ModelError(f"The weights file {path} is damaged: its checksum does not match.")
    return Checkpoint(path, {name: tensor.float() for name, tensor in tensors.items()}, record)


def _digest(tensors: dict[str, Tensor]) -> str:
    digest = hashlib.sha256()
    for name in sorted(tensors):
        digest.update(tensors[name].numpy().tobytes())
    return digest.hexdigest()
