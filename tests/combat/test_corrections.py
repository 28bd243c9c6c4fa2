"""What the DM changes or hides in mid-fight takes effect at once, and tells the table no more."""

import pytest

from tests.combat.scenes import BRUTE, MAGE, hp, initiative, names, play_round, scene, status

SWORDSMAN = "F1; AC 5; hp 90; weapon long sword +2"


def test_a_standing_order_drops_a_weapon_that_was_taken_away(table):
    play_round(scene(table, "adnd2e", Orc=SWORDSMAN), rolls="Orc=1")
    table("/edit who:Orc stats:weapon dagger")
    play_round(table, rolls="Orc=20 4")
    blow = table.log(actor="Orc")[-1]
    assert (blow["needed"], blow["damage"]) == (15, 4)


@pytest.mark.parametrize("change", ["/edit who:Bo stats:", "/character set name:Bo stats:"])
def test_a_declaration_takes_up_a_weapons_new_plus(table, change):
    scene(table, "adnd2e")(f"/join name:Bo stats:{SWORDSMAN}", "/declare attack", by="bo")
    table(f"{change}weapon long sword +3", by="bo")
    play_round(table, rolls="Bo=20 4")
    assert table.log(actor="Bo")[0]["damage"] == 7


def test_bare_dice_reach_a_hidden_side_that_has_an_order(table):
    for dice, first in (("3 2", "Ann"), ("2 3", "Ogre")):
        scene(table)("/edit who:Ogre hidden:true")
        table.declare(Ann="wait", Ogre="wait")
        assert "left over" not in table(f"/init rolls:{dice}").private
        assert table.order()[0] == [first]


@pytest.mark.parametrize("target", ["Ghost", "Ghost, Ogre", "spooks, Ogre"])
def test_a_spell_aimed_at_the_hidden_leaves_them_to_the_dm_in_secret(table, target):
    scene(table, party={"Quill": MAGE})(f"/add name:Ghost side:spooks hidden:true stats:{BRUTE}")
    told = [table.declare(Quill=f"cast using:fireball target:{target}").public]
    told += [table("/status", by="quill").text, initiative(table).public]
    played = table("/resolve")
    assert "Hidden, so left to you and /save: Ghost" in played.private
    assert (table.log("spell")[0]["outcome"], hp(table, "Ghost")) == ("cast", 30)
    assert not {"Ghost", "someone", "spooks"} & set(" ".join([*told, played.public]).split())


def test_a_blow_before_initiative_spoils_no_spell(table):
    scene(table, party={"Quill": MAGE}).declare(Quill="cast using:shield")
    table("/attack who:Ogre target:Quill rolls:20 1")
    play_round(table)
    assert table.log("spell")[0]["outcome"] == "cast"


def test_the_dying_come_bound_to_a_fight_in_which_nought_is_death(table):
    scene(table, "adnd1e")("/hp who:Ann change:=-2", "/encounter end")
    table("/encounter start edition:basic", "/add name:Orc", "/init", "/resolve")
    assert (status(table, "Ann"), hp(table, "Ann")) == ("dying", -2)


def test_a_new_dm_is_told_who_stayed_with_the_last(table):
    scene(table)(f"/add name:Mule side:party stats:{BRUTE}", "/encounter end")
    assert "Left with the last DM" in table("/encounter start", by="ann").public
    assert names(table) == ["Ann"]
