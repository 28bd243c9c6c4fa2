import gc
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from tests.table import Table

pytest.register_assert_rewrite("tests.manager.referee")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
ON_A_REAL_DISK = ("store", "loopback")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is collected lives to the end, so searching it for garbage only costs time."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture
def tmp_path(request, tmp_path_factory):
    """In place of pytest's, which lists all earlier folders to number the next. Thousands of tests
    need a database but not its durability, and in memory they do not wait for the disk."""
    if request.path.parent.name in ON_A_REAL_DISK:
        yield tmp_path_factory.mktemp("test")
    else:
        with TemporaryDirectory(prefix="roundcaller-test-", dir=IN_MEMORY) as folder:
            yield Path(folder).resolve()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """To be copied, which is quicker than running every migration."""
    path = tmp_path_factory.mktemp("empty") / "test.db"
    Table(path).close()
    return path


@pytest.fixture
def table(tmp_path, empty_database):
    table = Table(Path(shutil.copy(empty_database, tmp_path)))
    yield table
    table.close()
