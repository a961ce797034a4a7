"""Suggesting distractors: generate many, check each, choose a set."""
