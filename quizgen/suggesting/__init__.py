"""Filling in a question from the models, for the worker and `make_quiz` alike."""
