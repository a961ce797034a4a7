"""One question stating the answer to another."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from quizgen.flaws.cues import telling_stems
from quizgen.flaws.flaw import Flaw, Rule, flaw, quote
from quizgen.values import QuestionValue


@dataclass(frozen=True)
class _Terms:
    stem: set[str]
    key: set[str]  # only what the question's own stem does not say
    distractors: list[set[str]]


def given_away(questions: Sequence[QuestionValue]) -> list[list[Flaw]]:
    """For each question, a note if the stem of another states its key."""
    terms = [_terms(question) for question in questions]
    # An index from word to stems keeps this from comparing every pair of questions.
    stems_with: defaultdict[str, set[int]] = defaultdict(set)
    for index, question in enumerate(terms):
        for word in question.stem:
            stems_with[word].add(index)
    return [_notes(own, terms, stems_with, questions) for own in terms]


def _notes(
    own: _Terms, terms: list[_Terms], stems_with: dict[str, set[int]], questions: Sequence[QuestionValue]
) -> list[Flaw]:
    if not own.key:
        return []
    for index in sorted(set.intersection(*(stems_with[word] for word in own.key))):
        if _reveals(terms[index].stem, own):
            other = questions[index].stem
            return [flaw(Rule.GIVEN_AWAY, f"Another question gives this key away: {quote(other, 120)}", other)]
    return []


def _reveals(other_stem: set[str], own: _Terms) -> bool:
    if any(distractor and distractor <= other_stem for distractor in own.distractors):
        return False
    if not all(own.key - distractor for distractor in own.distractors):
        return False
    # The shorter the key, the more the other stem must be about the same thing.
    return len(own.key) + len(own.stem & other_stem) >= 3


@lru_cache(maxsize=4096)
def _terms(question: QuestionValue) -> _Terms:
    stem = telling_stems(question.stem)
    return _Terms(
        stem, telling_stems(question.key) - stem, [telling_stems(text) - stem for text in question.distractors]
    )
