import math

import pytest
import torch

from ml.backends.encoder import Embedded
from ml.evidence.attention import SentenceAttention

SENTENCES = torch.eye(2)
QUERY = Embedded(vector=torch.tensor([1.0, 0]), words=torch.tensor([[1.0, 0], [0, 1], [0, 1]]))


def model(method):
    attention = SentenceAttention(method, size=2, rank=1)
    attention.log_sharpness.data = torch.tensor(math.log(3)).log()
    return attention


def test_s2s_ranks_by_the_attention_of_one_step():
    assert model("s2s").relatedness(SENTENCES, QUERY).tolist() == pytest.approx([3 / 4, 1 / 4])


def test_s2w_sums_the_attention_of_each_word():
    assert model("s2w").relatedness(SENTENCES, QUERY).tolist() == pytest.approx([5 / 4, 7 / 4])


def test_the_loss_is_the_cosine_distance_of_the_attended_sentences():
    assert model("s2s")(SENTENCES, QUERY.vector[None]).item() == pytest.approx(1 - 3 / math.sqrt(10), abs=1e-6)


def test_the_query_cannot_reach_the_output():
    assert model("s2s")(SENTENCES[1:], QUERY.vector[None]).item() == 1
