"""llama.cpp inside the worker."""

import secrets
from pathlib import Path
from typing import Any

import psutil
import torch
import xllamacpp

from ml.errors import ModelError

CONTEXT_TOKENS = 4096
# Holds a few passages as read, so that turning to another question's passage and back costs nothing.
PROMPT_CACHE_MIB = 768
# A prompt that shares less than this with the last one has that one put into the cache, and not written over.
SAME_PASSAGE = 0.85
WORKING_MEMORY = 700 * 10**6


class Embedded:
    def __init__(self, path: Path, use_gpu: bool) -> None:
        cpu = xllamacpp.ggml_backend_dev_type.GGML_BACKEND_DEVICE_TYPE_CPU
        on_gpu = use_gpu and any(each["type"] != cpu for each in xllamacpp.get_device_info())
        if not on_gpu:
            _check_memory(path)
        try:
            self.server = xllamacpp.Server(_parameters(path, on_gpu))
        except Exception as error:  # llama.cpp gives no reason but in its log.
            raise ModelError(
                f"The language model in {path} could not be loaded. If it was cut off or is damaged, delete it to "
                "fetch it again. Otherwise the machine may be short of memory: use the light engine."
            ) from error

    def __call__(self, request: dict[str, Any]) -> Any:
        response = self.server.handle_chat_completions(request)
        if "choices" not in response:
            raise ModelError(f"The language model refused the request ({response.get('error', response).get('type')}).")
        return response


def _parameters(path: Path, use_gpu: bool) -> Any:
    parameters = xllamacpp.CommonParams()
    parameters.model.path = str(path)
    parameters.n_ctx, parameters.n_parallel = CONTEXT_TOKENS, 1
    parameters.cache_ram_mib, parameters.slot_prompt_similarity = PROMPT_CACHE_MIB, SAME_PASSAGE
    parameters.cpuparams.n_threads = parameters.cpuparams_batch.n_threads = torch.get_num_threads()
    if not use_gpu:
        parameters.n_gpu_layers = 0
        # On a CPU the weights are rearranged as they load, so a mapped file would hold them in memory twice.
        parameters.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
        # On a CPU it is a quarter slower for the short steps that make up most of the work.
        parameters.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    # It also listens on a loopback port, which nobody else should be able to use.
    parameters.api_keys, parameters.ui = [secrets.token_hex()], False
    # Its log would quote the teacher's text.
    parameters.verbosity = 0
    return parameters


def _check_memory(path: Path) -> None:
    needed, free = path.stat().st_size + WORKING_MEMORY, psutil.virtual_memory().available
    if free < needed:
        raise ModelError(
            f"The language model needs {needed / 1e9:.1f} GB of free memory, and this machine has {free / 1e9:.1f} GB. "
            "Close other programs and try again, or use the light engine."
        )
