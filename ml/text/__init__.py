"""Sentences, words, stems and options, with no model. Importing this needs no torch."""

from ml.text.splitting import LONGEST_SENTENCE, Span, split_lines, split_paragraphs, split_sentences

__all__ = ["LONGEST_SENTENCE", "Span", "split_lines", "split_paragraphs", "split_sentences"]
