"""The models, which only a worker or a command loads."""

from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

from ml.suggestions import SuggestionPipeline


def load_pipeline() -> SuggestionPipeline:
    return _pipeline(settings.QUIZGEN_PIPELINE)


@cache
def _pipeline(path: str) -> SuggestionPipeline:
    return import_string(path)()
