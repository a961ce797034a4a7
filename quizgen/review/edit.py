"""One thing that the teacher did, and what came of it."""

from dataclasses import dataclass
from uuid import UUID

from quizgen.errors import InputError
from quizgen.importers.cleaning import clean_field


@dataclass(frozen=True)
class Edit:
    id: UUID  # chosen by the browser, and the same each time this edit is sent
    action: str
    question: UUID
    target: UUID  # the option, suggestion or job acted on
    revision: int = 0  # of the question, as the browser last saw it
    other: str = ""  # a second subject, such as the option to replace or the note to dismiss
    field: str = ""
    base: str = ""  # the text that `value` replaces
    value: str = ""
    revive: bool = False  # bring back the question or option if another tab removed it
    number: int | None = None
    start: int | None = None
    end: int | None = None
    passage_revision: int | None = None


@dataclass(frozen=True)
class Outcome:
    said: str = ""
    undo: dict[str, object] | None = None  # the edit that reverses this one
    open: UUID | None = None  # the question to show next


class Conflict(InputError):
    """Another tab changed what this edit would replace."""

    def __init__(self, message: str, theirs: str | None = None) -> None:
        super().__init__(message)
        self.theirs = theirs


def replacement(current: str, edit: Edit, limit: int) -> str:
    """The edit's text, if it replaces nothing that the teacher has not seen."""
    text = _tidy(edit.value)
    if len(text) > limit:
        raise InputError(f"This is {len(text):,} characters long and the limit is {limit:,}. Shorten it to save it.")
    if _tidy(current) not in (_tidy(edit.base), text):
        raise Conflict("This was changed in another tab while you were editing it.", current)
    return text


def _tidy(text: str) -> str:
    return clean_field(text).strip()
