"""The job that writes new questions, and stores each as it comes."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from django.db import transaction

from ml.kinds import USUAL_KINDS, Kind
from quizgen.jobs import queue
from quizgen.jobs.reconnecting import reconnect
from quizgen.models import Job, Passage
from quizgen.suggesting import filling, needs, storing


def run(job: Job, time_limit: Callable[[], AbstractContextManager[None]], give_way: Callable[[], None]) -> None:
    """Each question has the time limit to itself, and other jobs may go between two."""
    passage = Passage.objects.filter(sections=job.section_id).first()
    if passage is None:
        return None
    if job.parameters.get("about") and passage.revision != job.passage_revision:
        return queue.finish(job, Job.State.FAILED, needs.SELECTION_MOVED)
    count = job.parameters["count"]
    done = job.written.filter(passage_revision=passage.revision).count()
    with time_limit():
        questions = filling.write_questions(passage.text, _commission(job, count - done))
    while done < count:
        with time_limit():
            written = next(questions, None)
        reconnect()
        if written is None:
            break
        with transaction.atomic():
            if not queue.held(job).select_for_update().exists():
                return None
            if not Passage.objects.filter(pk=passage.pk, revision=passage.revision).exists():
                return queue.put_back(job)
            storing.store_written(job, passage.revision, written)
        done += 1
        if done < count:
            give_way()
            if not queue.held(job).exists():
                return None
    return queue.finish(job, Job.State.DONE, _shortfall(done, count), passage_revision=passage.revision)


def _commission(job: Job, count: int) -> filling.Commission:
    section, about = job.section, job.parameters.get("about")
    stems = section.questions.filter(deleted_at=None).exclude(stem="").values_list("stem", flat=True)
    offered = section.suggested_questions.values_list("stem", flat=True)
    return filling.Commission(
        count,
        kinds=tuple(map(Kind, job.parameters.get("kinds", USUAL_KINDS))),
        about=tuple(about) if about else None,
        avoid=tuple(dict.fromkeys([*stems, *offered])),
        seed=section.jobs.filter(kind=job.kind, state=Job.State.DONE).count(),
    )


def _shortfall(done: int, count: int) -> str:
    if done == count:
        return ""
    if done == 0:
        return "No new question passed the check. Try another part of the passage, or write your own."
    return f"{done} of {count} questions passed the check."
