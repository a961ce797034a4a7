"""The kinds of question, or skills, that a teacher can ask for, and their mix."""

import re
from collections.abc import Sequence

from ml.kinds import USUAL_KINDS, USUAL_MIX, Kind
from ml.suggestions import Engine
from quizgen.errors import InputError

LARGEST_SHARE = 20
LABELS: dict[str, str] = {
    Kind.DETAIL: "Detail",
    Kind.INFERENCE: "Cause and inference",
    Kind.CHARACTER: "Character and motive",
    Kind.WORD: "Word meaning",
    Kind.PURPOSE: "Writer’s purpose",
    Kind.MAIN_IDEA: "Main idea",
    Kind.FIGURE: "Number, date or name",
    Kind.PRONOUN: "Pronoun reference",
    Kind.NEGATIVE: "NOT true",
}


def label(skill: str) -> str:
    return LABELS.get(skill, "")


def kinds_named(names: Sequence[str]) -> list[Kind]:
    """In one order, so that the same choice makes the same request."""
    wanted = {name.lower().replace("-", "_") for name in names}
    if not wanted:
        raise InputError("Choose at least one kind of question.")
    if unknown := wanted - set(Kind):
        raise InputError(f"“{min(unknown)[:40]}” is not a kind of question. The kinds are {', '.join(Kind)}.")
    return [kind for kind in Kind if kind in wanted]


def usual_mix(engine: Engine) -> dict[Kind, int]:
    return dict(USUAL_MIX) if engine == Engine.CHAT else dict.fromkeys(USUAL_KINDS, 1)


def read_mix(text: str) -> dict[Kind, int]:
    """Such as "detail=3, inference=2, word". A kind without a number has one share."""
    shares: dict[Kind, int] = {}
    for entry in re.sub(r"\s*=\s*", "=", text).replace(",", " ").split():
        name, has_share, share = entry.partition("=")
        [kind] = kinds_named([name])
        if has_share and not (re.fullmatch("[0-9]{1,2}", share) and int(share) <= LARGEST_SHARE):
            raise InputError(f"The share of “{LABELS[kind]}” must be a whole number from 0 to {LARGEST_SHARE}.")
        shares[kind] = int(share) if has_share else 1
    return {kind: shares[kind] for kind in kinds_named([kind for kind, share in shares.items() if share])}
