"""From candidates to a set: those like the key in form, unlike each other, and wrong to both readers."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from ml.backends.t5.prompts import LETTERS
from ml.checker.examiner import DROP_ABOVE, Examiner
from ml.distractors.chat.misreadings import Misreader
from ml.distractors.chat.tracing import Misreading
from ml.kinds import SHORT_KEY_WORDS, Kind
from ml.suggestions import Candidate, Source, Temptation
from ml.text.languages import strays_into_english
from ml.text.options import is_near_copy, is_negated, match_key, well_formed
from ml.text.upsetting import is_upsetting
from ml.text.words import SUBJECTS, content_stems, jaccard, words

ROUNDS = 3
# An option may be this many times as long or as short as the key, once both are padded so that short ones are alike.
LENGTH_RATIO, LENGTH_PADDING = 1.7, 12
SHARED_WORDS = 0.5
# What an option's worth is made of, in log odds.
LENGTH_COST, TEMPTING_WEIGHT, PASSAGE_BONUS = 3.0, 0.25, 0.5
# Above these log odds of being right, an option is worth that much less.
SURELY_WRONG = -2.0
# CHN's options are seldom grammatical, which no signal here can see. One competes only if it opens as the key does,
# and tempts more than the key.
CHN_COST = 3.0
_LEADS = {"to", "because", "by", "that"}


@dataclass
class Chooser:
    examiner: Examiner
    from_chn: Callable[[], list[Misreading]]
    restates: Callable[[str, str], bool]
    kept: Sequence[str] = ()
    exclude: Sequence[str] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        self.question = self.examiner.question
        self.rounds = 0
        self.passed: list[Misreading] = []  # best first
        self._worths: dict[Misreading, float] = {}
        self._seen: list[str] = []
        self._written = Misreader(self.examiner.briefed, self.question, self.seed * ROUNDS).rounds()

    def fill(self, count: int) -> None:
        while len(self.passed) < count and self.rounds < ROUNDS:
            self.add_round()

    def add_round(self) -> None:
        written = [*self._well_formed(next(self._written) + ([] if self.rounds else self.from_chn()))]
        self.rounds += 1
        for each, temptingness in zip(written, self._temptingness(written), strict=True):
            if each.source is Source.CHN and temptingness < 0:
                continue
            if (rightness := self.examiner.distractor_rightness(each.text)) <= DROP_ABOVE:
                self._worths[each] = self._worth(each, temptingness, rightness)
        self.passed = []
        for each in sorted(self._worths, key=self._worths.__getitem__, reverse=True):
            if not self._overlaps(each.text):
                self.passed.append(each)

    def candidates(self, choose: int) -> list[Candidate]:
        spans = self.question.index.spans
        return [
            Candidate(
                each.text, each.source, n < choose, each.temptation, spans[each.sentence], why_wrong=each.why_wrong
            )
            for n, each in enumerate(self.passed)
        ]

    def _temptingness(self, found: Sequence[Misreading]) -> list[float]:
        """The log odds of each against the key, for a reader who has not read the passage."""
        key, size, odds = self.question.key, len(LETTERS) - 1, []
        for start in range(0, len(found), size):
            texts = [each.text for each in found[start : start + size]]
            shares = self.examiner.guess([key, *texts])
            odds += [math.log(shares[text] / shares[key]) for text in texts]
        return odds

    def _worth(self, each: Misreading, temptingness: float, rightness: float) -> float:
        merit = TEMPTING_WEIGHT * min(temptingness, 0) + PASSAGE_BONUS * (each.temptation is not Temptation.UNSUPPORTED)
        risk = max(rightness - SURELY_WRONG, 0) + CHN_COST * (each.source is Source.CHN)
        return merit - risk - LENGTH_COST * self._length_gap(each.text)

    def _well_formed(self, written: Iterable[Misreading]) -> Iterable[Misreading]:
        stem, key, passage = self.question.stem, self.question.key, self.question.index.passage
        for each in written:
            text = match_key(each.text, key, stem, passage)
            is_new = not any(is_near_copy(text, other) for other in (key, *self.kept, *self.exclude, *self._seen))
            self._seen.append(text)
            if (
                is_new
                and well_formed(text, may_repeat=each.source is Source.CHAT and len(words(text)) > SHORT_KEY_WORDS)
                and _has_the_form_of(key, text)
                and not (self.question.kind is Kind.NEGATIVE and words(text)[0] in SUBJECTS)
                and (each.source is not Source.CHN or words(text)[:2] == words(key)[:2])
                and self._length_gap(text) < math.log(LENGTH_RATIO)
                and not is_upsetting(text, passage)
                and not strays_into_english(text, self.examiner.briefed.language)
                and not self._is_the_key_again(text)
            ):
                yield replace(each, text=text)

    def _length_gap(self, text: str) -> float:
        return abs(math.log((len(text) + LENGTH_PADDING) / (len(self.question.key) + LENGTH_PADDING)))

    def _is_the_key_again(self, text: str) -> bool:
        """Reworded, or with only a "not" added, which shows a pupil the two options that matter."""
        key = self.question.key
        is_denial = is_negated(text) != is_negated(key) and content_stems(text) ^ content_stems(key) <= {"not"}
        return is_denial or self.restates(text, key)

    def _overlaps(self, text: str) -> bool:
        given = content_stems(f"{self.question.stem} {self.question.key}")
        return self.question.kind is not Kind.FIGURE and any(
            jaccard(content_stems(text) - given, content_stems(other) - given) >= SHARED_WORDS
            or _shared_opening(text, other) > _shared_opening(text, self.question.key) + 1
            or self.restates(text, other)
            for other in (*self.kept, *(each.text for each in self.passed))
        )


def _has_the_form_of(key: str, text: str) -> bool:
    """An option that alone begins "To" or "Because", or alone is a sentence, stands out."""
    own, keys = words(text)[0], (words(key) or [""])[0]
    is_phrase = len(words(key)) <= SHORT_KEY_WORDS and keys not in SUBJECTS
    return own == keys or not (_LEADS & {own, keys} or (is_phrase and own in SUBJECTS))


def _shared_opening(first: str, second: str) -> int:
    """In words. Wrong options that open alike, and unlike the key, point to it."""
    return sum(takewhile(bool, map(str.__eq__, words(first), words(second))))
