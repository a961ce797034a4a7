"""Grouping typed lines into questions. Which option is the key is decided afterwards, in questions.py."""

import re

from quizgen import limits
from quizgen.importers.cleaning.shapes import dangles, ends_sentence
from quizgen.importers.results import check_question_count
from quizgen.importers.typed import lines as read
from quizgen.importers.typed.drafts import Draft
from quizgen.importers.typed.key_lists import Entry, read_key_list
from quizgen.importers.typed.lines import Line, Option, Start, asks
from quizgen.importers.typed.options import split_options, split_stem, successor
from quizgen.importers.typed.passages import is_instruction

_OPTIONS_HEADING = re.compile(r"(?:options|choices|answers|answer choices|select one):?", re.IGNORECASE)
_WRAPPED_LINE = 60
# In characters.
_LONGEST_STEM = 600
_LONGEST_LOOSE_OPTION = 120
_SHORTEST_WRAPPED_LINE = 20


class Grouper:
    """Lines without a label wait in `_pending` until the next label shows what they were."""

    def __init__(self, lines: list[Line], unlabelled: bool = False) -> None:
        self.drafts: list[Draft] = []
        self.strays: list[Line] = []
        self.key_lists: list[tuple[int, list[Entry]]] = []  # each with the number of drafts above it
        self._lines = lines
        self._unlabelled = unlabelled
        self._numbers: set[int | None] = set()
        self._current: Draft | None = None
        self._pending: list[Line] = []
        self._open: list[Line] = []  # the text that a wrapped line would continue
        self._answer: list[Line] = []
        self._in_rows = False

    def run(self) -> "Grouper":
        at = 0
        while at < len(self._lines):
            entries, end = read_key_list(self._lines, at, self._numbers)
            if entries:
                self._close()
                self.key_lists.append((len(self.drafts), entries))
                check_question_count(sum(len(listed) for _, listed in self.key_lists) // 2)
            elif not self._take(self._lines[at], self._lines[at + 1 : at + 5]):
                self._pending.append(self._lines[at])
            at = end if entries else at + 1
        self._close()
        return self

    def _take(self, line: Line, below: list[Line]) -> bool:
        if self._current and _OPTIONS_HEADING.fullmatch(line.text):
            return True
        if (answer := read.answer_of(line)) is not None:
            return self._take_answer(answer)
        if self._take_detail(line) or self._take_item(line, below):
            return True
        if start := read.start_of(line):
            self._begin(line, start, below)
            return True
        if self._take_option(line, below):
            return True
        if (self._unlabelled and asks(line.text)) or ("?" in line.text and split_stem(line)[1]):
            self._begin(line, Start(None, "", line), below)
            return True
        return False

    def _begin(self, line: Line, start: Start, below: list[Line]) -> None:
        self._close()
        draft = self._add(Draft(line.number, start.number, start.shape))
        draft.answers += [start.key] if start.key else []
        next_option = read.option_of(below[0]) if below else None
        stem, draft.options = (start.rest, []) if next_option and next_option.name == "a" else split_stem(start.rest)
        draft.stem += [stem] if stem.text else []
        self._open = draft.options[-1].parts if draft.options else draft.stem
        self._in_rows = bool(draft.options)

    def _begin_unlabelled(self) -> Draft:
        """The last of the waiting lines turn out to be a stem."""
        stem = [self._pending.pop()]
        while self._pending and not stem[0].after_blank and self._wraps_into(self._pending[-1], stem[0]):
            stem.insert(0, self._pending.pop())
        self._close()
        label = re.match(r"([0-9]{1,3}) +(?=[A-Z“\"])|[-•] +", stem[0].text)
        expected = (self.drafts[-1].number or 0) + 1 if self.drafts else 1
        if label and int(label[1] or expected) in (1, expected):
            number = int(label[1]) if label[1] else None
            return self._add(Draft(stem[0].number, number, stem=[stem[0].cut(label.end()), *stem[1:]]))
        return self._add(Draft(stem[0].number, stem=stem))

    @staticmethod
    def _wraps_into(above: Line, line: Line) -> bool:
        unfinished = not ends_sentence(above.text) and not above.text.endswith("_") and not above.text[0].islower()
        return unfinished and (line.text[0].islower() or len(above.text) >= _WRAPPED_LINE)

    def _add(self, draft: Draft) -> Draft:
        draft.before, self.strays = self.strays, []
        self.drafts.append(draft)
        self._numbers.add(draft.number)
        # A passage's own lists make drafts too, so the exact limit is applied later.
        check_question_count(len(self.drafts) - limits.QUESTIONS_PER_QUIZ)
        self._current, self._open, self._in_rows = draft, draft.stem, False
        return draft

    def _take_answer(self, answer: Line) -> bool:
        draft = self._current
        if self._pending and (draft is None or self._answer or (draft.options and self._question_waits())):
            draft = self._begin_unlabelled()
        if draft is None:
            return False
        self._settle()
        self._finish_answer()
        self._open = self._answer = [answer]
        return True

    def _take_detail(self, line: Line) -> bool:
        explanation, points = read.explanation_of(line), read.points_of(line)
        if self._current is None or (explanation is None and points is None):
            return False
        self._settle()
        if explanation is None:
            self._current.points = points
        else:
            self._current.explanation.append(explanation)
            self._open = self._current.explanation
        return True

    def _take_item(self, line: Line, below: list[Line]) -> bool:
        item, draft = _item_of(line), self._current
        if item is None:
            return False
        if self._question_waits() and (not draft or draft.options or draft.items) and _opens_list(item, below):
            draft = self._begin_unlabelled()
        if draft is None or draft.options or self._answer or not self._item_belongs(draft, item, below):
            return False
        if draft.items:
            self._open += self._pending
        else:
            draft.stem += self._pending
        self._pending = []
        draft.items.append(item)
        self._open = item.parts
        return True

    def _item_belongs(self, draft: Draft, item: Option, below: list[Line]) -> bool:
        if len(self._pending) > 3 or len(draft.items) > 20:
            return False
        if not item.name.isdigit():
            return True
        if int(item.name) != len(draft.items) + 1:
            return False
        if item.shape == draft.shape and int(item.name) == (draft.number or 0) + 1:
            following = read.item_of(below[0]) if below else None
            return not item.label.after_blank and not (following and following.name == "1")
        if draft.items:
            return True
        stem = " ".join(line.text for line in (*draft.stem, *self._pending))
        answered_below = bool(below and read.answer_of(below[0]))
        return (asks(stem) or stem.endswith(":")) and not _option_below(below) and not answered_below

    def _take_option(self, line: Line, below: list[Line]) -> bool:
        draft = self._current
        options = draft.options if draft and not self._answer else []
        option = read.option_of(line, bare=True)
        if option is None:
            return False
        following = next((found for other in below if (found := read.option_of(other, option.shape == "A"))), None)
        if option.shape == "A" and "\t" not in line.text[:3] and not _bare_letter_fits(option, options, following):
            return False
        # "E. coli lives where?" is a stem, as the option under it shows.
        above_first = _option_below(below) and following is not None and following.shape == option.shape
        if draft and options and self._continues(options, option) and not (above_first and asks(line.text)):
            self._open += self._pending
            self._pending = []
        elif option.label.text == "A:" and options and not self._pending and options[0].shape != "A:":
            return self._take_answer(option.parts[0])
        elif above_first or not _may_be_first(option, following):
            return False
        else:
            draft = self._owner_of_first_option(line)
        added = split_options(option, following, self._in_rows)
        draft.options += added
        self._open, self._in_rows = added[-1].parts, len(added) > 1
        return True

    def _question_waits(self) -> bool:
        text = self._pending[-1].text if self._pending else ""
        return asks(text) and not is_instruction(text) and (len(self._pending) > 1 or not text[0].islower())

    def _continues(self, options: list[Option], option: Option) -> bool:
        if option.name == options[0].name or len(self._pending) > 4 or len(options) > 26 or self._question_waits():
            return False
        # A letter may be repeated or passed over by mistake, and columns may read downwards.
        return options[0].name < option.name <= chr(ord(max(other.name for other in options)) + 2)

    def _owner_of_first_option(self, line: Line) -> Draft:
        draft = self._current
        if draft and not draft.options and not self._answer:
            is_paragraph = len(draft.stem_text) + sum(len(line.text) for line in self._pending[:-1]) > _LONGEST_STEM
            if not (self._pending and self._pending[-1].after_blank and is_paragraph and draft.shape != "Q"):
                draft.stem += self._pending
                self._pending = []
                return draft
        if self._pending:
            return self._begin_unlabelled()
        # Options with no stem are reported as a question with no text.
        self._close()
        return self._add(Draft(line.number))

    def _settle(self) -> None:
        """Give the waiting lines to the text above them where they continue it."""
        draft, pending = self._current, self._pending
        taken = 0
        if draft is not None:
            is_bare = self._open is draft.stem
            while taken < len(pending) and self._continues_text(pending[taken], is_bare):
                self._open.append(pending[taken])
                taken += 1
            while is_bare and taken < len(pending) and len(draft.loose) <= 2 * limits.MAX_OPTIONS:
                line = pending[taken]
                if line.after_blank and (
                    len(line.text) > _LONGEST_LOOSE_OPTION or (draft.loose and not draft.loose[-1].after_blank)
                ):
                    break
                draft.loose.append(line)
                taken += 1
        self.strays += pending[taken:]
        self._pending = []

    def _continues_text(self, line: Line, is_stem: bool) -> bool:
        if not self._open or not self._open[-1].text:
            return True
        above = self._open[-1]
        if is_stem and (above.text.rstrip(".").endswith(("?", "_", ":", "…")) or above.text.endswith("...")):
            return False
        if is_stem and asks(line.text[-3:]):
            return True
        if line.after_blank or (ends_sentence(above.text) and line.indent <= above.indent):
            return False
        if line.indent > above.indent or (
            len(above.text) > _SHORTEST_WRAPPED_LINE and (line.text[0].islower() or dangles(above.text))
        ):
            return True
        return len(above.text) >= _WRAPPED_LINE and not is_instruction(line.text)

    def _finish_answer(self) -> None:
        text = " ".join(line.text for line in self._answer)
        if self._current and text.strip("_. …"):
            self._current.answers.append(text.strip())
        self._answer = []

    def _close(self) -> None:
        self._settle()
        self._finish_answer()
        self._current = None


def _item_of(line: Line) -> Option | None:
    """A bulleted or numbered line that is neither a question nor a lettered option."""
    item, option = read.item_of(line), read.option_of(line)
    if item is None or asks(item.parts[0].text[-3:]):
        return None
    return None if option and option.name != "i" and item.name in ("", "o") else item


def _opens_list(item: Option, below: list[Line]) -> bool:
    if item.name != "1":
        return item.name in ("", "x", "o", "i")
    second = _item_of(below[0]) if below and not below[0].after_blank else None
    return second is not None and second.name == "2"


def _option_below(below: list[Line]) -> bool:
    return bool(below and (option := read.option_of(below[0])) and option.name == "a")


def _may_be_first(option: Option, following: Option | None) -> bool:
    """Word often letters a second question's options from where the first one's stopped."""
    return option.name == "a" or (following is not None and following.name == successor(option.name))


def _bare_letter_fits(option: Option, options: list[Option], following: Option | None) -> bool:
    if options and options[-1].shape == "A" and option.name == successor(options[-1].name):
        return True
    return option.name == "a" and following is not None and following.label.text == "B"
