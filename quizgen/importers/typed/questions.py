"""From a group of lines to a question: its stem, its options and its key."""

import re
from collections.abc import Container
from dataclasses import replace
from string import ascii_lowercase

from quizgen import limits
from quizgen.importers.cleaning import repair_characters
from quizgen.importers.cleaning.shapes import ends_clause
from quizgen.importers.cleaning.wrapping import join_lines
from quizgen.importers.keys import NO_KEY, Choice, choose, with_key
from quizgen.importers.typed.drafts import Draft
from quizgen.importers.typed.lines import BOLD, BOTH, HIGHLIGHTED, Line, Option, asks
from quizgen.values import QuestionValue

_WORDS = r"(?:correct|right|key|answer)(?: answer)?"
_MARK_BEFORE = re.compile(rf"(?:\*(?!.*\*)|[✓✔✅√]\ufe0f?|[(\[]{_WORDS}[)\]])\s*", re.IGNORECASE)
_MARK_AFTER = re.compile(
    rf"(?:\*{{1,3}}|\(\*\)|[(\[]?[✓✔✅√]\ufe0f?[)\]]?(?: {_WORDS})?|[(\[]{_WORDS}[)\]]|(?:<-+|←)(?: ?{_WORDS})?"
    rf"|(?<=\s)[–—-] ?correct(?: answer)?|(?<=\s)(?-i:CORRECT))\.?$",
    re.IGNORECASE,
)
_POINTS = re.compile(r"[(\[]([0-9]{1,3}) ?(?:marks?|points?|pts?\.?)[)\]]", re.IGNORECASE)
_LETTER_AFTER_STEM = re.compile(r"(?<=[?._] )\( ?([A-E]) ?\)$")
_KEY_AFTER_STEM = re.compile(r"(?:\? *\t|\.\t|\? +(?:[–—=|→-]|[-=]>) |\? +(?=\([^()]*\)$))")
_INSTRUCTION = re.compile(
    r"(?:explain|give|use|support|circle|choose|write|justify|tick|select|hint|see)\b|[(_.…]", re.I
)
_WRAPPED_LINE = 40
_MOSTLY = 0.7


def finish(draft: Draft, vocabulary: Container[str]) -> tuple[QuestionValue, tuple[str, ...], list[Line]]:
    """The question, notes on what is doubtful in it, and any of its lines that were not used."""
    options, stem_lines, unused, notes = _sort_out(draft)
    stem = _stem_text(stem_lines, vocabulary)
    answers, points = list(draft.answers), draft.points
    if (match := _POINTS.search(stem)) and (match.start() == 0 or match.end() == len(stem)):
        stem, points = (stem[: match.start()] + stem[match.end() :]).strip(), int(match[1])
    if options and (match := _LETTER_AFTER_STEM.search(stem)):
        stem, answers = stem[: match.start()], [*answers, match[1]]
    explanation = _text(draft.explanation, vocabulary)
    points = 1 if points is None else points

    if _is_answer_line(draft, options):
        answers, options = [_text(options[0].parts, vocabulary)], []
    if not options:
        key, note = _lone_key(answers, unused)
        if not key and not note and len(stem_lines) == 1 and (parts := _key_on_same_line(stem_lines[0])):
            stem, key = parts
            note = "The text after the question was taken as its key."
        notes += [note] if note or key else ["It has no key."]
        return QuestionValue(stem, key, (), (), points, explanation), tuple(filter(None, notes)), unused

    texts = [_without_mark(option, vocabulary) for option in options]
    choice = _key_among(options, texts, answers)
    if choice.index is not None and not texts[choice.index]:
        choice = Choice(doubt="The option that is marked as the key is empty.")
    notes += filter(None, [choice.doubt, _lettering_note(options)])
    return with_key(stem, texts, choice.index, points, explanation or choice.remark), tuple(notes), unused


def _sort_out(draft: Draft) -> tuple[list[Option], list[Line], list[Line], list[str]]:
    """The options, the stem's lines, the lines left over, and notes."""
    if draft.options:
        listed = [
            replace(item.label, text=f"{item.label.text} {_text(item.parts, ())}", after_blank=True)
            for item in draft.items
        ]
        return sorted(draft.options, key=lambda option: option.name), draft.stem + listed, list(draft.loose), []
    if draft.items:
        return draft.items, draft.stem, list(draft.loose), []
    loose = [line for line in draft.loose if line.text.strip("_. …")]
    if len(loose) > 1 and not any(_INSTRUCTION.match(line.text) for line in loose):
        options = [Option(line.cut(0, 0), [line]) for line in loose]
        return options, draft.stem, [], ["The lines under it have no letters and were taken as its options."]
    return [], draft.stem, loose, []


def _is_answer_line(draft: Draft, options: list[Option]) -> bool:
    """The "A" of "Q: … A: …" stands for answer."""
    if len(options) != 1 or options[0].name != "a" or draft.answers:
        return False
    return draft.shape == "Q" or ":" in options[0].label.text


