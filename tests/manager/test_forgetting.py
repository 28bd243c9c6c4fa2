"""What a deletion leaves of a fight's past, and what a removal does to its deadlines."""

import pytest
from msgspec import structs

from bot.combat.events import Entry, Note
from bot.combat.text import USER, reference
from bot.commands import PrivacyDelete
from bot.store import Transaction
from tests.manager.test_keeping import DAY, HOUR, everything_stored, pings, play_an_evening


def test_every_change_can_be_undone_and_none_brings_the_player_back(table):
    play_an_evening(table, "user77")
    table("/privacy delete", by="user77")
    table("/undo", "/undo", "/undo", "/undo")
    assert (table.who("Ann")["hp"], table.who("Ann")["gear"]) == (20, {"torches": 3})
    assert "user77" not in everything_stored(table)
    assert "none here" in table("/character list", by="user77").private
    table("/undo")
    assert table.state["combatants"] == []


def test_the_other_players_sheets_are_still_undone(table):
    table.start()("/join name:Ann stats:F1; hp 9", by="user77")
    table("/join name:Bo stats:F1; hp 9", by="bo")
    table("/hp who:party change:-4")
    table("/privacy delete", by="user77")
    table("/undo")
    ((_, sheet),) = table.wait(table.manager.store.characters("bo"))
    assert sheet.lasting.hp == 9


def test_an_undo_to_when_the_deleted_user_was_the_only_dm_leaves_the_present_one(table):
    table("/encounter start", "/add name:Orc", "/encounter dm user:dm", by="user77")
    table("/privacy delete", by="user77")
    assert "Another DM has deleted their data" in table("/undo").private
    table("/undo")
    assert table.state["combatants"] == []
    assert "user77" not in everything_stored(table)


def test_notes_that_wait_for_the_dm_are_kept_but_lose_the_id(table):
    table.start()
    record = table.wait(table.manager.store.current("terminal", table.session.channel))
    writes = Transaction()
    note = Entry(0, Note("dm", f"A ring for {reference(USER, 'user77')}."))
    writes.update(structs.replace(record, held=(note,)))
    table.wait(table.manager.store.commit(writes))
    table("/join name:Ann stats:F1", "/privacy delete", by="user77")
    assert "user77" not in everything_stored(table)
    assert "A ring for a former player." in table("/status").private


def test_a_deletion_that_arrives_again_takes_nothing_more(table):
    table.start()("/join name:Ann stats:F1", by="ann")
    request = structs.replace(table.session.request, id="once")
    table.wait(table.manager.run(request, PrivacyDelete()))
    table("/join name:Bo stats:F1", by="ann")
    assert table.wait(table.manager.run(request, PrivacyDelete())).repeated
    assert "1 character, and your part in 1 fight" in table("/privacy show", by="ann").private


@pytest.mark.parametrize("news", ["returned", "heard_from"])
def test_a_deadline_stands_still_while_the_bot_is_away(table, news):
    now = [1_000_000.0]
    table.manager.clock = lambda: now[0]
    table.start("rules:deadline_hours=24", party={"Ann": "F1"}, monsters={"Orc": ""})
    table.declare(Orc="wait")
    now[0] += 2 * HOUR
    table.wait(table.manager.departures.left("terminal"))
    now[0] += 5 * DAY
    assert pings(table) == []
    table.wait(getattr(table.manager.departures, news)("terminal"))
    now[0] += 9.9 * HOUR
    assert pings(table) == []
    now[0] += 0.1 * HOUR
    ((_, text),) = pings(table)
    assert "12 hours are left" in text
