import re

import pytest

from ml.distractors.light.edits import edits


@pytest.mark.parametrize(
    ("key", "shape"),
    [
        ("About 11,000 kilometres.", r"About \d\d?,000 kilometres\."),
        ("In 2007", r"In 20[01]\d|In 199\d"),
        ("$3.50", r"\$3\.\d\d"),
        ("On Friday.", r"On \w+day\."),
        ("Three days", r"(Two|Four|Five|Six|Seven) days"),
        ("At 12:30", r"At (8|9|10|11):30"),
        ("90%", r"(100|[5-8]0)%"),
    ],
)
def test_figures_keep_their_unit_and_stay_possible(key, shape):
    made = edits(key, "?", "")
    assert len({key, *made}) == 5
    assert all(re.fullmatch(shape, text) for text in made), made


def test_the_key_takes_every_place_in_the_order_of_size():
    places = {sum(int(text) < 12 for text in edits("12", f"How many in box {n}?", "")[:3]) for n in range(20)}
    assert places == {0, 1, 2, 3}


def test_a_detail_of_a_long_key_is_edited_once():
    assert len(edits("She locked the door at exactly six.", "What did Nadia do?", "")) == 1


def test_a_number_from_the_passage_comes_first():
    assert edits("In 2007", "When?", "It began in 1998, cost 45 pounds and ended in 2007.")[0] == "In 1998"


def test_a_bound_is_left_alone_since_a_looser_one_is_true_too():
    assert edits("More than 30 birds", "How many?", "") == []


@pytest.mark.parametrize("key", ["About four to six hours.", "8-11 days", "Between 1990 and 1995", "Monday to Friday"])
def test_a_range_is_left_alone_since_one_inside_it_is_true_too(key):
    assert edits(key, "When?", "") == []


def test_a_figure_that_answers_a_comparison_is_left_alone():
    assert edits("A 14-year-old", "Who sleeps less than a 24-year-old?", "") == []


def test_a_name_is_swapped_only_where_it_is_the_whole_answer():
    assert edits("Ana's stories were for children", "What is true?", "It was Ana who met Ben.") == []


def test_people_replace_people_and_places_places():
    passage = "One day Ana and Ben flew from Lima to Quito, where Carl met them."
    assert edits("With Ben", "Who did Ana fly with?", passage) == ["With Carl"]
    assert edits("To Quito", "Where did they fly?", passage) == ["To Lima"]
