import pytest

from ml.distractors.edits import edits


@pytest.mark.parametrize(
    ("key", "first"),
    [
        ("About 11,000 kilometres.", ["About 12,000 kilometres.", "About 10,000 kilometres."]),
        ("In 2007", ["In 2009", "In 2005"]),
        ("$3.50", ["$3.51", "$3.49"]),
        ("On Friday.", ["On Saturday.", "On Thursday."]),
        ("Three days", ["Four days", "Two days"]),
        ("At 12:30", ["At 11:30", "At 10:30"]),
        ("100%", ["50%"]),
    ],
)
def test_figures_keep_their_unit_and_stay_possible(key, first):
    assert edits(key, "?", "")[:2] == first


def test_a_number_from_the_passage_comes_first():
    assert edits("In 2007", "When?", "It began in 1998, cost 45 pounds and ended in 2007.")[0] == "In 1998"


def test_a_bound_is_left_alone_since_a_looser_one_is_true_too():
    assert edits("More than 30 birds", "How many?", "") == []


def test_a_range_still_rises():
    assert "Eleven to eleven days" not in edits("Eight to eleven days", "How long?", "")


def test_people_replace_people_and_places_places():
    passage = "One day Ana and Ben flew from Lima to Quito, where Carl met them."
    assert edits("With Ben", "Who did Ana fly with?", passage) == ["With Carl"]
    assert edits("To Quito", "Where did they fly?", passage) == ["To Lima"]
