"""The fights that the first release stored."""

from hashlib import sha256

import pytest

from tests.store.test_database import FIXTURES, restored
from tests.table import Table


@pytest.fixture(params=["adnd1e", "basic", "adnd2e"])
def stored(request, tmp_path):
    """A table in the middle of round 2 of a stored fight."""
    table = Table(restored(1, tmp_path / "old.db"))
    table(f"/channel {request.param}")
    yield table
    table.close()


def test_the_fixture_never_changes():
    text = (FIXTURES / "1.sql").read_text(encoding="utf-8")
    assert sha256(text.encode()).hexdigest().startswith("e43dcfbd8124be8a")


def test_help_shows_the_options_that_the_fight_began_with(stored):
    assert "monster_health = exact" in stored("/help topic:options").private


def test_the_fight_plays_on_for_whole_rounds_and_into_the_next_fight(stored):
    before = stored.state
    stored("/resolve")
    for _ in range(2):
        stored("/init skip:true", "/resolve")
    after = stored.state
    assert (before["round"], after["round"]) == (2, 5)
    assert after["log"][: len(before["log"])] == before["log"]
    assert len(after["log"]) > len(before["log"])

    stored("/encounter end", "/encounter start")
    party = [who for who in after["combatants"] if who["side"] == "party"]
    living = {who["name"] for who in party if who["status"] != "dead"}
    assert living
    assert {who["name"] for who in stored.state["combatants"]} == living


@pytest.fixture
def party(tmp_path):
    """The first release played two Basic fights in the crypt, and kept wounds only in the last.

    Ann took 15, Bo died, Cy was blinded and edited to AC 2, Di took 2 and was removed, and the
    DM's mule took 4. After the fight Ann's player gave her Dexterity 16.
    """
    table = Table(restored("1-party", tmp_path / "old.db"))
    yield table
    table.close()


def conditions(table):
    keys = "status", "hp", "max_hp", "ac", "effects"
    return {who["name"]: tuple(who[key] for key in keys) for who in table.state["combatants"]}


ANN, CY = ("ok", 6, 21, 4, []), ("ok", 14, 14, 2, ["blind"])


def test_a_stored_party_is_whole_between_fights_and_in_its_next(party):
    party("/channel crypt", "/cast spell:cure light wounds target:Mule rolls:1")
    assert conditions(party)["Bo"][0] == "dead"
    party("/encounter start")
    assert conditions(party) == {"Ann": ANN, "Cy": CY, "Mule": ("ok", 7, 9, 7, [])}


def test_stored_characters_take_their_wounds_to_another_channel(party):
    party("/channel tower", "/encounter start")
    for player in ("ann", "cy", "di"):
        party("/join", by=player)
    assert conditions(party) == {"Ann": ANN, "Cy": CY, "Di": ("ok", 4, 6, None, [])}
    assert "dead" in party.refused("/join name:Bo", by="bo")
    assert "Dex 16" in party("/character show", by="ann").private


def test_undoing_what_the_first_release_stored_reaches_the_sheets(party):
    party("/channel crypt", "/undo", "/undo", "/undo", "/undo")
    assert "AC 5" in party("/character show", by="cy").private
    assert "hp 6." in party("/character show", by="di").private.replace(";", ".")
