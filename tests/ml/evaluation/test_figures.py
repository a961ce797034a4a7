import math

import pytest

from ml.evaluation import distractors, evidence
from ml.evaluation.data import Item


def test_bleu_counts_a_missing_distractor_against_the_length():
    rows = distractors.statistics(
        [("The cat sat down.", ["the cat sat up.", "a dog"]), ("", ["one two three four five"])]
    )
    assert distractors.bleu(rows, 1) == pytest.approx(100 * math.exp(1 - 10 / 5) * 4 / 5)
    assert distractors.bleu(rows, 2) == pytest.approx(100 * math.exp(1 - 10 / 5) * math.sqrt(4 / 5 * 2 / 4))
    assert distractors.bleu(rows, 4) == 0


def test_rouge_is_the_mean_over_references():
    assert distractors.overlap_figures([("a b", ["a b", "c d"])])["ROUGE-L"] == pytest.approx(50)


def test_the_interval_holds_the_score_and_a_system_does_not_differ_from_itself():
    rows = distractors.statistics([("a b c d", ["a b c d"]), ("a b c d", ["e f g h"])] * 10)
    low, high = distractors.bleu_interval(rows)
    assert low < distractors.bleu(rows) < high
    assert distractors.bleu_interval(rows, rows) == (0, 0)


def test_set_figures():
    item = Item("q", "Why?", "It was wet.", [])
    cases = [("", item, {"distractors": made}) for made in (["it was WET", "a", "b"], ["a longer option", "x"])]
    expected = {"questions": 2, "three offered": 50, "copies key": 50, "repeats option": 0, "key is longest": 50}
    assert distractors.set_figures(cases) == expected


def test_evidence_figures():
    spans = [(0, 3), (4, 7), (8, 11), (12, 15), (16, 19)]
    item = Item("q", "", "", [], evidence=[[spans[0], spans[4]]])
    figures = evidence.figures([("a b c d e f g h i j", item, {"ranking": spans, "evidence": spans[:1]})])
    assert (figures["hit at 1"], figures["word recall at 3"]) == (100, 50)
    assert figures["F1"] == pytest.approx(200 / 3)
    # One found, two wrongly extracted, one missed, of five sentences.
    top_three = [figures[f"top-3 {name}"] for name in ("precision", "recall", "accuracy", "F1")]
    assert top_three == pytest.approx([100 / 3, 50, 40, 40])
