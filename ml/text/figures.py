"""Numbers and dates in an option."""

import re

SERIES = [
    "two three four five six seven eight nine ten eleven twelve",
    "twenty thirty forty fifty sixty seventy eighty ninety",
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "January February March April May June July August September October November December",
    "spring summer autumn winter",
    "morning afternoon evening",
    "north east south west",
]
NUMBER = re.compile(r"(?<![\w.,:])(?<![^\W\d]-)\d{1,9}(?:,\d{3}){0,3}(?:\.\d{1,6})?(?!\w|[.,]\d)")
_BOUND = re.compile(
    r"\b(?:than|over|under|above|below|at (?:least|most)|up to|before|after|within|not|no)\b|n['’]t\b", re.I
)
_QUANTITY = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|"
    r"sixty|seventy|eighty|ninety|hundred|thousand|million|half|once|twice)\b",
    re.IGNORECASE,
)


def is_quantity(text: str) -> bool:
    return bool(_QUANTITY.search(text))


def is_figure(word: str) -> bool:
    return bool(NUMBER.fullmatch(word) or re.fullmatch(r"\d\d?:\d\d", word)) or word in " ".join(SERIES).lower().split()


def compares(stem: str) -> bool:
    """To "Who is older than Ana?" many figures are right."""
    return bool(re.search(r"\b(?:than|at (?:least|most))\b", stem, re.IGNORECASE))


def has_bound(key: str) -> bool:
    """Whether a changed figure could leave the key true, as "over 20" is when "over 30" is. So could a range's."""
    ends = re.findall(r"(\w+(?:[.,:]\d+)*)(?: to | and | or | ?[-–] ?)(?=(\w+))", key.lower())
    return bool(_BOUND.search(key)) or any(is_figure(low) and is_figure(high) for low, high in ends)
