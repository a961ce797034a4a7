"""From candidates to a set: those like the key in form, unlike each other, and wrong to both readers."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from ml.backends.t5.prompts import LETTERS
from ml.checker.examiner import DROP_ABOVE, Examiner
from ml.distractors.chat.misreadings import Misreading, misreadings
from ml.distractors.chat.topics import topics
from ml.kinds import Kind
from ml.suggestions import Candidate, Source
from ml.text.languages import ENGLISH, strays_into_english
from ml.text.options import is_near_copy, is_negated, match_key, well_formed
from ml.text.upsetting import is_upsetting
from ml.text.words import content_stems, jaccard

ROUNDS = 2
# An option may be this many times as long or as short as the key, once both are padded so that short ones are alike.
LENGTH_RATIO, LENGTH_PADDING = 1.7, 12
SHARED_WORDS = 0.5
LENGTH_COST = 4.0
# CHN's options are seldom grammatical, which no signal here can see.
CHN_COST = 3.0
PASSAGE_BONUS = 1.0


@dataclass
class Chooser:
    examiner: Examiner
    asked: str  # the task that the question was written for
    from_chn: Callable[[], list[Misreading]]
    restates: Callable[[str, str], bool]
    kept: Sequence[str] = ()
    exclude: Sequence[str] = ()
    seed: int = 0
    passed: list[Misreading] = field(default_factory=list)
    seen: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.question = self.examiner.question
        self.rounds = 0
        self._topics = topics(self.question, self.examiner.briefed.language)
        for _ in range(len(self.exclude) // 2):  # "More" looks somewhere new.
            next(self._topics, None)

    def fill(self, count: int) -> None:
        """Writing and checking are slow, so each is done only while places are empty."""
        while len(self.passed) < count and self.rounds < ROUNDS:
            self.add_round(count)

    def add_round(self, count: int) -> None:
        written = misreadings(self.examiner, self.asked, self._topics, self.seed * ROUNDS + self.rounds)
        written += [] if self.rounds else self.from_chn()
        self.rounds += 1
        for each in self.most_tempting_first([*self._well_formed(written)]):
            is_wanted = len(self.passed) < count and not self._overlaps(each.text)
            if is_wanted and self.examiner.distractor_rightness(each.text) <= DROP_ABOVE:
                self.passed.append(each)

    def most_tempting_first(self, found: Sequence[Misreading]) -> list[Misreading]:
        """Tempting is what a reader picks who has not read the passage."""
        guessed: dict[str, float] = {}
        if self.examiner.briefed.language == ENGLISH:
            for start in range(0, len(found), len(LETTERS) - 1):
                shares = self.examiner.guess([self.question.key, *(e.text for e in found[start:][: len(LETTERS) - 1])])
                guessed |= {text: min(math.log(share / shares[self.question.key]), 0) for text, share in shares.items()}

        def worth(each: Misreading) -> float:
            rests_elsewhere = each.sentence not in (None, self.question.centre)
            merit = guessed.get(each.text, 0) / 2 + PASSAGE_BONUS * rests_elsewhere
            return merit - LENGTH_COST * self._length_gap(each.text) - CHN_COST * (each.source is Source.CHN)

        return sorted(found, key=worth, reverse=True)

    def candidates(self, choose: int, why_wrong: dict[str, str]) -> list[Candidate]:
        spans = self.question.index.spans
        return [
            Candidate(
                each.text,
                each.source,
                place < choose,
                each.temptation,
                None if each.sentence is None else spans[each.sentence],
                why_wrong=why_wrong.get(each.text, ""),
            )
            for place, each in enumerate(self.passed)
        ]

    def _well_formed(self, written: Iterable[Misreading]) -> Iterable[Misreading]:
        stem, key, passage = self.question.stem, self.question.key, self.question.index.passage
        for each in written:
            text = match_key(each.text, key, stem, passage)
            is_new = not any(is_near_copy(text, other) for other in (key, *self.kept, *self.exclude, *self.seen))
            self.seen.append(text)
            if (
                is_new
                and well_formed(text)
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
        is_denial = is_negated(text) != is_negated(key) and content_stems(text) - {"not"} == content_stems(key) - {
            "not"
        }
        return is_denial or self.restates(text, key)

    def _overlaps(self, text: str) -> bool:
        given = content_stems(f"{self.question.stem} {self.question.key}")
        return self.question.kind is not Kind.FIGURE and any(
            jaccard(content_stems(text) - given, content_stems(other) - given) >= SHARED_WORDS
            or self.restates(text, other)
            for other in (*self.kept, *(each.text for each in self.passed))
        )
