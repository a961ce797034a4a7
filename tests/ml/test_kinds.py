import pytest

from ml.kinds import Kind, kind_of


@pytest.mark.parametrize(
    ("stem", "key", "kind"),
    [
        ("What do the birds eat?", "Worms and shellfish.", Kind.DETAIL),
        ("Why do their stomachs shrink?", "To save energy.", Kind.INFERENCE),
        ("We can infer that the writer ______.", "likes birds", Kind.INFERENCE),
        ("What is the best title for the passage?", "A Long Flight", Kind.MAIN_IDEA),
        ("What does the word “shrink” mean in paragraph 2?", "Get smaller.", Kind.WORD),
        ("The underlined word 'They' refers to ______.", "the birds", Kind.PRONOUN),
        ("What does “it” refer to in “believed it at first” (paragraph 3)?", "The route.", Kind.PRONOUN),
        ("How far do they fly?", "About as far as a jet does.", Kind.FIGURE),
        ("The route was confirmed in ______.", "2007", Kind.FIGURE),
        ("Where do they start?", "In Alaska.", Kind.FIGURE),
        ("Which of these is NOT true?", "They swim.", Kind.NEGATIVE),
        ("They eat all of these EXCEPT ______.", "two fish", Kind.NEGATIVE),
    ],
)
def test_kinds_are_told_by_their_wording(stem, key, kind):
    assert kind_of(stem, key) is kind
