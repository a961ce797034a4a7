from django.db import models

from quizgen.models.library import Section
from quizgen.models.owned import Owned
from quizgen.models.questions import Question


class Job(Owned):
    """Work for a model. The broker carries only its id, so a lost message loses nothing."""

    class Kind(models.TextChoices):
        EVIDENCE = "evidence"
        DISTRACTORS = "distractors"
        CHECK = "check"
        KEY = "key"
        QUESTIONS = "questions"

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    kind = models.CharField(max_length=20, choices=Kind.choices)
    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING)
    section = models.ForeignKey(Section, on_delete=models.CASCADE, related_name="jobs")
    question = models.ForeignKey(Question, on_delete=models.CASCADE, null=True, blank=True, related_name="jobs")
    parameters = models.JSONField(default=dict, blank=True)
    # For the teacher: why it failed, or a remark on the result such as "5 of 8 questions passed the check".
    message = models.TextField(blank=True)

    class Meta:
        ordering = ("created_at",)
