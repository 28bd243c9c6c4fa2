"""Ties, later attacks, lost actions and lost spells."""

import pytest

from tests.editions.adnd2e.fights import (
    ARCHER,
    FIGHTER,
    ORC,
    TROLL,
    WIZARD,
    assert_ann_acts_on,
    column,
    fight,
    play,
    strike,
)

FRAIL = "HD 1; AC 5; hp 1; weapon long sword"
LORD = "F13; AC 5; hp 90; weapon long sword"
TWO_BLADES = "F1; AC 5; hp 90; weapon short sword, long sword"
FIREBALL = "cast using:fireball target:Orc"


def test_orc_killed_in_a_tie_still_strikes(table):
    play(fight(table, orc=FRAIL), "5 5", "Ann=19 4, Orc=19 3", Ann="attack")
    assert (table.who("Orc")["status"], table.who("Ann")["hp"]) == ("dead", 87)


def test_orc_killed_a_count_earlier_does_not_strike(table):
    play(fight(table, orc=FRAIL), "4 5", "Ann=19 4, Orc=19 3", Ann="attack")
    assert column(table, "actor") == ["Ann"]


def test_second_attacks_follow_everyones_first_in_count_order(table):
    fight(table, ann=LORD, party={"Bob": ARCHER}, monsters={"Troll": TROLL})
    table.declare(Ann="attack", Bob="shoot", Orc="attack using:halberd")
    table("/init rolls:1 10")
    assert table.order() == [["Ann"], ["Bob"], ["Troll"], ["Orc"], ["Ann"], ["Bob"]]


def test_third_attacks_follow_everyones_second(table):
    fight(table, ann="F1; hp 90; weapon dart", orc=LORD).declare(Ann="throw")
    table("/init rolls:1 10")
    assert table.order() == [["Ann"], ["Orc"], ["Ann"], ["Orc"], ["Ann"]]


def test_second_attacks_on_one_count_are_simultaneous(table):
    fight(table, ann=LORD, orc=LORD).declare(Ann="attack")
    table("/init rolls:5 5")
    assert table.order() == [["Ann", "Orc"], ["Ann", "Orc"]]


@pytest.mark.parametrize(
    ("stats", "rounds"),
    [
        ("F6", [1, 2]),
        ("F7", [1, 2, 2]),
        ("Ranger 7", [1, 2, 2]),
        ("Paladin 13", [1, 1, 2, 2]),
        ("C13", [1, 2]),
        ("F7; #AT 5/2", [1, 1, 2, 2, 2]),
    ],
)
def test_odd_attack_comes_in_even_rounds(table, stats, rounds):
    fight(table, ann=f"{stats}; hp 90; AC 5; weapon long sword")
    play(table, Ann="attack")
    play(table, Ann="same")
    assert column(table, "round", "Ann") == rounds


def test_heavy_crossbow_fires_every_other_round(table):
    fight(table, ann="F1; hp 90; weapon heavy crossbow")
    for _ in range(4):
        play(table, Ann="shoot", Orc="wait")
    first, second = column(table, "round", "Ann")
    assert second - first == 2


def test_natural_routine_shares_one_count(table):
    fight(table, orc=TROLL).declare(Ann="attack")
    table("/init rolls:10 1")
    assert table.order() == [["Orc"], ["Ann"]]
    table("/resolve")
    assert column(table, "actor") == ["Orc", "Orc", "Orc", "Ann"]


def test_two_weapons_act_at_the_slower_ones_speed(table):
    fight(table, ann=TWO_BLADES).declare(Ann="attack mods:two weapons")
    assert_ann_acts_on(table, 6 + 5)
    table("/resolve")
    assert column(table, "actor") == ["Ann", "Ann"]


@pytest.mark.parametrize(
    ("stats", "needed"),
    [
        ("F1", [17, 19]),
        ("F1; Dex 16", [16, 18]),
        ("F1; Dex 21", [15, 15]),
        ("F1; Dex 5", [18, 20]),
        ("Ranger 1; armor leather", [15, 15]),
        ("Ranger 1; armor plate", [17, 19]),
    ],
)
def test_two_weapon_penalties_are_offset_by_dexterity(table, stats, needed):
    fight(table, ann=f"{stats}; hp 90; weapon long sword, dagger")
    play(table, Ann="attack mods:two weapons")
    assert column(table, "needed", "Ann") == needed


def test_only_warriors_and_rogues_use_two_weapons(table):
    order = "/declare who:Ann action:attack using:club, dagger"
    assert "warriors and rogues" in fight(table, ann="C5; hp 9").refused(order)
    fight(table, ann="C5/T1; hp 9")(order)


def test_second_weapon_adds_one_blow_a_round(table):
    fight(table, ann="F13; hp 90; weapon long sword, dagger")
    play(table, Ann="attack mods:two weapons")
    assert column(table, "actor") == ["Ann", "Ann", "Orc", "Ann"]


def test_haste_spell_doubles_attacks_and_quickens_them(table):
    fight(table, party={"Mia": WIZARD})
    play(table, Mia="cast using:haste target:Ann", Orc="wait")
    table.declare(Ann="attack", Orc="attack")
    table("/init rolls:6 4 skip:true")
    assert table.order() == [["Ann", "Orc"], ["Ann"]]


def after_bob_kills_the_orc(table, options, order):
    fight(table, options, orc=FRAIL, party={"Bob": "F1; hp 90; weapon dagger"})
    table(f"/add name:Gnoll stats:{ORC}")
    return play(table, rolls="Bob=19 2", Bob="attack target:Orc", Ann=order, Gnoll="wait")


