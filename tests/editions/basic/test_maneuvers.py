"""Hand-to-hand: the plain blow, the charge, the set spear and the fighter's options."""

import pytest

from tests.editions.basic.cast import (
    FIGHTER,
    LORD,
    ORC,
    damage,
    fight,
    needed,
    play,
    position,
    strikers,
)

ARMED = {"Orc": "AC 5; HD 1; hp 30; weapon sword"}
PIKEMAN = "F1; AC 5; hp 30; Str 13; weapon spear"


@pytest.mark.parametrize(
    ("strength", "bonus"), [(3, -3), (5, -2), (8, -1), (9, 0), (13, 1), (16, 2), (18, 3)]
)
def test_strength_counts_to_hit_and_to_damage(table, strength, bonus):
    fight(table, Ann=f"{FIGHTER}; Str {strength}")
    play(table, "5 2", "Ann=19 5", Ann="attack")
    assert (needed(table, "Ann"), damage(table, "Ann")) == ([14 - bonus], [5 + bonus])


@pytest.mark.parametrize(("strength", "hurt"), [(3, 1), (10, 1), (16, 3)])
def test_an_unarmed_blow_does_one_plus_strength(table, strength, hurt):
    fight(table, Ann=f"F1; hp 9; Str {strength}")
    play(table, "5 2", "Ann=20", Ann="attack using:unarmed")
    assert damage(table, "Ann") == [hurt]


def test_a_charge_runs_and_strikes_with_no_bonus(table):
    fight(table, options="distance:125", Ann=FIGHTER)
    play(table, "5 2", "Ann=15 4", Ann="charge")
    assert (position(table, "Ann"), needed(table, "Ann"), damage(table, "Ann")) == (120, [14], [4])
    assert needed(table, "Orc") == [14]


@pytest.mark.parametrize(
    ("rider", "action", "distance", "hurt"),
    [
        ("F1; traits mounted", "charge", 60, 9),
        ("Dwarf 1; traits mounted", "charge", 60, 9),
        ("Elf 1; traits mounted", "charge", 60, 9),
        ("F1", "charge mods:mounted", 60, 9),
        ("F1; traits mounted", "charge", 55, 5),
        ("F1; traits mounted", "charge using:sword", 60, 5),
        ("F1; traits mounted", "attack", 40, 5),
        ("C1; traits mounted", "charge", 60, 5),
        ("Halfling 1; traits mounted", "charge", 60, 5),
        ("F1", "charge", 60, 5),
    ],
)
def test_a_lance_attack_doubles_the_dice_not_the_bonus(table, rider, action, distance, hurt):
    fight(table, options=f"distance:{distance}", Ann=f"{rider}; hp 9; Str 13; weapon lance")
    play(table, "5 2", "Ann=20 4", Ann=action, Orc="wait")
    assert damage(table, "Ann") == [hurt]


@pytest.mark.parametrize("dice", ["5 2", "2 5", "3 3"])
@pytest.mark.parametrize("options", ["distance:90", "distance:30", ""])
def test_a_set_spear_strikes_a_charger_first_for_double_dice(table, dice, options):
    fight(table, options=options, monsters={"Orc": "AC 5; HD 1; hp 9; D 1d6"}, Ann=PIKEMAN)
    play(table, dice, "Ann=20 4", Ann="set", Orc="charge target:Ann")
    assert (strikers(table), damage(table, "Ann")) == (["Ann"], [9])


def test_a_set_pike_strikes_first_though_two_handed(table):
    fight(table, options="distance:90", Ann="F1; AC 5; hp 30; weapon pike")
    play(table, "2 5", "Ann=20 4", Ann="set", Orc="charge target:Ann")
    assert (strikers(table), damage(table, "Ann")) == (["Ann", "Orc"], [8])


def test_a_set_spear_meets_one_who_runs_twenty_yards_to_attack(table):
    fight(table, options="distance:70", monsters={"Orc": f"{ORC}; MV 240"}, Ann=PIKEMAN)
    play(table, "2 5", "Ann=20 4", Ann="set", Orc="attack target:Ann")
    assert (strikers(table), damage(table, "Ann")) == (["Ann", "Orc"], [9])


def test_a_set_spear_with_no_charge_strikes_an_ordinary_blow(table):
    fight(table, options="distance:30", Ann=PIKEMAN)
    play(table, "2 5", "Ann=20 4", Ann="set", Orc="attack target:Ann")
    assert (strikers(table), damage(table, "Ann")) == (["Orc", "Ann"], [5])


def test_a_set_spear_is_no_help_against_a_charge_at_a_friend(table):
    fight(table, options="distance:90", Ann=PIKEMAN, Bo=FIGHTER)
    play(table, "2 5", "Ann=20 4", Ann="set", Bo="wait", Orc="charge target:Bo")
    assert (strikers(table), damage(table, "Ann")) == (["Orc", "Ann"], [5])


@pytest.mark.parametrize(("weapon", "hurt"), [("lance", 6), ("sword shield", 8)])
def test_a_lance_and_a_sword_shield_can_be_set(table, weapon, hurt):
    fight(table, Ann=f"F1; hp 30; weapon {weapon}")
    play(table, "2 5", "Ann=20 3", Ann="set", Orc="charge target:Ann")
    assert damage(table, "Ann") == [hurt]


