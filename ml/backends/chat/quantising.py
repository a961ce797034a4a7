"""llama.cpp's Q4_K format, which the gguf package reads but cannot write.

A weight is `step * level - offset`, with a level from 0 to 15. Each block of 32 weights has its own step and offset,
stored as 6-bit multiples of two half-precision units that eight blocks share.
"""

import numpy
import torch
from torch import Tensor

BLOCK, SUPER_BLOCK = 32, 256
TOP_LEVEL, TOP_MULTIPLE = 15, 63
REFITS = 2
TINY = 1e-20


def to_q4_k(weights: Tensor) -> numpy.ndarray:
    """[rows, columns] of float32 to [rows, columns / 256 * 144] bytes."""
    blocks = weights.reshape(-1, SUPER_BLOCK // BLOCK, BLOCK)
    (step_unit, steps), (offset_unit, offsets) = map(_as_multiples, _fit(blocks))
    levels = _levels(blocks, step_unit.float() * steps, offset_unit.float() * offsets).byte().view(-1, 4, 2, BLOCK)
    steps, offsets = steps[..., 0].byte(), offsets[..., 0].byte()
    fields = (
        step_unit[:, 0].view(torch.uint8),
        offset_unit[:, 0].view(torch.uint8),
        steps[:, :4] | (steps[:, 4:] >> 4 << 6),
        offsets[:, :4] | (offsets[:, 4:] >> 4 << 6),
        (steps[:, 4:] & 15) | (offsets[:, 4:] << 4),
        (levels[:, :, 0] | (levels[:, :, 1] << 4)).flatten(1),
    )
    return torch.cat(fields, 1).view(len(weights), -1).numpy()


def _fit(blocks: Tensor) -> tuple[Tensor, Tensor]:
    """Each block's step and offset: first to span it, then by least squares to the levels that this gives."""
    offset = -blocks.amin(-1, keepdim=True).clamp(max=0)
    step = (blocks.amax(-1, keepdim=True) + offset) / TOP_LEVEL
    mean = blocks.mean(-1, keepdim=True)
    for _ in range(REFITS):
        levels = _levels(blocks, step, offset)
        mean_level = levels.mean(-1, keepdim=True)
        levels -= mean_level
        spread = levels.square().sum(-1, keepdim=True)
        step = torch.where(spread > 0, (levels * blocks).sum(-1, keepdim=True) / spread, step)
        offset = (step * mean_level - mean).clamp(min=0)
    return step, offset


def _levels(blocks: Tensor, step: Tensor, offset: Tensor) -> Tensor:
    return (blocks + offset).div_(step.clamp(min=TINY)).round_().clamp_(0, TOP_LEVEL)


def _as_multiples(values: Tensor) -> tuple[Tensor, Tensor]:
    unit = (values.amax(1, keepdim=True) / TOP_MULTIPLE).half()
    return unit, (values / unit.float().clamp(min=TINY)).round().clamp(0, TOP_MULTIPLE)
