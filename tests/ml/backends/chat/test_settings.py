import pytest

from ml.backends.chat.settings import DEFAULT_LLM, chat_settings, default_engine
from ml.errors import ModelError
from ml.suggestions import Engine


@pytest.fixture
def given(monkeypatch):
    def settings(**values):
        for name, value in values.items():
            monkeypatch.setenv(f"QUIZGEN_LLM_{name.upper()}", value)
        return chat_settings()

    return settings


def test_with_nothing_set_the_embedded_chat_model_is_used(given, monkeypatch):
    monkeypatch.delenv("QUIZGEN_ENGINE")
    assert (given().model, given().host, default_engine()) == (DEFAULT_LLM, "", Engine.CHAT)


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_an_address_is_taken_as_people_paste_it(given, ending):
    settings = given(url=f" http://models.example:8000{ending}", model="m", key="sesame")
    assert (settings.url, settings.host) == ("http://models.example:8000/v1", "models.example:8000")
    assert "sesame" not in repr(settings)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"key": "sesame"}, "need QUIZGEN_LLM_URL"),
        ({"url": "sesame", "model": "m"}, "should look like"),
        ({"url": "http://me:sesame@models.example", "model": "m"}, "A key goes in"),
        ({"url": "http://models.example:sesame", "model": "m"}, "should look like"),
        ({"url": "http://models.example"}, "also needs QUIZGEN_LLM_MODEL"),
        ({"url": "http://models.example", "model": "m", "key": "“sesame”"}, "Copy it again"),
    ],
)
def test_a_wrong_setting_is_named_and_not_repeated(given, values, message):
    with pytest.raises(ModelError, match=message) as raised:
        given(**values)
    assert "sesame" not in str(raised.value)
