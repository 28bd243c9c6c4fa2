"""Opens, checks and copies the database file. One that cannot be trusted is left untouched."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import aiosqlite

from bot.store import schema
from bot.store.records import is_same_sheet

# A command that waits longer than this for another process's lock is refused.
BUSY_SECONDS = 5.0
_CACHE_KIB = 1024
# On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore `fullfsync`.
_DURABLE = (
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;"
    "PRAGMA secure_delete = ON;"
)


class StorageError(Exception):
    """The database could not be read or written. The message is fit to show an operator."""


class Conflict(StorageError):
    """What was read has since been changed, so nothing was written. Read it again."""

    def __init__(self) -> None:
        super().__init__("another process changed the same fight or character")


def sharing_warning(version: tuple[int, int, int] = sqlite3.sqlite_version_info) -> str:
    """Empty if this SQLite is free of the "WAL-reset bug", which sqlite.org/wal.html describes."""
    mended_in = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(version[:2], (3, 51, 3))
    if version >= mended_in:
        return ""
    return (
        f"SQLite {'.'.join(map(str, version))} can, rarely, corrupt a database that two processes "
        "write to. One process is safe. Give each its own database, or use a Python with SQLite "
        "3.51.3 or later."
    )


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=BUSY_SECONDS)


def check(path: Path) -> int:
    """The file's format, or 0 if there is nothing in it yet."""
    if path.is_dir():
        raise StorageError(f"{path} is a folder. Name a file, such as {path / 'roundcaller.db'}.")
    if not path.exists():
        if not path.resolve().parent.is_dir():
            raise StorageError(
                f"There is no folder {path.parent} for the database. Create it first."
            )
        return 0
    try:
        with closing(_read_only(path)) as db:
            db.execute("BEGIN")  # so that all four see one moment of another process's first start
            (owner,), (found,), (verdict,), (tables,) = (
                db.execute(query).fetchone()
                for query in (
                    "PRAGMA application_id",
                    "PRAGMA user_version",
                    "PRAGMA quick_check(1)",
                    "SELECT count(*) FROM sqlite_master",
                )
            )
    except sqlite3.Error as error:
        raise StorageError(
            f"{path} cannot be read ({error}). Restore a backup, or name another file."
        ) from error
    if found > schema.FORMAT:
        raise StorageError(
            f"{path} has format {found}, and this version reads up to {schema.FORMAT}. Upgrade "
            "Roundcaller."
        )
    if tables and owner != schema.APPLICATION_ID:
        raise StorageError(f"{path} is not a Roundcaller database. Name another file.")
    if verdict != "ok":
        raise StorageError(f"{path} is damaged. Restore a backup, or name another file.")
    return int(found)


def prepare(path: Path) -> None:
    """Brings the file to the present format, each step in a transaction of its own."""
    found = check(path)
    try:
        if not found:
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as db:
            db.executescript(_DURABLE)
            _switch_to_wal(db)
            while found < schema.FORMAT:
                db.execute("BEGIN IMMEDIATE")
                # Read under the lock, since another shard may be starting at the same moment.
                (found,) = db.execute("PRAGMA user_version").fetchone()
                if found >= schema.FORMAT:
                    return
                _migrate(db, path, found)
                db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {found + 1}")
                db.execute("COMMIT")
    except (sqlite3.Error, OSError) as error:
        raise StorageError(
            f"{path} cannot be written ({error}). Check its folder and permissions."
        ) from error


def _switch_to_wal(db: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock, as it does for others."""
    give_up_at = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up_at:
                raise
            time.sleep(0.01)


def _migrate(db: sqlite3.Connection, path: Path, found: int) -> None:
    migration = schema.MIGRATIONS[found]
    if isinstance(migration, str):
        for statement in migration.split(";"):
            db.execute(statement)
        return
    try:
        migration(db)
    except sqlite3.Error:
        raise
    except Exception as error:
        raise StorageError(
            f"{path} cannot be brought to format {found + 1} ({error!r}), and stays in format "
            f"{found}. Go on with a version that reads that, and report this."
        ) from error


async def connect(path: Path) -> aiosqlite.Connection:
    db = await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE")
    try:
        await db.executescript(
            f"PRAGMA journal_mode = WAL; {_DURABLE} PRAGMA foreign_keys = ON;"
            f"PRAGMA cache_size = -{_CACHE_KIB};"
        )
        await db.create_function("is_same_sheet", 2, is_same_sheet, deterministic=True)
    except sqlite3.Error as error:
        await db.close()
        raise StorageError(
            f"{path} cannot be opened ({error}). Check its folder and permissions."
        ) from error
    return db


def connect_here(path: Path) -> sqlite3.Connection:
    """For reading on the event loop's own thread, so it never waits for a lock."""
    db = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
    return db


def backup(path: Path, copy: Path) -> None:
    """A consistent copy, taken while other processes go on writing."""
    if not check(path):
        raise StorageError(f"There is no database at {path}. Name it with --db.")
    if copy.exists():
        raise StorageError(
            f"{copy} exists already. Name a new file, so that nothing is overwritten."
        )
    partial = copy.with_name(f"{copy.name}.{os.getpid()}.partial")
    try:
        partial.touch(mode=0o600)
        with closing(_read_only(path)) as source, closing(sqlite3.connect(partial)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        partial.rename(copy)
    except (sqlite3.Error, OSError) as error:
        partial.unlink(missing_ok=True)
        raise StorageError(
            f"{copy} cannot be written ({error}). Check its folder and free space."
        ) from error
