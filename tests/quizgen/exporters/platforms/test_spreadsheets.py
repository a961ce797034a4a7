import pytest

from quizgen.errors import InputError
from tests.quizgen.exporters.quizzes import question, quiz_of
from tests.quizgen.exporters.readers import exported, read_back, sheet

TRUE_OR_FALSE = question("It left?", "False", ["True"])


def row(file, number):
    return [cell.value for cell in sheet(file.content)[number]]


def test_kahoots_layout():
    file = exported(quiz_of(TRUE_OR_FALSE, title="=1+1"), "kahoot", seconds=60)
    assert [heading.split()[0] for heading in row(file, 8)[1:]] == ["Question", *["Answer"] * 4, "Time", "Correct"]
    assert row(file, 9) == [1, "It left?", "True", "False", None, None, 60, 2]
    assert sheet(file.content)["B2"].data_type == "s"


@pytest.mark.parametrize(("stem", "key", "warned"), [(95, 60, False), (96, 60, True), (95, 61, True), (120, 75, True)])
def test_kahoot_warns_past_the_smaller_template_and_cuts_nothing(stem, key, warned):
    quiz = quiz_of(question("s" * stem, "k" * key))
    (read,) = read_back(quiz, "kahoot")
    assert (len(read.stem), len(read.key)) == (stem, key)
    assert any("Check question 1" in warning for warning in exported(quiz, "kahoot").warnings) == warned


def test_kahoot_refuses_past_the_larger_template_and_names_each_question():
    with pytest.raises(InputError, match=r"Question 2 .* a stem of 121 characters. Question 3 .* an option of 76"):
        exported(quiz_of(question(), question("s" * 121), question(key="k" * 76)), "kahoot")


def test_kahoot_names_the_fifth_option_that_it_leaves_out():
    quiz = quiz_of(question(key="k", distractors="wxyz"))
    assert sorted(read_back(quiz, "kahoot")[0].options) == list("kwxy")
    assert "Kahoot takes four answers at most, so question 1 loses “z”." in exported(quiz, "kahoot").warnings


def test_waygrounds_layout():
    file = exported(quiz_of(TRUE_OR_FALSE, question(key="k", distractors="wxyz")), "wayground")
    assert "|".join(row(file, 1)) == (
        "Question Text|Question Type|Option 1|Option 2|Option 3|Option 4|Option 5|"
        "Correct Answer|Time in seconds|Image Link|Answer explanation"
    )
    assert row(file, 2) == ["It left?", "Multiple Choice", "True", "False", None, None, None, 2, 30, None, None]
    assert sorted(row(file, 3)[2:7]) == list("kwxyz")


def test_evidence_too_long_for_a_cell_is_left_out_not_cut():
    file = exported(quiz_of(question(evidence=((0, 40_000),), explanation="So."), passage="a" * 40_000), "wayground")
    assert row(file, 2)[-1] == "So."
    assert "question 1 is too long" in file.warnings[-1]
