from ml.evidence.grounded import GroundedQuestion
from ml.evidence.index import WordIndex

FROGS = (
    "The wood frog lives in cold forests. Its liver releases glucose because ice would burst its cells. "
    "Toads dig deep holes because they cannot survive hard frost. In spring the frogs thaw, and they hop to the ponds. "
    "The young frogs eat small insects."
)


def grounded(stem, key, evidence=(1,), passage=FROGS):
    """A question with its evidence given, so that no model is needed."""
    index = WordIndex(passage)
    return GroundedQuestion(
        index, stem, key, list(evidence), list(dict.fromkeys([*evidence, *range(len(index.spans))]))
    )
