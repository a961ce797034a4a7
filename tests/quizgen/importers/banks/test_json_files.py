import pytest

from quizgen.errors import InputError
from tests.quizgen.importers.files import left_out, read, triples


@pytest.mark.parametrize(
    "text",
    [
        '[{"stem": "When?", "key": 2007, "distractors": [3.50, null]}]',
        '```json\n[{"stem": "When?", "key": "2007", "distractors": ["\\u001b[32m3.50"]}]\n```',
        '{"questions": [{"Question": "When?", "options": ["3.50", "2007"], "correctAnswer": "B"}]}',
        '{"question": "When?", "choices": {"A": "2007", "B": "3.50"}, "answer": "2007"}\n',
    ],
)
def test_lists_from_other_programs(text):
    assert triples(read(text, "quiz.json")) == [("When?", "2007", ["3.50"])]


def test_an_index_is_not_guessed_to_count_from_zero_or_one():
    (found,) = read('[{"stem": "Why?", "options": ["a", "b"], "answer": 1}]').questions
    assert (found.value.key, "from 0 or from 1" in found.notes[0]) == ("", True)


def test_bad_entries_are_named():
    reading = read('[{"key": "x"}, 7, {"stem": "Why?", "key": {"a": []}}, {"stem": "Why?", "key": "x"}]', "quiz.json")
    assert [line[:26] for line in left_out(reading)] == [
        "Question 1: It has no “ste",
        "Question 2: It is not an o",
        "Question 3: Its “key” must",
    ]
    assert len(reading.questions) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [('[\n{"stem": "Why?",}]', "line 2"), ("[" * 5000, "nested"), ("9" * 5000, "too long")],
    ids=range(3),
)
def test_invalid_json(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "quiz.json")
