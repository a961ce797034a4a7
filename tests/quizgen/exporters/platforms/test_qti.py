import re

from tests.quizgen.exporters.quizzes import PASSAGE, numbered, question, quiz_of, two_passages
from tests.quizgen.exporters.readers import QTI, exported, qti_files, shown


def files(quiz, **options):
    return qti_files(exported(quiz, "qti", **options).content)


def idents(quiz):
    root = files(quiz)[1]
    return [
        each.get("ident")
        for tag in ("assessment", "item", "response_label")
        for each in root.iterfind(f".//{tag}", QTI)
    ]


def test_the_three_files_name_each_other():
    manifest, root, meta = files(quiz_of())
    ident = root.find("assessment", QTI).get("ident")
    quiz_resource, meta_resource = manifest.findall(".//{*}resource")
    assert meta.get("identifier") == ident
    assert quiz_resource.get("type") == "imsqti_xmlv1p2"
    assert quiz_resource.find("{*}file").get("href") == f"{ident}/{ident}.xml"
    assert quiz_resource.find("{*}dependency").get("identifierref") == meta_resource.get("identifier")
    assert meta_resource.get("type") == "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    assert meta_resource.get("href") == f"{ident}/assessment_meta.xml"


def test_idents_are_unique_start_with_a_letter_and_belong_to_one_quiz():
    found = idents(quiz_of(question(), question()))
    assert len(found) == len(set(found)) == 12
    assert all(ident[0].isalpha() and not re.search("wrong|correct|general|all|solution", ident) for ident in found)
    assert not set(found) & set(idents(quiz_of(*numbered(2))))


def test_items_carry_their_type_and_points():
    _, root, meta = files(quiz_of(question(points=3), question(), title="AC/DC & <co>"))
    entries = [[entry.text for entry in item.iterfind(".//fieldentry", QTI)] for item in root.iterfind(".//item", QTI)]
    assert entries == [
        ["text_only_question", "0"],
        ["multiple_choice_question", "3"],
        ["multiple_choice_question", "1"],
    ]
    assert (meta.findtext("{*}title"), meta.findtext("{*}points_possible")) == ("AC/DC & <co>", "4")


def test_the_passage_is_also_in_the_description_for_new_quizzes():
    description = shown(files(two_passages())[2].findtext("{*}description"))
    assert description == f"Ferry\n\n{PASSAGE}\n\nSource: A. Writer\n\nBridge\n\nThe bridge is new."
    assert files(two_passages(), passage_in_questions=True)[2].findtext("{*}description") == ""


def test_one_pinned_option_turns_shuffling_off():
    assert files(quiz_of())[2].findtext("{*}shuffle_answers") == "true"
    assert files(quiz_of(question(), question(key="All of the above")))[2].findtext("{*}shuffle_answers") == "false"


def test_feedback_is_linked_before_the_condition_that_stops_processing():
    first, second = files(quiz_of(question(explanation="So.")))[1].findall(".//respcondition", QTI)
    assert (first.get("continue"), second.get("continue")) == ("Yes", "No")
    assert first.find("displayfeedback", QTI).get("linkrefid") == "general_fb"
