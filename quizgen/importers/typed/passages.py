"""The passage in a typed document, and the headings and instructions around it."""

import re

from quizgen import limits
from quizgen.importers.cleaning import clean_passage, repair_characters
from quizgen.importers.cleaning.shapes import is_item, is_list_item
from quizgen.importers.documents import Document, unmarked
from quizgen.importers.documents.web import markdown_text
from quizgen.importers.results import Reading, Severity
from quizgen.importers.typed.lines import Line

QUESTIONS_HEADING = re.compile(
    r"(?:(?:reading|comprehension|multiple[ -]choice|discussion|quiz|the) ){0,3}(?:questions?|quiz|multiple[ -]choice)"
    r"(?: [0-9]+ ?(?:[–-]|to) ?[0-9]+)?[.:]?|(?:now )?answer (?:the|these|all) .{0,60}",
    re.IGNORECASE,
)
_NAME_LINE = re.compile(
    r"(?:(?:student |full )?(?:name|date|class|period|score|teacher|form|grade)"
    r" ?(?::[\s_./…]*+[0-9]*|[\s_.…/]{3,}+)\s*)+|name\s+(?:class\s+)?date",
    re.IGNORECASE,
)
_INSTRUCTION = re.compile(
    r"(?:directions|instructions)\s*:|(?:part|section) (?:[A-Z]|[0-9]+|[IVX]+|one|two|three)\b[^.?!]{0,50}$"
    r"|(?:[0-9IVX]+\. )?(?:now |then |please )?"
    r"(?:read|choose|circle|tick|select|answer|underline|for (?:each )?questions?)\b"
    r".{0,120}\b(?:questions?|answers?|passage|text|story|poem|article|letter|options?)\b",
    re.IGNORECASE,
)
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ -] .*\n)++---\n")
_GREETING = re.compile(r"(?:dear|hi|hello|to whom)\b", re.IGNORECASE)
_LONGEST_INSTRUCTION = 250
_LONGEST_HEADING = 90
_HEADING_WORDS = 12


def is_instruction(text: str) -> bool:
    return len(text) < _LONGEST_INSTRUCTION and bool(
        _NAME_LINE.fullmatch(text) or QUESTIONS_HEADING.fullmatch(text) or _INSTRUCTION.match(text)
    )


def is_heading(text: str) -> bool:
    is_short = (
        len(text) <= _LONGEST_HEADING
        and len(text.split()) <= _HEADING_WORDS
        and any(character.isalpha() for character in text)
    )
    is_unfinished = text.rstrip("\"”’'")[-1:] not in ".,;:?!—-_"
    return is_short and is_unfinished and not (text[0].islower() or is_list_item(text) or _GREETING.match(text))


def passage_between(
    document: Document, source: list[str], lines: list[Line], reading: Reading, title: str, has_questions: bool
) -> tuple[str, str]:
    """The heading and the cleaned text of the passage that these lines make up."""
    if not lines:
        return "", ""
    # Furniture is not among the lines, but cleaning needs to see it at both ends.
    first = 1 if not reading.sections else lines[0].number
    last = lines[-1].number if has_questions else len(source)
    dropped = _instructions(lines, has_questions)
    for line in dropped:
        reading.leave_out(f"Line {line.number}", line.text, "A heading or an instruction.", Severity.HEADING)
    skipped = {line.number for line in dropped}
    raw = "".join(
        source[index] + ("\n\n" if index in document.paragraph_ends else "\n")
        for index in range(first - 1, last)
        if index + 1 not in skipped
    )
    if len(raw) > 3 * limits.PASSAGE_CHARACTERS:
        return "", raw
    heading = document.heading
    if document.markdown:
        raw = _FRONT_MATTER.sub("", raw)
        marked = re.search(r"^(?:#+ (.+)|(.+)\n[=-]{3,} *)$", raw[:1000], re.MULTILINE)
        heading = markdown_text(marked[1] or marked[2]) if marked else ""
        raw = markdown_text(raw)
    text = clean_passage(unmarked(raw) if document.formatted else raw)
    return _split_heading(text, " ".join(repair_characters(heading).split()), "" if reading.sections else title)


def _instructions(lines: list[Line], has_questions: bool) -> list[Line]:
    """A passage on its own keeps all but the line for the student's name."""
    if not has_questions:
        return [
            line
            for line in lines[:4]
            if "__" in line.text and len(line.text) < _LONGEST_INSTRUCTION and _NAME_LINE.fullmatch(line.text)
        ]
    # In wrapped prose any line may start with "Read" or "Part", so an instruction has to stand apart.
    found = [
        line
        for index, line in enumerate(lines[:5])
        if is_instruction(line.text)
        and all(is_instruction(above.text) or is_heading(above.text) for above in lines[:index])
    ]
    for line in reversed(lines[-4:]):
        if line in found or not is_instruction(line.text) or line.text[0].islower():
            break
        found.append(line)
    return found


def _split_heading(text: str, known_heading: str, title: str) -> tuple[str, str]:
    """A heading becomes the title. Under another title it stays in the passage, so that no word is lost."""
    first, _, rest = text.partition("\n")
    stands_apart = rest.startswith("\n") and is_heading(first) and not is_item(first.replace(":", "", 1))
    if not rest.strip() or len(first) > limits.TITLE_CHARACTERS:
        return "", text
    if title:
        return ("", rest.strip()) if first.casefold() == title.casefold() and rest.startswith("\n") else ("", text)
    return (first, rest.strip()) if first == known_heading or stands_apart else ("", text)
