"""Running jobs: read the question, call the pipeline outside any transaction, store the result if it still fits."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.db import OperationalError, close_old_connections, connection, transaction
from django.utils.module_loading import import_string

from ml.errors import ModelError
from ml.kinds import USUAL_KINDS, Kind
from ml.suggestions import DistractorRequest
from quizgen.jobs import faults, queue
from quizgen.models import Job, Passage, Question
from quizgen.suggesting import needs, storing

GPU_BATCH_SIZE = 8
# Bounded, so that a job that writes questions advances however busy the server is.
SINGLES_BETWEEN_QUESTIONS = 10
DATABASE_PATIENCE_SECONDS = 30

logger = logging.getLogger(__name__)


def load_pipeline() -> Any:
    return _pipeline(settings.QUIZGEN_PIPELINE)


@cache
def _pipeline(path: str) -> Any:
    return import_string(path)()


def run_next() -> bool:
    """Run one waiting job in this process, with no time limit. Tells whether there was one."""
    return Runner("inline").run_next()


@dataclass
class Runner:
    name: str
    time_limit: Callable[[list[Job]], AbstractContextManager[None]] = lambda jobs: nullcontext()
    device: str = "cpu"

    def run_next(self, singles_only: bool = False) -> bool:
        # On a CPU a batch is no faster, and keeps the next request waiting longer.
        batch_size = settings.QUIZGEN_BATCH_SIZE or (GPU_BATCH_SIZE if self.device.startswith("cuda") else 1)
        jobs = queue.claim_next(self.name, batch_size, singles_only)
        if jobs:
            self._run(jobs)
        return bool(jobs)

    def _run(self, jobs: list[Job]) -> None:
        try:
            self._dispatch(jobs)
        except Exception as error:
            logger.exception("The %s job %s failed.", jobs[0].kind, ", ".join(str(job.pk) for job in jobs))
            fault = faults.describe(error)
        else:
            return
        # Out here the traceback is gone, and with it the tensors that its frames held.
        faults.free_memory()
        for job in jobs:
            if len(jobs) > 1 and not fault.needs_restart:
                self._run([job])
            elif fault.is_final:
                queue.finish(job, Job.State.FAILED, fault.message)
            else:
                queue.try_again(job, fault.message)
        if fault.needs_restart:
            raise faults.BrokenDeviceError

    def _dispatch(self, jobs: list[Job]) -> None:
        if jobs[0].kind == Job.Kind.QUESTIONS:
            return self._write_questions(jobs[0])
        asked = [(job, question) for job in jobs if (question := _question_to_work_on(job))]
        if not asked:
            return None
        with self.time_limit(jobs):
            if jobs[0].kind == Job.Kind.DISTRACTORS:
                return _suggest_distractors(asked)
            return _ONE_AT_A_TIME[jobs[0].kind](*asked[0])

    def _write_questions(self, job: Job) -> None:
        passage = Passage.objects.filter(sections=job.section_id).first()
        if passage is None:
            return None
        about = job.parameters.get("about")
        if about and passage.revision != job.passage_revision:
            return queue.finish(job, Job.State.FAILED, needs.SELECTION_MOVED)
        count = job.parameters["count"]
        done = job.written.filter(passage_revision=passage.revision).count()
        offered = list(job.section.suggested_questions.values_list("stem", flat=True))
        stems = [*job.section.questions.filter(deleted_at=None).exclude(stem="").values_list("stem", flat=True)]
        with self.time_limit([job]):
            questions = load_pipeline().questions(
                passage.text,
                count - done,
                about=tuple(about) if about else None,
                avoid=tuple(dict.fromkeys([*stems, *offered])),
                seed=job.section.jobs.filter(kind=job.kind, state=Job.State.DONE).count(),
                kinds=tuple(map(Kind, job.parameters.get("kinds", USUAL_KINDS))),
            )
        while done < count:
            with self.time_limit([job]):
                written = next(questions, None)
            _reconnect()
            if written is None:
                break
            with transaction.atomic():
                if not queue.held(job).select_for_update().exists():
                    return None
                if not Passage.objects.filter(pk=passage.pk, revision=passage.revision).exists():
                    return queue.put_back(job)
                storing.store_written(job, passage.revision, written)
            done += 1
            if done < count and not self._give_way(job):
                return None
        return queue.finish(job, Job.State.DONE, _shortfall(done, count), passage_revision=passage.revision)

    def _give_way(self, job: Job) -> bool:
        """Serve single-question requests, and tell whether the job is still wanted."""
        for _ in range(0 if job.priority == Job.Priority.SINGLE else SINGLES_BETWEEN_QUESTIONS):
            if not self.run_next(singles_only=True):
                break
        return queue.held(job).exists()


def _find_evidence(job: Job, asked: Question) -> None:
    evidence = load_pipeline().evidence(asked.section.passage.text, asked.stem, asked.key)
    with _if_unchanged(job, asked) as question:
        if question:
            storing.store_evidence(question, evidence)
            _done(job, question)


def _suggest_key(job: Job, asked: Question) -> None:
    key = load_pipeline().suggest_key(asked.section.passage.text, asked.stem)
    if not key:
        raise ModelError("No answer to this question was found in the passage. Type the key yourself.")
    with _if_unchanged(job, asked) as question:
        if question:
            _done(job, question, key)


def _check_options(job: Job, asked: Question) -> None:
    options = needs.unchecked_options(asked)
    verdicts = load_pipeline().check(asked.section.passage.text, asked.stem, asked.key, options) if options else []
    with _if_unchanged(job, asked) as question:
        if question:
            storing.store_verdicts(question, verdicts)
            if set(needs.unchecked_options(question)) - set(options):
                queue.put_back(job)
            else:
                _done(job, question)


def _suggest_distractors(batch: list[tuple[Job, Question]]) -> None:
    requests = [_distractor_request(asked) for _, asked in batch]
    answers = load_pipeline().distractors_batch(requests)
    for (job, asked), request, candidates in zip(batch, requests, answers, strict=True):
        with _if_unchanged(job, asked) as question:
            if question:
                found = storing.store_candidates(question, candidates, request.choose)
                _done(job, question, "" if found else "No new distractors were found. Try writing one of your own.")


_ONE_AT_A_TIME: dict[str, Callable[[Job, Question], None]] = {
    Job.Kind.EVIDENCE: _find_evidence,
    Job.Kind.KEY: _suggest_key,
    Job.Kind.CHECK: _check_options,
}


def _distractor_request(question: Question) -> DistractorRequest:
    evidence = question.evidence if needs.evidence_is_current(question) else []
    return DistractorRequest(
        question.section.passage.text,
        question.stem,
        question.key,
        evidence=tuple((start, end) for start, end in evidence),
        kept=tuple(needs.option_texts(question)),
        exclude=tuple(storing.already_offered(question)),
        choose=needs.empty_places(question),
        seed=question.jobs.filter(kind=Job.Kind.DISTRACTORS, state=Job.State.DONE).count(),
    )


def _question_to_work_on(job: Job) -> Question | None:
    """The question as it is now, which may be after edits made while the job waited."""
    question = Question.objects.select_related("section__passage", "section__quiz").filter(jobs=job).first()
    if question is None or not queue.held(job).exists():
        return None
    key_was_typed = job.kind == Job.Kind.KEY and question.key.strip() and question.basis != job.basis
    if key_was_typed or question.section.quiz.trashed_at or needs.obstacle(job.kind, question):
        queue.finish(job, Job.State.CANCELLED, needs.obstacle(job.kind, question))
        return None
    return question


@contextmanager
def _if_unchanged(job: Job, asked: Question) -> Iterator[Question | None]:
    """The locked question, or None if the result must be discarded. A changed question's job runs again."""
    _reconnect()
    with transaction.atomic():
        question = Question.objects.select_for_update(no_key=True).filter(pk=asked.pk).first()
        if question is None or not queue.held(job).select_for_update().exists():
            yield None
        elif question.deleted_at or _subject(question) != _subject(asked):
            queue.put_back(job)
            yield None
        else:
            yield question


def _reconnect() -> None:
    """The database may have restarted while the model worked. The result is worth a short wait."""
    deadline = time.monotonic() + DATABASE_PATIENCE_SECONDS
    while not connection.in_atomic_block:
        close_old_connections()
        try:
            connection.cursor().close()
        except OperationalError:
            if time.monotonic() > deadline:
                raise
            time.sleep(1)
        else:
            return


def _subject(question: Question) -> tuple[str, object, int]:
    passage = question.section.passage
    return question.basis, passage.pk, passage.revision


def _done(job: Job, question: Question, message: str = "") -> None:
    queue.finish(job, Job.State.DONE, message, basis=question.basis, passage_revision=question.section.passage.revision)


def _shortfall(done: int, count: int) -> str:
    if done == count:
        return ""
    if done == 0:
        return "No new question passed the check. Try another part of the passage, or write your own."
    return f"{done} of {count} questions passed the check."
