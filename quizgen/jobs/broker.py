"""Waking workers. A message says only that jobs are waiting; which runs next is decided in the database."""

import logging
import time

from celery import current_app
from django.db import transaction

TASK_NAME = "quizgen.run_waiting_jobs"
PAUSE_AFTER_FAILURE_SECONDS = 10

logger = logging.getLogger(__name__)
_paused_until = 0.0


def wake_on_commit() -> None:
    transaction.on_commit(wake)


def wake() -> None:
    """If the message cannot be sent, or is lost, a worker finds the job at its next heartbeat."""
    global _paused_until
    if time.monotonic() < _paused_until:
        return
    try:
        current_app.send_task(TASK_NAME, ignore_result=True)
    except Exception as error:  # Each transport has errors of its own.
        logger.warning("The broker cannot be reached (%s). Jobs start a few seconds late.", type(error).__name__)
        # An unreachable host costs a time-out, which every request should not pay.
        _paused_until = time.monotonic() + PAUSE_AFTER_FAILURE_SECONDS


def is_reachable() -> bool:
    try:
        with current_app.connection_for_write() as connection:
            connection.default_channel.queue_declare(current_app.conf.task_default_queue)
    except Exception:  # As above.
        return False
    return True
