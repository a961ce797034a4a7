import textwrap

import pytest

from quizgen.errors import InputError
from quizgen.importers.cleaning import check_passage, clean_field, clean_passage, was_repaired
from tests.conftest import INPUTS
from tests.quizgen.importers.files import passage_of

POEM = """The tide goes out at break of day,
And leaves the mud to shine;
The godwits gather in the bay
And stand there in a line.

They wait until the wind is right,
Then rise up with a cry."""


def wrapped(text, width, between="\n\n"):
    return between.join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n"))


@pytest.mark.parametrize("path", sorted(INPUTS.glob("passage*.txt")), ids=lambda path: path.name)
def test_every_sample_cleans_to_the_same_passage(path, passage_text):
    assert passage_of(path.read_bytes()) == passage_text


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "gb18030"]
)
@pytest.mark.parametrize("text", ["“The café’s open,” said Zoë — twice.", "It was 20°C and the señora left… “Why?”"])
def test_usual_encodings(text, encoding):
    assert passage_of(text.encode(encoding)) == text


@pytest.mark.parametrize("width", [30, 45, 60, 80, 120])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n", " \n", "\n\n"])
def test_hard_wraps_are_removed(passage_text, width, line_end):
    assert clean_passage(wrapped(passage_text, width).replace("\n", line_end)) == passage_text


@pytest.mark.parametrize("between", ["\n", "\n    ", "\n\t"])
def test_wrapped_paragraphs_are_found_without_blank_lines(passage_text, between):
    assert clean_passage(wrapped(passage_text, 72, between)) == passage_text


@pytest.mark.parametrize(
    ("split", "whole"),
    [
        *(("kilo-\nmetres", "kilometres"), ("bar-\ntailed", "bar-tailed"), ("well-\nknown", "well-known")),
        *(("neighbour-\nhood", "neighbourhood"), ("colour-\nless", "colourless"), ("grey-\ncoloured", "grey-coloured")),
        *(("twenty-\none", "twenty-one"), ("ten-\nyear-old", "ten-year-old"), ("mother-in-\nlaw", "mother-in-law")),
        *(("some-\nthing", "something"), ("Washing-\nton", "Washington"), ("Alaska-\nbased", "Alaska-based")),
        *(("anti-\nAmerican", "anti-American"), ("1990-\n1995", "1990-1995"), ("Limo-\nsa", "Limosa")),
        *(("kilo\u00ad\nmetres", "kilometres"), ("kilo\x02metres", "kilometres"), ("ki\u00adlo\u200bs", "kilos")),
        *(
            ("two-\nand three-day", "two- and three-day"),
            ("far—\nand", "far—and"),
            ("conﬁ rmed oﬀ it", "confirmed off it"),
        ),
    ],
)
def test_split_words(split, whole):
    sentence = "The birds that the children were watching on that day were {} as they told us afterwards."
    assert clean_passage(sentence.format(split)) == sentence.format(whole)


@pytest.mark.parametrize(
    "furniture",
    [
        "{}",
        "\n{}\n",
        "Page {} of 3",
        "- {} -",
        "\n\f",
        "{}\n\fBirds of the World",
        "\nUnit 4 Reading\n{}\n",
        "Birds of the World    {}",
        "Unit 4 | Page {}",
    ],
)
@pytest.mark.parametrize("page_lines", [5, 7])
def test_page_numbers_and_running_headers(passage_text, furniture, page_lines):
    lines = wrapped(passage_text, 60).split("\n")
    for page, place in ((2, 2 * page_lines - 1), (1, page_lines - 3)):
        lines.insert(place, furniture.format(page + 11))
    assert clean_passage("\n".join(lines)) == passage_text


def test_line_numbers_in_the_margin(passage_text):
    lines = wrapped(passage_text, 72, "\n    ").split("\n")
    numbered = [f"{number} {line}" if number % 5 == 0 else line for number, line in enumerate(lines, 1)]
    assert clean_passage("\n".join(numbered)) == passage_text


