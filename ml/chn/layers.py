"""CHN's layers, with the paper's equation numbers.

Shapes: r hidden size, k sentences, n words of the passage, q questions, m words of a question.
The paper's matrices have one column for each item; tensors here have one row.
"""

import torch
from torch import Tensor, nn


def length_mask(lengths: Tensor, size: int) -> Tensor:
    return torch.arange(size, device=lengths.device) < lengths[:, None]


class BiLSTM(nn.Module):
    """A bidirectional LSTM that padding cannot affect.

    Packed sequences would do the same, but they miss the fused CPU kernel.
    """

    def __init__(self, input_size: int, hidden_size: int, layers: int) -> None:
        super().__init__()
        sizes = [input_size] + [hidden_size] * (layers - 1)
        self.forwards = nn.ModuleList(nn.LSTM(size, hidden_size // 2, batch_first=True) for size in sizes)
        self.backwards = nn.ModuleList(nn.LSTM(size, hidden_size // 2, batch_first=True) for size in sizes)

    def forward(self, inputs: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Every state [batch, time, r], and each direction's ending state [batch, r]."""
        batch, time, _ = inputs.shape
        rows = torch.arange(batch, device=inputs.device)
        mirror = (
            rows[:, None] * time + (lengths[:, None] - 1 - torch.arange(time, device=inputs.device)) % time
        ).flatten()

        def reverse(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, mirror).view(batch, time, -1)

        for forwards, backwards in zip(self.forwards, self.backwards, strict=True):
            ahead, behind = forwards(inputs)[0], reverse(backwards(reverse(inputs))[0])
            inputs = torch.cat([ahead, behind], -1)
        return inputs, torch.cat([ahead[rows, lengths - 1], behind[:, 0]], -1)


class CoAttention(nn.Module):
    def __init__(self, r: int) -> None:
        super().__init__()
        self.w_d = nn.Linear(r, r // 4)
        self.w_s = nn.Linear(3 * r // 4, 1, bias=False)

    def forward(self, h_star: Tensor, u_star: Tensor, in_question: Tensor) -> Tensor:
        """G [q, k, r] from the sentences H* [k, r] and the question words U* [q, m, r]."""
        u = self.w_d(u_star)  # (8) [q, m, r/4]
        h = self.w_d(h_star).expand(len(u), -1, -1)  # (7) [q, k, r/4]
        w_h, w_u, w_hu = self.w_s.weight[0].chunk(3)
        s = (h @ w_h)[:, :, None] + (u @ w_u)[:, None, :] + (h * w_hu) @ u.mT  # (9, 10) [q, k, m]
        s_q = s.masked_fill(~in_question[:, None, :], -torch.inf).softmax(2)  # (11) over the question's words
        s_t = s.softmax(1)  # (12) over the sentences
        u_tilde = s_q @ u  # article to question [q, k, r/4]
        h_tilde = s_q @ (s_t.mT @ h)  # (13) question to article [q, k, r/4]
        return torch.cat([h, u_tilde, h * u_tilde, h * h_tilde], -1)  # (14, 15)


def merge(h_star: Tensor, g: Tensor) -> Tensor:
    gate = g.sigmoid()  # (16)
    return gate * h_star + (1 - gate) * g  # (17)


class StaticAttention(nn.Module):
    """HSA's attention: a sentence gains by matching the question and loses by matching the key."""

    KEY_PENALTY = 1.5

    def __init__(self, r: int) -> None:
        super().__init__()
        self.match = nn.Linear(r, r, bias=False)
        self.temperature = nn.Linear(r, 1)

    def forward(self, sentences: Tensor, questions: Tensor, keys: Tensor) -> Tensor:
        """Log weights [q, k] from one vector for each sentence, question and key."""
        scores = self.match(questions - self.KEY_PENALTY * keys) @ sentences.T
        return (scores / self.temperature(questions).sigmoid()).log_softmax(-1)


def hierarchical_attention(sentence_scores: Tensor, word_scores: Tensor, sentence_of: Tensor) -> Tensor:
    """γ [..., n] of equation 19, from the raw scores [..., k] and [..., n] of equation 18.

    A softmax at each level, multiplied and renormalised, equals one softmax of the summed scores.
    """
    return (word_scores + sentence_scores.index_select(-1, sentence_of)).softmax(-1)


def semantic_similarity(s_m: Tensor, e_t: Tensor) -> Tensor:
    return torch.cosine_similarity(s_m - e_t, e_t, dim=-1)  # (23, 24)
