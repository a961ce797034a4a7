"""Sizes, and the switches that turn CHN into each model of the paper's Tables 2 and 3."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Config:
    vocabulary_size: int
    embedding_size: int
    hidden_size: int  # r, both directions together
    layers: int  # of the word encoder, the question initialiser and the decoder
    dropout: float
    tied_output: bool  # W_V of equation 22 is the embedding matrix
    hierarchical: bool = True
    co_attention: bool = True
    merge: bool = True
    similarity_weight: float = 1e-4  # λ of equation 25
    copy: bool = False
    static_attention: bool = False
