import inspect

import pytest

from ml.suggestions import SuggestionPipeline
from tests.fakes import FakePipeline

METHODS = [name for name, value in vars(SuggestionPipeline).items() if inspect.isfunction(value) and name[0] != "_"]


@pytest.mark.parametrize("method", METHODS)
def test_the_fake_and_the_real_pipeline_take_what_the_app_may_give(method):
    from ml.pipeline import Pipeline

    def parameters(pipeline):
        return [(each.name, each.kind) for each in inspect.signature(getattr(pipeline, method)).parameters.values()]

    assert parameters(FakePipeline) == parameters(Pipeline) == parameters(SuggestionPipeline)
