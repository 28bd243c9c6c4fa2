"""Real dice, and dice that derive from the seed."""

import re

import pytest

from tests.combat.scenes import (
    BRUTE,
    HERO,
    initiative,
    play_round,
    scene,
)


def dice(table, actor):
    return [(row["die"], row["damage"]) for row in table.log("attack", actor)]


def test_bare_initiative_dice_go_to_the_sides_party_first_and_are_marked(table):
    said = scene(table)("/init skip:true rolls:4 2")
    assert "party 🎲4✎" in said.public
    assert "monsters 🎲2✎" in said.public


def test_damage_is_taken_from_the_typed_dice_only_after_a_hit(table):
    scene(table, Ogre=f"{BRUTE}; #AT 3")("/attack who:Ogre target:Ann rolls:2 15 6 16 7")
    assert dice(table, "Ogre") == [(2, 0), (15, 6), (16, 7)]


def test_typed_damage_is_the_total_of_the_dice_before_bonuses(table):
    scene(table, Ogre="HD 4; D 2d6+3")("/attack who:Ogre target:Ann rolls:19 7")
    assert dice(table, "Ogre") == [(19, 10)]


@pytest.mark.parametrize("rolls", ["Ann=21", "Ann=0", "Ann=15 9", "Ann=", "Ann=x", "Zed=4", "4"])
def test_a_die_that_cannot_be_is_refused_and_the_round_waits(table, rolls):
    scene(table).declare(Ann="attack")
    initiative(table)
    assert table.refused(f"/resolve rolls:{rolls}")


@pytest.mark.parametrize("line", ["/init skip:true rolls:7 1", "/surprise rolls:party=7"])
def test_a_side_die_that_cannot_be_is_refused(table, line):
    assert "1 to 6" in scene(table).refused(line)


def test_values_left_over_are_dropped_and_the_dm_is_told(table):
    said = play_round(scene(table), rolls="Ann=2 19", Ann="attack")
    assert "Ann=19" in said.private
    assert "✎" not in play_round(table, Ann="attack").public


def test_an_undo_is_not_a_re_roll(table):
    scene(table).declare(Ann="attack")
    first = table("/init").public, table("/resolve").public
    table("/undo", "/undo")
    assert (table("/init").public, table("/resolve").public) == first


def test_changing_one_sides_die_leaves_the_others(table):
    scene(table)
    seen = set()
    for die in range(1, 7):
        seen |= set(
            re.findall(r"monsters 🎲\d", table(f"/init skip:true rolls:party={die}").public)
        )
        table("/undo")
    assert len(seen) == 1


def test_a_combatant_and_a_side_of_one_name_each_get_their_own_dice(table):
    table.start("edition:basic", {"Ann": HERO})(f"/add name:Dragon side:dragon stats:{BRUTE}")
    assert "dragon 🎲5✎" in table("/init skip:true rolls:dragon=5").public
    table("/resolve rolls:dragon=15 3")
    assert dice(table, "Dragon") == [(15, 3)]


def test_entered_dice_are_a_combatants_next_rolls(table):
    scene(table)("/enter rolls:14 5", by="ann")
    play_round(table, Ann="attack")
    assert dice(table, "Ann") == [(14, 5)]


def test_a_player_may_enter_its_sides_next_die_and_no_other(table):
    scene(table)("/enter who:party rolls:5", by="ann")
    assert "DM" in table.refused("/enter who:monsters rolls:1", by="ann")
    assert "DM" in table.refused("/enter who:Ogre rolls:1", by="ann")
    assert "party 🎲5✎" in table("/init skip:true").public


@pytest.fixture
def waiting(table):
    table.start("edition:basic", monsters={"Ogre": BRUTE})
    table(f"/character set name:Ann own_dice:true stats:{HERO}", "/join", by="ann")
    table.said = play_round(table, "monsters", Ann="attack")
    return table


def test_resolve_stops_before_an_own_dice_characters_step_until_they_are_in(waiting):
    assert "Waiting for Ann" in waiting.said.public
    assert [row["actor"] for row in waiting.log()] == ["Ogre"]
    waiting("/enter rolls:14 5", by="ann")
    waiting("/resolve")
    assert (dice(waiting, "Ann"), waiting.state["round"]) == ([(14, 5)], 2)


@pytest.mark.parametrize("line", ["/resolve roll_for:true", "/resolve rolls:Ann=3"])
def test_the_dm_can_roll_for_an_own_dice_character(waiting, line):
    waiting(line)
    assert (len(dice(waiting, "Ann")), waiting.state["round"]) == (1, 2)


def test_resolve_does_not_wait_for_dice_that_will_not_be_rolled(waiting):
    waiting("/effect add who:Ann name:held", "/resolve")
    assert waiting.state["round"] == 2


def test_an_entered_die_that_cannot_be_is_refused_at_once(waiting):
    assert "d20" in waiting.refused("/enter rolls:25", by="ann")
