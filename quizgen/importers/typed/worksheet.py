"""A typed document as a whole: its heading, its passages and the questions under each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise

from quizgen import limits
from quizgen.importers.cleaning import tidy_text
from quizgen.importers.cleaning.pages import find_furniture
from quizgen.importers.cleaning.wrapping import words_of
from quizgen.importers.documents import Document, check_text_size
from quizgen.importers.results import Reading, Severity, check_question_count
from quizgen.importers.typed.drafts import Draft
from quizgen.importers.typed.grouping import Grouper
from quizgen.importers.typed.key_lists import Entry, is_key_heading
from quizgen.importers.typed.lines import Line, asks, has_label, read_line, split_answer
from quizgen.importers.typed.passages import QUESTIONS_HEADING, is_heading, is_instruction, passage_between
from quizgen.importers.typed.questions import finish

_SHORTEST_PASSAGE_WORDS = 40
_RULE = re.compile(r"[-_=*~–—\s]{3,}|`{3}\w*")
_SHORT_ANSWER_WORDS = 20
_LONGEST_LEAD_IN = 400


def read_worksheet(document: Document, expect_passage: bool, title: str = "") -> Reading:
    """With `expect_passage`, only what is clearly a question is taken out of the text. `title` is the teacher's own."""
    source = _source_lines(document)
    lines = list(_content_lines(source, document))
    grouper = Grouper(lines).run()
    if not expect_passage and not grouper.drafts:
        grouper = Grouper(lines, unlabelled=True).run()
    reading = Reading(warnings=list(document.warnings))
    unplaced = [entry for count, entries in grouper.key_lists for entry in _apply(entries, grouper.drafts, count)]
    drafts = grouper.drafts[_first_question(grouper.drafts, lines, expect_passage) :]
    check_question_count(len(drafts))
    vocabulary = words_of(document.text[: limits.PASSAGE_CHARACTERS])

    def place(between: list[Line], is_passage: bool) -> None:
        if is_passage or _is_passage(between):
            heading, text = passage_between(document, source, between, reading, title, bool(drafts))
            reading.start_section(heading, text)
            return
        for line in between:
            _leave_out(line, reading)

    end = drafts[0].first_line if drafts else len(source) + 1
    lead = [line for line in lines if line.number < end]
    if lead and not expect_passage and is_heading(lead[0].text) and not is_instruction(lead[0].text):
        reading.title = lead[0].text
    place(lead, expect_passage)
    for index, draft in enumerate(drafts):
        place(draft.before if index else [], False)
        value, notes, unused = finish(draft, vocabulary)
        reading.add(f"Line {draft.first_line}", value, notes)
        place(unused, False)
    if drafts:
        place(grouper.strays, False)
        for entry in unplaced:
            reading.leave_out(f"Line {entry.line.number}", entry.line.text, _unplaced_reason(entry))
    _attach_last_passage(reading)
    _drop_repeats_without_keys(reading)
    reading.problems.sort(key=lambda problem: int(problem.place.split()[1]))
    return reading


def read_passage_only(document: Document, title: str = "") -> Reading:
    source = _source_lines(document)
    reading = Reading(warnings=list(document.warnings))
    lines = list(_content_lines(source, document))
    reading.start_section(*passage_between(document, source, lines, reading, title, has_questions=False))
    return reading


def _source_lines(document: Document) -> list[str]:
    text = tidy_text(document.text)
    check_text_size(text)
    return text.split("\n")


def _content_lines(source: list[str], document: Document) -> Iterator[Line]:
    """Lines with text, without page numbers and running headers."""
    paged = [piece for line in source for piece in (["\f"] * ("\f" in line) + [line.replace("\f", "")])]
    numbers = [number for number, line in enumerate(source, 1) for _ in range(1 + ("\f" in line))]
    furniture = find_furniture(paged)
    has_pages = "\f" in document.text
    after_blank = False
    for index, text in enumerate(paged):
        if document.markdown:
            text = re.sub(r"\\([^\w\s]|_)|\\$", lambda match: match[1] or "", text)
        line = read_line(numbers[index], text, after_blank)
        # In a quiz, a number alone on a line is a page number only where there are pages.
        if index in furniture and not has_label(line) and (has_pages or not line.text.isdigit()):
            continue
        after_blank = not line.text or (bool(_RULE.fullmatch(line.text)) and "_" not in line.text)
        if not after_blank:
            yield from split_answer(line)


def _first_question(drafts: list[Draft], lines: list[Line], expect_passage: bool) -> int:
    """A passage has numbered paragraphs, lists and speakers of its own. The questions start after them."""
    headed = {below.number for line, below in pairwise(lines) if QUESTIONS_HEADING.fullmatch(line.text)}
    is_clear: Callable[[Draft], bool] = _is_clearly_a_question if expect_passage else _is_a_question
    candidates = (
        index
        for index, draft in enumerate(drafts)
        if is_clear(draft) or (draft.first_line in headed and draft.number == 1 and asks(draft.stem_text))
    )
    first = next(candidates, None)
    if first is None and expect_passage:
        return _first_short_answer(drafts, lines)
    if first is None:
        return next((index for index, draft in enumerate(drafts) if draft.number == 1 and asks(draft.stem_text)), 0)
    while first and _leads_to(drafts[first - 1], drafts[first]):
        first -= 1
    return first


