from django.contrib.auth import get_user
from django.urls import reverse

PASSWORD = "a long password"
NEW_PASSWORD = {"new_password1": "estuary mud flats", "new_password2": "estuary mud flats"}


def sign_in(client, name="teacher", password=PASSWORD, route="sign-in", **request):
    return client.post(reverse(route), {"username": name, "password": password}, **request)


def who(client):
    return get_user(client).username
