"""Undo, deadlines, expiry and privacy: what is kept, and for how long."""

import json
import sqlite3
import zlib
from contextlib import closing

import pytest

from bot.combat import limits
from tests.table import text_of

HOUR, DAY = 3600, 24 * 3600


@pytest.fixture
def clock(table):
    now = [1_000_000.0]
    table.manager.clock = lambda: now[0]
    return now


def pings(table):
    return [
        (m.pings, text_of(m)) for _, m in table.wait(table.manager.reminders(lambda server: True))
    ]


def test_undo_goes_back_a_hundred_changes_and_no_further(table):
    table.start(monsters={"Orc": "hp 500"})
    table(*["/hp who:Orc change:-1"] * (limits.UNDO + 5))
    table(*["/undo"] * limits.UNDO)
    assert table.who("Orc")["hp"] == 495
    assert "last 100 changes" in table.refused("/undo")


def test_an_undo_says_in_public_only_that_a_correction_was_made(table):
    said = table.start()("/add name:Wight hidden:true", "/undo")
    assert "correction" in said.public
    assert "add" not in said.public
    assert "/add" in said.private


def test_an_ended_fight_can_be_reopened(table):
    table.start(monsters={"Orc": ""})("/init", "/encounter end", "/undo")
    assert table.state["phase"] == "resolve"


def test_halfway_the_silent_are_pinged_once_and_at_the_end_the_dm(table, clock):
    table.start("rules:deadline_hours=24", party={"Ann": "F1", "Bram": "F1"}, monsters={"Orc": ""})
    table("/declare action:wait", by="ann")
    clock[0] += 11.9 * HOUR
    assert pings(table) == []
    clock[0] += 0.1 * HOUR
    ((pinged, text),) = pings(table)
    assert pinged == ("bram",)
    assert "12 hours are left to /declare for Bram." in text
    assert pings(table) == []
    clock[0] += 12 * HOUR
    assert [pinged for pinged, _ in pings(table)] == [("dm",)]
    clock[0] += 99 * HOUR
    assert pings(table) == []


def test_each_round_has_its_own_deadline_and_a_locked_round_has_none(table, clock):
    table.start("rules:deadline_hours=2", party={"Ann": "F1; hp 900"}, monsters={"Orc": ""})
    table.declare(Ann="wait")
    table("/init")
    clock[0] += 9 * HOUR
    assert pings(table) == []
    table("/resolve")
    clock[0] += HOUR
    assert table.wait(table.manager.reminders(lambda server: False)) == []
    assert [pinged for pinged, _ in pings(table)] == [("ann",)]


def test_only_ended_fights_expire(table, clock):
    table("/encounter start", "/channel old", "/encounter start", "/encounter end")
    for days, kept in ((89, True), (2, False)):
        clock[0] += days * DAY
        table.wait(table.manager.expire())
        assert (table.state is not None) == kept
    table("/channel table")
    assert table.state["phase"] == "setup"


def everything_stored(table):
    def readable(value):
        packed = isinstance(value, bytes) and not value.startswith(b"{")
        return str(zlib.decompress(value) if packed else value)

    with closing(sqlite3.connect(table.database)) as db:
        names = [
            name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return " ".join(
            readable(v)
            for name in names
            for row in db.execute(f"SELECT * FROM {name}")
            for v in row
        )


def test_privacy_delete_leaves_no_trace_of_the_id_and_spares_the_fight(table):
    table("/channel own", "/encounter start", "/encounter end", by="user77")
    table.start(monsters={"Orc": ""})("/encounter dm user:user77")
    table(
        "/join name:Ann stats:F1; hp 9", "/join name:Pike stats:F1", "/remove who:Pike", by="user77"
    )
    mine = json.loads(table("/privacy export", by="user77").reply.private.file.text)
    assert [each["name"] for each in mine["characters"]] == ["Ann", "Pike"]
    assert "2 characters, and your part in 2 fights" in table("/privacy show", by="user77").private
    assert "user77" in everything_stored(table)

    table("/privacy delete", by="user77")
    assert "user77" not in everything_stored(table)
    assert "a former player" in table("/encounter export").private
    table("/init", "/resolve", "/undo", "/undo")
    assert table.who("Ann")["hp"] == 9


def test_privacy_delete_never_orphans_a_running_fight(table):
    assert "/encounter end" in table.start().refused("/privacy delete")


def play_an_evening(table, player):
    table("/encounter start")
    table("/join name:Ann stats:C3; hp 20; XP 10; gear 3 torches; memorised bless", by=player)
    table("/hp who:Ann change:-5", "/encounter end", "/use item:torch", "/award xp:5")


def test_privacy_delete_reaches_the_sheets_that_are_kept_for_undo(table):
    play_an_evening(table, "user77")
    table("/privacy delete", by="user77")
    assert "user77" not in everything_stored(table)
    table("/use item:torch", "/undo", "/encounter start")
    assert "user77" not in everything_stored(table)
    assert table.who("Ann")["gear"] == {"torches": 2}


def test_a_character_outlives_the_fight_that_expires(table, clock):
    play_an_evening(table, "ann")
    clock[0] += 91 * DAY
    table.wait(table.manager.expire())
    assert table.state is None
    table("/encounter start")
    table("/join", by="ann")
    ann = table.who("Ann")
    assert (ann["hp"], ann["xp"], ann["gear"]) == (15, 15, {"torches": 2})


def test_a_party_that_plays_between_fights_does_not_expire(table, clock):
    play_an_evening(table, "ann")
    for _ in range(2):
        clock[0] += 60 * DAY
        table.wait(table.manager.expire())
        table("/time turns:1")
    assert table.who("Ann")["hp"] == 15


def test_a_servers_deletion_leaves_nothing_of_its_party(table):
    play_an_evening(table, "ann")
    table.wait(table.manager.forget_server("terminal"))
    assert everything_stored(table) == ""
