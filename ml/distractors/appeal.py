"""How good a distractor a text would make, leaving aside whether it is wrong."""

import math
from dataclasses import dataclass

from ml import lexicon
from ml.asked import Asked
from ml.distractors.parallel import mismatch
from ml.distractors.sources import Raw
from ml.forms import is_negated
from ml.kinds import Kind
from ml.suggestions import Origin
from ml.words import content_stems, stem

_PRIOR = {
    Origin.FIGURE: 0.3,
    Origin.POLARITY: -0.8,
    Origin.TURNED: 1.0,
    Origin.LIFTED: -0.3,
    Origin.BRANCHED: 1.2,
    Origin.BORROWED: 1.0,
    Origin.CHN: -1.8,
}
FLUENCY_WEIGHT = 0.7
OPENING_WEIGHT = 0.2


@dataclass(frozen=True)
class Likeness:
    """Cosines between sentence embeddings."""

    key: float
    passage: float


def appeal(raw: Raw, asked: Asked, like: Likeness) -> float:
    """Higher is better."""
    score = _PRIOR[raw.origin] + FLUENCY_WEIGHT * raw.likelihood + OPENING_WEIGHT * raw.opening
    score += min(like.passage, 0.5) + 1.5 * min(like.key, 0.5)
    if not raw.origin.edits_the_key:
        score -= 4 * max(0, like.key - 0.7)  # The nearer the key, the likelier to be the key in other words.
    if raw.origin is Origin.POLARITY and is_negated(raw.text):
        score -= 1.0  # The key with "not" in it shows a student which two options matter.
    # Words taken only from around the evidence are apt to be true of it, whatever the checker thinks.
    if not raw.origin.edits_the_key and _only_retells_evidence(raw.text, asked):
        score -= 1.5
    score -= 1.5 * abs(math.log((len(raw.text) + 10) / (len(asked.key) + 10)))
    score -= 0.8 * mismatch(raw.text, asked) + 0.8 * len(hard_words(raw.text, asked))
    # An option that only repeats the stem answers nothing.
    own, given = content_stems(raw.text), content_stems(asked.stem)
    return score - 2 * (own <= given) - 0.5 * max(0, len(own & given) - len(content_stems(asked.key) & given))


def _only_retells_evidence(text: str, asked: Asked) -> bool:
    if asked.kind in (Kind.NEGATIVE, Kind.PRONOUN, Kind.MAIN_IDEA, Kind.FIGURE) or is_negated(text) != is_negated(
        asked.key
    ):
        return False
    own = content_stems(text) - content_stems(asked.stem)
    return len(own) > 1 and own <= set().union(*(asked.index.stems[number] for number in asked.around_evidence))


def hard_words(text: str, asked: Asked) -> list[str]:
    """Words that the student has not just read, and that are rarer than nearly all of the passage's."""
    met = asked.index.frequency.keys() | content_stems(f"{asked.stem} {asked.key}")
    new = (word for word in lexicon.ordinary_words(text[:1].lower() + text[1:]) if stem(word) not in met)
    return [word for word in new if lexicon.rarity(word) > asked.index.level]
