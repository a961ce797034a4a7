import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen import limits
from quizgen.errors import InputError
from quizgen.quiz import json_format
from quizgen.values import QuestionValue, QuizValue, SectionValue

TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=8)
FEW_TEXTS = st.lists(TEXTS, max_size=3).map(tuple)
SPANS = st.lists(st.tuples(st.integers(0, 2), st.integers(3, 5)), max_size=2).map(tuple)
QUESTIONS = st.builds(QuestionValue, TEXTS, TEXTS, FEW_TEXTS, SPANS, st.integers(0, limits.POINTS), TEXTS)
SECTIONS = st.builds(
    SectionValue, TEXTS, TEXTS.map("Words".__add__), st.lists(QUESTIONS, max_size=2).map(tuple), TEXTS, FEW_TEXTS
)
QUIZZES = st.builds(QuizValue, TEXTS, st.lists(SECTIONS, max_size=2).map(tuple), FEW_TEXTS)
NAMES = "version title passage questions sections quizzes passages stem key distractors evidence points tags"
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES.split()), inner, max_size=4),
    max_leaves=10,
)
seeded = settings(max_examples=50, deadline=None, derandomize=True, database=None)


def test_a_plain_quiz_has_exactly_the_documented_shape():
    quiz = QuizValue("T", (SectionValue("T", "One.\n\nTwo.", (QuestionValue("S?", "k", ("d",), ((0, 4),)),)),))
    assert json.loads(json_format.dumps(quiz)) == {
        "version": 1,
        "title": "T",
        "passage": "One.\n\nTwo.",
        "questions": [{"stem": "S?", "key": "k", "distractors": ["d"], "evidence": [[0, 4]]}],
    }


@seeded
@given(QUIZZES, SECTIONS)
def test_nothing_is_lost(quiz, passage):
    assert json_format.read(json.loads(json_format.dumps(quiz))) == [quiz]
    library = json_format.dumps_library([quiz], [passage])
    assert json_format.read(json.loads(library)) == [quiz, QuizValue(passage.title, (passage,))]


def test_a_bare_list_of_questions_is_read():
    (quiz,) = json_format.read([{"stem": "When?", "key": 2007, "evidence": [[0, 9]]}])
    assert quiz.questions == [QuestionValue("When?", "2007")]


def test_what_no_database_holds_is_replaced_without_moving_offsets():
    written = json_format.dumps(QuizValue("T", (SectionValue("T", "a\0b\ud800c"),))).encode()
    assert json_format.read(json.loads(written))[0].sections[0].passage == "a\ufffdb\ufffdc"


def one(**fields):
    return {"passage": "Words.", "questions": [{"stem": "S?", **fields}]}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("text", "not a Quizgen quiz"),
        ({"name": "package"}, "not a Quizgen quiz"),
        (one() | {"version": 2}, "Update Quizgen"),
        ({"questions": {}}, "“questions” must be a list"),
        (["text"], "Question 1 must be a JSON object"),
        ([{"question": "S?"}], "Question 1 has no “stem”"),
        (one(key=["k"]), "Question 1: “key” must be text"),
        (one(key="k" * 1001), "1,001 characters. The limit is 1,000"),
        (one(distractors=list("abcde")), "5 entries. The limit is 4"),
        (one(points=10**30), "“points” must be a whole number"),
        (one(evidence=[[0, 7]]), "inside the passage"),
        (one(evidence=[[0.0, 2]]), "inside the passage"),
        ({"passage": "a " * 5001}, "5,001 words"),
        ({"sections": [{"questions": [{"stem": ""}] * 300}] * 2}, "600 questions"),
        ({"quizzes": [one(), {"sections": [one(key={})]}]}, "Quiz 2, passage 1, question 1: “key”"),
    ],
)
def test_a_fault_is_named_with_its_place(data, message):
    with pytest.raises(InputError, match=message):
        json_format.read(data)


@seeded
@given(ANY_JSON)
def test_any_json_gives_quizzes_or_a_message(data):
    try:
        quizzes = json_format.read(data)
    except InputError:
        return
    assert json_format.read(json.loads(json_format.dumps_library(quizzes))) == quizzes
