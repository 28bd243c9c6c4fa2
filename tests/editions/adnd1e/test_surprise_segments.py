"""What happens in each segment of surprise."""

import pytest

from tests.editions.adnd1e.fights import (
    ARCHER,
    CHAMPION,
    CLERIC,
    FIGHTER,
    MAGE,
    ORC,
    column,
    fight,
    lost,
    order,
)


def ambush(table, stats, segments, rules="", distance=10, monsters=None):
    """Ann surprises the monsters."""
    fight(table, {"Ann": stats}, monsters, rules, f"distance:{distance}")
    table(f"/surprise rolls:party={segments + 2}, monsters=2")
    return table


def test_two_attacks_a_round_for_two_segments_are_four_attacks(table):
    ambush(table, CHAMPION, 2).declare(Ann="attack target:Orc")
    table("/resolve")
    assert (len(table.log()), lost(table), table.state["phase"]) == (2, [0, 1], "surprise")
    table("/resolve")
    assert column(table.log(), "actor") == ["Ann"] * 4
    assert column(table.log(), "round") == [0] * 4
    assert (table.state["phase"], table.state["round"]) == ("declare", 1)


def test_three_attacks_in_two_rounds_are_two_in_every_segment(table):
    ambush(table, "F7; hp 50; weapon long sword", 2).declare(Ann="attack target:Orc")
    table("/resolve", "/resolve")
    assert len(table.log()) == 4


@pytest.mark.parametrize(
    ("declared", "rule", "shots"),
    [
        ("shoot using:long bow mods:ready", "triple", 6),
        ("throw using:hand axe mods:ready", "triple", 3),
        ("shoot using:long bow", "triple", 2),
        ("shoot using:long bow mods:ready", "normal", 2),
    ],
)
def test_ready_missiles_fly_at_triple_rate(table, declared, rule, shots):
    ambush(table, ARCHER, 1, f"ready_missiles={rule}", 20).declare(Ann=f"{declared} target:Orc")
    table("/resolve")
    assert len(table.log()) == shots


def test_ready_missiles_gain_nothing_once_surprise_is_over(table):
    fight(table, {"Ann": ARCHER})
    order(table, "6 1", Ann="shoot target:Orc mods:ready", Orc="wait")
    table("/resolve")
    assert len(table.log()) == 2


def test_a_surpriser_moves_its_rate_in_feet_and_strikes_once_in_reach(table):
    ambush(table, FIGHTER, 3, distance=30).declare(Ann="attack target:Orc")
    table("/resolve")
    assert (table.who("Ann")["position"], table.log()) == (12, [])
    table("/resolve")
    assert (table.who("Ann")["position"], table.log()) == (20, [])
    table("/resolve")
    assert len(table.log()) == 1


def test_one_spell_at_most_in_the_whole_surprise(table):
    ambush(table, MAGE, 3).declare(Ann="cast using:magic missile target:Orc")
    table("/resolve")
    table.attempt("/declare who:Ann action:cast using:burning hands target:Orc")
    table("/resolve", "/resolve")
    assert column(table.log("spell"), "outcome") == ["cast"]


def test_a_spell_takes_a_segment_of_surprise_for_each_of_its_own(table):
    ambush(table, MAGE, 3).declare(Ann="cast using:fireball target:Orc")
    table("/resolve", "/resolve")
    assert table.log("spell") == []
    table("/resolve")
    assert [(row["round"], row["outcome"]) for row in table.log("spell")] == [(0, "cast")]


def test_an_unfinished_spell_carries_into_round_1_with_the_segments_left(table):
    ambush(table, MAGE, 2).declare(Ann="cast using:fireball target:Orc")
    table("/resolve", "/resolve")
    # Long sword 5 - 3 = 2 would beat the whole 3 segments, but only 1 is left.
    assert order(table, "6 3", Orc="attack target:Ann") == "Ann, Orc"
    table("/resolve")
    assert [(row["round"], row["outcome"]) for row in table.log("spell")] == [(1, "cast")]


