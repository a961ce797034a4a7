"""The paper's equations, held against cases small enough to work on paper."""

import math

import pytest
import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from torch.testing import assert_close

from ml.chn.layers import BiLSTM, CoAttention, StaticAttention, hierarchical_attention, merge, semantic_similarity


def test_equations_2_to_5_match_torchs_packed_bidirectional_lstm():
    torch.manual_seed(0)
    ours, theirs = BiLSTM(3, 8, layers=2), nn.LSTM(3, 4, 2, batch_first=True, bidirectional=True)
    for name, parameter in theirs.named_parameters():
        kind, layer = name.removesuffix("_reverse").split("_l")
        side = ours.backwards if name.endswith("_reverse") else ours.forwards
        parameter.data = getattr(side[int(layer)], f"{kind}_l0").data
    inputs, lengths = torch.randn(2, 5, 3), torch.tensor([5, 2])
    states, ending = ours(inputs, lengths)
    packed, (hidden, _) = theirs(pack_padded_sequence(inputs, lengths, batch_first=True))
    expected = pad_packed_sequence(packed, batch_first=True)[0]
    assert_close(states[0], expected[0])
    assert_close(states[1, :2], expected[1, :2])
    assert_close(ending, torch.cat([hidden[-2], hidden[-1]], -1))


def co_attention(w_s):
    """With r = 4, and w_d keeping the first number, every sentence and word is one number."""
    layer = CoAttention(4)
    layer.w_d.weight.data, layer.w_d.bias.data = torch.tensor([[1.0, 0, 0, 0]]), torch.zeros(1)
    layer.w_s.weight.data = torch.tensor([w_s])
    h_star = torch.tensor([[1.0, 9, 9, 9], [2, 9, 9, 9]])
    u_star = torch.tensor([[[0.0, 9, 9, 9], [1, 9, 9, 9], [7, 7, 7, 7]]])
    return layer(h_star, u_star, torch.tensor([[True, True, False]]))[0]


def test_equations_7_to_15():
    # H = (1, 2), U = (0, 1) and φ = hu ln 3, so exp S has rows (1, 3) and (1, 9).
    # S^Q has rows (1/4, 3/4) and (1/10, 9/10). S^T has columns (1/2, 1/2) and (1/4, 3/4), so H S^T = (1.5, 1.75).
    u_tilde = [3 / 4, 9 / 10]
    h_tilde = [1.5 / 4 + 1.75 * 3 / 4, 1.5 / 10 + 1.75 * 9 / 10]
    expected = [[h, u, h * u, h * t] for h, u, t in zip([1, 2], u_tilde, h_tilde, strict=True)]
    assert_close(co_attention([0, 0, math.log(3)]), torch.tensor(expected))


def test_equation_10s_single_terms():
    # φ = h ln 4 + u ln 3: every row of S^Q is (1/4, 3/4), and every column of S^T is (1/5, 4/5).
    expected = [[1, 0.75, 0.75, 1.8], [2, 0.75, 1.5, 3.6]]
    assert_close(co_attention([math.log(4), math.log(3), 0]), torch.tensor(expected))


def test_equations_16_and_17():
    merged = merge(torch.tensor([4.0, 4.0]), torch.tensor([0.0, math.log(3)]))
    assert merged.tolist() == pytest.approx([2, 3 + math.log(3) / 4])


def test_equation_19():
    beta, alpha = torch.tensor([1 / 4, 3 / 4]), torch.tensor([1 / 2, 1 / 4, 1 / 4])
    # Raw scores may be shifted and negative. The products are 1/8, 1/16 and 3/16.
    gamma = hierarchical_attention(beta.log() - 5, alpha.log() + 2, torch.tensor([0, 0, 1]))
    assert gamma.tolist() == pytest.approx([2 / 6, 1 / 6, 3 / 6])


def test_equations_23_and_24():
    assert semantic_similarity(torch.tensor([4.0, 4.0]), torch.tensor([1.0, 0.0])).item() == pytest.approx(3 / 5)


def test_static_attention_turns_away_from_the_keys_sentence():
    layer = StaticAttention(3)
    layer.match.weight.data = torch.eye(3)
    weights = layer(torch.eye(3), questions=torch.tensor([[1.0, 0, 0]]), keys=torch.tensor([[0.0, 1, 0]]))
    assert weights[0].argsort(descending=True).tolist() == [0, 2, 1]
