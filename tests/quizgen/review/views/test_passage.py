import pytest
from django.urls import reverse
from lxml import html

from quizgen.models import Passage, Quiz, Section


@pytest.fixture
def url(quiz):
    return reverse("passage-edit", args=[Passage.objects.get().pk])


def submit(client, url, text, revision):
    return html.fromstring(client.post(url, {"text": text, "revision": revision}).content.decode())


def test_saving_leads_back_to_the_quiz(signed_in, quiz, url):
    response = signed_in.post(url, {"text": "One.\r\n\r\nTwo\0 words. ", "revision": 1})
    passage = Passage.objects.get()
    assert (passage.text, passage.word_count) == ("One.\n\nTwo words.", 3)
    assert response.url == f"{quiz.get_absolute_url()}?section={Section.objects.get().pk}"


@pytest.mark.parametrize(("text", "cause"), [(" ", "is empty"), ("word " * 5001, "5,001 words")], ids=["empty", "long"])
def test_a_passage_that_cannot_be_used_is_refused_with_its_text_kept(signed_in, url, passage_text, text, cause):
    page = submit(signed_in, url, text, 1)
    assert cause in page.get_element_by_id("passage-error").text
    assert page.get_element_by_id("text").text.removeprefix("\n") == text
    assert Passage.objects.get().text == passage_text


@pytest.mark.parametrize("revision", ["0", "", "9" * 5000], ids=["older", "missing", "huge"])
def test_a_conflict_shows_both_texts_and_saving_again_settles_it(signed_in, url, passage_text, revision):
    page = submit(signed_in, url, "Mine.", revision)
    assert page.find_class("saved-text")[0].text == Passage.objects.get().text == passage_text
    signed_in.post(url, {"text": "Mine.", "revision": page.xpath("//input[@name='revision']/@value")})
    assert Passage.objects.get().text == "Mine."


def test_the_page_names_every_quiz_it_changes(signed_in, teacher, url):
    retake = Quiz.objects.create(owner=teacher, title="Retake")
    Section.objects.create(owner=teacher, quiz=retake, passage=Passage.objects.get())
    notice = html.fromstring(signed_in.get(url).content).find_class("notice")[0]
    assert {link.text for link in notice.iter("a")} == {"The godwit", "Retake"}


def test_a_stranger_cannot_edit(client, stranger, url, passage_text):
    client.force_login(stranger)
    assert client.post(url, {"text": "Mine.", "revision": 1}).status_code == 404
    assert Passage.objects.get().text == passage_text
