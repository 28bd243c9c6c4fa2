import pytest

from tests.loopback.stand_in import StandIn


@pytest.fixture
async def discord(tmp_path):
    async with StandIn(tmp_path) as stand_in:
        yield stand_in
