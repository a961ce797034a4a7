from django.db import models
from django.urls import reverse

from quizgen import limits
from quizgen.models.owned import Owned


class Tag(Owned):
    name = models.CharField(max_length=limits.TAG_CHARACTERS)

    class Meta:
        ordering = ("name",)
        constraints = (models.UniqueConstraint(fields=("owner", "name"), name="one_tag_of_a_name"),)

    def __str__(self) -> str:
        return self.name


class Passage(Owned):
    title = models.CharField(max_length=limits.TITLE_CHARACTERS)
    text = models.TextField()
    source = models.CharField(max_length=limits.SOURCE_CHARACTERS, blank=True)
    tags = models.ManyToManyField(Tag, related_name="passages", blank=True)
    # Rises with each change of the text, which makes older offsets meaningless.
    revision = models.PositiveIntegerField(default=1)
    trashed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title


class Quiz(Owned):
    title = models.CharField(max_length=limits.TITLE_CHARACTERS)
    tags = models.ManyToManyField(Tag, related_name="quizzes", blank=True)
    trashed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "quizzes"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("review", args=[self.pk])


class Section(Owned):
    """A passage's place in a quiz."""

    quiz = models.ForeignKey(Quiz, on_delete=models.CASCADE, related_name="sections")
    passage = models.ForeignKey(Passage, on_delete=models.RESTRICT, related_name="sections")
    position = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ("position", "created_at")
