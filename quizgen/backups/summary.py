_NOUNS = {
    "auth.user": ("account", "accounts"),
    "quizgen.quiz": ("quiz", "quizzes"),
    "quizgen.passage": ("passage", "passages"),
    "quizgen.question": ("question", "questions"),
}


def summary(counts: dict[str, int]) -> str:
    """Such as "1 account, 2 quizzes, 2 passages, 16 questions"."""
    return ", ".join(
        f"{counts[label]:,} {one if counts[label] == 1 else many}"
        for label, (one, many) in _NOUNS.items()
        if label in counts
    )
