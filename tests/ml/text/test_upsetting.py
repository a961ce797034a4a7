from ml.text.upsetting import is_upsetting


def test_violence_is_left_out_unless_the_question_is_about_it():
    assert is_upsetting("Kill her cousins", "What will she do? Help her family.")
    assert not is_upsetting("They kill elephants", "What do the gangs do? They are killing tigers.")
    assert not is_upsetting("Learn a skill in Essex", "What will she do? Help her family.")


def test_sex_and_drugs_are_left_out_and_a_place_name_is_not():
    passage = "Was she married or widowed?"
    assert all(is_upsetting(text, passage) for text in ("Still a virgin.", "Pregnant with twins.", "He sells drugs."))
    assert not is_upsetting("She lives in Virginia.", passage)
