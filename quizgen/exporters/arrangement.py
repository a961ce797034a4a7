"""The order in which options are shown.

Keys are spread evenly over the letters in no pattern. The order is drawn from the keys' texts, so it is the same at
every export and on every machine, and correcting a stem, a distractor or the passage moves no letter.
"""

import hashlib
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase

from quizgen.exporters.options import VERSIONS
from quizgen.exporters.text import one_line, tidy
from quizgen.flaws.numbers import options_in_order
from quizgen.values import QuestionValue, QuizValue

_ABOUT_THE_OTHERS = re.compile(
    r"\W*(?:(?:all|none|both|neither|any|either)\s+(?:(?:of\s+)?(?:the\s+)?(?:\w+\s+)?(?:above|preceding)"
    r"|of\s+(?:these|them|the\s+(?:other\s+)?(?:answers|options|choices|others)))"
    r"(?:\s+(?:answers|options|choices|statements|reasons))?(?:\s+(?:is|are)\s+(?:correct|true|right))?"
    r"|both|neither)\W*",
    re.IGNORECASE,
)
_CITES_LETTERS = re.compile(
    r"(?:(?:both|either|neither|only|options|answers)\s+)?\(?[a-e]\)?(?:\s*,\s*\(?[a-e]\)?)*,?\s+(?:and|&|n?or)\s+"
    r"\(?[a-e]\)?(?:\s+(?:only|are\s+(?:both\s+)?(?:correct|true|right)))?\.?",
    re.IGNORECASE,
)
_CUSTOMARY_ORDER = ("true", "yes", "false", "no", "not given")
_REPAIR_PASSES = 12


@dataclass(frozen=True)
class Arranged:
    number: int  # from 1, through the whole quiz
    question: QuestionValue
    options: tuple[str, ...]
    key_index: int
    may_shuffle: bool  # false where the order carries meaning, as with "All of the above"

    @property
    def key_letter(self) -> str:
        return ascii_uppercase[self.key_index]

    @property
    def lettered(self) -> list[tuple[str, str]]:
        return list(zip(ascii_uppercase, self.options, strict=False))


@dataclass(frozen=True)
class _Choices:
    """A question's options, the key among them: those that may move, then those that stay at the end."""

    key: str
    movable: tuple[str, ...]
    fixed: tuple[str, ...]
    by_size: tuple[str, ...] = ()  # the movable options, if they are numbers that the teacher has put in order

    @property
    def size(self) -> int:
        return len(self.movable) + len(self.fixed)

    @property
    def key_places(self) -> range:
        if self.key in self.movable:
            return range(len(self.movable))
        place = len(self.movable) + self.fixed.index(self.key)
        return range(place, place + 1)

    @property
    def orders_by_size(self) -> dict[int, tuple[str, ...]]:
        """The key's place in the teacher's order and in its reverse. The teacher's wins if they are the same."""
        return {order.index(self.key): order for order in (self.by_size[::-1], self.by_size) if order}


def arrange(quiz: QuizValue, version: str = "A", most_options: int | None = None) -> list[list[Arranged]]:
    """Each section's questions with their options in order. Past `most_options`, the last distractors are left out."""
    questions = quiz.questions
    choices = [_choices(question, most_options) for question in questions]
    quiz_seed = _draw(*(each.key for each in choices))
    drawn: list[list[int]] = []
    for letter in VERSIONS[: VERSIONS.index(version) + 1]:
        seed = _draw(quiz_seed, letter)
        drawn.append(_break_patterns(_balanced_places(choices, drawn, seed), choices, seed))
    arranged = (
        Arranged(number, question, _options(each, place, _draw(seed, number)), place, not each.fixed)
        for number, (question, each, place) in enumerate(zip(questions, choices, drawn[-1], strict=True), 1)
    )
    return [[next(arranged) for _ in section.questions] for section in quiz.sections]


def cites_letters(option: str) -> bool:
    """Whether the option names others by letter, as "Both A and B" does."""
    return bool(_CITES_LETTERS.fullmatch(one_line(option)))


