"""Quizzes on paper: PDF and Word."""
