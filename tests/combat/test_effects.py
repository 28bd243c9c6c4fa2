"""Modifiers and conditions, and how long they last."""

import pytest

from tests.combat.scenes import (
    HERO,
    effects,
    every_edition,
    initiative,
    play_round,
    scene,
)


def needed(table):
    return [row["needed"] for row in table.log("attack", "Ann")]


@every_edition
def test_mods_apply_to_one_declaration(table, edition):
    scene(table, edition).declare(Ogre="wait")
    play_round(table, Ann="attack mods:rear, +3, -1")
    play_round(table, Ann="attack")
    assert needed(table) == [10 - 2 - 3 + 1, 10]


def test_an_unknown_modifier_is_refused_with_the_nearest(table):
    assert "rear" in scene(table).refused("/declare who:Ann action:attack mods:reer")


@every_edition
def test_an_effect_with_no_length_stays_until_removed(table, edition):
    scene(table, edition)("/effect add who:Ann name:Blessed", by="ann")
    for _ in range(2):
        play_round(table, Ann="attack", Ogre="wait")
    table("/effect remove who:Ann name:bless", by="ann")
    play_round(table, Ann="attack")
    assert needed(table) == [9, 9, 10]


def test_haste_set_in_round_one_still_counts_in_round_three(table):
    scene(table, "adnd2e", "initiative=group", party={"Ann": f"{HERO}; SZ M"})
    table.declare(Ann="wait")
    table("/effect add who:Ann name:hasted")
    play_round(table)
    play_round(table, Ann="wait")
    table.declare(Ann="attack")
    table("/init rolls:party=5, monsters=4")
    assert (table.state["round"], table.order()) == (3, [["Ann"], ["Ogre"]])
    assert "hasted 2" in table("/why").private


def rounds_under(table, name, effect):
    """The rounds that open with the effect in force."""
    rounds = []
    while effect in effects(table, name):
        rounds.append(table.state["round"])
        play_round(table)
    return rounds


@every_edition
@pytest.mark.parametrize("winner", ["party", "monsters"])
def test_a_two_round_effect_lasts_equally_long_whichever_side_won(table, edition, winner):
    scene(table, edition).declare(Ann="wait", Ogre="wait")
    initiative(table, winner)
    table("/resolve step:true", "/effect add who:Ogre name:stunned rounds:2", "/resolve")
    assert rounds_under(table, "Ogre", "stunned") == [2, 3]


def test_an_effect_begun_before_initiative_counts_the_current_round(table):
    scene(table).declare(Ogre="wait")
    table("/effect add who:Ann name:bless rounds:2")
    assert rounds_under(table, "Ann", "bless") == [1, 2]


@every_edition
@pytest.mark.parametrize("condition", ["asleep", "held", "paralysed", "stunned"])
def test_the_helpless_do_not_act_and_are_not_asked_to_declare(table, edition, condition):
    scene(table, edition)(f"/effect add who:Ann, Ogre name:{condition}")
    assert condition in table.refused("/declare action:attack", by="ann")
    table("/init")
    assert table.order() == []


def test_any_name_is_allowed_and_only_timed(table):
    said = scene(table)("/effect add who:Ann name:Smells of Onions rounds:1")
    assert "changes no roll" in said.private
    assert "“Smells of Onions” ends for Ann" in play_round(table).public


def test_an_effect_added_again_takes_the_new_length(table):
    scene(table).declare(Ogre="wait")
    table("/effect add who:Ann name:bless rounds:5", "/effect add who:Ann name:bless rounds:1")
    assert rounds_under(table, "Ann", "bless") == [1]


def test_removing_an_effect_that_is_not_there_lists_those_that_are(table):
    scene(table)("/effect add who:Ann name:bless")
    assert "bless" in table.refused("/effect remove who:Ann name:prone")
