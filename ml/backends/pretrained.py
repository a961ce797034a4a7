"""The pretrained models, and the folders they are read from. Importing this needs no torch."""

import os
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from ml.errors import ModelError

SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
ENTAILMENT = "cross-encoder/nli-deberta-v3-xsmall"
DEFAULT_T5 = "google/flan-t5-base"
# The chat engine's second readers: for English, and for the other languages.
SECOND_READER = "google/flan-t5-large"
MULTILINGUAL_READER = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
REVISIONS = {
    "HuggingFaceTB/SmolLM3-3B": "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
    SECOND_READER: "0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a",
    MULTILINGUAL_READER: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
}
_FILES = (
    "config.json",
    "generation_config.json",
    "model*.safetensors*",
    "tokenizer*.json",
    "special_tokens_map.json",
    "chat_template.jinja",
)


def t5_name() -> str:
    return os.environ.get("QUIZGEN_T5") or DEFAULT_T5


def models_folder() -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "quizgen" / "models"
    return Path(os.environ.get("QUIZGEN_MODELS") or default).expanduser()


def place_of(name: str, suffix: str = "") -> Path:
    return models_folder() / (name.replace("/", "--") + suffix)


def locate(name: str) -> Path:
    """The folder of a model given by Hugging Face name or by path. Only a missing model touches the network."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()

    def download_whole(folder: Path) -> None:
        download(name, folder)
        if not (folder / "tokenizer.json").exists() or not any(folder.glob("model*.safetensors")):
            raise ModelError(f"Could not download {name}: it has no tokenizer.json or no safetensors weights.")

    return made_once(place_of(name), download_whole)


def discard_download(name: str) -> None:
    """Free the gigabytes of a model that is used only as converted. A folder that the user named is left alone."""
    if not Path(name).expanduser().is_dir():
        shutil.rmtree(place_of(name), ignore_errors=True)


def made_once(path: Path, make: Callable[[Path], object]) -> Path:
    """The path gets its name last, so what was interrupted is resumed and never mistaken for a model."""
    if path.exists():
        return path
    partial = path.with_name(f"{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not path.exists():
                make(partial)
                partial.rename(path)
    except ModelError:
        raise
    except Exception as error:  # Each file's reader has its own error class.
        raise ModelError(f"Could not make {path}: {error}") from error
    return path


def download(name: str, folder: Path, files: Sequence[str] = _FILES) -> None:
    """A name may end in @REVISION."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import snapshot_download

    repository, _, revision = name.partition("@")
    print(f"Downloading {name}", flush=True)
    try:
        snapshot_download(
            repository, revision=revision or REVISIONS.get(name), local_dir=folder, allow_patterns=[*files]
        )
    except Exception as error:  # The hub's client raises the errors of whichever HTTP library it uses.
        raise ModelError(
            f"Could not download {name} from huggingface.co ({error}). Start again to go on with it, "
            f"or copy the model to {str(folder).removesuffix('.partial')}."
        ) from error
