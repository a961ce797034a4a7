import gguf
import pytest
import torch

from ml.backends.chat.quantising import to_q4_k


def read_back(weights):
    return torch.tensor(gguf.dequantize(to_q4_k(weights), gguf.GGMLQuantizationType.Q4_K))


def test_llama_cpps_own_reader_gets_the_weights_back_closer_than_from_q4_0():
    weights = torch.randn(8, 512, generator=torch.Generator().manual_seed(0)) * 0.02
    simple = gguf.GGMLQuantizationType.Q4_0
    by_q4_0 = torch.tensor(gguf.dequantize(gguf.quantize(weights.numpy(), simple), simple))
    assert (read_back(weights) - weights).norm() < (by_q4_0 - weights).norm()


@pytest.mark.parametrize("value", [0.0, 0.5, -0.5])
def test_a_block_of_one_value_keeps_it(value):
    assert read_back(torch.full((1, 256), value)).tolist() == [pytest.approx([value] * 256, abs=0.005)]
