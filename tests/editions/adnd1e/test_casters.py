"""Attacks on spell casters, and long castings."""

import pytest

from tests.editions.adnd1e.fights import (
    ARCHER,
    CHAMPION,
    CLERIC,
    FIGHTER,
    MAGE,
    ORC,
    PAIRS,
    TROLL,
    column,
    fight,
    order,
    play,
)

WEAPON, TOGETHER, SPELL = "Orc, Ann", "Ann+Orc", "Ann, Orc"
FIREBALL = {"Ann": "cast using:fireball target:Orc", "Orc": "attack target:Ann"}


def outcomes(table):
    return column(table.log("spell"), "outcome")


def expected(rule, speed, caster, attacker, time=3):
    if attacker > caster:
        return WEAPON
    if rule == "side_order":
        return TOGETHER if attacker == caster else SPELL
    if rule == "always_first":
        return WEAPON
    if rule == "initiative_die" or speed is None:
        number = caster
    else:
        number = speed if attacker == caster else abs(speed - attacker)
    return WEAPON if number < time else TOGETHER if number == time else SPELL


@pytest.mark.parametrize(
    ("rule", "attacker", "speed"),
    [
        ("weapon_speed", ORC, 5),
        ("weapon_speed", "HD 1; weapon dagger", 2),
        ("weapon_speed", TROLL, None),
        ("initiative_die", ORC, 5),
        ("always_first", ORC, 5),
        ("side_order", ORC, 5),
    ],
)
def test_every_pair_of_dice_for_weapon_against_spell(table, rule, attacker, speed):
    fight(table, {"Ann": MAGE}, {"Orc": attacker}, f"attacks_on_casters={rule}")
    table.declare(**FIREBALL)
    for dice in PAIRS:
        assert order(table, "{} {}".format(*dice)) == expected(rule, speed, *dice), dice
        table("/undo")


@pytest.mark.parametrize(
    ("weapon", "by_losing_die"),
    [
        ("long sword", [SPELL, TOGETHER, WEAPON, WEAPON, WEAPON]),
        ("dagger", [WEAPON, WEAPON, WEAPON, WEAPON, TOGETHER]),
        ("two-handed sword", [SPELL] * 5),
    ],
)
def test_a_winning_fireball_against_each_losing_die(table, weapon, by_losing_die):
    fight(table, {"Ann": MAGE}, {"Orc": f"HD 1; weapon {weapon}"}).declare(**FIREBALL)
    for die, steps in enumerate(by_losing_die, 1):
        assert order(table, f"6 {die}") == steps
        table("/undo")


@pytest.mark.parametrize(("dice", "steps"), [("2 1", WEAPON), ("3 1", TOGETHER), ("4 1", SPELL)])
def test_an_arrow_at_a_caster_comes_on_the_casters_die(table, dice, steps):
    fight(table, {"Ann": MAGE}, {"Orc": ARCHER})
    assert order(table, dice, Ann=FIREBALL["Ann"], Orc="shoot target:Ann") == steps


@pytest.mark.parametrize(
    ("dice", "roll", "outcome"),
    [("6 3", "20 1", "lost"), ("6 3", "1", "cast"), ("6 2", "20 1", "cast"), ("1 6", "20", "lost")],
)
def test_only_a_hit_in_an_earlier_step_loses_the_spell(table, dice, roll, outcome):
    play(fight(table, {"Ann": MAGE}), dice, f"Orc={roll}", **FIREBALL)
    assert outcomes(table) == [outcome]


def test_a_failed_save_loses_the_spell(table):
    order(fight(table, {"Ann": MAGE}), "6 1", **FIREBALL)
    table("/save who:Ann versus:spell rolls:Ann=2", "/resolve")
    assert outcomes(table) == ["lost"]


@pytest.mark.parametrize("action", ["ability using:fireball", "item using:wand of fireball"])
def test_abilities_and_items_are_neither_raced_nor_disrupted(table, action):
    orders = {"Ann": f"{action} target:Orc", "Orc": "attack target:Ann"}
    assert order(fight(table, {"Ann": MAGE}), "6 4", **orders) == SPELL
    play(fight(table, {"Ann": MAGE}), "1 6", "Orc=20 1", **orders)
    assert table.who("Orc")["hp"] < 90


def test_turning_cannot_be_disrupted(table):
    fight(table, {"Ann": CLERIC}, {"Skeleton": ""})
    play(table, "1 6", "Skeleton=20 1, Ann=20 5", Ann="turn target:Skeleton")
    assert (table.who("Ann")["hp"], table.who("Skeleton")["status"]) == (89, "fled")


