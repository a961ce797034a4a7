import pytest

from tests.quizgen.review.tab import Tab


@pytest.fixture
def tab(signed_in, quiz):
    return Tab(signed_in, quiz)