@pytest.mark.parametrize(("options", "targets"), [("", ["Gnoll"]), ("rules:lost_target=lose", [])])
def test_attack_on_the_slain_finds_a_new_target(table, options, targets):
    after_bob_kills_the_orc(table, options, "attack target:Orc")
    assert column(table, "target", "Ann") == targets


def test_spell_at_the_slain_is_not_turned_on_another(table):
    after_bob_kills_the_orc(table, "", FIREBALL)
    assert table.who("Gnoll")["hp"] == 90


def test_dm_converts_a_lost_spell_to_an_attack(table):
    fight(table, orc=FRAIL, party={"Bob": "F1; hp 90; weapon dagger"}, monsters={"Gnoll": ORC})
    table.declare(Ann=FIREBALL, Bob="attack target:Orc")
    table("/init rolls:1 10", "/resolve step:true rolls:Bob=19 2")
    table("/declare who:Ann action:attack target:Gnoll", "/resolve")
    assert column(table, "target", "Ann") == ["Gnoll"]


def test_no_new_target_beyond_reach(table):
    fight(table, "distance:10", orc=FRAIL, party={"Bob": "F1; hp 90; weapon dagger"})
    table(f"/add name:Gnoll stats:{ORC}", "/edit who:Gnoll distance:50")
    play(table, rolls="Bob=19 2", Bob="attack target:Orc", Ann="attack target:Orc", Gnoll="wait")
    assert table.log(actor="Ann") == []


def test_silent_player_is_skipped_and_stands_idle(table):
    fight(table, party={"Bob": FIGHTER}).declare(Ann="attack")
    assert "Bob" in table.refused("/init")
    table("/init rolls:1 10 skip:true")
    assert table.order() == [["Ann"], ["Orc"]]


@pytest.mark.parametrize(
    ("init", "roll", "outcome"),
    [
        ("5 2", "19 1", "lost"),
        ("5 2", "2", "cast"),
        ("5 3", "19 1", "cast"),
        ("5 4", "19 1", "cast"),
    ],
)
def test_only_a_hit_on_an_earlier_count_loses_a_spell(table, init, roll, outcome):
    play(fight(table, ann=WIZARD), init, f"Orc={roll}", Ann=FIREBALL)
    assert column(table, "outcome", kind="spell") == [outcome]


@pytest.mark.parametrize(("save", "outcome"), [(2, "lost"), (19, "cast")])
def test_failed_save_loses_a_spell(table, save, outcome):
    fight(table, ann=WIZARD).declare(Ann=FIREBALL, Orc="wait")
    table("/init rolls:5 5", f"/save who:Ann versus:spell rolls:Ann={save}", "/resolve")
    assert column(table, "outcome", kind="spell") == [outcome]


@pytest.mark.parametrize("kind", ["wand", "scroll"])
def test_hit_does_not_spoil_an_item(table, kind):
    order = f"item using:{kind} of magic missile target:Orc"
    play(fight(table, ann=WIZARD), "10 1", "Orc=19 1", Ann=order)
    assert table.who("Orc")["hp"] < 90


def test_caster_has_no_dexterity_bonus(table):
    fight(table, ann="MU6; AC 6; Dex 18; hp 90")
    assert strike(table, who="Orc", target="Ann")["needed"] == 13
    play(table, "10 1", Ann=FIREBALL)
    assert table.log()[-1]["needed"] == 9


@pytest.mark.parametrize("spell", ["cast using:bless", "item using:scroll of bless"])
def test_spell_of_a_round_ends_after_everything_else(table, spell):
    fight(table, ann="C3; hp 90; AC 5", orc=LORD).declare(Ann=spell)
    table("/init rolls:1 10")
    assert table.order() == [["Orc"], ["Orc"], ["Ann"]]


def test_spell_of_two_rounds_ends_in_the_second(table):
    fight(table, ann=WIZARD)
    play(table, Ann="cast using:summoning time:20", Orc="wait")
    assert table.log("spell") == []
    play(table)
    assert [(row["round"], row["outcome"]) for row in table.log("spell")] == [(2, "cast")]


def test_slow_spell_halves_attacks_and_takes_away_dexterity(table):
    fight(table, orc="F1; AC 3; Dex 16; hp 90; weapon long sword", party={"Mia": WIZARD})
    play(table, rolls="Orc=2", Mia="cast using:slow target:Orc", Orc="wait")
    play(table, Ann="attack", Orc="attack target:Ann")
    play(table, Ann="wait")
    assert column(table, "needed", "Ann") == [20 - (3 + 2 + 4)]
    assert column(table, "needed", "Orc") == [15 + 4]


@pytest.mark.parametrize(("caster", "dice", "held"), [("MU6", "", 3), ("C6", "Ann=2, ", 2)])
def test_priest_holds_only_a_d4_of_persons(table, caster, dice, held):
    fight(table, ann=f"{caster}; hp 90", monsters={"Gnoll": ORC, "Kobold": ORC})
    rolls = f"{dice}Orc=2, Gnoll=2, Kobold=2"
    play(table, rolls=rolls, Ann="cast using:hold person target:monsters")
    assert sum("held" in each["effects"] for each in table.state["combatants"]) == held


def test_acid_arrow_is_aimed_as_a_warrior_would(table):
    play(fight(table, ann=WIZARD), Ann="cast using:acid arrow target:Orc", Orc="wait")
    assert column(table, "needed") == [15 - 5]


def test_spiritual_hammer_gains_a_plus_every_six_levels(table):
    play(fight(table, ann="C7; hp 90"), Ann="cast using:spiritual hammer", Orc="wait")
    play(table, rolls="Ann=19 2", Ann="attack using:spiritual hammer")
    assert (column(table, "needed"), column(table, "damage")) == ([16 - 5 - 2], [2 + 1 + 2])
