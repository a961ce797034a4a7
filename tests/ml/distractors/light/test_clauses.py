from ml.distractors.light.clauses import lifted
from tests.ml.grounding import grounded


def test_a_why_question_gets_the_passages_other_cause_first_and_never_its_own():
    options = lifted(grounded("Why does the liver release glucose?", "Because ice is harmful."))
    assert options[0] == "Because they cannot survive hard frost"
    assert not any("burst" in option for option in options)


def test_true_statements_serve_a_not_question_but_not_one_that_asks_what_is_true():
    assert "The young frogs eat small insects" in lifted(grounded("Which of the following is NOT true?", "They fly."))
    assert lifted(grounded("Which of the following is true?", "They release glucose.")) == []
