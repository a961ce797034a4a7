"""Downloading and converting the pretrained models. With all in place this is quick, offline and needs no torch."""

import shutil

from ml.backends import pretrained
from ml.backends.chat.files import fetch_gguf, gguf_path
from ml.backends.chat.settings import DEFAULT_LLM, chat_settings
from ml.backends.t5.conversion import reader_folder, second_reader_folder, writer_folder
from ml.errors import ModelError

GIGABYTE = 10**9
# While the default model is being built, its download lies beside it.
DISK_TO_BUILD = 9 * GIGABYTE


def fetch_all() -> None:
    """What the light engine needs. The chat engine needs it too."""
    pretrained.locate(pretrained.SENTENCE_ENCODER)
    pretrained.locate(pretrained.ENTAILMENT)
    reader_folder()
    writer_folder()


def fetch_chat() -> None:
    """What the chat engine needs besides."""
    settings = chat_settings()
    if not settings.url:
        if settings.model == DEFAULT_LLM and not any(pretrained.models_folder().glob("*SmolLM3-3B*")):
            _check_disk()
        fetch_gguf(settings.model)
    second_reader_folder()
    pretrained.locate(pretrained.MULTILINGUAL_READER)


def chat_is_fetched() -> bool:
    settings = chat_settings()
    readers = (
        pretrained.place_of(pretrained.SECOND_READER, ".int8"),
        pretrained.place_of(pretrained.MULTILINGUAL_READER),
    )
    return all(folder.is_dir() for folder in readers) and bool(settings.url or gguf_path(settings.model).exists())


def _check_disk() -> None:
    folder = pretrained.models_folder()
    free = shutil.disk_usage(next(each for each in (folder, *folder.absolute().parents) if each.exists())).free
    if free < DISK_TO_BUILD:
        raise ModelError(
            f"Setting up the language model needs {DISK_TO_BUILD // GIGABYTE} GB free in {folder}, which has "
            f"{free / GIGABYTE:.1f} GB. Free some, name another folder in QUIZGEN_MODELS, or use the light engine."
        )
