import inspect

import pytest

from tests.fakes import FakePipeline


@pytest.mark.parametrize("method", [name for name, value in vars(FakePipeline).items() if inspect.isfunction(value)])
def test_the_fake_pipeline_takes_what_the_real_one_takes(method):
    from ml.pipeline import Pipeline

    fake, real = (inspect.signature(getattr(each, method)).parameters for each in (FakePipeline, Pipeline))
    assert [(p.name, p.kind) for p in fake.values()] == [(p.name, p.kind) for p in real.values()]
