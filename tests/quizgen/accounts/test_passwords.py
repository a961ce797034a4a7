import pytest
from django.test import Client
from django.urls import reverse

from tests.quizgen.accounts.helpers import NEW_PASSWORD, PASSWORD, sign_in, who


def forget(client, email, **request):
    return client.post(reverse("password-forgotten"), {"email": email}, follow=True, **request).text


def test_a_change_keeps_this_browser_and_signs_out_the_others(signed_in, teacher):
    other = Client()
    other.force_login(teacher)
    signed_in.post(reverse("password-change"), {"old_password": PASSWORD, **NEW_PASSWORD})
    teacher.refresh_from_db()
    assert teacher.check_password(NEW_PASSWORD["new_password1"])
    assert (who(signed_in), who(other)) == ("teacher", "")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"old_password": "wrong"}, "not your password"),
        ({"new_password2": "something else"}, "match"),
        ({"new_password1": "short", "new_password2": "short"}, "at least 10"),
        ({"new_password1": "password123", "new_password2": "password123"}, "too common"),
    ],
)
def test_a_bad_change_is_refused(signed_in, teacher, change, message):
    page = signed_in.post(reverse("password-change"), {"old_password": PASSWORD, **NEW_PASSWORD, **change})
    assert message in page.text
    teacher.refresh_from_db()
    assert teacher.check_password(PASSWORD)


def test_an_unattended_browser_cannot_be_used_to_guess(signed_in):
    pages = [signed_in.post(reverse("password-change"), {"old_password": "wrong", **NEW_PASSWORD}) for _ in range(6)]
    assert "Too many attempts" in pages[-1].text


def test_a_reset_link_works_once_and_lifts_a_lock(client, teacher, emailed_path):
    for _ in range(5):
        sign_in(client, password="wrong")
    forget(client, "Teacher@School.example", headers={"Host": "localhost"})
    client.post(client.get(emailed_path()).url, NEW_PASSWORD)
    assert who(client) == "teacher"

    later = Client()
    assert "This link has ended" in later.get(emailed_path(), follow=True).text
    sign_in(later, password=NEW_PASSWORD["new_password1"])
    assert who(later) == "teacher"


def test_a_reset_link_ends_when_the_account_is_deactivated(client, teacher, emailed_path):
    forget(client, teacher.email)
    teacher.is_active = False
    teacher.save()
    assert "This link has ended" in client.get(emailed_path(), follow=True).text


def test_the_answer_does_not_say_who_has_an_account(client, mailoutbox):
    assert "If nobody@school.example has an account" in forget(client, "nobody@school.example")
    assert not mailoutbox


def test_an_inbox_cannot_be_flooded(client, teacher, mailoutbox):
    pages = [forget(client, teacher.email) for _ in range(4)]
    assert len(mailoutbox) == 3
    assert "Too many attempts" in pages[-1]


def test_without_a_mail_server_the_page_says_whom_to_ask(client, teacher, settings, mailoutbox):
    settings.QUIZGEN_SENDS_EMAIL = False
    assert "Ask your administrator" in forget(client, teacher.email)
    assert not mailoutbox
