import re

import pytest


@pytest.fixture(autouse=True)
def server(settings, db):
    settings.SERVER_MODE = settings.QUIZGEN_SENDS_EMAIL = True
    settings.QUIZGEN_URL = "https://quiz.school.example"
    return settings


@pytest.fixture
def emailed_path(mailoutbox):
    """The link in the last email, which must lead to the server's own address."""
    return lambda: re.search(r"https://quiz\.school\.example(/\S+)", mailoutbox[-1].body)[1]
