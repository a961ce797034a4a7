import json
import logging
import threading
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ml.backends.chat.model import Chat, ChatModel
from ml.backends.chat.remote import Remote
from ml.backends.chat.settings import ChatSettings
from ml.errors import ModelError
from tests.ml.replies import said

KEY = "open-sesame"
CHAT = Chat("", ("Is ice cold?",))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.seen.append((self.path, self.headers["Authorization"], body))
        status, content = self.server.answer(body)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(content if isinstance(content, bytes) else json.dumps(content).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def model_at(server):
    return ChatModel(Remote(ChatSettings("tiny", f"http://127.0.0.1:{server.server_port}/v1", KEY)))


def test_a_request_names_the_model_and_carries_the_key(server):
    server.answer = lambda body: (200, said("Yes"))
    assert model_at(server).reply(CHAT, 5, "") == "Yes"
    ((path, authorization, body),) = server.seen
    assert (path, authorization, body["model"]) == ("/v1/chat/completions", f"Bearer {KEY}", "tiny")


def test_fields_that_a_server_refuses_are_left_out_from_then_on(server):
    server.answer = lambda body: (400, {}) if "logprobs" in body else (200, said("Yes"))
    model = model_at(server)
    assert model.weigh(CHAT, ["Yes", "No"])[0] > 0.9
    server.seen.clear()
    model.weigh(CHAT, ["Yes", "No"])
    assert len(server.seen) == 1


@pytest.mark.parametrize(
    ("status", "content", "message"),
    [
        (401, {"error": f"{KEY} is wrong"}, "Check QUIZGEN_LLM_KEY"),
        (404, {}, "Check QUIZGEN_LLM_MODEL"),
        (503, {}, "still be loading"),
        (400, {"error": KEY}, "context may be under"),
        (307, {}, "error 307"),
        (200, f"<html>{KEY}".encode(), "made no sense"),
    ],
)
def test_a_failure_is_explained_and_the_key_is_never_shown(server, caplog, status, content, message):
    caplog.set_level(logging.INFO)
    server.answer = lambda body: (status, content)
    with pytest.raises(ModelError, match=message) as raised:
        model_at(server).reply(CHAT, 5, "")
    assert KEY not in "".join(traceback.format_exception(raised.value)) + caplog.text
    assert {path for path, *_ in server.seen} == {"/v1/chat/completions"}


def test_a_slow_server_is_given_up_on(server, monkeypatch):
    monkeypatch.setattr("ml.backends.chat.remote.REPLY_SECONDS", 0.05)
    given_up = threading.Event()
    server.answer = lambda body: given_up.wait(10) and (200, b"")
    with pytest.raises(ModelError, match="did not answer in time"):
        model_at(server).reply(CHAT, 5, "")
    given_up.set()


def test_a_server_that_is_down_is_named():
    with HTTPServer(("127.0.0.1", 0), Handler) as closed:
        model = model_at(closed)
    with pytest.raises(ModelError, match=rf"127\.0\.0\.1:{closed.server_port} cannot be reached"):
        model.reply(CHAT, 5, "")
