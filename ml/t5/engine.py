"""The two things asked of a T5 model: write samples, and weigh possible answers."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy
import torch
from tokenizers import Tokenizer

from ml.errors import ModelError
from ml.t5.prompts import plain

TOP_K = 20
PROMPTS_PER_BATCH = 32
_END = "</s>"
_CUDA_ADVICE = "CTranslate2 needs CUDA 12's cuBLAS (see docs/deployment.md). QUIZGEN_DEVICE=cpu works without it."


class T5:
    def __init__(self, folder: Path, device: torch.device) -> None:
        # CTranslate2 takes a seed once for each model, so a new process repeats a run and "More" does not.
        ctranslate2.set_random_seed(1)
        try:
            self.translator = ctranslate2.Translator(
                str(folder),
                device=device.type,
                device_index=device.index or 0,
                # T5 overflows in float16, so on CUDA too all but the int8 products are float32.
                compute_type="int8_float32",
                intra_threads=torch.get_num_threads(),
            )
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            # CUDA's libraries are looked for at the first product, not at loading.
            self.weigh(["Ready?"], ["yes"])
        except Exception as error:  # The tokeniser raises a bare Exception.
            advice = _CUDA_ADVICE if device.type == "cuda" else "Delete the folder to have it made again."
            raise ModelError(f"Could not run the model in {folder} on {device} ({error}). {advice}") from error

    def sample(
        self, prompts: Sequence[str], count: int, max_tokens: int, temperature: float, prefix: str = ""
    ) -> list[list[tuple[str, float]]]:
        """For each prompt, distinct texts that follow the prefix, likeliest first, with their mean log probability.

        A sample that has not ended within `max_tokens` is left out.
        """
        begun = self._tokens(prefix)[:-1]
        results = self.translator.translate_batch(
            [self._tokens(prompt) for prompt in prompts],
            target_prefix=[begun] * len(prompts) if begun else None,
            max_batch_size=PROMPTS_PER_BATCH,
            beam_size=1,
            num_hypotheses=count,
            sampling_topk=TOP_K,
            sampling_temperature=temperature,
            max_input_length=0,
            max_decoding_length=len(begun) + max_tokens,
            return_end_token=True,
            return_scores=True,
            disable_unk=True,
        )
        samples = []
        for result in results:
            scored = zip(result.hypotheses, result.scores, strict=True)
            ended = {_text(tokens[len(begun) :]): score for tokens, score in scored if tokens[-1] == _END}
            samples.append(sorted(ended.items(), key=lambda sample: -sample[1]))
        return samples

    def weigh(self, prompts: Sequence[str], choices: Sequence[str]) -> torch.Tensor:
        """Log probabilities [prompts, choices] that the answer is each one-token choice rather than another."""
        columns = [self.tokenizer.encode(choice).ids[0] for choice in choices]
        results = self.translator.translate_batch(
            [self._tokens(prompt) for prompt in prompts],
            max_batch_size=PROMPTS_PER_BATCH,
            beam_size=1,
            max_input_length=0,
            max_decoding_length=1,
            return_logits_vocab=True,
        )
        logits = [result.logits[0][0].to_device(ctranslate2.Device.cpu) for result in results]
        return torch.tensor(numpy.array([numpy.array(row)[columns] for row in logits])).log_softmax(-1)

    def length(self, text: str) -> int:
        return len(self._tokens(text))

    def _tokens(self, text: str) -> list[str]:
        return [self.tokenizer.id_to_token(number) or "<unk>" for number in self.tokenizer.encode(plain(text)).ids]


def _text(tokens: list[str]) -> str:
    return "".join(token for token in tokens if not token.startswith("<")).replace("▁", " ").strip()
