import pytest

from ml.text.options import is_near_copy, match_key, same_option, well_formed

PASSAGE = "The birds leave Alaska in autumn. Then Tom counts them."


@pytest.mark.parametrize(
    ("raw", "key", "stem", "expected"),
    [
        ("the birds are ill", "An organ wastes energy.", "Why?", "The birds are ill."),
        ("The birds are ill .", "grounds are lost", "Because _ .", "the birds are ill"),
        ("Alaska is cold.", "grounds are lost", "Because _ .", "Alaska is cold"),
        ("I was late.", "grounds are lost", "Because _ .", "I was late"),
        ("The birds left", "Tom was ill", "Because _ .", "the birds left"),
        ("two days", "11 days.", "How long?", "Two days."),
        ("he did n't go , sadly", "She went!", "What happened?", "He didn't go, sadly!"),
        ("it's late", "It’s early.", "Why?", "It’s late."),
        ("at 9 a.m.", "At noon.", "When?", "At 9 a.m."),
        ("he waved", "He said “Go.”", "What happened?", "He waved."),
    ],
)
def test_match_key(raw, key, stem, expected):
    assert match_key(raw, key, stem, PASSAGE) == expected


@pytest.mark.parametrize(
    "text", ["", "...", "a <unk> bird", "All of the above", "All the above.", "Both A and B", "he went to the", '"go']
)
def test_malformed(text):
    assert not well_formed(text)


@pytest.mark.parametrize("text", ["A bird.", "A and E vitamins", "$5", "To see what it is made of", "It was 50%."])
def test_well_formed(text):
    assert well_formed(text)


def test_is_near_copy():
    assert is_near_copy("The birds are ill.", "birds ARE ill")
    assert is_near_copy("He likes cats", "he liked a cat")
    assert not is_near_copy("He likes cats", "He doesn't like cats")
    assert not is_near_copy("In 2007", "In 2009")


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("It’s late.", "it's  late", True),
        ("“Zoë”", "Zoe\u0308", True),
        ("co\u00adoperate", "cooperate", True),
        ("its", "it's", False),
        ("-5", "5", False),
        ("10⁶", "106", False),
        ("?", "!", False),
        ("dog bites man", "man bites dog", False),
    ],
)
def test_two_options_are_the_same_if_a_reader_would_take_them_so(first, second, same):
    assert same_option(first, second) is same
