import pytest
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse

from quizgen.accounts import local
from tests.quizgen.accounts.helpers import PASSWORD, sign_in, who


@pytest.mark.parametrize("name", ["teacher", "Teacher", " TEACHER@school.example "])
def test_username_or_email_in_any_case(client, teacher, name):
    assert sign_in(client, name).url == "/"
    assert who(client) == "teacher"


@pytest.mark.parametrize(
    ("name", "password", "message"),
    [
        ("teacher", "wrong", "do not match"),
        ("nobody", PASSWORD, "do not match"),
        ("tea\0cher", PASSWORD, "Null characters"),
        ("t" * 9000, PASSWORD, "do not match"),
    ],
    ids=["wrong password", "unknown", "nul", "long"],
)
def test_refusals_say_why(client, teacher, name, password, message):
    assert message in sign_in(client, name, password).text
    assert not who(client)


def test_an_address_that_two_accounts_share_opens_neither(client, teacher, django_user_model):
    django_user_model.objects.create_user("twin", teacher.email, PASSWORD)
    sign_in(client, teacher.email)
    assert not who(client)


def test_a_deactivated_teacher_is_signed_out_and_stays_out(signed_in, teacher):
    teacher.is_active = False
    teacher.save()
    assert signed_in.get(reverse("account")).url.startswith(reverse("sign-in"))
    assert "do not match" in sign_in(signed_in).text


@pytest.mark.parametrize(("wanted", "reached"), [("/account/", "/account/"), ("https://elsewhere.example/", "/")])
def test_returns_only_to_our_own_pages(client, teacher, wanted, reached):
    assert client.post(reverse("sign-in"), {"username": "teacher", "password": PASSWORD, "next": wanted}).url == reached


def test_sign_out_needs_a_post(signed_in):
    assert signed_in.get(reverse("sign-out")).status_code == 405
    assert who(signed_in) == "teacher"
    assert "You are signed out" in signed_in.post(reverse("sign-out"), follow=True).text
    assert not who(signed_in)


def test_a_server_has_no_sign_in_link(client, django_user_model):
    assert client.get(reverse("local-sign-in", args=[local.token()])).status_code == 404
    assert not django_user_model.objects.exists()
    with pytest.raises(ImproperlyConfigured):
        local.sign_in_path()


class TestOnALaptop:
    @pytest.fixture(autouse=True)
    def laptop(self, server):
        server.SERVER_MODE = False

    def test_the_link_signs_in_and_stays_the_same(self, client):
        path = local.sign_in_path()
        assert client.get(path).url == "/"
        assert who(client) == local.USERNAME
        assert local.sign_in_path() == path

    def test_opening_the_link_again_keeps_open_tabs_working(self, client):
        client.get(local.sign_in_path())
        token = client.cookies["csrftoken"].value
        client.get(local.sign_in_path())
        assert client.cookies["csrftoken"].value == token

    def test_another_installations_link_is_refused(self, client, settings):
        path = local.sign_in_path()
        settings.SECRET_KEY = "another key"
        assert "another copy of Quizgen" in client.get(path).text
        assert not who(client)

    def test_the_sign_in_page_does_not_give_the_link_away(self, client):
        page = client.get("/account/", follow=True).text
        assert "printed a link" in page
        assert local.token() not in page

    @pytest.mark.parametrize("route", ["sign-up", "password-forgotten", "password-change"])
    def test_has_no_password_pages(self, signed_in, settings, route):
        settings.QUIZGEN_OPEN_SIGN_UP = True
        assert signed_in.get(reverse(route)).status_code == 404
