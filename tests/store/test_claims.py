"""One process for each shard of a database. That a kill frees a claim is in test_process.py."""

import pytest

from bot.store import StorageError
from bot.store.claims import claim_shards

AUTOMATIC = (None, None)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (AUTOMATIC, AUTOMATIC),
        (AUTOMATIC, (2, [1])),
        ((2, [1]), AUTOMATIC),
        ((2, None), (2, [1])),
        ((4, [0, 1]), (4, [2, 1])),
        ((2, [0]), (12, [1])),
    ],
)
def test_shards_that_may_overlap_are_refused_until_the_first_lets_go(tmp_path, first, second):
    database = tmp_path / "bot.db"
    with (
        claim_shards(database, *first),
        pytest.raises(StorageError, match="already serving"),
        claim_shards(database, *second),
    ):
        pass
    with claim_shards(database, *second):
        pass


def test_other_shards_and_other_databases_are_free_but_not_another_name_for_it(tmp_path):
    one, link = tmp_path / "one.db", tmp_path / "link.db"
    link.symlink_to(one)
    with (
        claim_shards(one, 4, [0, 1]),
        claim_shards(one, 4, [2]),
        claim_shards(tmp_path / "two.db"),
        pytest.raises(StorageError, match="shard 2 of 4"),
        claim_shards(link, 4, [2, 3]),
    ):
        pass


def test_a_wrong_path_is_named_and_nothing_is_made(tmp_path):
    with pytest.raises(StorageError, match="no folder"), claim_shards(tmp_path / "no" / "bot.db"):
        pass
    assert list(tmp_path.iterdir()) == []
