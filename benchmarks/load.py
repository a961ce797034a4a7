"""Teachers editing on the review page while a worker is busy, against the real ./run on loopback.

python -m benchmarks.load [--stack postgresql|sqlite] [--teachers N] [--seconds N]

Each teacher sends what the page sends: a save about every two seconds, a request for what the question then lacks, and
a poll for news while jobs are active. Exits with 1 after an error or a lost edit.
"""

import argparse
import json
import random
import re
import secrets
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import psutil

from benchmarks.harness.processes import Run, django_process
from benchmarks.harness.services import Postgres, Redis, free_port
from benchmarks.worker import cpu_seconds, new_quiz

TEACHERS = {"postgresql": 50, "sqlite": 10}
QUESTIONS = 10
SECONDS_BETWEEN_SAVES = (1.0, 3.0)
POLL_SECONDS = 0.8  # as in static/js/review/sync.js
CSRF_TOKEN = "a" * 32
Place = tuple[str, str, str]  # question, field, option


@dataclass
class Teacher:
    cookie: str
    urls: dict[str, str]
    saved: dict[Place, str]  # the texts that the server has confirmed
    port: int = 0
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    stamp: str = ""
    has_jobs: bool = False

    def work(self, number: int, until: float) -> None:
        chance = random.Random(number)
        time.sleep(chance.uniform(0, SECONDS_BETWEEN_SAVES[1]))
        self._request("open the page", self.urls["review"])
        while time.monotonic() < until:
            place = chance.choice(list(self.saved))
            self._look(place[0], "open a question", stamp="")
            for _ in range(chance.randint(1, 4)):
                self._pause(place[0], min(time.monotonic() + chance.uniform(*SECONDS_BETWEEN_SAVES), until))
                if time.monotonic() >= until:
                    return
                self._save(place, chance)
            self._edit("leave the field", place[0], id=uuid4(), action="settle")
            if chance.random() < 0.05:
                self._edit("ask for more", place[0], id=uuid4(), action="more")
            if chance.random() < 0.03:
                self._request("open the page", self.urls["review"])

    def _save(self, place: Place, chance: random.Random) -> None:
        question, name, option = place
        text = " ".join([*self.saved[place].split()[:20], str(chance.randrange(10_000))])
        edit = {"id": uuid4(), "action": "text", "field": name, "target": option}
        # One in twenty is sent twice, as after a dropped connection.
        for _ in range(2 if chance.random() < 0.05 else 1):
            if self._edit("save", question, **edit, base=self.saved[place], value=text):
                self.saved[place] = text

    def _pause(self, question: str, until: float) -> None:
        while self.has_jobs and time.monotonic() + POLL_SECONDS < until:
            time.sleep(POLL_SECONDS)
            self._look(question, "poll", self.stamp)
        time.sleep(max(until - time.monotonic(), 0))

    def _look(self, question: str, label: str, stamp: str) -> None:
        query = urlencode({"open": question, "shown_passage": 1, "stamp": stamp})
        self._request(label, f"{self.urls['review-state']}?{query}")

    def _edit(self, label: str, question: str, **edit: Any) -> bool:
        body = urlencode({"question": question, "open": question, "shown_passage": 1, **edit})
        return self._request(label, self.urls["review-edit"], body)

    def _request(self, label: str, url: str, body: str | None = None) -> bool:
        headers = {
            "Cookie": self.cookie,
            "X-CSRFToken": CSRF_TOKEN,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        started = time.perf_counter()
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
                connection.request("POST" if body else "GET", url, body, headers)
                response = connection.getresponse()
                content = response.read().decode()
        except (OSError, HTTPException) as error:
            self.errors[f"{label}: {type(error).__name__}"] += 1
            return False
        self.seconds[label].append(time.perf_counter() - started)
        if response.status != 200:
            self.errors[f"{label}: {response.status}"] += 1
            return False
        html = json.loads(content).get("html", "") if content.startswith("{") else content
        if found := re.search(r'data-stamp="(\w+)" data-jobs="(\w*)"', html):
            self.stamp, self.has_jobs = found[1], bool(found[2])
        return True


def enrol(count: int) -> list[dict[str, Any]]:
    """Signed-in teachers with a quiz each, and enough jobs to keep the worker busy. Runs beside the app's database."""
    from django.conf import settings
    from django.contrib.auth.models import User
    from django.test import Client
    from django.urls import reverse

    from quizgen import jobs
    from quizgen.storage import create_quiz

    teachers = []
    for number in range(count):
        user = User.objects.create_user(f"teacher-{number}")
        quiz = create_quiz(user, new_quiz(number, QUESTIONS, distractors=3))
        section = quiz.sections.get()
        for question in section.questions.all()[:3]:
            jobs.submit("distractors", section, question, bulk=True)
        client = Client()
        client.force_login(user)
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        urls = {name: reverse(name, args=[section.pk]) for name in ("review-state", "review-edit")}
        teachers.append(
            {
                "cookie": f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={CSRF_TOKEN}",
                "urls": {"review": quiz.get_absolute_url(), **urls},
                "saved": stored_texts(owner=user),
            }
        )
    return teachers


def stored_texts(**which: Any) -> dict[Place, str]:
    from quizgen.models import Question

    texts: dict[Place, str] = {}
    for question in Question.objects.filter(**which).prefetch_related("options"):
        texts |= {(str(question.pk), name, ""): getattr(question, name) for name in ("stem", "key", "explanation")}
        texts |= {(str(question.pk), "option", str(option.pk)): option.text for option in question.options.all()}
    return texts


def job_states() -> dict[str, int]:
    from quizgen.models import Job

    return dict(Counter(Job.objects.values_list("state", flat=True)))


def measure(stack: str, count: int, seconds: float) -> bool:
    print(f"\n{count} teachers for {seconds:.0f} s on {stack}", flush=True)
    port = free_port()
    with ExitStack() as running:
        home = running.enter_context(tempfile.TemporaryDirectory(prefix="quizgen-benchmark-"))
        variables: dict[str, Any] = {"PORT": port}
        if stack == "postgresql":
            variables |= {
                "QUIZGEN_URL": f"http://127.0.0.1:{port}",
                "QUIZGEN_SECRET_KEY": secrets.token_hex(32),
                "DATABASE_URL": running.enter_context(Postgres()).url,
                "REDIS_URL": running.enter_context(Redis()).url,
            }
        app = running.enter_context(Run(home, **variables))
        app.link(900)
        app.wait_for_models()
        call = running.enter_context(django_process(home, **variables))
        teachers = [Teacher(**fields, port=port) for fields in call(enrol, count)]
        web = [process for process in app.descendants() if "webapp.launch.web" in process.cmdline()]
        worker = [process for process in app.descendants() if "worker" in process.cmdline()]

        before = cpu_seconds(web), cpu_seconds(worker)
        largest = edit_for(seconds, teachers, web)
        web_cpu, worker_cpu = cpu_seconds(web) - before[0], cpu_seconds(worker) - before[1]

        stored = call(stored_texts)
        lost = sum(stored.get(place) != text for teacher in teachers for place, text in teacher.saved.items())
        errors = sum((teacher.errors for teacher in teachers), Counter[str]())
        locked = app.output.count("database is locked")
        requests = report_times(teachers)
        print(f"Errors: {dict(errors) or 0}. Lost edits: {lost}. 'database is locked': {locked}.")
        print(f"Largest web process: {largest / 1e6:.0f} MB. Web CPU: {1000 * web_cpu / requests:.1f} ms a request.")
        print(f"The worker used {worker_cpu / seconds:.2f} cores. Jobs: {call(job_states)}. Its log and the server's:")
    return not (errors or lost or locked)


def edit_for(seconds: float, teachers: list[Teacher], web: list[psutil.Process]) -> int:
    """Returns the most bytes that a web process held."""
    until = time.monotonic() + seconds
    largest = 0
    with ThreadPoolExecutor(len(teachers)) as threads:
        working = [threads.submit(teacher.work, number, until) for number, teacher in enumerate(teachers)]
        while wait(working, timeout=1).not_done:
            largest = max(largest, *(process.memory_info().rss for process in web))
    for each in working:
        each.result()
    return largest


def report_times(teachers: list[Teacher]) -> int:
    times: dict[str, list[float]] = defaultdict(list)
    for teacher in teachers:
        for label, seconds in teacher.seconds.items():
            times[label] += seconds
            times["total"] += seconds
    print(f"{'milliseconds':<18}{'requests':>9}{'median':>8}{'p95':>8}{'longest':>9}")
    for label, seconds in sorted(times.items()):
        ms = sorted(1000 * each for each in seconds)
        print(f"{label:<18}{len(ms):9}{ms[len(ms) // 2]:8.0f}{ms[int(len(ms) * 0.95)]:8.0f}{ms[-1]:9.0f}")
    return max(len(times["total"]), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stack", choices=TEACHERS, help="default: one, then the other")
    parser.add_argument("--teachers", type=int, help="default: 50 on PostgreSQL and 10 on SQLite")
    parser.add_argument("--seconds", type=float, default=120)
    options = parser.parse_args()
    stacks = [options.stack] if options.stack else list(TEACHERS)
    passed = [measure(stack, options.teachers or TEACHERS[stack], options.seconds) for stack in stacks]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
