"""CHN: encoder, decoder and loss. Equation numbers and shapes are as in layers.py; b counts distractors."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ml.chn.config import Config
from ml.chn.layers import (
    BiLSTM,
    CoAttention,
    StaticAttention,
    hierarchical_attention,
    length_mask,
    merge,
    semantic_similarity,
)
from ml.chn.vocabulary import PAD, UNKNOWN, Example

State = tuple[Tensor, Tensor]
# Sentences are encoded in groups of like length, so that little work goes into padding.
GROUP_LENGTHS = (12, 19, 27, 38, 60)


@dataclass(frozen=True)
class Memory:
    """One encoded passage, shared by all its questions and their distractors."""

    tokens: Tensor  # [n]
    words: Tensor  # h^w [n, r]
    sentence_of: Tensor  # [n]
    z: Tensor  # [q, k, r]
    static: Tensor  # log weights [q, k], zero without static attention
    e_t: Tensor  # [r]


class CHN(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        d, r = config.embedding_size, config.hidden_size
        attentional_size = d if config.tied_output else r
        self.embedding = nn.Embedding(config.vocabulary_size, d)
        nn.init.normal_(self.embedding.weight, std=d**-0.5)
        self.dropout = nn.Dropout(config.dropout)
        self.word_encoder = BiLSTM(d, r, config.layers)
        self.sentence_encoder = BiLSTM(r, r, 1) if config.hierarchical else None
        self.co_attention = CoAttention(r) if config.co_attention else None
        self.static_attention = StaticAttention(r) if config.static_attention else None
        self.initialiser = nn.ModuleList(
            nn.LSTM(r if layer else d, r, batch_first=True) for layer in range(config.layers)
        )
        self.decoder = nn.LSTM(d, r, config.layers, batch_first=True)
        self.w_d1 = nn.Linear(r, r, bias=False)
        self.w_d2 = nn.Linear(r, r, bias=False)
        self.w_h = nn.Linear(2 * r, attentional_size, bias=False)
        self.w_v = None if config.tied_output else nn.Linear(r, config.vocabulary_size, bias=False)
        self.b_v = nn.Parameter(torch.zeros(config.vocabulary_size))
        self.generate_gate = nn.Linear(2 * r, 1) if config.copy else None

    def pad(self, sequences: Sequence[list[int]]) -> tuple[Tensor, Tensor]:
        lengths = [len(sequence) for sequence in sequences]
        longest = max(lengths)
        padded = [sequence + [PAD] * (longest - len(sequence)) for sequence in sequences]
        return torch.tensor(padded, device=self.b_v.device), torch.tensor(lengths, device=self.b_v.device)

    def known(self, tokens: Tensor) -> Tensor:
        return tokens.masked_fill(tokens >= self.config.vocabulary_size, UNKNOWN)

    def embed(self, tokens: Tensor) -> Tensor:
        # The rows have about unit length to suit the output layer; an LSTM wants larger inputs.
        return self.embedding(self.known(tokens)) * self.config.embedding_size**0.5 / 2

    def encode_words(self, sequences: Sequence[list[int]]) -> tuple[Tensor, Tensor]:
        """Equations 2, 3 and 6: the states of all words, end to end, and each sequence's ending state."""
        order = sorted(range(len(sequences)), key=lambda index: len(sequences[index]))
        states, endings = [], []
        first_row, rows_so_far = [0] * len(sequences), 0
        for _, members in groupby(order, key=lambda index: bisect_left(GROUP_LENGTHS, len(sequences[index]))):
            group = list(members)
            tokens, lengths = self.pad([sequences[index] for index in group])
            group_states, group_endings = self.word_encoder(self.embed(tokens), lengths)
            states.append(group_states.flatten(0, 1))
            endings.append(group_endings)
            for index in group:
                first_row[index] = rows_so_far
                rows_so_far += tokens.shape[1]
        rows = [first + word for first, words in zip(first_row, sequences, strict=True) for word in range(len(words))]
        device = self.b_v.device
        return (
            torch.cat(states).index_select(0, torch.tensor(rows, device=device)),
            torch.cat(endings)[torch.tensor(order, device=device).argsort()],
        )

    def encode(self, examples: Sequence[Example]) -> list[Memory]:
        passages = [e.sentences if self.config.hierarchical else [list(chain(*e.sentences))] for e in examples]
        words, e = self.encode_words([sentence for sentences in passages for sentence in sentences])
        counts = [len(sentences) for sentences in passages]
        h_star, e_t = pad_sequence(list(self.dropout(e).split(counts)), batch_first=True), e
        if self.sentence_encoder:
            h_star, e_t = self.sentence_encoder(h_star, torch.tensor(counts, device=e.device))  # (4, 5)

        questions = [question for example in examples for question in example.questions]
        stems, stem_lengths = self.pad([question.stem for question in questions])
        u_star, stem_vectors = self.word_encoder(self.embed(stems), stem_lengths)  # (6)
        in_question = length_mask(stem_lengths, stems.shape[1])
        key_vectors = self.encode_words([question.key for question in questions])[1] if self.static_attention else e

        memories = []
        bounds = [0, *accumulate(len(example.questions) for example in examples)]
        word_counts = [sum(map(len, sentences)) for sentences in passages]
        for index, (sentences, own_words) in enumerate(zip(passages, words.split(word_counts), strict=True)):
            own = slice(bounds[index], bounds[index + 1])
            h = h_star[index, : len(sentences)]
            z = h.expand(len(stems[own]), -1, -1)
            if self.co_attention:
                g = self.co_attention(h, u_star[own], in_question[own])
                z = merge(h, g) if self.config.merge else g
            static = z.new_zeros(z.shape[:2])
            if self.static_attention:
                static = self.static_attention(h, stem_vectors[own], key_vectors[own])
            tokens = torch.tensor([token for sentence in sentences for token in sentence], device=e.device)
            sentence_of = torch.tensor([i for i, sentence in enumerate(sentences) for _ in sentence], device=e.device)
            memories.append(Memory(tokens, own_words, sentence_of, z, static, e_t[index]))
        return memories

    def initial_state(self, stems: Sequence[list[int]]) -> State:
        """The initialiser's output after each stem's last word starts the decoder, layer by layer."""
        tokens, lengths = self.pad(stems)
        states, finals = self.embed(tokens), []
        for layer in self.initialiser:
            states = layer(states)[0]
            finals.append(states[torch.arange(len(stems), device=tokens.device), lengths - 1])
        hidden = torch.stack(finals)
        # The paper passes on h alone. Starting the cell from it too keeps the stem past the first step.
        return hidden, hidden

    def attend(self, h_d: Tensor, memory: Memory, question: Tensor) -> tuple[Tensor, Tensor]:
        """γ [b, time, n] and c [b, time, r] for decoder states [b, time, r], each of the given question [b]."""
        beta = self.w_d1(h_d) @ memory.z[question].mT + memory.static[question][:, None]  # (18)
        alpha = self.w_d2(h_d) @ memory.words.T  # (18)
        gamma = hierarchical_attention(beta, alpha, memory.sentence_of)  # (19)
        return gamma, gamma @ memory.words  # (20)

    def predict(self, h_d: Tensor, c: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of P_V, and the share of probability that goes to P_V rather than to copying."""
        joined = self.dropout(torch.cat([h_d, c], -1))
        h_tilde = self.w_h(joined).tanh()  # (21)
        logits = functional.linear(h_tilde, (self.w_v or self.embedding).weight, self.b_v).float()  # (22)
        share = self.generate_gate(joined).float().sigmoid() if self.generate_gate else torch.ones_like(logits[..., :1])
        return logits, share

    def step(self, tokens: Tensor, state: State, memory: Memory, question: Tensor) -> tuple[Tensor, State]:
        """Next-word probabilities [b, vocabulary and rare words] after reading tokens [b]."""
        h_d, state = self.decoder(self.embed(tokens[:, None]), state)
        gamma, c = self.attend(h_d, memory, question)
        logits, share = self.predict(h_d[:, 0], c[:, 0])
        rare_count = max(0, int(memory.tokens.max()) + 1 - self.config.vocabulary_size)
        generated = functional.pad(logits.softmax(-1) * share, (0, rare_count))
        return generated.index_add(1, memory.tokens, gamma[:, 0] * (1 - share)), state

    def forward(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """-log P of every word of every distractor, and each distractor's similarity to its passage."""
        memories = self.encode(examples)
        questions = [question for example in examples for question in example.questions]
        device = self.b_v.device
        asked = torch.tensor([i for i, question in enumerate(questions) for _ in question.distractors], device=device)
        targets, lengths = self.pad([words for question in questions for words in question.distractors])
        inputs, _ = self.pad([q.stem[-1:] + words[:-1] for q in questions for words in q.distractors])
        hidden, cell = self.initial_state([question.stem for question in questions])
        h_d, _ = self.decoder(self.dropout(self.embed(inputs)), (hidden[:, asked], cell[:, asked]))

        contexts, copied, e_t = [], [], []
        counts = [sum(len(question.distractors) for question in example.questions) for example in examples]
        for memory, states, wanted, own in zip(
            memories, h_d.split(counts), targets.split(counts), asked.split(counts), strict=True
        ):
            gamma, c = self.attend(states, memory, own - own[0])
            contexts.append(c)
            copied.append((gamma * (wanted[:, :, None] == memory.tokens)).sum(-1))
            e_t.append(memory.e_t.expand(len(own), -1))

        real = length_mask(lengths, targets.shape[1])
        logits, share = self.predict(h_d[real], torch.cat(contexts)[real])
        surprise = functional.cross_entropy(logits, self.known(targets[real]), reduction="none")
        if self.config.copy:
            generated = (-surprise).exp() * (targets[real] < self.config.vocabulary_size)
            surprise = -(share[:, 0] * generated + (1 - share[:, 0]) * torch.cat(copied)[real] + 1e-12).log()
        s_m = h_d[torch.arange(len(h_d), device=device), lengths - 1]
        return surprise, semantic_similarity(s_m, torch.cat(e_t))

    def loss(self, examples: Sequence[Example]) -> Tensor:
        """Equation 25, divided by the number of words so that it compares with the log of perplexity."""
        surprise, similarity = self(examples)
        return (surprise.sum() - self.config.similarity_weight * similarity.sum()) / len(surprise)