@pytest.mark.parametrize(
    "text",
    [
        POEM,
        f"1\n{POEM}".replace("\n\n", "\n\n2\n"),
        "the fog comes down\nover the harbour wall and the boats\nquietly\nlike someone leaving a room",
        (
            "The river runs beneath the bridge\nand carries leaves away,\n"
            "while children watch from on the ridge\nuntil the end of day."
        ),
        (
            "I wandered down the lane beside the old and crumbling wall\n"
            "And listened to the blackbird as it gave its evening call"
        ),
        "Row on\nrow on\n\nThe sea is wide\n\nRow on\nrow on",
        "Bring these:\n- a warm coat\n- boots that you do not mind getting wet and muddy on the beach\n- lunch",
        "You will need\ntwo eggs\na cup of flour\nsome milk",
        "1. Mix the flour and the eggs in a large bowl until smooth\n2. Wait\n3. Bake",
        "TOM: Where have you been all this time, and why are you so wet\nANN: Out.\nTOM: Out where?",
        "“Where were you?” asked Tom.\n“Out,” said Ann.\n“Out where?”",
        "Date: 5 May\nTime: 4 p.m.\nPlace: the hall\nRoom\n12",
        "Dear Sam,\n\nThe birds came back in\n2007\n\nLove,\nAnn",
        "Write to the office before Friday if you would like to join the trip\nwww.school.example",
        "x<y &amp; <b>ＡＢ</b> is ½ of 2² — “naïve” 한국 Nguyễn.",
    ],
)
def test_what_the_writer_meant_is_kept(text):
    assert clean_passage(text) == text


def test_a_poem_inside_wrapped_prose_keeps_its_lines(passage_text):
    assert clean_passage(f"{wrapped(passage_text, 70)}\n\n{POEM}") == f"{passage_text}\n\n{POEM}"


def test_wrapped_items_and_speeches_are_joined_one_by_one():
    for lines in (
        [
            "• Bring a warm coat, because the wind on the mudflats is cold even in the summer months.",
            "• Stay with the group and do not walk on the soft mud beyond the line of wooden posts.",
        ],
        [
            "TOM: I have been waiting here for more than an hour and nobody has told me anything at all.",
            "ANN: The bus broke down outside the town, so we had to walk the rest of the way here.",
        ],
    ):
        assert clean_passage("\n".join(textwrap.fill(line, 60) for line in lines)) == "\n".join(lines)


def test_text_decoded_twice_is_repaired():
    assert clean_passage("The birdâ€™s cafÃ©.") == "The bird’s café."


def test_only_more_than_spacing_counts_as_a_repair(passage_text):
    assert not was_repaired(passage_text.replace("\n\n", "\r\n").replace(". ", ".  "), passage_text)
    assert was_repaired(wrapped(passage_text, 60), passage_text)


def test_a_field_loses_only_what_cannot_be_stored():
    assert clean_field("a\r\nb\vc\0\ud800\ufffe ﬁ\t") == "a\nb\nc ﬁ\t"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("\0\1\3\4" * 9, "binary"),
        ("word " * 5001, "5,001 words"),
        ("x" * 60_001, "60,001 characters"),
    ],
    ids=["empty", "binary", "words", "characters"],
)
def test_unusable_passages(text, cause):
    with pytest.raises(InputError, match=cause):
        check_passage(clean_passage(text))


def test_a_passage_at_the_limit_is_kept_whole():
    text = " ".join(["The birds fly far away."] * 1000)
    assert (clean_passage(text), check_passage(text)) == (text, [])


@pytest.mark.parametrize(
    "text",
    [
        "Elke herfst verlaat de rosse grutto Alaska en vliegt in een keer naar Nieuw-Zeeland. Dat is ver.",
        "每年秋天，斑尾塍鹬都会离开阿拉斯加，飞往新西兰。",
    ],
)
def test_other_languages_get_a_warning(text):
    assert "English" in check_passage(text)[0]


@pytest.mark.parametrize(
    "text",
    [
        "Chaque automne, la barge rousse quitte l'Alaska et vole jusqu'en Nouvelle-Zélande sans jamais s'arrêter.",
        "Cada otoño, los pájaros dejan sus nidos y vuelan muy lejos. No vuelven hasta que llega el buen tiempo.",
        "Jeden Herbst verlässt die Pfuhlschnepfe Alaska und fliegt ohne Pause nach Neuseeland.",
    ],
)
def test_the_language_models_languages_get_no_warning(text):
    assert check_passage(text) == []


def test_a_terse_notice_is_english():
    assert (
        check_passage("SCHOOL FAIR\nSaturday 10 a.m.\nGames, cakes, colourful prizes\nTickets: £2\nContact Mrs Okafor")
        == []
    )


def test_blank_lines_survive_old_mac_line_ends():
    assert clean_passage("It rained.\r\rWe left.") == "It rained.\n\nWe left."


def test_one_long_line_does_not_hide_the_margin(passage_text):
    longer = wrapped(passage_text, 60).replace("for weeks", "for weeks and weeks and weeks on end")
    assert clean_passage(longer) == passage_text.replace("for weeks", "for weeks and weeks and weeks on end")
