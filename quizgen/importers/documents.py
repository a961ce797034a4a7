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


def check_text_size(text: str) -> None:
    check_characters(len(text))
    if max(text.count("\n"), text.count("\r") // 2) > limits.DOCUMENT_LINES:
        raise too_many_lines()


def check_characters(count: int) -> None:
    if count > limits.DOCUMENT_CHARACTERS:
        raise InputError(
            f"The text is too long: it is over {limits.DOCUMENT_CHARACTERS:,} characters. A passage’s limit is "
            f"{limits.PASSAGE_WORDS:,} words and a quiz’s is {limits.QUESTIONS_PER_QUIZ} questions."
        )


def too_many_lines() -> InputError:
    return InputError(
        f"The text is too long: it is over {limits.DOCUMENT_LINES:,} lines. A passage’s limit is "
        f"{limits.PASSAGE_WORDS:,} words and a quiz’s is {limits.QUESTIONS_PER_QUIZ} questions."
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
