"""Keeping child processes running, and never leaving one behind."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

from django.core.management import CommandError

# A new interpreter, not a fork. -P keeps the working folder off its import path.
PYTHON = (sys.executable, "-P")
STOP_SECONDS = 8
LONGEST_PAUSE_SECONDS = 15
# A child that dies sooner than this is restarted after a pause that grows.
STEADY_SECONDS = 30

logger = logging.getLogger(__name__)


def child_environment() -> dict[str, str]:
    return {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}


@dataclass
class Child:
    name: str
    arguments: list[str]  # Python's
    environment: dict[str, str] = field(default_factory=dict)
    inherited: Sequence[int] = ()  # file descriptors
    # Stop everything if it dies this many times in a row, each soon after its start.
    give_up_after: int | None = None
    process: subprocess.Popen[bytes] | None = None
    start_at: float = 0
    early_deaths: int = 0

    def start(self) -> None:
        self.start_at = time.monotonic()
        self.process = subprocess.Popen(
            [*PYTHON, *self.arguments],
            env=child_environment() | self.environment,
            stdin=subprocess.PIPE,
            pass_fds=self.inherited,
            # Ctrl-C then reaches only the supervisor, which stops them in good order.
            process_group=0,
        )

    def keep_running(self) -> None:
        if self.process and self.process.poll() is not None:
            was_steady = time.monotonic() - self.start_at > STEADY_SECONDS
            self.early_deaths = 0 if was_steady else self.early_deaths + 1
            if self.early_deaths == self.give_up_after:
                raise CommandError(f"The {self.name} keeps stopping. The lines above say why.")
            logger.warning("The %s stopped (status %s) and will be restarted.", self.name, self.process.returncode)
            self.kill()
            self.start_at = time.monotonic() + min(self.early_deaths**2 / 4, LONGEST_PAUSE_SECONDS)
        if self.process is None and time.monotonic() >= self.start_at:
            self.start()

    def ask_to_stop(self) -> None:
        if self.process and self.process.stdin:
            self.process.stdin.close()

    def kill(self, patience: float = 0) -> None:
        if self.process is None:
            return
        self.ask_to_stop()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(patience)
        # Its own children too. macOS refuses a group that has only zombies left.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.process = None


def supervise(children: Sequence[Child], once_started: Callable[[], None] = lambda: None) -> None:
    """Run the children until Ctrl-C, SIGTERM or the closing of the terminal."""
    signals: SimpleQueue[int] = SimpleQueue()
    watched = [signal.SIGINT, signal.SIGTERM, signal.SIGCHLD]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it
        watched.append(signal.SIGHUP)
    for number in watched:
        signal.signal(number, lambda number, frame: signals.put(number))
    try:
        for child in children:
            child.start()
        once_started()
        while _next_signal(signals) in (None, signal.SIGCHLD):
            for child in children:
                child.keep_running()
    finally:
        for child in children:
            child.ask_to_stop()
        deadline = time.monotonic() + STOP_SECONDS
        for child in children:
            child.kill(max(deadline - time.monotonic(), 0))


def when_asked_to_stop(stop: Callable[[], object]) -> None:
    """For a child. Its standard input closes when the supervisor asks it to stop, and also if that is killed."""

    def wait() -> None:
        while os.read(0, 1):
            pass
        stop()

    threading.Thread(target=wait, name="lifeline", daemon=True).start()


def _next_signal(signals: SimpleQueue[int]) -> int | None:
    try:
        return signals.get(timeout=0.5)
    except Empty:
        return None
