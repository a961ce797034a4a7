"""The web server: gunicorn, on a socket that is opened first so that a busy port gets a clear message."""

import errno
import gc
import os
import signal
import socket
import sys
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import connections
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from ml.text import split_sentences
from quizgen.supervisor import when_asked_to_stop
from webapp import environment
from webapp.launch import preparation

LOOPBACK = "127.0.0.1"


class Server(BaseApplication):
    def __init__(self, descriptor: int) -> None:
        self.options = {
            "bind": f"fd://{descriptor}",
            "workers": processes(),
            "worker_class": "gthread",
            "threads": 4,
            "preload_app": True,
            "timeout": 120,
            "graceful_timeout": 5,
            "limit_request_line": 8190,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from webapp.wsgi import application

        # Loaded before the fork, the views and NLTK are shared and no first request waits for them.
        get_resolver().check()
        split_sentences("Ready.")
        connections.close_all()
        # Otherwise each process's garbage collector goes over all that again and again, and copies its pages.
        gc.freeze()
        return application


def processes() -> int:
    return environment.number("WEB_CONCURRENCY", 2)


def listen(host: str) -> socket.socket:
    port = environment.number("PORT", 8000, minimum=0)
    if port > 65_535:
        raise ImproperlyConfigured(f"PORT is {port}. Use a number up to 65535.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            other = port + 1 if port < 65_535 else 8000
            raise CommandError(f"Port {port} is in use. Stop the program on it, or set PORT={other}.") from None
        raise CommandError(f"Port {port} on {host} cannot be opened: {error.strerror}. Set another PORT.") from None


def start() -> None:
    """Only the web server, in this process."""
    preparation.check()
    host = environment.text("HOST") or LOOPBACK
    listener = listen(host)
    preparation.migrate()
    print(f"Quizgen is listening on {host}, port {listener.getsockname()[1]}.", flush=True)
    Server(listener.detach()).run()


if __name__ == "__main__":
    # As the launcher's child.
    when_asked_to_stop(lambda: os.kill(os.getpid(), signal.SIGTERM))
    Server(int(sys.argv[1])).run()