def test_only_the_attack_on_the_caster_moves(table):
    fight(table, {"Ann": MAGE, "Bob": FIGHTER}, {"Orc": ORC, "Chief": ORC})
    table.declare(Bob="attack target:Orc", Chief="attack target:Bob")
    assert order(table, "6 4", **FIREBALL) == "Orc, Ann, Bob, Chief"


def test_one_who_must_close_does_not_race_the_spell(table):
    assert order(fight(table, {"Ann": MAGE}, start="distance:60"), "6 4", **FIREBALL) == SPELL


def test_a_charger_does_not_race_the_spell(table):
    fight(table, {"Ann": MAGE}, start="distance:60")
    assert order(table, "6 4", Ann=FIREBALL["Ann"], Orc="charge target:Ann") == SPELL


def test_several_routines_beat_the_race_with_a_spell(table):
    fight(table, {"Ann": MAGE}, {"Orc": CHAMPION})
    assert order(table, "6 1", **FIREBALL) == "Orc, Ann, Orc"


def test_slow_beats_the_race_with_a_spell(table):
    fight(table, {"Ann": MAGE})("/effect add who:Orc name:slowed")
    assert order(table, "1 6", **FIREBALL) == SPELL


def test_haste_beats_the_race_with_a_spell(table):
    fight(table, {"Ann": MAGE})("/effect add who:Orc name:hasted")
    assert order(table, "6 1", **FIREBALL) == "Orc, Ann, Orc"


@pytest.mark.parametrize(
    ("dexterity", "dice", "steps"),
    [(18, "5 4", SPELL), (3, "2 1", WEAPON), (3, "4 5", WEAPON), (18, "3 3", TOGETHER)],
)
def test_the_race_with_a_spell_beats_a_shooters_dexterity(table, dexterity, dice, steps):
    fight(table, {"Ann": MAGE}, {"Orc": f"{ARCHER}; Dex {dexterity}"})
    assert order(table, dice, Ann=FIREBALL["Ann"], Orc="shoot target:Ann") == steps


@pytest.mark.parametrize(("rule", "steps"), [("last", "Orc, Ann"), ("in_order", "Ann, Orc")])
def test_a_full_round_spell_ends_after_everything(table, rule, steps):
    fight(table, {"Ann": CLERIC}, rules=f"full_round_spells={rule}")
    assert order(table, "6 1", Ann="cast using:bless target:Ann", Orc="wait") == steps


def test_attacks_on_a_full_round_caster_stay_with_their_side(table):
    fight(table, {"Ann": CLERIC, "Bob": CHAMPION})
    table.declare(Ann="cast using:bless target:Bob", Bob="attack target:Orc")
    assert order(table, "6 1", Orc="attack target:Ann") == "Bob, Orc, Bob, Ann"


def test_a_full_round_spell_ends_after_even_the_slowed(table):
    fight(table, {"Ann": CLERIC})("/effect add who:Orc name:slowed")
    steps = order(table, "6 1", Ann="cast using:bless target:Ann", Orc="attack target:Ann")
    assert steps == "Orc, Ann"


def test_a_long_casting_ends_last_in_the_round_in_which_it_is_finished(table):
    play(fight(table, {"Ann": CLERIC}), "6 1", Ann="cast using:ritual time:13", Orc="wait")
    assert outcomes(table) == []
    assert order(table, "6 1") == "Orc, Ann"
    table("/resolve")
    assert outcomes(table) == ["cast"]


def test_a_hit_at_any_time_loses_a_long_casting(table):
    fight(table, {"Ann": CLERIC})
    play(table, "6 1", "Orc=20 1", Ann="cast using:ritual time:20", Orc="attack target:Ann")
    assert outcomes(table) == ["lost"]


def test_a_caster_may_move_and_cast(table):
    fight(table, {"Ann": MAGE}, start="distance:60")
    play(table, "6 1", Ann="cast using:fireball target:Orc move:-20", Orc="wait")
    assert (table.who("Ann")["position"], outcomes(table)) == (-20, ["cast"])


def test_a_caster_stands_still_without_move_and_act(table):
    fight(table, {"Ann": MAGE}, rules="move_and_act=false", start="distance:60")
    assert "move" in table.refused("/declare who:Ann action:cast using:sleep target:Orc move:-20")


@pytest.mark.parametrize(
    ("rule", "steps"), [("last", "Bob, Orc, Ann"), ("in_order", "Orc, Ann, Bob")]
)
def test_a_full_round_spell_is_raced_only_when_it_keeps_its_place(table, rule, steps):
    party = {"Ann": CLERIC, "Bob": FIGHTER}
    fight(table, party, rules=f"full_round_spells={rule}").declare(Bob="attack target:Orc")
    found = order(table, "6 1", Ann="cast using:bless target:Bob", Orc="attack target:Ann")
    assert found == steps
