"""Distractors from a trained CHN."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from ml.backends import checkpoint, weights_files
from ml.chn.beam import Search, Step, beam_search
from ml.chn.config import Config
from ml.chn.model import CHN, Memory
from ml.chn.spelling import detokenise, passage_forms
from ml.chn.vocabulary import Example, Vocabulary, tokenise
from ml.errors import ModelError
from ml.text import split_sentences
from ml.text.words import STOP_WORDS, jaccard, words

MIN_JACCARD_DISTANCE = 0.5
# When one beam holds too few unlike hypotheses, the next search pays this for each content word already used.
REUSE_PENALTY = 2.0
SPARE_SEARCHES = 3


@dataclass(frozen=True)
class Encoded:
    example: Example
    memory: Memory
    forms: dict[str, str]


def add_diverse(chosen: list[str], ranked: Sequence[str], count: int) -> list[str]:
    """The paper's choice: down the ranking, each text at a Jaccard distance over 0.5 from all before it."""
    chosen = list(chosen)
    for text in ranked:
        own = set(words(text))
        if own and len(chosen) < count and all(1 - jaccard(own, set(words(o))) > MIN_JACCARD_DISTANCE for o in chosen):
            chosen.append(text)
    return chosen


class Generator:
    def __init__(self, device: torch.device, path: Path | None = None, search: Search | None = None) -> None:
        saved = checkpoint.load(path or weights_files.find("chn"), "chn")
        try:
            self.model = CHN(Config(**saved.record["config"]))
            self.vocabulary = Vocabulary(saved.record["vocabulary"])
        except (KeyError, TypeError) as error:
            raise ModelError(f"{saved.path} does not record a CHN configuration that this Quizgen knows.") from error
        saved.load_into(self.model)
        self.model.to(device).eval().requires_grad_(False)
        self.device = device
        self.record = saved.record
        self.search = search or Search()
        self.capitalised = {form.lower(): form for form in saved.record.get("capitalised", [])}

    def distractors(self, passage: str, questions: Sequence[tuple[str, str]], count: int = 3) -> list[list[str]]:
        """For each (stem, key), `count` unlike distractors, best first. Only the HSA comparison reads the key."""
        encoded = self.encode(passage, questions)
        return [self._diverse(encoded, index, count) for index in range(len(questions))]

    def encode(self, passage: str, questions: Sequence[tuple[str, str]]) -> Encoded:
        sentences = [tokenise(passage[start:end]) for start, end in split_sentences(passage)]
        example = self.vocabulary.example(sentences, [(stem, key, []) for stem, key in questions])
        forms = self.capitalised | passage_forms(passage, self.vocabulary.words)
        return Encoded(example, self.model.encode([example])[0], forms)

    def stepper(self, memory: Memory, index: int) -> Step:
        return lambda tokens, state: self.model.step(tokens, state, memory, torch.full_like(tokens, index))

    @torch.inference_mode()
    def decode(self, encoded: Encoded, index: int, avoid: Sequence[str] = ()) -> list[str]:
        """One beam search for the question at `index`."""
        stem = encoded.example.questions[index].stem
        hypotheses = beam_search(
            self.stepper(encoded.memory, index),
            torch.tensor(stem[-1:], device=self.device),
            self.model.initial_state([stem]),
            self.search,
            self._penalty(encoded.example, avoid),
        )
        return [detokenise(self.vocabulary.spell(h.tokens, encoded.example), encoded.forms) for h in hypotheses]

    def _diverse(self, encoded: Encoded, index: int, count: int) -> list[str]:
        chosen: list[str] = []
        avoid: list[str] = []
        for _ in range(count + SPARE_SEARCHES):
            ranked = self.decode(encoded, index, avoid)
            chosen = add_diverse(chosen, ranked, count)
            if len(chosen) == count:
                break
            avoid += ranked[:1]
        return chosen

    def _penalty(self, example: Example, avoid: Sequence[str]) -> Tensor:
        penalty = torch.zeros(len(self.vocabulary.words) + len(example.rare_words), device=self.device)
        for text in avoid:
            used = [word for word in tokenise(text) if word not in STOP_WORDS and word[0].isalnum()]
            penalty[self.vocabulary.number(used, example.rare_words)] += REUSE_PENALTY
        return penalty
