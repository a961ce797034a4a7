import pytest

from quizgen.flaws import find_flaws
from quizgen.values import QuestionValue, SectionValue

PASSAGE = "Marie ouvre sa boulangerie.\n\nElle a beaucoup de clients fidèles."


def rules(language, stem, key, *distractors):
    section = SectionValue("", PASSAGE, (QuestionValue(stem, key, distractors),))
    return [flaw.rule for flaw in find_flaws(section, language=language)[0]]


@pytest.mark.parametrize(
    ("language", "question"),
    [
        ("fr", ("Marie a ___", "un four", "une amie", "des dettes")),
        ("fr", ("Que fait Marie ?", "Elle travaille", "Elle travaille rarement", "Elle dort")),
        ("es", ("¿Qué ve?", "a la madre", "la madre", "el mar")),
        ("de", ("Wie viele kommen?", "700", "1.500", "900", "2.000")),
    ],
)
def test_english_rules_would_misfire_and_so_stay_quiet(language, question):
    assert rules("en", *question)
    assert rules(language, *question) == []


@pytest.mark.parametrize(
    ("language", "question", "rule"),
    [
        ("fr", ("Que veut dire « fidèles » au paragraphe 1 ?", "loyaux", "riches"), "paragraph_reference"),
        ("de", ("Was bedeutet „fidèles“ in Absatz 1?", "treu", "reich"), "paragraph_reference"),
        ("es", ("¿Qué pasa en el párrafo 3?", "Abre", "Cierra"), "paragraph_reference"),
        ("fr", ("Qui ?", "Marie", "Toutes les réponses ci-dessus"), "all_or_none"),
        ("es", ("¿Quién?", "Marie", "Ninguna de las anteriores"), "all_or_none"),
        ("de", ("Wer?", "Marie", "Keine der genannten Antworten"), "all_or_none"),
        ("fr", ("Qui ?", "Marie", "marie."), "duplicate_options"),
        ("fr", ("Pourquoi ?", "Son pain est le meilleur du village", "Par hasard"), "long_key"),
        ("fr", ("Which is not true?", "She sings", "She bakes"), "negative_stem"),
    ],
)
def test_rules_that_hold_in_other_languages(language, question, rule):
    assert rules(language, *question) == [rule]
