from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from quizgen.exporters.arrangement import arrange
from quizgen.models import Option
from quizgen.storage import quiz_value
from quizgen.values import QuestionValue
from tests.quizgen.library.shelf import FOOD, HOME, make_quiz, section


def answers(client, quiz, *texts):
    items = client.get(reverse("preview", args=[quiz.pk])).context["sheet"].items
    return {str(item.question.pk): choice.value for item in items for choice in item.choices if choice.text in texts}


def test_the_student_sees_the_exported_order_and_no_answers(signed_in, teacher):
    quiz = make_quiz(teacher, "Rivers", section(), section("Voles"))
    page = signed_in.get(reverse("preview", args=[quiz.pk]))
    shown = [(item.number, [(c.letter, c.text) for c in item.choices]) for item in page.context["sheet"].items]
    assert shown == [(each.number, each.lettered) for part in arrange(quiz_value(quiz)) for each in part]
    for giveaway in ("<mark>", "Key", FOOD.explanation):
        assertNotContains(page, giveaway)


def test_marking_gives_points_evidence_and_explanations(signed_in, teacher):
    quiz = make_quiz(teacher, "Rivers", section(questions=[FOOD, HOME, QuestionValue("Why?", "", ("So",))]))
    page = signed_in.post(reverse("preview", args=[quiz.pk]), answers(signed_in, quiz, "Fish", "In trees"))
    assertContains(page, "1 of 2 right</strong>, for 2 of 3 points")
    assert [item.evidence for item in page.context["sheet"].items] == [
        [(1, "They eat fish.")],
        [(2, "They sleep in holts.")],
        [],
    ]
    for expected in ("<mark>They eat fish.</mark>", "✗ Your answer", FOOD.explanation, "This question has no key."):
        assertContains(page, expected)


def test_an_edit_in_another_tab_cannot_turn_one_answer_into_another(signed_in, teacher):
    quiz = make_quiz(teacher)
    given = answers(signed_in, quiz, "Fish", "In trees")
    Option.objects.filter(text="Grass").delete()
    Option.objects.filter(text="In trees").update(text="In caves")
    page = signed_in.post(reverse("preview", args=[quiz.pk]), given)
    assertContains(page, "1 of 2 right")
    assertContains(page, "The option you chose has since been changed")


def test_a_quiz_without_questions_says_so(signed_in, teacher):
    address = reverse("preview", args=[make_quiz(teacher, "Rivers", section(questions=())).pk])
    assertContains(signed_in.get(address), "no questions on this passage yet")
    assertContains(signed_in.post(address, {"junk": "\0"}), "0 of 0 right")
