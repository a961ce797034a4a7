import pytest

from ml.text import lexicon


def test_rarer_words_rank_higher_and_british_spellings_are_known():
    assert lexicon.rarity("house") < lexicon.rarity("dwelling") < lexicon.rarity("zqxv")
    assert lexicon.count("kilometres") == lexicon.count("kilometers") > 0


@pytest.mark.parametrize(
    ("word", "has", "lacks"),
    [
        ("happy", "adjective", "verb"),
        ("quickly", "adverb", "noun"),
        ("decision", "noun", "verb"),
        ("eat", "verb", "-s"),
    ],
)
def test_parts_of_speech(word, has, lacks):
    assert lexicon.parts_of_speech(word) & {has, lacks} == {has}