def _is_a_question(draft: Draft) -> bool:
    has_options = len(draft.options or draft.items) > 1
    is_dialogue = has_options and not draft.shape and bool(draft.options) and draft.options[0].shape == "A:"
    if is_dialogue and len(draft.options) == 2 and not draft.answers:
        return False
    return bool(
        (draft.answers and (draft.shape or draft.options or asks(draft.stem_text)))
        or draft.shape == "Q"
        or (draft.options and (draft.number or asks(draft.stem_text) or has_options))
        or (has_options and asks(draft.stem_text))
    )


def _is_clearly_a_question(draft: Draft) -> bool:
    if len(draft.options) < 2:
        return bool(draft.answers and (draft.number or draft.items) and asks(draft.stem_text))
    is_keyed = bool(draft.answers) or bool(finish(draft, ())[0].key)
    return is_keyed or (len(draft.options) > 2 and asks(draft.stem_text))


def _first_short_answer(drafts: list[Draft], lines: list[Line]) -> int:
    """Short "Q: … A: …" pairs that end a text are its questions. In an interview they are the text."""
    first = len(drafts)
    while first and _is_short_answer(drafts[first - 1]):
        first -= 1
        if drafts[first].before:
            break
    if first == len(drafts) or any(draft.shape == "Q" for draft in drafts[:first]):
        return len(drafts)
    above = [line for line in lines if line.number < drafts[first].first_line]
    return first if _is_passage(above) and lines[-1].number <= drafts[-1].first_line + 4 else len(drafts)


def _is_short_answer(draft: Draft) -> bool:
    if not (draft.answers or len(draft.options) == 1) or not asks(draft.stem_text):
        return False
    key = finish(draft, ())[0].key
    return 0 < len(key.split()) <= _SHORT_ANSWER_WORDS and not re.search(
        r"\b(?:you|your)\b|\bI\b", f"{draft.stem_text} {key}"
    )


def _leads_to(above: Draft, draft: Draft) -> bool:
    if _is_passage(draft.before) or above.shape != draft.shape or len(above.stem_text) > _LONGEST_LEAD_IN:
        return False
    if draft.number is None:
        return above.number is None and asks(above.stem_text) and not draft.before
    return above.number == draft.number - 1


def _is_passage(lines: list[Line]) -> bool:
    prose = [line for line in lines if not is_instruction(line.text) and not line.text.endswith("?")]
    return sum(len(line.text.split()) for line in prose) >= _SHORTEST_PASSAGE_WORDS


def _apply(entries: list[Entry], drafts: list[Draft], above: int) -> Iterator[Entry]:
    """Give each listed answer to its question, and yield those that have no one question."""
    start = max((index + 1 for index, draft in enumerate(drafts[:above]) if draft.has_key_list), default=0)
    served = drafts[start:above] or drafts
    if above:
        drafts[above - 1].has_key_list = True
    with_options = [draft for draft in served if draft.options or draft.items or draft.loose]
    is_lettered = all(len(entry.answer) == 1 for entry in entries)
    questions = [draft for draft in served if _is_a_question(draft) or asks(draft.stem_text)] or served
    if all(entry.number is None for entry in entries):
        matched = with_options if is_lettered else questions
        if len(matched) != len(entries):
            yield entries[0]
            return
        for draft, entry in zip(matched, entries, strict=True):
            draft.answers.append(entry.answer)
        return
    numbered: dict[int | None, list[Draft]] = defaultdict(list)
    is_unnumbered = all(draft.number is None for draft in questions)
    for position, draft in enumerate(questions, 1):
        numbered[position if is_unnumbered else draft.number].append(draft)
    for draft in served:
        if not numbered[draft.number] and not is_unnumbered:
            numbered[draft.number].append(draft)
    listed: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        listed[entry.number].append(entry)
    # Where the numbers start again in each part, so does the list.
    for number, answers in listed.items():
        if number is None or len(answers) != len(numbered[number]):
            yield from answers
            continue
        for draft, entry in zip(numbered[number], answers, strict=True):
            draft.answers.append(entry.answer)


def _unplaced_reason(entry: Entry) -> str:
    if entry.number is None:
        return "This list does not have one answer for each question, so it was not used."
    return f"The answer for question {entry.number} was not used: there is not exactly one question with that number."


def _leave_out(line: Line, reading: Reading) -> None:
    place = f"Line {line.number}"
    is_title = line.text == reading.title
    if is_title or is_instruction(line.text) or is_key_heading(line) or not line.text.strip("_. …"):
        reading.leave_out(place, line.text, "A heading or an instruction.", Severity.HEADING)
    elif asks(line.text):
        reading.leave_out(place, line.text, "This may be a question, but it has no number, options or answer.")
    else:
        reading.leave_out(place, line.text, "This is not part of a question.")


def _attach_last_passage(reading: Reading) -> None:
    """Some sheets put the questions first."""
    if len(reading.sections) == 2 and not reading.sections[0].passage and not reading.sections[1].questions:
        questions = reading.sections.pop(0).questions
        reading.sections[0].questions = questions


def _drop_repeats_without_keys(reading: Reading) -> None:
    """A teacher's copy often follows the students' in one document."""
    keyed = {
        (found.value.stem, frozenset((found.value.key, *found.value.distractors))): found
        for found in reading.questions
        if found.value.key
    }
    for section in reading.sections:
        for found in [found for found in section.questions if not found.value.key]:
            if twin := keyed.get((found.value.stem, frozenset(found.value.distractors))):
                reason = f"The same question is on {twin.place.lower()} with its key."
                reading.leave_out(found.place, found.value.stem, reason, Severity.HEADING)
                section.questions.remove(found)
