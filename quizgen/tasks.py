from typing import Any

from celery import shared_task, signals

from quizgen.jobs import broker
from quizgen.jobs.worker import this_worker


@shared_task(name=broker.TASK_NAME)
def run_waiting_jobs() -> None:
    this_worker().take_turn().result()


@signals.worker_process_init.connect
def start_worker(**_: Any) -> None:
    this_worker()


@signals.worker_shutting_down.connect
def stop_worker(**_: Any) -> None:
    this_worker().stop()


@signals.setup_logging.connect
def keep_django_logging(**_: Any) -> None:
    """Celery leaves logging alone if this signal has a receiver."""