def _choices(question: QuestionValue, most_options: int | None) -> _Choices:
    key = tidy(question.key)
    distractors = [text for text in map(tidy, question.distractors) if text]
    options = [key, *distractors][:most_options]
    if len(options) > 1 and all(_bare(option) in _CUSTOMARY_ORDER for option in options):
        return _Choices(key, (), tuple(sorted(options, key=lambda option: _CUSTOMARY_ORDER.index(_bare(option)))))
    fixed = [option for option in options if cites_letters(option) or _ABOUT_THE_OTHERS.fullmatch(one_line(option))]
    # "None of the above" has to follow "All of the above", or the second would include the first.
    fixed.sort(key=lambda option: (_bare(option).startswith(("none", "neither")), not cites_letters(option)))
    movable = [option for option in options if option not in fixed]
    if cites_letters(key):
        return _Choices(key, (), (*movable, *fixed))
    by_size = options_in_order(key, movable[1:]) if key in movable else None
    return _Choices(key, tuple(movable), tuple(fixed), by_size or ())


def _balanced_places(choices: list[_Choices], earlier_versions: list[list[int]], seed: int) -> list[int]:
    """Give each key a least used place, if possible one that it does not have in an earlier version.

    Numbers stay in order unless that would give a letter more than its share.
    Questions are balanced among those with as many options. Otherwise true-or-false questions would use up A and B,
    and push every other key to C and D.
    """
    places = [0] * len(choices)
    used: Counter[tuple[int, int]] = Counter()
    used_by_all: Counter[int] = Counter()
    sizes = Counter(each.size for each in choices)
    turns = sorted(
        (len(each.orders_by_size or each.key_places), _draw(seed, index), index) for index, each in enumerate(choices)
    )
    for *_, index in turns:
        each = choices[index]
        share = max(1, sizes[each.size] // each.size)
        in_order = {place: order for place, order in each.orders_by_size.items() if used[each.size, place] < share}
        earlier = [version[index] for version in earlier_versions]
        costs = {
            place: (
                -1 if place in in_order else used[each.size, place],
                earlier.count(place),
                in_order.get(place) != each.by_size,
                used_by_all[place],
                _draw(seed, index, place),
            )
            for place in each.key_places
        }
        places[index] = min(costs, key=costs.__getitem__)
        used[each.size, places[index]] += 1
        used_by_all[places[index]] += 1
    return places


def _break_patterns(places: list[int], choices: list[_Choices], seed: int) -> list[int]:
    """Swap keys between questions of the same shape, which keeps the balance, until no pattern is left."""
    alike = defaultdict(list)
    for index, each in enumerate(choices):
        if not each.by_size:
            alike[each.size, each.key_places].append(index)
    swappable = sorted((index, partners) for partners in alike.values() for index in partners)
    for attempt in range(_REPAIR_PASSES):
        for index, partners in swappable:
            if _ends_in_pattern(places[max(0, index - 7) : index + 1]):
                other = partners[_draw(seed, "swap", attempt, index) % len(partners)]
                places[index], places[other] = places[other], places[index]
    return places


def _ends_in_pattern(places: list[int]) -> bool:
    """AAAA, ABCD, DCBA, ABABAB, ACBACB or BDACBDAC."""
    if len(places) < 4:
        return False
    if len({after - before for before, after in pairwise(places[-4:])}) == 1:
        return True
    return any(
        len(places) >= length and places[-length:-period] == places[period - length :]
        for period, length in ((2, 6), (3, 6), (4, 8))
    )


def _options(choices: _Choices, key_place: int, seed: int) -> tuple[str, ...]:
    if key_place in choices.orders_by_size:
        return (*choices.orders_by_size[key_place], *choices.fixed)
    key_moves = choices.key in choices.movable
    distractors = choices.movable[1:] if key_moves else choices.movable
    options = [distractors[index] for index in sorted(range(len(distractors)), key=lambda index: _draw(seed, index))]
    if key_moves:
        options.insert(key_place, choices.key)
    return (*options, *choices.fixed)


def _bare(option: str) -> str:
    return option.casefold().rstrip(".")


def _draw(*parts: object) -> int:
    """A number that looks random. Unlike `random.shuffle`, it cannot change with the version of Python."""
    return int.from_bytes(hashlib.blake2b("\0".join(map(str, parts)).encode(), digest_size=8).digest())
