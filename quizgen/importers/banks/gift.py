"""GIFT, Moodle's text format."""

import re
from collections.abc import Iterator

from quizgen import limits
from quizgen.importers.banks.moodle_fields import Answer, Bank, Text, check_bank
from quizgen.importers.cleaning import clean_field
from quizgen.importers.results import Reading, Severity, check_question_count

# While an item is taken apart its escaped characters hide as control characters, which clean_field has removed.
_ESCAPABLE = "\\~=#{}:n"
_HIDDEN = "\x10\x11\x12\x13\x14\x15\x16\x17"
_REVEAL = str.maketrans(_HIDDEN, _ESCAPABLE.replace("n", "\n"))
_FORMAT = re.compile(r"\s*\[(html|plain|markdown|moodle)\]")
_CREDIT = re.compile(r"\s*%(-?[0-9]{1,3}(?:\.[0-9]+)?)%")
_SIGNS = re.compile(r"^(?:\$CATEGORY:|::[^\n]{0,300}?::)|\{\s{0,40}[=~][^{}]*\}|\{(?:T|F|TRUE|FALSE)\}$", re.MULTILINE)
_BLANK = "_____"


def looks_like_gift(text: str) -> bool:
    return bool(_SIGNS.search(text))


def read_gift(text: str) -> Reading:
    items = list(_items(clean_field(text)))
    check_question_count(sum("{" in item for _, item in items))
    check_question_count(len(items) - 4 * limits.PASSAGES_PER_QUIZ)
    check_bank(text, "".join(item for _, item in items if "[markdown]" in item))
    bank = Bank()
    for number, item in items:
        if item.startswith("$CATEGORY:"):
            bank.category(item.removeprefix("$CATEGORY:").translate(_REVEAL))
        else:
            _read_item(item, f"Line {number}", bank)
    return bank.reading


def _items(text: str) -> Iterator[tuple[int, str]]:
    """Each item with its first line's number. A blank line ends one."""
    for character, hidden in zip(_ESCAPABLE, _HIDDEN, strict=True):
        text = text.replace("\\" + character, hidden)
    first = 0
    lines: list[str] = []
    for number, line in enumerate([*map(str.strip, text.split("\n")), ""], 1):
        if line.startswith("//"):
            continue
        # Moodle would lose a question that follows a category, or another question, with no blank line between.
        follows_item = bool(lines) and (lines[-1].startswith("$CATEGORY:") or ("}" in lines[-1] and "{" in line))
        if lines and (not line or follows_item or line.startswith("::")):
            yield first, "\n".join(lines)
            lines = []
        if line:
            first = first if lines else number
            lines.append(line)


def _read_item(item: str, place: str, bank: Bank) -> None:
    if item.startswith("::") and "::" in item[2:]:
        item = item[2:].partition("::")[2]
    before, opened, rest = item.partition("{")
    body, closed, after = rest.partition("}")
    stem = _text(before + _BLANK + after if after.strip() else before, "moodle")
    if not opened and "}" not in item:
        bank.description(place, stem)
        return
    if not (opened and closed) or "{" in rest or "}" in after:
        reason = "Its braces do not match. Look for a blank line inside it, or a { or } without a backslash."
        bank.reading.leave_out(place, item.translate(_REVEAL), reason, Severity.REFUSED)
        return
    body, _, feedback = body.strip().partition("####")
    if kind := _other_kind(body.strip()):
        bank.skip(place, stem, f"It is {kind} question. Only multiple choice is imported.")
        return
    check_question_count(body.count("~") + body.count("="))
    answers = [_answer(piece, stem.format) for piece in re.findall("[=~][^=~]*", body)]
    bank.question(place, stem, answers, _text(feedback, stem.format))


def _other_kind(body: str) -> str:
    if not body:
        return "an essay"
    if body.startswith("#"):
        return "a numerical"
    if "~" in body:
        return ""
    if "->" in body:
        return "a matching"
    return (
        "a true-or-false" if body.partition("#")[0].strip().upper() in ("T", "F", "TRUE", "FALSE") else "a short-answer"
    )


def _answer(piece: str, inherited: str) -> Answer:
    text = piece[1:].partition("#")[0]
    credit = 100.0 if piece[0] == "=" else 0.0
    if match := _CREDIT.match(text):
        text, credit = text[match.end() :], float(match[1])
    return Answer(_text(text, inherited), credit)


def _text(source: str, inherited: str) -> Text:
    match = _FORMAT.match(source)
    return Text(source[match.end() if match else 0 :].strip().translate(_REVEAL), match[1] if match else inherited)
