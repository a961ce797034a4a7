import pytest

from ml.distractors.light.temptation import temptation
from ml.suggestions import Origin, Temptation
from tests.ml.grounding import grounded

WHY, TITLE = "Why does the liver release glucose?", "What is the passage mainly about?"


@pytest.mark.parametrize(
    ("stem", "option", "reason", "sentence"),
    [
        (WHY, "To burst its cells.", Temptation.MISREADS_EVIDENCE, 1),
        (WHY, "To dig deep holes.", Temptation.OTHER_SENTENCE, 2),
        (WHY, "To attract a mate.", Temptation.UNSUPPORTED, None),
        (TITLE, "Why toads dig holes.", Temptation.TOO_NARROW, 2),
        (TITLE, "Frogs of the world.", Temptation.TOO_BROAD, None),
        ("Which is NOT true?", "Young frogs eat insects.", Temptation.TRUE_IN_TEXT, 4),
    ],
)
def test_each_option_says_why_it_tempts(stem, option, reason, sentence):
    assert temptation(option, Origin.BRANCHED, grounded(stem, "How a frog survives ice.")) == (reason, sentence)
