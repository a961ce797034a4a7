"""The pretrained models, and the folders they are read from. Importing this needs no torch."""

import os
from pathlib import Path

from ml.errors import ModelError

SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
ENTAILMENT = "cross-encoder/nli-deberta-v3-xsmall"
DEFAULT_T5 = "google/flan-t5-base"
_FILES = ["config.json", "generation_config.json", "model*.safetensors*", "tokenizer*.json", "special_tokens_map.json"]


def t5_name() -> str:
    return os.environ.get("QUIZGEN_T5") or DEFAULT_T5


def models_folder() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "quizgen" / "models"
    return Path(os.environ.get("QUIZGEN_MODELS") or default).expanduser()


def locate(name: str) -> Path:
    """The folder of a model given by Hugging Face name or by path. Only a missing model touches the network."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    folder = models_folder() / name.replace("/", "--")
    if not folder.is_dir():
        _download(name, folder)
    return folder


def _download(name: str, folder: Path) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from filelock import FileLock
    from huggingface_hub import snapshot_download

    # The folder gets its name last, so an interrupted download is resumed and never mistaken for a model.
    partial = folder.with_name(f"{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if folder.is_dir():
                return
            print(f"Downloading {name}", flush=True)
            snapshot_download(name, local_dir=partial, allow_patterns=_FILES)
            if not (partial / "tokenizer.json").exists() or not any(partial.glob("model*.safetensors")):
                raise FileNotFoundError("it has no tokenizer.json or no safetensors weights")
            partial.rename(folder)
    except Exception as error:  # The hub's client raises the errors of whichever HTTP library it uses.
        raise ModelError(
            f"Could not download {name} from huggingface.co ({error}). "
            f"Connect this machine once, or copy the model to {folder}."
        ) from error
