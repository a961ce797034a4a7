import pytest

from ml.distractors.light.polarity import turned_round


@pytest.mark.parametrize(
    ("text", "turned"),
    [
        ("It is an easy job.", ["It is a difficult job."]),
        ("More people came.", ["Fewer people came."]),
        ("They need more water.", ["They need less water."]),
        ("The birds can swim.", ["The birds cannot swim."]),
        ("The shop wasn’t open.", ["The shop was open."]),
        ("She was not at any party.", []),
        ("He teaches at a high school.", []),
        ("Long Island", []),
        ("A few pounds", []),
    ],
)
def test_a_statement_is_turned_round_or_left(text, turned):
    assert turned_round(text) == turned
