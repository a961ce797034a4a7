from datetime import timedelta

from django.utils import timezone

from quizgen import jobs
from quizgen.jobs import liveness, queue
from quizgen.models import Job, Worker


def worker(name, silent_for=0):
    return Worker.objects.create(name=name, seen_at=timezone.now() - timedelta(seconds=silent_for))


def test_the_page_is_told_when_no_worker_is_alive(db):
    worker("dead", silent_for=60)
    assert "No worker is running" in jobs.waiting_reason()
    worker("alive")
    assert jobs.waiting_reason() == ""
    liveness.sign_off("alive")
    assert "No worker is running" in jobs.waiting_reason()


def test_only_a_dead_workers_jobs_are_taken_back(question):
    jobs.suggest_for(question)
    queue.claim_next(worker("alive").name)
    queue.claim_next(worker("dead", silent_for=60).name)
    liveness.recover_from_dead_workers()
    assert list(Job.objects.values_list("state", "failures")) == [("running", 0), ("waiting", 1), ("waiting", 0)]


def test_old_jobs_are_forgotten_and_their_results_kept(section, run_all):
    jobs.submit("questions", section, count=1)
    run_all()
    Job.objects.update(finished_at=timezone.now() - timedelta(days=31))
    recent = jobs.submit("questions", section, count=1)
    run_all()
    liveness.forget_the_past()
    assert (list(Job.objects.all()), section.suggested_questions.count()) == ([recent], 2)
