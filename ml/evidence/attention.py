"""S2S and S2W: attention over frozen sentence embeddings, trained to rebuild the query from them.

The two differ only in their output steps: the whole query for S2S, each of its words for S2W.
Shapes: k sentences, t output steps, d embedding size.
"""

import math

import torch
from torch import Tensor, nn

from ml.backends import checkpoint, pretrained, weights_files
from ml.backends.encoder import Embedded
from ml.errors import ModelError


class Adjustment(nn.Module):
    """The identity plus a low-rank change that starts at zero, so training starts from the encoder's own space."""

    def __init__(self, size: int, rank: int) -> None:
        super().__init__()
        self.down = nn.Linear(size, rank)
        self.up = nn.Linear(rank, size)
        nn.init.zeros_(self.up.weight)
        nn.init.zeros_(self.up.bias)

    def forward(self, vectors: Tensor) -> Tensor:
        return vectors + self.up(self.down(vectors))


class SentenceAttention(nn.Module):
    def __init__(self, method: str, size: int = 384, rank: int = 64) -> None:
        super().__init__()
        self.method = method
        self.config = {"size": size, "rank": rank}
        self.ask = Adjustment(size, rank)
        self.match = Adjustment(size, rank)
        self.output = Adjustment(size, rank)
        self.log_sharpness = nn.Parameter(torch.tensor(math.log(10.0)))

    @classmethod
    def load(cls, method: str) -> "SentenceAttention":
        saved = checkpoint.load(weights_files.find(method), method)
        if saved.record.get("encoder") != pretrained.SENTENCE_ENCODER:
            raise ModelError(f"{saved.path} was not trained on {pretrained.SENTENCE_ENCODER}.")
        model = cls(method, **saved.record["config"])
        saved.load_into(model)
        return model.eval().requires_grad_(False)

    def steps(self, query: Embedded) -> Tensor:
        return query.vector[None] if self.method == "s2s" else query.words

    def attention(self, sentences: Tensor, steps: Tensor) -> Tensor:
        """at_ij [t, k]: for each output step, a distribution over the sentences [k, d]."""
        return (self.ask(steps) @ self.match(sentences).T * self.log_sharpness.exp()).softmax(-1)

    def relatedness(self, sentences: Tensor, query: Embedded) -> Tensor:
        """R(s_j | Ans) [k]: the attention, summed over the output steps."""
        return self.attention(sentences, self.steps(query)).sum(0)

    def forward(self, sentences: Tensor, steps: Tensor) -> Tensor:
        """The cosine distance [t] between each step's output and its target."""
        # The output is built from the sentences alone. If it saw the query, it would learn to ignore them.
        output = self.output(self.attention(sentences, steps) @ sentences)
        return 1 - torch.cosine_similarity(output, steps, dim=-1)
