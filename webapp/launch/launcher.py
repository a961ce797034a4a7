"""The whole app on one machine: the web server and a worker, started and stopped together."""

import fcntl
import hashlib
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from typing import TextIO

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.urls import reverse

from quizgen.accounts.local import sign_in_path
from quizgen.jobs.worker_processes import worker_child
from quizgen.supervisor import STOP_SECONDS, Child, supervise
from webapp.launch import preparation, web


def start() -> None:
    web.processes()  # a bad value is refused here, and not by the child over and over
    with _only_launcher() as note, _after_last_web_server() as port_lock, web.listen(web.LOOPBACK) as listener:
        preparation.check()
        preparation.fetch_models_or_warn()
        preparation.migrate()
        port = listener.getsockname()[1]
        link = settings.QUIZGEN_URL if settings.SERVER_MODE else f"http://{web.LOOPBACK}:{port}{sign_in_path()}"
        connection.close()
        print(link, file=note, flush=True)

        descriptors = [listener.fileno(), port_lock.fileno()]
        children = [
            Child(
                "web server",
                ["-m", "webapp.launch.web", str(listener.fileno())],
                inherited=descriptors,
                give_up_after=3,
            ),
            worker_child(hashlib.sha256(bytes(settings.QUIZGEN_HOME)).hexdigest()[:6]),
        ]
        supervise(children, threading.Thread(target=_announce, args=[port, link], daemon=True).start)
    # The terminal may be gone.
    with suppress(OSError):
        print("Quizgen has stopped.", flush=True)


@contextmanager
def _only_launcher() -> Iterator[TextIO]:
    """The kernel drops the lock when the process ends, however it ends. The file holds the link."""
    path = settings.QUIZGEN_HOME / "launcher.lock"
    path.touch(mode=0o600)
    with path.open("a+") as file:
        # A launcher that has just been killed may take a moment to end.
        if not _lock(file, patience=0.5):
            link = path.read_text().strip()
            advice = f"Open {link}" if link else "It is still starting; look for its link in the other terminal."
            raise CommandError(f"It is already running with the data in {settings.QUIZGEN_HOME}.\n{advice}")
        file.truncate(0)
        yield file


@contextmanager
def _after_last_web_server() -> Iterator[TextIO]:
    """The web server inherits this lock. After a kill -9 of the launcher, it keeps the port while it winds down."""
    with (settings.QUIZGEN_HOME / "web.lock").open("a") as file:
        _lock(file, patience=STOP_SECONDS)
        yield file


def _lock(file: TextIO, patience: float) -> bool:
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(0.05)
        else:
            return True
    return False


def _announce(port: int, link: str) -> None:
    while not _answers(port):
        time.sleep(0.5)
    print(f"\nQuizgen is ready. Open this link in your browser:\n\n    {link}\n", flush=True)
    print(f"Your data is in {settings.QUIZGEN_HOME}. Press Ctrl-C to stop.", flush=True)


def _answers(port: int) -> bool:
    try:
        with closing(HTTPConnection(web.LOOPBACK, port, timeout=10)) as probe:
            probe.request("GET", reverse("health"))
            probe.getresponse().read()
    except (OSError, HTTPException):
        return False
    return True
