import datetime

import pytest

from quizgen.errors import InputError
from tests.quizgen.importers.files import left_out, read, triples, workbook

PERU = [("Where?", "Lima, Peru", ["=1+1", "1/2"])]


@pytest.mark.parametrize(
    "table",
    [
        'Question,A,B,C,Answer\nWhere?,=1+1,"Lima, Peru",1/2,B',
        'stem,key,distractor1,distractor2\r\nWhere?,"Lima, Peru",=1+1,1/2\r\n,,,\r\n',
        "sep=;\nUnit 4;;;;\n\nNo.;QUESTION ;Option 1;Option 2;Option 3;Correct\n1;Where?;=1+1;Lima, Peru;1/2;2",
        "Correct Answer\tQuestion Text\tIncorrect Answer 1\tIncorrect Answer 2\nLima, Peru\tWhere?\t=1+1\t1/2",
        'Question #,Question,Choice A,Choice B,Choice C,Key\n1,Where?,=1+1,"Lima, Peru",1/2,"lima, peru"',
        'question,option_a,option_b,option_c,correct_answer\nWhere?,A. =1+1,"B. Lima, Peru",C. 1/2,b',
        'question, key, distractors\nWhere?, "Lima, Peru", =1+1 | 1/2',
        'Answer,C,A,B,Question\nB,1/2,=1+1,"Lima, Peru",Where?',
        'Question,A,B,C,D\nWhere?,=1+1,"*Lima, Peru",1/2,',
        "Unit 4, birds\nQuestion;A;B;C;Answer\nWhere?;=1+1;Lima, Peru;1/2;B",
        "| Question | A | B | C | Answer |\n|---|---|---|---|---|\n| Where? | =1+1 | Lima, Peru | 1/2 | B |",
    ],
)
@pytest.mark.parametrize("name", ["quiz.csv", "pasted"])
def test_ways_to_lay_out_a_table(table, name):
    reading = read(table, name)
    assert (triples(reading), left_out(reading)) == (PERU, [])


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ('Where?,=1+1,"Lima, Peru",1/2,B', PERU),
        ("1,Where?,Lima", [("Where?", "Lima", [])]),
        ("Where?,Lima,Quito,La Paz", [("Where?", "", ["Lima", "Quito", "La Paz"])]),
    ],
)
def test_a_table_without_a_header_says_how_it_was_read(table, expected):
    reading = read(table, "quiz.csv")
    assert triples(reading) == expected
    assert "no header row" in reading.warnings[0]


@pytest.mark.parametrize(
    ("other_row", "key"),
    [("", ""), ("Who?,Tom,Ann,Sam,3", "3"), ("When?,8,9,11,11", "2"), ("Who?,Tom,Ann,Sam,Ann", "2")],
)
def test_a_number_is_a_place_or_a_text_as_the_other_rows_show(other_row, key):
    assert triples(read(f"Question,A,B,C,Answer\nHow many?,2,3,4,2\n{other_row}", "quiz.csv"))[0][1] == key


def test_rows_that_cannot_be_used_are_listed():
    reading = read("Question,A,B,Answer\nWhere?,Lima, Peru,Quito,A\n,x,y,A\nPart two\nWhy?,x,,B\n", "quiz.csv")
    assert [line[:32] for line in left_out(reading)] == [
        "Row 2: It has more cells than th",
        "Row 3: The question’s text is em",
        "Row 4: This row has no options a",
    ]
    assert triples(reading) == [("Why?", "", ["x"])]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('Question,Key\nWhy?,x\n"Where?,y\nWho?,z', "Line 3: a quotation mark"),
        ("Question,A,B,Answer\nWhy?,x,y,0", "from 0"),
        ("A,B,Answer\nx,y,A", "Add a first row"),
        ("just\nwords", "Add a first row"),
    ],
)
def test_tables_that_cannot_be_read(table, cause):
    with pytest.raises(InputError, match=cause):
        read(table, "quiz.csv")


def test_excel_cells_read_as_they_are_shown():
    cells = [
        "How much?",
        2007,
        (0.5, "0%"),
        (11000, "#,##0"),
        (3.5, "£0.00"),
        (datetime.date(2024, 2, 1), "d-mmm"),
        "a",
    ]
    book = workbook(Notes=[["Read me"]], Quiz=[["Unit 4"], [], ["Question", *"ABCDE", "Answer"], cells])
    reading = read(book, "quiz.xlsx")
    assert triples(reading) == [("How much?", "2007", ["50%", "11,000", "£3.50", "1 February"])]
    assert "as a date" in reading.questions[0].notes[0]
    assert reading.questions[0].place == "Quiz, row 4"
    assert left_out(reading) == ["Sheet “Notes”: It has no header row with a “Question” column."]


def test_a_wayground_template_with_its_hints_and_other_types():
    rows = [
        ["Question Text", "Question Type", "Option 1", "Option 2", "Correct Answer", "Time in seconds"],
        [
            "Text of the question\n\n(required)",
            "Question Type",
            "Text for option 1",
            "Text for option 2",
            "The correct option",
        ],
        ["How many?", "Multiple Choice", 2, 1, 2, 30],
        ["Tick both.", "Checkbox", "x", "y", "1,2", 30],
    ]
    reading = read(workbook(Sheet1=rows), "quiz.xlsx")
    assert triples(reading) == [("How many?", "1", ["2"])]
    assert left_out(reading) == ["Row 4: Its type is “Checkbox”. Only multiple choice is imported. “Tick both.”"]
