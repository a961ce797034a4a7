"""Small quizzes for the exporters' tests."""

from quizgen.values import QuestionValue, QuizValue, SectionValue

PASSAGE = "The ferry left at dawn. Nobody waved.\n\nBy noon the fog had lifted,\nand the gulls came back."


def question(stem="When did the ferry leave?", key="at dawn", distractors=("at noon", "at dusk", "at night"), **more):
    return QuestionValue(stem, key, tuple(distractors), **more)


def numbered(count, options=4, salt=""):
    return [
        question(
            f"Stem{number}?", f"right{number}{salt}", [f"wrong{number}{letter}" for letter in "wxyz"[: options - 1]]
        )
        for number in range(1, count + 1)
    ]


def quiz_of(*questions, title="The ferry", passage=PASSAGE):
    return QuizValue(title, (SectionValue(title, passage, questions or (question(),)),))


def two_passages():
    first, second, third = numbered(3)
    sections = (
        SectionValue("Ferry", PASSAGE, (first, second), source="A. Writer", tags=("sea",)),
        SectionValue("Bridge", "The bridge is new.", (third,)),
    )
    return QuizValue("Crossings", sections, ("Year 7",))
