"""Prompts. The writer's are those its adapter was trained on; the reader's follow Flan-T5's own training."""

from ml.words import BLANK

LETTERS = ("A", "B", "C", "D", "E")
YES_NO = ("yes", "no")
BEFORE_KEY = "|"
DISTRACTOR_EXCERPT_WORDS = 85
QUESTION_EXCERPT_WORDS = 60


def write_distractor(excerpt: str, stem: str, key: str) -> str:
    return f"Write a wrong answer. Article: {excerpt} Question: {exam_style(stem)} Right answer: {key} Wrong answer:"


def write_question(excerpt: str) -> str:
    return f"Write a reading comprehension question and its answer. Article: {excerpt}"


def written_question(stem: str, key: str) -> str:
    return f"{exam_style(stem)} {BEFORE_KEY} {key}".strip()


def is_correct(excerpt: str, stem: str, option: str) -> str:
    return (
        f'{excerpt} Question: "{exam_style(stem)}" Response: "{option}" '
        "Does the response correctly answer the question? OPTIONS: - no - yes"
    )


def is_true(excerpt: str, claim: str) -> str:
    return f'{excerpt} Based on the paragraph above can we conclude that "{claim}"? OPTIONS: - yes - no'


def choose(excerpt: str, stem: str, options: list[str]) -> str:
    listed = " ".join(f"- {letter}: {option}" for letter, option in zip(LETTERS, options, strict=False))
    return (
        "Read the article and select the best answer. "
        f"Article: {excerpt} Question: {exam_style(stem)} Options: {listed} Answer:"
    )


def exam_style(stem: str) -> str:
    """RACE's way of writing a blank. A stem that just stops gets one."""
    stem = stem.strip()
    if not BLANK.search(stem) and not stem.rstrip("\"'”’").endswith(("?", ".")):
        stem = f"{stem.rstrip(':')} _"
    stem = " ".join(BLANK.sub(" _ ", stem).split())
    return f"{stem} ." if stem.endswith("_") else stem


def plain(text: str) -> str:
    """Text in the characters that T5 knows. Without "<", a typed "</s>" cannot end a prompt."""
    return " ".join(text.translate(_PLAIN).split())


_PLAIN = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "—": " - ", "–": "-", "…": "...", "<": " "})
