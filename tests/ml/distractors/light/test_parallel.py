import pytest

from ml.distractors.light.parallel import mismatch
from ml.distractors.light.plausibility import hard_words
from ml.distractors.light.sources import opening
from tests.ml.grounding import grounded


@pytest.mark.parametrize(
    ("stem", "key", "alike", "odd"),
    [
        ("Why do toads dig?", "To escape the frost.", "To find food.", "In the forest."),
        ("What does “cold” mean?", "Chilly.", "Happy.", "Decision."),
        ("What does “they” refer to?", "The frogs.", "The toads.", "The forest."),
        ("How long does it last?", "Three days.", "Five days.", "Five miles."),
        ("Who found it?", "Dr Okafor.", "Dr Reyes.", "Cold water."),
        ("The frog is an ______.", "amphibian", "insect", "reptile"),
    ],
)
def test_an_option_of_another_form_is_marked_down(stem, key, alike, odd):
    question = grounded(stem, key, [3])
    assert mismatch(alike, question) == 0
    assert mismatch(odd, question) >= 1


def test_a_word_is_hard_if_it_is_rare_and_not_in_the_passage():
    assert hard_words("Torpid frogs need glucose and water.", grounded("Why?", "To live.")) == ["torpid"]


@pytest.mark.parametrize(
    ("key", "shared"),
    [
        ("Because they are cold.", "Because they"),
        ("To keep warm.", "To"),
        ("The toads fear frost.", "The toads"),
        ("An unused organ.", ""),
        ("Frost.", ""),
    ],
)
def test_options_open_with_the_keys_grammar_and_none_of_its_content(key, shared):
    assert " ".join(opening(grounded("Why do toads dig?", key))) == shared
