import pytest

from tests.kit.world import Services, World


@pytest.fixture(scope="session")
async def services():
    async with Services.running() as running:
        yield running


@pytest.fixture
async def world(services, tmp_path):
    world = World(services, tmp_path)
    since = len(services.server.log) if services.server.process else 0
    yield world
    log = world.server.log[since if world.server is services.server else 0 :] if world.server.process else ""
    await world.close()
    print("The server's log:", log[-4000:], sep="\n")
    print("The bot said:", *(each for thread in world.repo.threads.values() for each in thread.said), sep="\n---\n")
    assert "Traceback" not in log
