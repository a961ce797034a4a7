"""Whether a teacher's own key is in doubt."""

from collections.abc import Callable, Sequence

from ml.backends.t5.prompts import LETTERS
from ml.evidence.grounded import GroundedQuestion
from ml.suggestions import KeyVerdict
from ml.text.options import comparable

# A key is doubted if the readers give it less than this share, or, where it stands alone, lower log odds than this.
LEAST_SHARE, LEAST_ODDS = 0.2, -1.0
PREFERRED_SHARE = 0.6


def key_verdict(
    question: GroundedQuestion,
    distractors: Sequence[str],
    shares_of: Callable[[Sequence[str]], dict[str, float]],
    rightness_of: Callable[[str], float],
) -> KeyVerdict:
    others = {comparable(text): text for text in distractors if text.strip()}
    others.pop(comparable(question.key), None)
    if not 0 < len(others) < len(LETTERS):
        return KeyVerdict(rightness_of(question.key) < LEAST_ODDS, question.index.spans[question.centre])
    shares = shares_of([question.key, *others.values()])
    best = max(others.values(), key=shares.__getitem__)
    is_doubted = shares[question.key] < LEAST_SHARE
    preferred = best if is_doubted and shares[best] > PREFERRED_SHARE else ""
    # The evidence was found with the key's words, so for a wrong key it may be beside the point.
    sentence = question.support(preferred)[0] if preferred else question.centre
    return KeyVerdict(is_doubted, question.index.spans[sentence], preferred)
