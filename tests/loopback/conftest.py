from itertools import count

import pytest
import pytest_asyncio

from tests.loopback.stand_in import StandIn

POLICY = "https://example.org/our_policy"
_ids = count(1000)


@pytest.fixture
async def discord(tmp_path):
    async with StandIn(tmp_path) as stand_in:
        yield stand_in


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    """One bot for a whole file, since a start takes seconds. The file's tests need the mark
    `asyncio(loop_scope="module")`, and each plays in a place of its own, `here`."""
    async with StandIn(tmp_path_factory.mktemp("bot")) as stand_in:
        (stand_in.folder / "config.toml").write_text(f'privacy_url = "{POLICY}"')
        await stand_in.start()
        yield stand_in


@pytest.fixture
def here():
    id = next(_ids)
    return {"channel": id, "guild": id << 22}
