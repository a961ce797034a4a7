"""Scoring predictions against a data set."""
