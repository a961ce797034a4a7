"""The job that writes new questions, and stores each as it comes."""

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager

from django.db import transaction

from ml.suggestions import Engine, Rejection, WrittenQuestion
from quizgen.jobs import queue
from quizgen.jobs.reconnecting import reconnect
from quizgen.models import Job, Passage
from quizgen.suggesting import commissions, filling, needs, storing
from quizgen.suggesting.shortfall import why_fewer


def run(job: Job, time_limit: Callable[[], AbstractContextManager[None]], give_way: Callable[[], None]) -> None:
    """Each step has the time limit to itself. Between two, other jobs may run and the teacher may stop it."""
    passage = Passage.objects.filter(sections=job.section_id).first()
    if passage is None:
        return None
    if job.parameters.get("about") and passage.revision != job.passage_revision:
        return queue.finish(job, Job.State.FAILED, needs.SELECTION_MOVED)
    count = job.parameters["count"]
    done = job.written.filter(passage_revision=passage.revision).count()
    rejections: Counter[Rejection] = Counter()
    with time_limit():
        steps = filling.write_questions(Engine(job.engine), commissions.request(job, passage, count - done))
    while done < count:
        with time_limit():
            step = next(steps, None)
        reconnect()
        if step is None:
            break
        with transaction.atomic():
            if not queue.held(job).select_for_update().exists():
                return None
            if not Passage.objects.filter(pk=passage.pk, revision=passage.revision).exists():
                return queue.put_back(job)
            if isinstance(step, WrittenQuestion):
                storing.store_written(job, passage.revision, step)
                done += 1
            elif step.rejection:
                rejections[step.rejection] += 1
        if done < count:
            give_way()
            if not queue.held(job).exists():
                return None
    return queue.finish(job, Job.State.DONE, _remark(done, count, rejections), passage_revision=passage.revision)


def _remark(done: int, count: int, rejections: Counter[Rejection]) -> str:
    if done == count:
        return ""
    if done == 0:
        advice = "Try another part of the passage, or write your own."
        return f"No new question passed the check. {why_fewer(rejections)} {advice}"
    return f"{done} of {count} questions passed the check. {why_fewer(rejections)}"
