"""Keeps two processes from serving the same shard out of one database.

A claim is SQLite's lock on an empty file, in a folder beside the database. The system lets go of
it when the process ends, however it ends, so the files that stay behind claim nothing.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bot.store.database import StorageError, check

_EVERY_SHARD = "every shard"
_TURN_SECONDS = 10


@contextmanager
def claim_shards(
    database: Path, count: int | None = None, ids: Sequence[int] | None = None
) -> Iterator[None]:
    """With no `ids`, it claims them all."""
    if not database.is_file():
        check(database)  # names a wrong path before anything is made beside it
    folder = Path(f"{database.resolve()}-shards")
    wanted = [f"shard {id} of {count}" for id in ids] if ids else [_EVERY_SHARD]
    with ExitStack() as claims:
        try:
            folder.mkdir(exist_ok=True)
            # One at a time, or two that start together might each miss the other.
            with _locked(folder / "turn", _TURN_SECONDS):
                for other in sorted(folder.glob("*shard*")):
                    apart = ids and other.name.endswith(f" of {count}") and other.name not in wanted
                    if not apart and _is_held(other):
                        raise StorageError(
                            f"Another Roundcaller is already serving {other.name} from {database}. "
                            "Stop it first. To run several, give them all the same shard_count, "
                            "and each its own shard_ids."
                        )
                for name in wanted:
                    claims.enter_context(_locked(folder / name))
        except (sqlite3.Error, OSError) as error:
            raise StorageError(
                f"{folder} cannot be written ({error}). Check its folder and permissions."
            ) from error
        yield


@contextmanager
def _locked(path: Path, seconds: float = 0) -> Iterator[None]:
    with closing(sqlite3.connect(path, timeout=seconds, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = MEMORY")
        db.execute("BEGIN EXCLUSIVE")
        yield


def _is_held(path: Path) -> bool:
    try:
        with _locked(path):
            return False
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return True
