from django.db import models

from quizgen.models.owned import Owned


class ExportChoice(Owned):
    """The export form as the teacher last downloaded with it."""

    values = models.JSONField(default=dict)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("owner",), name="one_export_choice_a_teacher"),)
