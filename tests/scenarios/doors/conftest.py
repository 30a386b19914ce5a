import pytest

from tests.kit.checkouts import Checkout
from tests.kit.rest import Rest
from tests.kit.terminal import Terminal
from tests.kit.world import WORKING


@pytest.fixture(autouse=True)
async def _no_run_outlives_its_test(world):
    """These runs have no issue on which the world could stop them."""
    yield
    if world.server is world.services.server and world.server.running:
        api = Rest(world.server, world.server.token)
        for run in (await api.ok("GET", "/runs"))["runs"]:
            if run["state"] in (*WORKING, "paused") and not run["issue"]:
                await api("POST", f"/runs/{run['id']}/stop")


@pytest.fixture
async def terminal(world):
    """Before the first command, call `served` or `alone`."""
    terminal = Terminal(world)
    yield terminal
    await terminal.close()


@pytest.fixture
async def shipmate(terminal):
    """The command line, beside the server that scenarios share."""
    return await terminal.served()


@pytest.fixture
async def admin(world):
    return await Rest.of(world.server)


@pytest.fixture
def shop(world):
    return Checkout.of(world)
