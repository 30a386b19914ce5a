from pathlib import Path

import hypothesis
import pytest

from tests.kit import contract
from tests.kit.world import Services, World

REAL = Path(__file__).with_name("real")

# The same examples on every machine, however busy it is.
hypothesis.settings.register_profile("steady", derandomize=True, deadline=None, suppress_health_check=["too_slow"])
hypothesis.settings.load_profile("steady")


def pytest_addoption(parser):
    parser.addoption("--real", action="store_true", help="also test against third-party counterparts from npm")


def pytest_ignore_collect(collection_path, config):
    return True if collection_path.is_relative_to(REAL) and not config.getoption("--real") else None


@pytest.fixture(scope="session")
async def services():
    async with Services.running() as running:
        yield running


@pytest.fixture(scope="session")
def check_requests(services, pytestconfig):
    """Under `--real`, a call holds every request since the last call to GitHub's official description."""
    checked = 0

    def check():
        nonlocal checked
        new, checked = services.github.requests[checked:], len(services.github.requests)
        if pytestconfig.getoption("--real"):
            faults = {fault for each in new for fault in contract.request_faults(each)}
            assert not faults, "\n".join(sorted(faults))

    yield check
    check()


@pytest.fixture
async def world(services, check_requests, tmp_path):
    world = World(services, tmp_path)
    since = len(services.server.log) if services.server.process else 0
    yield world
    log = world.server.log[since if world.server is services.server else 0 :] if world.server.process else ""
    await world.close()
    print("The server's log:", log[-4000:], sep="\n")
    print("The bot said:", *(each for thread in world.repo.threads.values() for each in thread.said), sep="\n---\n")
    assert "Traceback" not in log
    check_requests()
