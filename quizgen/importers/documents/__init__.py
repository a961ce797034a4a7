"""The text of a file or a paste, before it is told apart into passages and questions."""

import re
from dataclasses import dataclass

from quizgen import limits
from quizgen.errors import InputError

# Formatting that may mark a key stays in the text, where the teacher can see and change it.
BOLD = ("**", "**")
HIGHLIGHT = ("⟦", "⟧")
MARKED = re.compile(r"\*\*(?P<bold>\*?[^\s*](?:[^*\n]|\*(?!\*))*+)\*\*|⟦(?P<highlight>[^⟦⟧\n]*)⟧")


@dataclass(frozen=True)
class Document:
    text: str
    heading: str = ""  # the first line, where the file's formatting shows it to be one
    title: str = ""  # from outside the text, such as a web page's
    paragraph_ends: frozenset[int] = frozenset()  # indexes of lines that end a paragraph with no blank line after
    formatted: bool = False  # whether BOLD and HIGHLIGHT were added by a reader
    markdown: bool = False
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        check_text_size(self.text)


def check_text_size(text: str, most_characters: int = limits.DOCUMENT_CHARACTERS) -> None:
    check_characters(len(text), most_characters)
    check_lines(max(text.count("\n"), text.count("\r") // 2, sum(map(text.count, "\v\f\x85\u2028\u2029"))))


def check_characters(count: int, limit: int = limits.DOCUMENT_CHARACTERS) -> None:
    if count > limit:
        raise _too_long(f"{limit:,} characters")


def check_lines(count: int) -> None:
    if count > limits.DOCUMENT_LINES:
        raise _too_long(f"{limits.DOCUMENT_LINES:,} lines")


def _too_long(limit: str) -> InputError:
    return InputError(
        f"The text is too long: it is over {limit}. The limits are {limits.PASSAGE_WORDS:,} words for a passage, "
        f"{limits.QUESTIONS_PER_QUIZ} questions for a quiz and {limits.STEM_CHARACTERS:,} characters for a question."
    )


def mark(text: str, style: tuple[str, str]) -> str:
    """Wrap each line of the text in a style's signs, leaving outer spaces outside them."""
    return "\n".join(
        line.replace(line.strip(), style[0] + line.strip() + style[1], 1) if line.strip() else line
        for line in text.split("\n")
    )


def unmarked(text: str) -> str:
    return MARKED.sub(lambda match: unmarked(match["bold"] or match["highlight"]), text)


def pictures_left_out(count: int) -> tuple[str, ...]:
    if not count:
        return ()
    return ("A picture was left out." if count == 1 else f"{count} pictures were left out.",)
