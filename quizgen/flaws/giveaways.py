"""One question stating the answer to another."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ml.text.words import words
from quizgen.flaws.cues import telling_stems
from quizgen.flaws.flaw import Flaw, Rule, flaw, quote
from quizgen.flaws.options import ASKS_FOR_A_TITLE
from quizgen.flaws.stems import is_reversed
from quizgen.values import QuestionValue

STATED_SHARE = 0.75
_NEGATION = re.compile(r"\b(?:not|no|never|\w+n['’]t)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Terms:
    question: QuestionValue
    stem: set[str]
    key: set[str]  # only what the question's own stem does not say
    distractors: list[set[str]]


def given_away(questions: Sequence[QuestionValue]) -> list[list[Flaw]]:
    """For each question, a note if the stem of another states its key."""
    terms = [_terms(question) for question in questions]
    # An index from word to stems keeps this from comparing every pair of questions.
    stems_with = defaultdict(list)
    for index, each in enumerate(terms):
        for word in each.stem:
            stems_with[word].append(index)
    return [_notes(own, terms, stems_with) for own in terms]


def _notes(own: _Terms, terms: list[_Terms], stems_with: dict[str, list[int]]) -> list[Flaw]:
    stated = Counter(index for word in own.key for index in stems_with.get(word, ()))
    for index in sorted(index for index, count in stated.items() if count >= STATED_SHARE * len(own.key)):
        if _reveals(terms[index], own):
            other = terms[index].question.stem
            return [flaw(Rule.GIVEN_AWAY, f"Another question gives this key away: {quote(other, 120)}", other)]
    return []


def _reveals(other: _Terms, own: _Terms) -> bool:
    stated, key = own.key & other.stem, own.question.key
    if any(stated <= distractor or set() < distractor <= other.stem for distractor in own.distractors):
        return False
    if _NEGATION.search(key) and not _NEGATION.search(other.question.stem):
        return False
    # One word must be there as it stands: "concentrating" does not state "concentrated".
    if len(stated) == 1 and not any(
        telling_stems(word) == stated for word in set(words(key)) & set(words(other.question.stem))
    ):
        return False
    # The less of the key there is to state, the more the other stem must be about the same thing.
    is_figure = len(stated) > 1 and any(word[0].isdigit() for word in stated)
    return is_figure or len(stated) + len(own.stem & other.stem) >= 3


@lru_cache(maxsize=2048)
def _terms(question: QuestionValue) -> _Terms:
    stem = telling_stems(question.stem)
    # Any stem may name the passage's subject, and stating a key that is meant to be false points away from it.
    is_exempt = ASKS_FOR_A_TITLE.search(question.stem.lower()) or is_reversed(question.stem)
    key = set() if is_exempt else telling_stems(question.key) - stem
    return _Terms(question, stem, key, [telling_stems(text) - stem for text in question.distractors])