def test_a_full_round_spell_begun_in_surprise_no_longer_ends_last(table):
    ambush(table, CLERIC, 2).declare(Ann="cast using:bless target:Ann")
    table("/resolve", "/resolve")
    assert order(table, "6 1", Orc="wait") == "Ann, Orc"


def test_a_surpriser_may_slip_away(table):
    ambush(table, FIGHTER, 2, distance=30).declare(Ann="flee")
    table("/resolve")
    assert table.who("Ann")["status"] == "fled"


def test_an_item_with_a_casting_time_is_timed_like_a_spell(table):
    ambush(table, MAGE, 2).declare(Ann="item using:wand of magic missile target:Orc time:2")
    table("/resolve")
    assert table.who("Orc")["hp"] == 90
    table("/resolve")
    assert table.who("Orc")["hp"] < 90


def test_an_ability_takes_one_segment(table):
    ambush(table, MAGE, 2).declare(Ann="ability using:fireball target:Orc")
    table("/resolve")
    assert table.who("Orc")["hp"] < 90


def test_undead_can_be_turned_in_surprise(table):
    ambush(table, CLERIC, 1, monsters={"Skeleton": ""}).declare(Ann="turn target:Skeleton")
    table("/resolve rolls:Ann=20 12")
    assert table.who("Skeleton")["status"] == "fled"


def test_the_surprised_cannot_declare(table):
    fight(table, start="distance:10")("/surprise rolls:party=1, monsters=4")
    assert "surprised" in table.refused("/declare action:attack target:Orc", by="ann")


def test_the_surprised_keep_their_armour_class_and_dexterity(table):
    fight(table, {"Ann": "F1; AC 3; hp 90; Dex 15; armor chain, shield"}, start="distance:10")
    table("/surprise rolls:party=1, monsters=4", "/resolve")
    assert column(table.log(), "needed") == [16]


def test_skipping_the_rest_of_surprise_opens_round_1(table):
    ambush(table, FIGHTER, 4)("/init skip:true")
    assert (table.state["phase"], table.state["round"], lost(table)) == ("declare", 1, [0, 0])


def second_segment(table, rule):
    """The party loses two segments, and Balto's Dexterity frees him after one."""
    party = {"Balto": f"{FIGHTER}; Dex 16", "Bob": FIGHTER}
    fight(table, party, {"Aggro": ORC}, f"freed_by_dexterity={rule}", "distance:10")
    table("/surprise rolls:party=2, monsters=4")
    table.declare(Aggro="attack target:Balto")
    table("/resolve")
    assert column(table.log(), "target") == ["Balto"]


def test_one_freed_by_dexterity_can_neither_act_nor_be_attacked(table):
    second_segment(table, "waits")
    assert "surprise" in table.refused("/declare action:attack target:Aggro", by="balto")
    table("/resolve")
    assert column(table.log(), "target").count("Balto") == 1


@pytest.mark.parametrize(
    ("dice", "actors"),
    [("party=6, monsters=1", ["Balto", "Aggro"]), ("party=1, monsters=6", ["Aggro", "Balto"])],
)
def test_one_freed_by_dexterity_acts_in_the_order_of_a_d6_a_side(table, dice, actors):
    second_segment(table, "acts")
    table("/declare action:attack target:Aggro", by="balto")
    table(f"/resolve rolls:{dice}")
    assert column(table.log(), "actor")[1:] == actors


def test_surprise_lasts_until_the_last_individual_recovers(table):
    fight(table, {"Ann": FIGHTER, "Bob": f"{FIGHTER}; Dex 5"}, start="distance:10")
    table("/surprise rolls:party=2, monsters=3", "/resolve")
    assert (table.state["phase"], lost(table)) == ("surprise", [0, 1, 0])
    table("/resolve")
    assert column(table.log(), "target")[1:] == ["Bob"]
    assert table.state["phase"] == "declare"
