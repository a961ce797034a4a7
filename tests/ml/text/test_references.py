import pytest

from ml.text.references import paragraphs_named, quoting

PASSAGE = "One.\n\nTwo.\n\nThree.\n\nFour."


@pytest.mark.parametrize(
    ("stem", "expected"),
    [
        ("In paragraph 2, why?", "Two."),
        ("See Para. 3.", "Three."),
        ("The second paragraph says _ .", "Two."),
        ("What is the last paragraph for?", "Four."),
        ("Paragraphs 1 and 3 show _ .", "One.Three."),
        ("Paragraphs 2-4 show _ .", "Two.Three.Four."),
        ("The first two paragraphs show _ .", "One.Two."),
        ("In paragraph 9, why?", ""),
        ("In paragraph 0, why?", ""),
        ("Who came second?", ""),
    ],
)
def test_paragraphs_named(stem, expected):
    assert "".join(PASSAGE[start:end] for start, end in paragraphs_named(PASSAGE, stem)) == expected


@pytest.mark.parametrize("stem", ["What does “it” refer to?", "Tom's word 'It' means _ .", "The word it refers to _ ."])
def test_quoted_words_match_whole_words(stem):
    assert quoting(["A kite flew.", "It fell."], stem) == [False, True]
