"""Two processes on one file. Two managers stand for them, since they share no lock."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.manager import Manager
from bot.manager.retrying import TRIES
from bot.store import Store, Transaction, check, schema, sharing_warning
from bot.store.database import connect, prepare
from bot.terminal.session import Session
from tests.manager.test_keeping import HOUR, everything_stored, pings
from tests.store.test_database import restored
from tests.table import Table


@pytest.fixture
def overtake(table):
    """Has another process type a line just before each of the table's next commits."""
    other, commit = table.wait(Manager.open(table.database)), table.manager.store.commit
    waiting = []

    async def overtaken(writes):
        if waiting and writes.statements:
            line, session = waiting.pop()
            assert not (await session.run(line)).error
        await commit(writes)

    def overtake(line, by="dm", times=1, channel=None):
        session = Session(other, channel=channel or table.session.channel)
        session.user = by
        waiting.extend([(line, session)] * times)

    table.manager.store.commit = overtaken
    yield overtake
    table.wait(other.close())
    assert not waiting


def wounded_orc(table):
    table.start(party={"Ann": "F1"}, monsters={"Orc": "hp 50"})("/hp who:Orc change:-1")


@pytest.mark.parametrize(
    ("ours", "theirs", "left"),
    [
        ("/hp who:Orc change:-10", "/hp who:Orc change:-5", 34),
        ("/hp who:Orc change:-10", "/undo", 40),
        ("/undo", "/hp who:Orc change:-5", 49),
    ],
)
def test_a_command_that_is_overtaken_is_played_after_the_other(table, overtake, ours, theirs, left):
    wounded_orc(table)
    overtake(theirs)
    table(ours)
    assert table.who("Orc")["hp"] == left


def test_a_command_that_is_always_overtaken_is_refused_and_changes_nothing(table, overtake):
    wounded_orc(table)
    overtake("/hp who:Orc change:-1", times=TRIES)
    assert "nothing has changed" in table.attempt("/hp who:Orc change:-20").error
    assert table.who("Orc")["hp"] == 49 - TRIES


def test_a_deletion_that_cannot_finish_says_so_and_can_be_asked_for_again(
    table, overtake, monkeypatch
):
    monkeypatch.setattr("bot.manager.retrying.TRIES", 1)
    table.start(party={"user77": "F1"}, monsters={"Orc": "hp 500"})
    overtake("/hp who:Orc change:-1")
    assert "not all deleted yet" in table.attempt("/privacy delete", by="user77").error
    assert "out of 1 fight" in table("/privacy delete", by="user77").private


def test_reading_held_notes_does_not_put_the_fight_back(table, overtake):
    wounded_orc(table)
    table("/privacy delete", by="ann")
    overtake("/join name:Bo stats:F1", by="bo")
    assert "deleted their data" in table("/status").private
    assert table.who("Bo")


def test_a_reminder_does_not_put_the_fight_back(table, overtake):
    table.start("rules:deadline_hours=2", party={"Ann": "F1"}, monsters={"Orc": "hp 9"})
    table.declare(Orc="wait")
    later = table.manager.clock() + 1.5 * HOUR
    table.manager.clock = lambda: later
    overtake("/hp who:Orc change:-1")
    assert [pinged for pinged, _ in pings(table)] == [("ann",)]
    assert table.who("Orc")["hp"] == 8


def test_a_new_fight_does_not_take_a_deleted_player_from_the_last(table, overtake):
    table.start()("/add name:Ann side:party owner:user77 stats:F1", "/encounter end")
    overtake("/privacy delete", by="user77")
    table("/encounter start")
    assert "user77" not in everything_stored(table)


def test_a_deletion_follows_the_player_into_a_fight_that_has_just_begun(table, overtake):
    table.start()("/add name:Ann side:party owner:user77 stats:F1", "/encounter end")
    overtake("/encounter start")
    assert "out of 2 fights" in table("/privacy delete", by="user77").private
    assert "user77" not in everything_stored(table)


