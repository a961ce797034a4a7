"""Starting values for CHN's word embeddings."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from ml.backends import pretrained
from ml.errors import ModelError


def from_glove(path: Path, words: list[str], size: int) -> dict[int, Tensor]:
    """Vectors by word number, from a text file with a word and its numbers on each line."""
    numbers = {word: number for number, word in enumerate(words)}
    vectors = {}
    with path.open(encoding="utf-8", errors="replace") as lines:
        for position, line in enumerate(lines):
            # Split from the right: a few of GloVe's words contain spaces.
            word, *values = line.rstrip().rsplit(" ", size)
            if position == 0 and (len(values) != size or " " in word):
                raise ModelError(f"{path} does not hold vectors of {size} numbers, which this preset needs.")
            if word in numbers:
                vectors[numbers[word]] = torch.tensor([float(value) for value in values])
    if not vectors:
        raise ModelError(f"{path} has none of the training data's words.")
    scale = torch.stack(list(vectors.values())).norm(dim=1).mean()
    return {number: vector / scale for number, vector in vectors.items()}


def from_sentence_encoder(words: list[str], size: int) -> dict[int, Tensor]:
    """The mean of each word's pieces in the sentence encoder, cut to `size` principal components."""
    folder = pretrained.locate(pretrained.SENTENCE_ENCODER)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    table = load_file(folder / "model.safetensors")["embeddings.word_embeddings.weight"]
    pieces = [encoding.ids or [0] for encoding in tokenizer.encode_batch(words, add_special_tokens=False)]
    vectors = torch.stack([table[ids].mean(0) for ids in pieces])
    vectors -= vectors.mean(0)
    components = torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -size:]
    return dict(enumerate(functional.normalize(vectors @ components)))
