"""Moodle XML and GIFT as Moodle writes them and people type them."""

import pytest

from quizgen.errors import InputError
from tests.quizgen.importers.files import left_out, read, triples


def item(stem="Where?", fractions=(100, 0), kind="multichoice", more="", format="html"):
    answers = "".join(f'<answer fraction="{each}"><text>option {n}</text></answer>' for n, each in enumerate(fractions))
    return (
        f'<question type="{kind}"><questiontext format="{format}">'
        f"<text>{stem}</text></questiontext>{more}{answers}</question>"
    )


def moodle(*items):
    return read(
        f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- question: 0 -->\n<quiz>{"".join(items)}</quiz>', "bank.xml"
    )


@pytest.mark.parametrize(
    ("format", "source", "stem"),
    [
        ("html", '<![CDATA[<p dir="ltr">Is <b>x</b>&nbsp;&lt; y?<br></p>]]>', "Is x\u00a0< y?"),
        ("html", "<![CDATA[a ]]]]><![CDATA[> b<script>alert(1)</script>]]>", "a ]]> b"),
        ("html", "&lt;p&gt;One.&lt;/p&gt;&lt;p&gt;Two?&lt;/p&gt;", "One.\n\nTwo?"),
        ("plain_text", "Is &lt;b&gt; bold?", "Is <b> bold?"),
        ("markdown", "Is **this** bold?", "Is this bold?"),
        ("moodle_auto_format", "Is x&lt;y?\nSay.", "Is x<y?\nSay."),
    ],
)
def test_text_formats(format, source, stem):
    assert triples(moodle(item(source, ("100.0000000", "0"), format=format))) == [(stem, "option 0", ["option 1"])]


def test_a_real_export_s_extras():
    category = (
        '<question type="category"><category><text>$course$/top/Default for R7/AC//DC</text></category></question>'
    )
    extras = "<idnumber></idnumber><defaultgrade>2.0000000</defaultgrade><single>1</single><hint><text/></hint>"
    reading = moodle(category, item('&lt;img src="@@PLUGINFILE@@/a.png"&gt;Where?', (-33.33333, 100), more=extras))
    assert (reading.title, triples(reading)) == ("AC/DC", [("Where?", "option 1", ["option 0"])])
    assert reading.questions[0].value.points == 2
    assert reading.questions[0].notes == (
        "A picture or recording in it was left out.",
        "Its negative marks were left out.",
    )


@pytest.mark.parametrize(
    ("skipped", "reason"),
    [
        (item(kind="essay"), "Its type is “essay”"),
        (item(more="<single>false</single>"), "more than one answer"),
        (item(fractions=(100, 100)), "more than one right answer"),
        (item(fractions=(100, 50)), "partial credit"),
        (item(fractions=(0, "nan")), "no key"),
        (item(fractions=(100, 0, 0, 0, 0, 0)), "6 options"),
    ],
)
def test_each_skipped_question_has_a_reason(skipped, reason):
    reading = moodle(item("Kept?"), skipped)
    assert [stem for stem, _, _ in triples(reading)] == ["Kept?"]
    (problem,) = left_out(reading)
    assert problem.startswith("Question 2: ")
    assert reason in problem


@pytest.mark.parametrize("entity", ['"boom"', 'SYSTEM "secret.txt"'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_never_expanded(entity, encoding):
    with pytest.raises(InputError, match="never expanded"):
        read(f"<!DOCTYPE quiz [<!ENTITY e {entity}>]><quiz>{item('&e;')}</quiz>".encode(encoding), "bank.xml")


def test_broken_xml_names_its_line():
    with pytest.raises(InputError, match="line 3"):
        moodle(item("salt & pepper"))


def test_gift_as_people_write_it():
    reading = read(
        "// Unit 4\n$CATEGORY: top/Birds\n"
        "::Q1:: Ratio 1\\:2 \\= ? {\n  =C\\# #Right!\n  ~\\{1,2\\}#No.\n  ~%0%C\\:\\\\new\n  ####See line 1.\n}\n\n"
        "Godwits {~walk ~%100%fly} south.\n"
        "They swim.{F}\n\nWho?{=Tom =Ann}\n\nDiscuss.{}\n\nCut {=short\n"
    )
    assert reading.title == "Birds"
    assert triples(reading) == [
        ("Ratio 1:2 = ?", "C#", ["{1,2}", "C:\\new"]),
        ("Godwits _____ south.", "fly", ["walk"]),
    ]
    assert reading.questions[0].value.explanation == "See line 1."
    assert [line.split(".")[0] for line in left_out(reading)] == [
        "Line 11: It is a true-or-false question",
        "Line 13: It is a short-answer question",
        "Line 15: It is an essay question",
        "Line 17: Its braces do not match",
    ]
