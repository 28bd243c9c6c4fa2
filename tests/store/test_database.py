"""The database file: old formats open, and a file that cannot be trusted is left alone."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.store import StorageError, Store, Transaction, check, schema
from tests.table import Table

FIXTURES = Path(__file__).parent / "formats"


def restored(format, path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript((FIXTURES / f"{format}.sql").read_text(encoding="utf-8"))
    return path


def holds(actual, expected):
    """Later versions may add keys to the export, but must keep every old one."""
    if isinstance(expected, dict):
        return all(key in actual and holds(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


@pytest.mark.parametrize("format", range(1, schema.FORMAT + 1))
def test_a_database_of_every_format_opens_whole_and_plays_on(tmp_path, format):
    table = Table(restored(format, tmp_path / "old.db"))
    try:
        exports = json.loads((FIXTURES / f"{format}.json").read_text(encoding="utf-8"))
        assert len(exports) == {1: 3, 2: 3, 3: 6, 4: 6, 5: 8, 6: 9}[format]
        for channel, expected in exports.items():
            table(f"/channel {channel}")
            assert holds(table.state, expected)
            onward = "/rest" if expected["phase"] == "ended" else "/resolve"
            table("/why", "/encounter export", onward, "/undo")
            assert holds(table.state, expected)
            table("/undo", "/undo")
        assert "Fighter 7" in table("/character show name:Ann", by="ann").private
        assert "monster_health = exact" in table("/config show").private
        if format >= 5:
            assert "HD 3" in table("/monster show name:Bog Ghoul").private
            assert "2d6 fire" in table("/spell show name:ember dart").private
            assert "Hag joins" in table("/channel new", "/encounter start prep:mill").public
    finally:
        table.close()
    assert check(tmp_path / "old.db") == schema.FORMAT


def test_a_migration_that_fails_leaves_the_old_format_whole(tmp_path, monkeypatch):
    path, format = restored(schema.FORMAT, tmp_path / "old.db"), schema.FORMAT
    monkeypatch.setattr(
        schema, "MIGRATIONS", (*schema.MIGRATIONS, "DROP TABLE character; NONSENSE")
    )
    monkeypatch.setattr(schema, "FORMAT", format + 1)
    with pytest.raises(StorageError):
        asyncio.run(Store.open(path))
    assert check(path) == format
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT count(*) FROM character").fetchone()[0] > 0


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")


def foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA application_id = 0")


def scribbled_on(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (newer, "Upgrade Roundcaller"),
        (foreign, "not a Roundcaller database"),
        (scribbled_on, "Restore a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:20000]), "Restore a backup"),
        (lambda path: path.write_text("My campaign notes. " * 99), "Restore a backup"),
    ],
)
def test_a_newer_or_damaged_database_is_refused_untouched(tmp_path, capsys, spoil, advice):
    path = restored(schema.FORMAT, tmp_path / "bad.db")
    spoil(path)
    before = path.read_bytes()
    (tmp_path / "script.txt").write_text("/encounter start")
    for command in (["check"], ["play", str(tmp_path / "script.txt")]):
        assert main([*command, "--db", str(path)]) == 1
        assert advice in capsys.readouterr().err
    assert path.read_bytes() == before


def test_a_backup_overwrites_nothing(tmp_path, capsys):
    path = restored(schema.FORMAT, tmp_path / "live.db")
    assert main(["backup", str(path), "--db", str(path)]) == 1
    assert "exists already" in capsys.readouterr().err


async def test_one_commands_fault_spoils_no_other_in_the_same_commit(tmp_path):
    store = await Store.open(tmp_path / "test.db")
    transactions = [Transaction() for _ in range(3)]
    for channel, (writes, request) in enumerate(zip(transactions, "aab", strict=True)):
        writes.settings("server", str(channel), b"{}")
        writes.applied(request, 0)
    outcomes = await asyncio.gather(*map(store.commit, transactions), return_exceptions=True)
    stored = await store.settings("server", "0", "1", "2")
    await store.close()
    assert [type(outcome) for outcome in outcomes] == [type(None), StorageError, type(None)]
    assert stored.keys() == {"0", "2"}


@pytest.mark.parametrize("commands", [3, 600])
async def test_a_commit_keeps_every_command_though_one_caller_gives_up(tmp_path, commands):
    store = await Store.open(tmp_path / "test.db")
    transactions = [Transaction() for _ in range(commands)]
    for number, writes in enumerate(transactions):
        writes.settings("server", str(number), b"%d" % number)
    impatient, *others = [asyncio.create_task(store.commit(each)) for each in transactions]
    await asyncio.sleep(0)
    impatient.cancel()
    await asyncio.gather(*others)
    stored = await store.settings("server", *map(str, range(commands)))
    await store.close()
    assert stored == {str(number): b"%d" % number for number in range(commands)}
