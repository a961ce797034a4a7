"""Flan-T5: writing questions and options, and judging answers."""
