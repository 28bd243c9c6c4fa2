import pytest

from tests.cogs.server import simulated


@pytest.fixture
async def server(tmp_path):
    async with simulated(tmp_path / "bot.db") as server:
        yield server
