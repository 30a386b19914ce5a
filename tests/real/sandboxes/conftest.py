import pytest

from tests.kit import podman
from tests.real.sandboxes.rig import Rig


@pytest.fixture
def container(tmp_path):
    return Rig(tmp_path, backend="container", image=podman.image("python"))


@pytest.fixture
def bubblewrap(tmp_path):
    return Rig(tmp_path, backend="bubblewrap")


@pytest.fixture(params=["bubblewrap", "container"])
def rig(request):
    return request.getfixturevalue(request.param)
