import pytest

from ml.__main__ import main
from ml.backends import checkpoint
from ml.checker.model import PLAINLY_RIGHT, PLAINLY_WRONG, Checker
from ml.errors import ModelError
from ml.evaluation import data
from tests.ml.grounding import grounded

pytestmark = pytest.mark.models


def test_the_key_itself_and_a_changed_figure_need_no_reading():
    question = grounded("How many days?", "Three days.", [0], "The frog stays frozen for three days.")
    options = [(question, "three days"), (question, "Five days.")]
    assert Checker(readers=None).rightness(options) == [PLAINLY_RIGHT, PLAINLY_WRONG]


@pytest.mark.parametrize(
    ("stem", "key", "right", "wrong"),
    [
        ("How long is the flight?", "Eight days or more.", "8 days or more.", "Two hours."),
        ("What does “shrink” mean?", "Get smaller.", "Become smaller.", "Get bigger."),
        ("Which is NOT true?", "Godwits rest on the sea.", "Godwits swim to Australia.", "Godwits eat worms."),
    ],
)
def test_a_second_right_answer_is_flagged_in_each_kind(pipeline, passage_text, stem, key, right, wrong):
    verdicts = pipeline.check(passage_text, stem, key, [right, wrong])
    assert [verdict.maybe_correct for verdict in verdicts] == [True, False]


def test_training_learns_the_labels_that_it_is_given(pipeline, tiny_data, tmp_path, monkeypatch):
    monkeypatch.setattr("ml.training.checker.Pipeline", lambda: pipeline)
    # The wrong way round, so that only training can explain the result.
    data.write_lines(tmp_path / "labels", [{"id": "p0-0", "right": ["he was hungry"], "wrong": ["he felt tired"]}])
    sets = ["--train", tiny_data, "--dev", tiny_data, "--labels", tmp_path / "labels"]
    main([str(each) for each in ("train", "checker", *sets, "--max-steps", 50, "--out", tmp_path)])

    monkeypatch.setenv("QUIZGEN_WEIGHTS", str(tmp_path))
    question = pipeline.grounded(data.read_articles(tiny_data)[0].passage, "Tom went home because _ .", "he was tired")
    hungry, tired = Checker(pipeline.readers).rightness([(question, "he was hungry"), (question, "he felt tired")])
    assert hungry > 0 > tired


def test_weights_for_other_signals_are_refused(tmp_path, monkeypatch):
    checkpoint.save(tmp_path / "checker.safetensors", "checker", {}, {"config": {"signals": ["other"]}})
    monkeypatch.setenv("QUIZGEN_WEIGHTS", str(tmp_path))
    with pytest.raises(ModelError, match="other signals"):
        Checker(readers=None)
