from types import SimpleNamespace

from ml import questions
from ml.evidence.index import WordIndex

PASSAGE = (
    "The frog's liver releases glucose. This keeps its cells from freezing. In spring the frog thaws. It hops away."
)


def test_only_grounded_drafts_whose_key_adds_something_are_kept():
    samples = [
        "Why does the frog release glucose? | because the liver releases glucose",
        "Why does the frog release glucose? | to attract hungry mates",
        "Which of the following is true? | its cells freeze",
        "Why does the frog release glucose?",
        "The frog releases glucose to _ . | Keep its cells from freezing.",
    ]
    writer = SimpleNamespace(sample=lambda *_: [[(text, -1.0) for text in samples]])
    drafts = questions.drafts(writer, WordIndex(PASSAGE), [0, 1], focus="", round_=0)
    assert drafts == [("The frog releases glucose to ______.", "keep its cells from freezing")]


def test_parts_cover_the_passage_in_order():
    assert questions.parts(WordIndex(PASSAGE), 3) == [[0], [1], [2, 3]]
    assert questions.parts(WordIndex(PASSAGE), 20) == [[0], [1], [2], [3]]


def test_a_question_turned_round_is_a_repeat():
    earlier = [("What does the liver release?", "Glucose.")]
    assert questions.repeats("What releases glucose?", "The liver.", earlier)
    assert not questions.repeats("When does the frog thaw?", "In spring.", earlier)