def test_a_sword_cannot_be_set_nor_a_spear_from_the_saddle(table):
    fight(table, Ann=FIGHTER, Bo=f"{PIKEMAN}; traits mounted")
    assert "spear" in table.refused("/declare who:Ann action:set using:sword")
    assert "foot" in table.refused("/declare who:Bo action:set")


def test_smash_with_strength_17_and_a_sword_plus_2(table):
    fight(table, Ann="F9; hp 60; Str 17; weapon sword +2")
    play(table, "5 2", "Ann=15 3", Ann="smash")
    assert (needed(table, "Ann"), damage(table, "Ann")) == ([10 + 1], [3 + 21])


@pytest.mark.parametrize("action", ["smash", "disarm"])
def test_who_has_the_fighter_options(table, action):
    able = {"A": "F9", "B": "Mystic 9", "C": "Dwarf 12; traits fighter options"}
    unable = {"D": "F8", "E": "C20", "F": "Dwarf 12"}
    party = {
        name: f"{stats}; hp 9; Str 10; weapon sword" for name, stats in (able | unable).items()
    }
    fight(table, monsters=ARMED, **party)
    for name in unable:
        assert "9" in table.refused(f"/declare who:{name} action:{action}")
    play(table, **dict.fromkeys(able, action), **dict.fromkeys([*unable, "Orc"], "wait"))
    assert strikers(table) == list(able)


@pytest.mark.parametrize("dice", ["5 2", "2 5"])
@pytest.mark.parametrize(
    ("action", "needs"), [("attack", 18), ("throw using:spear", 17), ("shoot using:sling", 13)]
)
def test_a_parry_turns_blows_and_throws_all_round_but_not_shots(table, dice, action, needs):
    fight(table, monsters=ARMED, Ann=FIGHTER)
    play(table, dice, Ann="parry", Orc=action)
    assert (strikers(table), needed(table, "Orc")) == (["Orc"], [needs])


def test_a_parry_ends_with_the_round(table):
    fight(table, Ann=FIGHTER)
    play(table, Ann="parry")
    play(table, Ann="wait")
    assert needed(table, "Orc") == [18, 14]


@pytest.mark.parametrize(("die", "hurt"), [(10, 1), (9, 6)])
def test_a_disarming_hit_does_no_damage_and_takes_the_weapon(table, die, hurt):
    fight(table, "disarm=on_hit", monsters=ARMED, Ann=LORD)
    play(table, "5 2", f"Ann={die}, Orc=20 6", Ann="disarm")
    assert (table.who("Orc")["hp"], damage(table, "Orc")) == (30, [hurt])


@pytest.mark.parametrize(("die", "dropped"), [(12, False), (13, True)])
def test_by_the_book_the_victim_rolls_against_its_dexterity(table, die, dropped):
    # The die - 1 (the victim's 13) + 2 (the attacker's 16) must pass 13.
    fight(table, "disarm=save", monsters={"Orc": f"{ARMED['Orc']}; Dex 13"}, Ann=f"{LORD}; Dex 16")
    play(table, "5 2", f"Ann=20, Orc={die}", Ann="disarm", Orc="wait")
    assert ("disarmed" in str(table.who("Orc")["effects"])) == dropped


def test_drawing_a_weapon_ends_disarmed(table):
    fight(table, monsters=ARMED, Ann=LORD)
    play(table, "5 2", "Ann=20", Ann="disarm", Orc="wait")
    play(table, "5 2", "Orc=20 6", Ann="wait", Orc="attack mods:draw")
    assert (damage(table, "Orc"), table.who("Orc")["effects"]) == ([6], [])


@pytest.mark.parametrize(("name", "dropped"), [("Orc", True), ("Wolf", False), ("Troll", False)])
def test_teeth_and_claws_cannot_be_disarmed(table, name, dropped):
    fight(table, monsters={name: ""}, Ann=LORD)
    play(table, "5 2", "Ann=20", Ann="disarm", monsters="wait")
    assert bool(table.who(name)["effects"]) == dropped


def test_a_disarmed_archer_takes_up_its_bow_and_shoots(table):
    fight(table, Bow="F1; hp 9; weapon long bow")("/effect add who:Bow name:disarmed")
    play(table, "5 2", "Bow=20 5", Bow="shoot mods:draw", Orc="wait")
    assert (damage(table, "Bow"), table.who("Bow")["effects"]) == ([5], [])


def test_by_the_book_arming_again_loses_initiative(table):
    fight(table, "book", Ann=f"{FIGHTER}, dagger")("/effect add who:Ann name:disarmed")
    play(table, Ann="attack mods:draw")
    assert strikers(table) == ["Orc", "Ann"]


@pytest.mark.parametrize(
    ("level", "armor", "blows"),
    [(11, 9, 1), (12, 9, 1), (13, 9, 2), (13, 8, 1), (24, 5, 3), (36, 0, 4)],
)
def test_a_fighter_has_extra_attacks_when_a_two_would_hit(table, level, armor, blows):
    fight(table, monsters={"Orc": f"AC {armor}; hp 99"}, Ann=f"F{level}; hp 9; weapon sword")
    play(table, Ann="attack", Orc="wait")
    assert strikers(table) == ["Ann"] * blows


def test_several_attacks_all_come_in_one_step(table):
    fight(
        table, monsters={"Orc": "AC 5; HD 1; hp 30; #AT 3; D 1d3/1d3/1d6"}, Ann=f"{FIGHTER}; #AT 2"
    )
    play(table, Ann="attack")
    assert strikers(table) == ["Ann"] * 2 + ["Orc"] * 3
