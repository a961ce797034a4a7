"""The steps of `make_quiz`: read the files, complete the quiz, write it."""
