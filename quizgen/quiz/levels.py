"""The level that questions are written for: a school grade, or one of the CEFR's."""

from ml.suggestions import LEVELS
from quizgen.errors import InputError

LABELS = {level: level.replace("grade-", "Grade ") if "-" in level else f"CEFR {level}" for level in LEVELS}


def level_named(name: str) -> str:
    """A grade may be given as its number alone. Empty stands for the passage's own level."""
    known = {"": "", **{level.lower().removeprefix("grade-"): level for level in LEVELS}}
    if (level := known.get(name.strip().lower().removeprefix("grade-"))) is None:
        raise InputError(f"“{name[:40]}” is not a level. Use a grade from grade-2 to grade-12, or A1 to C2.")
    return level