def _lone_key(answers: list[str], unused: list[Line]) -> tuple[str, str]:
    """The key of a question that has no options, and a note. A line that is used is taken out of `unused`."""
    if len(set(answers)) > 1:
        return "", "It has two different answers."
    if answers and re.fullmatch(r"\(?[A-Ea-e][.)]?", answers[0]):
        return "", f"Its answer is “{answers[0]}”, but no options were found."
    if answers:
        return " ".join(repair_characters(answers[0]).split()), ""
    if len(unused) == 1 and not _INSTRUCTION.match(unused[0].text) and not asks(unused[0].text):
        return _text([unused.pop()], ()), "The line under the question was taken as its key."
    return "", ""


def _key_on_same_line(line: Line) -> tuple[str, str] | None:
    if not (match := _KEY_AFTER_STEM.search(line.text)):
        return None
    key = _text([line.cut(match.end())], ())
    key = key[1:-1] if key.startswith("(") and key.endswith(")") else key
    if _INSTRUCTION.match(key) or re.match(r"(?:para\w*|lines?|pages?)\b|\d+ (?:marks?|points?)", key, re.IGNORECASE):
        return None
    return _text([line.cut(0, match.start() + 1)], ()), key


def _key_among(options: list[Option], texts: list[str], answers: list[str]) -> Choice:
    labels = [option.name for option in options]
    if len(set(labels) - {"", "o", "x"}) < 2:  # bullets and boxes
        labels = list(ascii_lowercase[: len(options)])
    choices = [choose(" ".join(repair_characters(answer).split()), texts, labels) for answer in answers]
    starred = [index for index, option in enumerate(options) if option.starred]
    # Stars on every option are bullets.
    if len(starred) < len(options) or len(options) == 1:
        choices += map(Choice, starred)
    if doubtful := next((choice for choice in choices if choice.index is None), None):
        return doubtful
    if len({choice.index for choice in choices}) > 1:
        return Choice(doubt="More than one option is given as the key.")
    return choices[0] if choices else _emphasised(options)


def _emphasised(options: list[Option]) -> Choice:
    """The one option that is formatted unlike the others: in its text, or else in its label alone."""
    texts = [option.parts for option in options]
    labels = [[option.label] for option in options]
    for style, pieces in ((HIGHLIGHTED, texts), (BOLD, texts), (HIGHLIGHTED, labels), (BOLD, labels)):
        marked = [index for index, lines in enumerate(pieces) if _is_mostly(style, lines)]
        if len(marked) == 1 and len(options) > 1:
            return Choice(marked[0])
        if 1 < len(marked) < len(options):
            return Choice(doubt="More than one option is bold or highlighted.")
    return Choice(doubt=NO_KEY)


def _is_mostly(style: str, lines: list[Line]) -> bool:
    letters = [
        emphasis in (style, BOTH)
        for line in lines
        for character, emphasis in zip(line.text[:300], line.emphasis, strict=False)
        if character.isalnum()
    ]
    return sum(letters) > _MOSTLY * len(letters)


def _without_mark(option: Option, vocabulary: Container[str]) -> str:
    """The option's text. A star or tick in it is moved to `starred`."""
    text = _text(option.parts, vocabulary)
    if (match := _MARK_BEFORE.match(text)) and match.end() < len(text):
        text, option.starred = text[match.end() :], True
    elif re.fullmatch(r"\*[^*]+\*", text):
        text, option.starred = text[1:-1].strip(), True
    elif (match := _MARK_AFTER.search(text, max(len(text) - 30, 1))) and "*" not in text[: match.start()]:
        text, option.starred = text[: match.start()].rstrip(), True
    return text


def _lettering_note(options: list[Option]) -> str:
    letters = "".join(option.name for option in options)
    is_lettered = letters[:1] != "o" and all(option.shape.strip("([.)]:") in ("A", "a") for option in options)
    if is_lettered and letters not in ascii_lowercase:
        return f"Its options are lettered {', '.join(letters.upper())}. One may be missing."
    return ""


def _stem_text(lines: list[Line], vocabulary: Container[str]) -> str:
    """A quotation or a list in a stem keeps its lines. Wrapped lines are joined."""
    groups: list[list[Line]] = []
    for line in lines:
        above = groups[-1][-1].text if groups else ""
        wrapped = line.text[:1].islower() or (len(above) >= _WRAPPED_LINE and not above.endswith(":"))
        if above and not line.after_blank and (wrapped or not ends_clause(above)):
            groups[-1].append(line)
        else:
            groups.append([line])
    return "\n".join(_text(group, vocabulary) for group in groups)


def _text(lines: list[Line], vocabulary: Container[str]) -> str:
    texts = [" ".join(repair_characters(line.text + "\n").split()) for line in lines]
    if sum(map(len, texts)) > 2 * limits.EXPLANATION_CHARACTERS:
        return " ".join(texts)  # it will be refused, so mending its hyphens would be wasted
    return join_lines([text for text in texts if text], vocabulary)
