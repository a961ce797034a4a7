import math

import pytest
import torch

from ml.chn.beam import Search, beam_search
from ml.chn.generator import Generator, add_diverse
from ml.chn.spelling import detokenise, passage_forms
from ml.chn.vocabulary import tokenise
from ml.errors import ModelError
from ml.training.chn_embeddings import from_glove

# Next-word probabilities by last word, over: pad, unknown, end, 3, 4, 5.
TABLE = torch.zeros(6, 6)
TABLE[0] = torch.tensor([0, 0.5, 0, 0.3, 0.2, 0])
TABLE[3] = torch.tensor([0, 0, 0.4, 0, 0, 0.6])
TABLE[4] = torch.tensor([0, 0, 1, 0, 0, 0])
TABLE[5] = torch.tensor([0, 0.9, 0.1, 0, 0, 0])


def search(width, penalty=None):
    state = (torch.zeros(1, 1, 1), torch.zeros(1, 1, 1))
    penalty = torch.zeros(6) if penalty is None else penalty
    found = beam_search(lambda t, s: (TABLE[t], s), torch.tensor([0]), state, Search(width, length_power=0), penalty)
    return [(hypothesis.tokens, round(math.exp(hypothesis.score), 3)) for hypothesis in found]


def test_the_beam_finds_what_greedy_misses_and_never_writes_unknown():
    assert search(width=1) == [([3, 5], 0.018)]
    assert search(width=10) == [([4], 0.2), ([3], 0.12), ([3, 5], 0.018)]


def test_a_penalised_word_drops_down_the_ranking():
    assert search(10, torch.tensor([0, 0, 0, 0, 1.0, 0]))[0][0] == [3]


def test_the_jaccard_distance_must_be_over_a_half_from_every_earlier_choice():
    assert add_diverse([], ["a b c", "a b d", "a e f", "e f g", "x y", "z"], 3) == ["a b c", "a e f", "x y"]


def test_text_comes_back_as_it_was_written():
    text = "Zorblat's friend in the U.S. paid $3.50 (10%), and didn't say \"no\"."
    assert detokenise(tokenise(text), passage_forms("Zorblat left the U.S. today.", ["the"])) == text


def test_glove(tmp_path):
    path = tmp_path / "glove.txt"
    path.write_text("cat 3 4\n. . . 1 1\ndog 0 5\n")
    assert from_glove(path, ["owl", "cat"], 2)[1].tolist() == pytest.approx([0.6, 0.8])
    with pytest.raises(ModelError, match="vectors of 300"):
        from_glove(path, ["cat"], 300)


@pytest.fixture(scope="module")
def shipped():
    return Generator(torch.device("cpu"))


def test_the_shipped_model_writes_three_options_on_the_passage(shipped, passage_text):
    questions = [("Researchers are worried because ______.", ""), ("What is the passage mainly about?", "")]
    together = shipped.distractors(passage_text, questions)
    assert [len(made) for made in together] == [3, 3]
    assert together == [shipped.distractors(passage_text, [question])[0] for question in questions]
    assert "godwit" in " ".join(together[0] + together[1]) or "birds" in " ".join(together[0])
    assert shipped.record["epochs"] >= 1


def test_the_shipped_model_copies_a_name_it_has_never_seen(shipped):
    passage = "Zorblat lives in a small town. Every day Zorblat walks to school. The teacher likes Zorblat very much."
    (made,) = shipped.distractors(passage, [("Which of the following is true?", "")])
    assert "Zorblat" in " ".join(made)
