"""Whether an option may also be a right answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from ml.distractors.edits import has_bound, is_figure
from ml.evidence.index import PassageIndex
from ml.stems import answer_represented, is_negative
from ml.t5 import prompts
from ml.t5.engine import T5
from ml.words import content_stems, words

EXCERPT_WORDS = 70
# Log odds of "yes". Above the first an option gets a warning; above the second a candidate is dropped.
WARN_ABOVE, DROP_ABOVE = 0.5, 1.0
PLAINLY_WRONG = -4.0


@dataclass(frozen=True)
class Asked:
    """A question, with its passage's sentences from most related to least."""

    index: PassageIndex
    stem: str
    key: str
    evidence: list[int]
    related: list[int]

    def excerpt(self, max_words: int, first: Sequence[int] = ()) -> str:
        return self.index.excerpt([*first, *self.evidence, *self.related], max_words)

    def support(self, option: str) -> tuple[int, float]:
        """The sentence that has most of the option's own words, and its share of them."""
        own = content_stems(option)
        shares = self.index.overlap(own - content_stems(self.stem) or own).tolist()
        best = max([*self.evidence, *self.related], key=shares.__getitem__)
        return best, shares[best]


def rightness(reader: T5, options: Sequence[tuple[Asked, str]]) -> list[float]:
    """For each option, the log odds that a student could defend it as the answer."""
    odds = [PLAINLY_WRONG] * len(options)
    unsure = [i for i, (asked, option) in enumerate(options) if not _changes_a_figure(asked, option)]
    for i, value in zip(unsure, _read(reader, [options[i] for i in unsure]), strict=True):
        odds[i] = value
    return odds


def _changes_a_figure(asked: Asked, option: str) -> bool:
    """The key with a number or date that the evidence lacks. The reader is poor at telling numbers apart."""
    own, keys = words(option), words(asked.key)
    if len(own) != len(keys) or is_negative(asked.stem) or has_bound(asked.key):
        return False
    changed = [word for word, original in zip(own, keys, strict=True) if word != original]
    nearby = words(asked.excerpt(EXCERPT_WORDS))
    return bool(changed) and all(is_figure(word) and word not in nearby for word in changed)


def _read(reader: T5, options: Sequence[tuple[Asked, str]]) -> list[float]:
    if not options:
        return []
    weights = reader.weigh([_prompt(asked, option) for asked, option in options], prompts.YES_NO)
    odds = (weights[:, 0] - weights[:, 1]).tolist()
    # The answer to a NOT question is the option that the passage does not bear out.
    return [-value if is_negative(asked.stem) else value for (asked, _), value in zip(options, odds, strict=True)]


def _prompt(asked: Asked, option: str) -> str:
    supporting, _ = asked.support(option)
    if is_negative(asked.stem):
        return prompts.is_true(asked.excerpt(EXCERPT_WORDS, [supporting]), option)
    excerpt = asked.excerpt(EXCERPT_WORDS, [*asked.evidence[:1], supporting])
    if answer_represented(asked.stem, option) == option and len(option.split()) > 3 and "title" not in asked.stem:
        return prompts.is_true(excerpt, option)
    return prompts.is_correct(excerpt, asked.stem, option)
