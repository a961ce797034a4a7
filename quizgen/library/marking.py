"""A passage cut into paragraphs, and those into plain and highlighted pieces."""

from collections.abc import Iterable
from typing import NamedTuple

from ml.text import Span, split_paragraphs


class Piece(NamedTuple):
    text: str
    is_marked: bool


def marked_paragraphs(text: str, spans: Iterable[Span] = ()) -> list[list[Piece]]:
    marks = merge_spans(spans)
    paragraphs = []
    for start, end in split_paragraphs(text):
        pieces, cursor = [], start
        for low, high in marks:
            if low < end and high > start:
                pieces += [Piece(text[cursor:low], False), Piece(text[max(low, start) : min(high, end)], True)]
                cursor = min(high, end)
        pieces.append(Piece(text[cursor:end], False))
        paragraphs.append([piece for piece in pieces if piece.text])
    return paragraphs


def merge_spans(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that overlap or are one space apart joined."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged
