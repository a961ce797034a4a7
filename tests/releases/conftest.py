import pytest

from tests.releases.release import RELEASES


@pytest.fixture(params=RELEASES, ids=str)
def release(request):
    return request.param
