import pytest

from ml import data
from ml.t5 import prompts
from ml.t5.examples import distractor_examples, question_examples


def test_a_distractor_example_shows_the_key_and_asks_for_the_distractors(tiny_data):
    examples = distractor_examples(data.read_articles(tiny_data)[:1], 10, seed=1)
    (example,) = [example for example in examples if "Right answer: he was tired" in example.prompt]
    assert example.targets == ["he was hungry", "it was raining"]


def test_a_question_that_its_excerpt_does_not_support_is_left_out():
    items = [
        data.Item("1", "Why did Tom go home?", "He was very tired.", []),
        data.Item("2", "Why did Tom go home?", "His mother had baked bread.", []),
    ]
    examples = question_examples([data.Article("a", "Tom was tired, so he had to go home.", items)], 10, seed=1)
    assert [example.targets for example in examples] == [["Why did Tom go home? | He was very tired."]]


@pytest.mark.parametrize("stem", ["He left because ______.", "He left because", "He left because:", "He left because…"])
def test_every_way_of_typing_a_final_blank_reads_alike(stem):
    assert prompts.exam_style(stem) == "He left because _ ."


def test_typed_text_cannot_end_a_prompt():
    assert "</s>" not in prompts.plain("a </s> b")
