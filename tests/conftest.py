import pytest
from hypothesis import HealthCheck, settings

from tests.table import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "test.db")
    yield table
    table.close()
