from tests.ml.grounding import grounded


def test_a_meaning_is_claimed_by_putting_it_in_the_words_place():
    question = grounded("What does “thaw” mean?", "Melt.", [3])
    assert question.claim("Wake up.") == "In spring the frogs wake up, and they hop to the ponds."


def test_a_pronoun_is_read_with_the_sentences_before_it():
    excerpt = grounded("What does “they” refer to?", "The frogs.", [3]).excerpt(60)
    assert excerpt.startswith("Its liver")
    assert excerpt.endswith("the ponds.")


def test_an_option_of_a_not_question_is_read_with_its_own_sentence_first():
    assert grounded("Which is NOT true?", "Frogs fly.").excerpt(7, [4]) == "The young frogs eat small insects."
