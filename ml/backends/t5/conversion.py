"""T5 models in CTranslate2's int8 format, which needs a quarter of the memory and decodes faster."""

import hashlib
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock

from ml.backends import pretrained, weights_files
from ml.errors import ModelError


def reader_folder() -> Path:
    """The pretrained model that judges answers, fetched and converted first if need be."""
    name = pretrained.t5_name()
    source = Path(name).expanduser()
    label = name.replace("/", "--")
    if source.is_dir():
        # A folder's contents can change under the same name.
        files = sorted((file.name, file.stat().st_size, int(file.stat().st_mtime)) for file in source.iterdir())
        label = f"{source.resolve().name}-{hashlib.sha256(repr(files).encode()).hexdigest()[:12]}"

    def load() -> Any:
        from transformers import T5ForConditionalGeneration

        return T5ForConditionalGeneration.from_pretrained(pretrained.locate(name))

    return _converted(label, name, load)


def writer_folder() -> Path:
    """The model that writes: Flan-T5 with the adapter merged in."""
    path = weights_files.find("writer")
    record = weights_files.read_record(path, "writer")

    def load() -> Any:
        from ml.backends.t5.adapter import merged

        return merged(path)

    return _converted(f"writer-{record['sha256'][:12]}", record["base"], load)


def _converted(label: str, base: str, load: Callable[[], Any]) -> Path:
    folder = pretrained.models_folder() / f"{label}.int8"
    if folder.is_dir():
        return folder
    source = pretrained.locate(base)
    partial = folder.with_name(f"{folder.name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                print(f"Converting {label} for fast inference", flush=True)
                _convert(source, load, partial)
                partial.rename(folder)
    except ModelError:
        raise
    except Exception as error:  # Each file's reader has its own error class.
        raise ModelError(f"Could not convert the model in {source} to {folder}: {error}") from error
    return folder


def _convert(source: Path, load: Callable[[], Any], out: Path) -> None:
    import transformers
    from ctranslate2.converters import TransformersConverter

    class Converter(TransformersConverter):
        def load_model(self, *_: Any, **__: Any) -> Any:
            return load()

    transformers.logging.set_verbosity_error()
    Converter(str(source)).convert(str(out), quantization="int8", force=True)
    shutil.copyfile(source / "tokenizer.json", out / "tokenizer.json")
