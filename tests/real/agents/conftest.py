import pytest

from tests.kit.model import Model
from tests.kit.model_hosts import serving


@pytest.fixture
async def model(world):
    """The world's server reaches it at every vendor's address, and reaches nothing else."""
    model = Model()
    async with serving(model, world.scratch) as variables:
        world.configure().env |= variables
        yield model
    print("Other requests:", *model.strays, sep="\n")
    if world.server.process:
        for kind, text in world.server.query("SELECT kind, text FROM events ORDER BY id"):
            print(*(f"{kind}: {line[:600]}" for line in text.splitlines()), sep="\n")
