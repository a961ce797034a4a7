from dataclasses import replace

import pytest
import torch

from ml.chn.config import Config
from ml.chn.model import CHN
from ml.chn.vocabulary import SPECIAL_WORDS, Vocabulary, tokenise

WORDS = "the a cat dog sat ran home because it was wet why did ? ."


@pytest.fixture
def vocabulary():
    return Vocabulary(SPECIAL_WORDS + WORDS.split())


@pytest.fixture
def build(vocabulary):
    def build(**switches):
        torch.manual_seed(0)
        config = Config(len(vocabulary.words), 6, 8, layers=2, dropout=0.0, tied_output=False)
        return CHN(replace(config, **switches)).eval()

    return build


@pytest.fixture
def short(vocabulary):
    sentences = [tokenise("The cat sat."), tokenise("Zorblat ran home.")]
    return vocabulary.example(sentences, [("It ran because _ .", "it was wet", ["zorblat sat", "a cat ran home"])])


@pytest.fixture
def long(vocabulary):
    sentences = [tokenise("a dog ran home because it was wet " * n) for n in (3, 1, 2)]
    questions = [("Why did the wet dog ran home?", "it", ["the cat was a wet dog ."]), ("Why?", "a cat", ["home"])]
    return vocabulary.example(sentences, questions)
