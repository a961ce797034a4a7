"""Wrong options made by changing one number, date or name in the key."""

import re
import zlib
from collections.abc import Iterator
from decimal import Decimal
from itertools import zip_longest

from ml.text import lexicon
from ml.text.figures import NUMBER, SERIES, compares, has_bound
from ml.text.options import is_name

_NAME = re.compile(r"(?:(?:Mr|Mrs|Ms|Dr)\.? )?[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_LEAD = r"((?:(?i:in|to|from|at|near|with|by|for) )?)"
_PLACE_BEFORE = re.compile(r"\b(?:in|to|from|at|near|leaves?|left|reach(?:ed|es)?) $", re.IGNORECASE)
_ASKS_FOR_FIGURE = re.compile(r"\b(?:when|what (?:time|year|day|date)|how (?:many|much|long|far|old|often))\b", re.I)
SHORT_KEY_WORDS = 5
MOST_EDITS = 4
REACH = 8


def edits(key: str, stem: str, passage: str) -> list[str]:
    """Taking each changeable part of the key in turn, the nearest changes first."""
    steps = _steps(below=zlib.crc32(f"{stem}{key}".encode(errors="replace")) % 4)
    figures = () if has_bound(key) or compares(stem) else (*_numbers(key, passage, steps), *_series(key, steps))
    is_the_point = len(key.split()) <= SHORT_KEY_WORDS or _ASKS_FOR_FIGURE.match(stem)
    changes = [
        [key[: match.start()] + other + key[match.end() :] for other in others]
        for match, others in (*figures, *_names(key, stem, passage))
    ]
    texts = [text for round_ in zip_longest(*changes) for text in round_ if text]
    # In a long key the figure or name is a detail, and three edits of it would test nothing else.
    return list(dict.fromkeys(texts))[: MOST_EDITS if is_the_point else 1]


def _steps(below: int) -> list[int]:
    """The first three put `below` figures under the key, so that the key is not always a middle one."""
    first = [step for step in range(-below, 4 - below) if step]
    return sorted((step for step in range(-REACH, REACH + 1) if step), key=lambda step: (step not in first, abs(step)))


def _numbers(key: str, passage: str, steps: list[int]) -> Iterator[tuple[re.Match[str], list[str]]]:
    for match in NUMBER.finditer(key):
        written, value = match[0], Decimal(match[0].replace(",", ""))
        is_year = bool(re.fullmatch(r"1\d{3}|20\d\d", written))
        unit = Decimal(2) if is_year else _unit(value)
        nearby = [
            f"{value + step * unit:{',' if ',' in written else ''}f}" for step in steps if value + step * unit > 0
        ]
        # A number of the same shape from the passage tempts more than an invented one.
        shape = re.sub(r"\d", "0", written)
        seen = [other for other in NUMBER.findall(passage) if re.sub(r"\d", "0", other) == shape and other != written]
        most = _largest(value, key[: match.start()], key[match.end() :])
        yield match, [other for other in [*seen[:2], *nearby] if float(other.replace(",", "")) <= most]


def _unit(value: Decimal) -> Decimal:
    """A step that keeps the number as round as it was."""
    last_place = Decimal(1).scaleb(int(value.as_tuple().exponent))
    if last_place < 1 or value < 20:
        return last_place
    roundness = Decimal(10) ** int(value.normalize().as_tuple().exponent)
    return roundness / 2 if value == roundness else max(roundness, value // 10 // roundness * roundness)


def _largest(value: Decimal, before: str, after: str) -> float:
    if re.match(r":\d\d|\s?[ap]\.?m\b|\s?o['’]clock", after, re.IGNORECASE):
        return 12 if value <= 12 else 23
    if re.match(r"\s?(?:%|per ?cent)", after) and value <= 100:
        return 100
    months = SERIES[3].split()
    if value <= 31 and ({*before.split()[-1:], *re.findall(r"\w+", after)[:1]} & {*months}):
        return 28
    return float("inf")


def _series(key: str, steps: list[int]) -> Iterator[tuple[re.Match[str], list[str]]]:
    for series in map(str.split, SERIES):
        pattern = rf"\b(?:{'|'.join(series)})\b(?![ -](?:thirds|quarters|fifths))"
        for match in re.finditer(pattern, key, 0 if series[0].istitle() else re.IGNORECASE):
            position = [word.lower() for word in series].index(match[0].lower())
            others = [series[position + step] for step in steps if 0 <= position + step < len(series)]
            yield match, [other.title() if match[0].istitle() else other for other in others]


def _names(key: str, stem: str, passage: str) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Places for places and other names for other names, going by the word before."""
    calendar = " ".join(SERIES).split()
    found = [m for m in _NAME.finditer(passage) if is_name(m[0].split()[0], passage) and m[0] not in calendar]
    found = [m for m in found if not passage[: m.start()].lower().endswith(("the ", "a ", "an "))]
    places = {m[0] for m in found if _PLACE_BEFORE.search(passage[max(0, m.start() - 10) : m.start()])}
    names = list(dict.fromkeys(m[0] for m in found))
    for name in names:
        # Inside a longer key or name, a swap mostly makes nonsense.
        if match := re.search(rf"^{_LEAD}{re.escape(name)}(?=\.?$)", key):
            used = set(re.findall(r"[A-Z]\w+", f"{key} {stem}")) - {"Mr", "Mrs", "Ms", "Dr"}
            alike = (o for o in names if (o in places) == (name in places) and o.count(" ") == name.count(" "))
            yield (
                match,
                [match[1] + other for other in alike if not used & set(other.split()) and _is_as_known(other, name)],
            )


def _is_as_known(other: str, name: str) -> bool:
    """A name in no word list is not swapped for one such as "French" or "Paris"."""
    return " " in name or bool(lexicon.count(name)) or not lexicon.count(other)