def test_a_fight_that_has_just_been_reopened_is_not_deleted(table, overtake):
    table.start()("/encounter end")
    overtake("/undo")
    assert "only DM of a running fight" in table.attempt("/privacy delete").error
    assert table.state["phase"] == "setup"


def test_the_second_of_two_starts_is_told_of_the_first(table, overtake):
    overtake("/encounter start name:First", by="bo")
    assert "database" not in table.attempt("/encounter start name:Second").error
    assert table.state["name"] == "First"


def test_a_character_that_has_just_been_deleted_does_not_join(table, overtake):
    table.start()("/character set name:Ann stats:F1; hp 5", by="user77")
    overtake("/privacy delete", by="user77")
    assert table.attempt("/join", by="user77").error
    assert "user77" not in everything_stored(table)


def test_two_changes_to_one_sheet_are_both_kept(table, overtake):
    table("/character set name:Ann stats:F1; AC 9; hp 5")
    overtake("/character set name:Ann stats:AC 2", channel="elsewhere")
    table("/character set name:Ann level:3")
    shown = table("/character show").private
    assert "AC 2" in shown
    assert "Fighter 3" in shown


@pytest.mark.parametrize("format", [1, 5])
def test_a_migration_mends_the_channels_that_two_processes_broke(tmp_path, format):
    path = restored(format, tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE encounter SET depth = depth - 2 WHERE channel = 'basic'")
        stateless = "SELECT id FROM encounter WHERE channel = 'adnd1e'"
        db.execute(f"DELETE FROM snapshot WHERE encounter IN ({stateless})")
    with closing(Table(path)) as table, closing(sqlite3.connect(path)) as db:
        for rows in ("change", "snapshot"):
            strays = f"FROM {rows} r JOIN encounter e ON e.id = r.encounter AND r.depth > e.depth"
            assert db.execute(f"SELECT * {strays}").fetchall() == []
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        table("/channel basic", "/add name:Newt stats:hp 1", "/channel adnd1e", "/encounter start")


def test_a_first_start_waits_for_another_that_has_the_new_file_locked(tmp_path):
    path = tmp_path / "new.db"
    with closing(sqlite3.connect(path, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        (release := threading.Timer(0.1, other.rollback)).start()
        try:
            prepare(path)
        finally:
            release.join()
    assert check(path) == schema.FORMAT


@pytest.mark.parametrize(
    ("unsafe", "safe"),
    [
        ((3, 40, 1), (3, 52, 0)),
        ((3, 44, 5), (3, 44, 6)),
        ((3, 45, 0), (3, 44, 7)),
        ((3, 50, 6), (3, 50, 7)),
        ((3, 51, 2), (3, 51, 3)),
    ],
)
def test_only_an_sqlite_with_the_wal_reset_bug_draws_a_warning(unsafe, safe):
    assert ".".join(map(str, unsafe)) in sharing_warning(unsafe)
    assert sharing_warning(safe) == ""


async def test_commits_ask_macos_for_a_full_sync(tmp_path):
    db = await connect(tmp_path / "test.db")
    found = [await db.execute_fetchall(f"PRAGMA {p}fullfsync") for p in ("", "checkpoint_")]
    await db.close()
    assert found == [[(1,)], [(1,)]]


async def test_the_log_is_emptied_once_a_long_reader_is_done_and_commits_go_on(tmp_path):
    store = await Store.open(path := tmp_path / "test.db")
    wal, first, erasing, later = tmp_path / "test.db-wal", *(Transaction() for _ in range(3))
    first.settings("a secret", "", b"{}")
    erasing.delete_server("a secret")
    erasing.erases = True
    later.settings("another", "", b"{}")
    try:
        await store.commit(first)
        with closing(sqlite3.connect(path)) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT * FROM settings").fetchall()
            await store.commit(erasing)
            await store.commit(later)
            assert b"a secret" in wal.read_bytes()
        async with asyncio.timeout(20):
            while wal.stat().st_size:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert b"a secret" not in path.read_bytes()
    finally:
        await store.close()
