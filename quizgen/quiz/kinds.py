"""The kinds of question that a teacher can ask for."""

from collections.abc import Sequence
from typing import Any

from ml.kinds import USUAL_KINDS, Kind
from quizgen.errors import InputError

LABELS = {
    Kind.DETAIL: "Detail",
    Kind.INFERENCE: "Cause and inference",
    Kind.FIGURE: "Number, date or name",
    Kind.MAIN_IDEA: "Main idea",
    Kind.WORD: "Word meaning",
    Kind.PRONOUN: "Pronoun reference",
    Kind.NEGATIVE: "NOT true",
}


def choices() -> list[dict[str, Any]]:
    return [{"name": kind.value, "label": label, "is_usual": kind in USUAL_KINDS} for kind, label in LABELS.items()]


def kinds_named(names: Sequence[str]) -> list[Kind]:
    """In one order, so that the same choice makes the same request."""
    wanted = {name.lower().replace("-", "_") for name in names}
    if not wanted:
        raise InputError("Choose at least one kind of question.")
    if unknown := wanted - set(Kind):
        raise InputError(f"“{min(unknown)[:40]}” is not a kind of question. The kinds are {', '.join(Kind)}.")
    return [kind for kind in Kind if kind in wanted]
