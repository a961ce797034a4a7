from django.db import models

from quizgen.models.owned import Owned


class Preferences(Owned):
    """What a teacher chose in Settings. One who never has gets QUIZGEN_ENGINE."""

    # An ml.suggestions.Engine.
    engine = models.CharField(max_length=10)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("owner",), name="one_set_of_preferences_a_teacher"),)
