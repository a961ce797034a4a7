"""The LoRA adapter that turns Flan-T5 into the writer of distractors and questions."""

from pathlib import Path
from typing import Any

import peft
import transformers

from ml.backends import checkpoint, pretrained
from ml.errors import ModelError

NAME = "writer"
# The lower encoder blocks stay frozen, which spares their backward pass.
CONFIG = {"rank": 16, "modules": r"(decoder\.block\.\d+|encoder\.block\.(8|9|10|11))\..*\.(q|k|v|o|wi_0|wi_1|wo)"}


def with_new_adapter(base: str, config: dict[str, Any]) -> Any:
    transformers.logging.set_verbosity_error()
    model = transformers.T5ForConditionalGeneration.from_pretrained(pretrained.locate(base), dropout_rate=0.0)
    lora = peft.LoraConfig(r=config["rank"], lora_alpha=config["rank"], target_modules=config["modules"])
    return peft.get_peft_model(model, lora)


def with_saved_adapter(path: Path) -> Any:
    saved = checkpoint.load(path, NAME)
    model = with_new_adapter(saved.record["base"], saved.record["config"])
    wanted = {name: parameter.shape for name, parameter in model.named_parameters() if parameter.requires_grad}
    if wanted != {name: tensor.shape for name, tensor in saved.tensors.items()}:
        raise ModelError(f"The adapter in {path} does not fit {saved.record['base']}.")
    model.load_state_dict(saved.tensors, strict=False)
    return model


def merged(path: Path) -> Any:
    """The base model with the adapter's changes added to its weights."""
    model = with_saved_adapter(path)
    # Flan-T5 has separate input and output embeddings, though transformers reports them as tied.
    model.config.tie_word_embeddings = False
    return model.merge_and_unload()
