"""The seven steps, and the overrides other than an attack on a caster."""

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

DUEL = {"Ann": "attack target:Orc", "Orc": "attack target:Ann"}


def test_the_high_die_goes_first_and_a_tie_is_simultaneous(table):
    fight(table).declare(**DUEL)
    for party, monsters in PAIRS:
        steps = "Ann+Orc" if party == monsters else "Ann, Orc" if party > monsters else "Orc, Ann"
        assert order(table, f"{party} {monsters}") == steps
        table("/undo")


SEVEN = {
    "Gus": "grapple target:Orc",
    "Fay": "attack target:Orc",
    "Eve": "charge target:Orc",
    "Dan": "shoot using:long bow target:Orc",
    "Cy": "wait",
    "Bob": "parley target:Orc",
    "Ann": "flee",
}


def test_a_turn_runs_avoid_parley_wait_discharge_move_strike_grapple(table):
    fight(table, dict.fromkeys(SEVEN, FIGHTER))
    assert order(table, "5 2", **SEVEN, Orc="wait") == "Ann, Bob, Cy, Dan, Eve, Fay, Gus, Orc"


def test_tied_sides_share_one_step_listed_in_the_order_of_a_turn(table):
    fight(table, dict.fromkeys(SEVEN, FIGHTER))
    assert order(table, "3 3", **SEVEN, Orc="stand") == "Ann+Bob+Cy+Dan+Eve+Orc+Fay+Gus"


@pytest.mark.parametrize(
    ("declared", "steps"),
    [
        ("cast using:cure light wounds target:Bob", "Ann+Cy, Dan, Bob"),
        ("item using:potion", "Ann+Cy, Dan, Bob"),
        ("ability using:fear target:Orc", "Ann+Cy, Dan, Bob"),
        ("turn target:Orc", "Ann+Cy, Dan, Bob"),
        ("throw using:hammer target:Orc", "Ann+Cy, Dan, Bob"),
        ("withdraw", "Cy, Ann+Dan, Bob"),
        ("retreat", "Cy, Ann+Dan, Bob"),
        ("stand", "Cy, Ann+Dan, Bob"),
        ("other note:bars the door", "Cy, Ann+Dan, Bob"),
        ("overbear target:Orc", "Cy, Dan, Bob, Ann"),
    ],
)
def test_each_action_has_its_step(table, declared, steps):
    party = {"Ann": CLERIC, "Bob": FIGHTER, "Cy": ARCHER, "Dan": FIGHTER}
    fight(table, party, {"Orc": f"{ORC}; traits undead"})
    table.declare(Bob="attack target:Orc", Cy="shoot target:Orc", Dan="stand", Orc="wait")
    assert order(table, "5 2", Ann=declared) == f"{steps}, Orc"


def test_three_sides_go_by_their_dice(table):
    fight(table)(f"/add name:Wolf side:pack stats:{ORC}")
    assert order(table, "party=3, monsters=1, pack=6", **DUEL) == "Wolf, Ann, Orc"


def test_orc_killed_in_a_tie_still_strikes(table):
    fight(table, monsters={"Orc": "AC 6; HD 1; hp 1; weapon long sword"})
    play(table, "3 3", "Ann=20 8, Orc=20 5", **DUEL)
    assert (table.who("Orc")["status"], table.who("Ann")["hp"]) == ("dead", 85)


def test_orc_killed_by_the_winner_never_strikes(table):
    fight(table, monsters={"Orc": "AC 6; HD 1; hp 1; weapon long sword"})
    play(table, "4 3", "Ann=20 8", **DUEL)
    assert column(table.log(), "actor") == ["Ann"]


# Haste and slow


def test_haste_strikes_before_everything_and_again_with_the_last_routines(table):
    fight(table, monsters={"Orc": ORC, "Chief": CHAMPION})("/effect add who:Ann name:hasted")
    steps = order(table, "1 6", **DUEL, Chief="attack target:Ann")
    assert steps == "Ann, Chief, Orc, Ann+Chief"


def test_haste_doubles_several_routines(table):
    fight(table, {"Ann": CHAMPION})("/effect add who:Ann name:hasted")
    order(table, "1 6", **DUEL)
    table("/resolve")
    assert sorted(column(table.log(), "actor")) == ["Ann"] * 4 + ["Orc"]
    assert table.log()[0]["actor"] == "Ann"


def test_haste_does_not_hurry_a_spell(table):
    fight(table, {"Ann": MAGE})("/effect add who:Ann name:hasted")
    assert order(table, "1 6", Ann="cast using:sleep target:Orc", Orc="wait") == "Orc, Ann"


def test_the_slowed_attack_after_everything(table):
    fight(table, {"Ann": FIGHTER, "Bob": CHAMPION})("/effect add who:Orc name:slowed")
    assert order(table, "1 6", **DUEL, Bob="attack target:Orc") == "Bob, Ann, Bob, Orc"


def test_slow_beats_several_routines(table):
    fight(table, {"Ann": CHAMPION})("/effect add who:Ann name:slowed")
    assert order(table, "6 1", **DUEL).startswith("Orc, Ann")


def test_slow_beats_a_faster_weapon_and_a_quick_shot(table):
    fight(table, {"Ann": MAGE, "Bob": f"{ARCHER}; Dex 18"})("/effect add who:party name:slowed")
    steps = order(table, "3 3", **DUEL, Bob="shoot target:Orc")
    assert steps.startswith("Orc, ")


@pytest.mark.parametrize(
    ("who", "effect", "steps"),
    [
        ("Orc", "hasted", "Ann, Orc, Orc"),
        ("Ann", "slowed", "Orc, Ann"),
        ("Ann, Orc", "hasted", "Ann, Orc, Orc+Ann"),
    ],
)
def test_a_set_spear_meets_even_a_hasted_charge_unless_it_is_slowed(table, who, effect, steps):
    fight(table)(f"/effect add who:{who} name:{effect}")
    assert order(table, "1 6", Ann="set using:spear target:Orc", Orc="charge target:Ann") == steps


# Set weapons


@pytest.mark.parametrize("dice", ["1 6", "6 1", "3 3"])
@pytest.mark.parametrize("weapon", ["spear", "halberd", "light lance"])
def test_a_set_weapon_strikes_just_before_the_charge_for_double_damage(table, dice, weapon):
    fight(table, start="distance:60")
    steps = order(table, dice, Ann=f"set using:{weapon} target:Orc", Orc="charge target:Ann")
    assert steps == "Ann, Orc"
    table("/resolve rolls:Ann=20 4")
    assert table.log(actor="Ann")[0]["damage"] == 8


def test_a_set_weapon_has_a_step_of_its_own_within_the_chargers_turn(table):
    fight(table, {"Ann": FIGHTER, "Bob": FIGHTER}, {"Orc": ORC, "Sniper": ARCHER})
    table.declare(Ann="set using:spear", Bob="attack target:Orc", Sniper="shoot target:Bob")
    assert order(table, "6 1", Orc="charge target:Ann") == "Bob, Sniper, Ann, Orc"


def test_a_set_weapon_beats_the_chargers_several_routines(table):
    fight(table, monsters={"Orc": CHAMPION})
    steps = order(table, "1 6", Ann="set using:spear target:Orc", Orc="charge target:Ann")
    assert steps.startswith("Ann, Orc")


# Several routines


def test_two_fighters_with_two_routines_roll_their_own_dice(table):
    fight(table, {"Ann": CHAMPION, "Bob": FIGHTER}, {"Chief": CHAMPION, "Orc": ORC})
    table.declare(party="attack target:Orc", monsters="attack target:Bob")
    steps = order(table, "party=2, monsters=5, Ann=6, Chief=1")
    assert steps == "Ann, Chief, Orc, Bob, Ann, Chief"


def test_two_routines_come_first_and_last_even_on_the_losing_side(table):
    assert order(fight(table, {"Ann": CHAMPION}), "1 6", **DUEL) == "Ann, Orc, Ann"


def test_a_middle_routine_comes_with_its_side(table):
    fight(table, {"Ann": f"{CHAMPION}; #AT 3", "Bob": FIGHTER})
    steps = order(table, "1 6", **DUEL, Bob="attack target:Orc")
    assert steps == "Ann, Orc, Ann+Bob, Ann"


def test_three_in_two_gives_two_routines_on_odd_rounds(table):
    fight(table, {"Ann": "F7; AC 2; hp 90; weapon long sword"})
    for steps in ("Ann, Orc, Ann", "Orc, Ann", "Ann, Orc, Ann"):
        assert order(table, "1 6", **DUEL) == steps
        table("/resolve")


@pytest.mark.parametrize(
    ("who", "blows"),
    [("F6", 2), ("F7", 3), ("F12", 3), ("F13", 4), ("Paladin 7", 3), ("Ranger 7", 2),
     ("Ranger 8", 3), ("Ranger 14", 3), ("Ranger 15", 4), ("C14", 2)],
)  # fmt: skip
def test_attacks_in_two_rounds_by_class_and_level(table, who, blows):
    fight(table, {"Ann": f"{who}; hp 90; weapon club"})
    play(table, "6 1", **DUEL)
    play(table, "6 1", **DUEL)
    assert len(table.log(actor="Ann")) == blows


def test_a_trolls_claws_and_bite_are_one_routine(table):
    assert order(fight(table, monsters={"Orc": TROLL}), "6 1", **DUEL) == "Ann, Orc"
    table("/resolve")
    assert column(table.log(), "actor") == ["Ann", "Orc", "Orc", "Orc"]


def test_a_verbeeg_has_two_routines(table):
    fight(table, monsters={"Orc": "AC 4; HD 5+5; hp 40; #AT 2; D 1d6; traits routines"})
    assert order(table, "6 1", **DUEL) == "Orc, Ann, Orc"


def test_two_weapons_are_one_routine(table):
    fight(table, {"Ann": f"{FIGHTER}, dagger"})
    steps = order(table, "1 6", Ann="attack target:Orc mods:two weapons", Orc="attack target:Ann")
    assert steps == "Orc, Ann"


def test_one_who_must_close_gains_nothing_from_several_routines(table):
    fight(table, {"Ann": CHAMPION}, start="distance:60")
    assert order(table, "1 6", Ann="attack target:Orc", Orc="wait") == "Orc, Ann, Ann"


# Missiles and Dexterity


@pytest.mark.parametrize(
    ("dexterity", "dice", "steps"),
    [
        (16, "3 4", "Ann+Sniper, Orc, Bob"),
        (17, "3 4", "Ann, Sniper, Orc, Bob"),
        (16, "3 6", "Sniper, Orc, Ann, Bob"),
        (16, "4 4", "Ann, Sniper+Bob+Orc"),
        (5, "4 4", "Sniper+Bob+Orc, Ann"),
        (5, "4 3", "Bob, Ann+Sniper, Orc"),
        (3, "4 3", "Bob, Sniper, Orc, Ann"),
    ],
)
def test_dexterity_moves_a_throw_and_nothing_else(table, dexterity, dice, steps):
    party = dict.fromkeys(["Ann", "Bob"], f"{FIGHTER}; Dex {dexterity}")
    fight(table, party, {"Sniper": ARCHER, "Orc": ORC})
    table.declare(Bob="attack target:Orc", Sniper="shoot target:Bob", Orc="attack target:Bob")
    assert order(table, dice, Ann="throw using:dagger target:Orc") == steps


def test_a_fighters_routines_do_not_split_his_shots(table):
    fight(table, {"Ann": CHAMPION})
    assert order(table, "1 6", Ann="shoot using:long bow target:Orc", Orc="wait") == "Orc, Ann"


# Ties


@pytest.mark.parametrize(("damage", "actors"), [(1, ["Ann", "Orc"]), (4, ["Ann"])])
def test_in_a_tie_the_dagger_strikes_and_then_the_sword_if_it_stands(table, damage, actors):
    fight(table, {"Ann": MAGE}, {"Orc": "AC 6; HD 1; hp 4; weapon long sword"})
    assert order(table, "3 3", **DUEL) == "Ann, Orc"
    table(f"/resolve rolls:Ann=20 {damage}")
    assert column(table.log(), "actor") == actors


def test_in_a_tie_a_sword_and_claws_strike_together(table):
    assert order(fight(table, monsters={"Orc": TROLL}), "3 3", **DUEL) == "Ann+Orc"


def test_a_tie_compares_pairs_and_leaves_one_way_attacks_in_the_first_step(table):
    party = {"Ann": MAGE, "Bob": "F1; hp 9; weapon two-handed sword", "Cy": "F1; weapon halberd"}
    fight(table, party, {"Orc": ORC, "Chief": "HD 2; hp 9; weapon voulge"})
    table.declare(Bob="attack target:Orc", Cy="attack target:Chief", Chief="attack target:Cy")
    assert order(table, "2 2", **DUEL) == "Ann+Bob+Cy, Orc+Chief"


def test_weapon_speed_counts_only_in_a_tie(table):
    assert order(fight(table, {"Ann": MAGE}), "2 3", **DUEL) == "Orc, Ann"


def test_one_who_must_close_gains_nothing_from_a_faster_weapon(table):
    assert order(fight(table, {"Ann": MAGE}, start="distance:60"), "3 3", **DUEL) == "Ann+Orc"


def test_several_routines_beat_a_faster_weapon(table):
    fight(table, {"Ann": MAGE}, {"Orc": CHAMPION})
    assert order(table, "3 3", **DUEL) == "Orc, Ann, Orc"


@pytest.mark.parametrize(
    ("fast", "slow", "rule", "actors"),
    [
        ("dagger", "two-handed sword", "false", "Ann Orc"),
        ("dagger", "two-handed sword", "true", "Ann Ann Orc"),
        ("dagger", "long sword", "true", "Ann Orc"),
        ("dagger", "bastard sword", "true", "Ann Ann Orc"),
        ("long sword", "halberd", "true", "Ann Orc"),
        ("long sword", "two-handed sword", "true", "Ann Ann Orc"),
        ("dagger", "awl pike", "true", "Ann Ann Ann Orc"),
    ],
)
def test_a_much_faster_weapon_gains_extra_blows_in_a_tie(table, fast, slow, rule, actors):
    party, monsters = {"Ann": f"F1; hp 90; weapon {fast}"}, {"Orc": f"HD 1; hp 90; weapon {slow}"}
    play(fight(table, party, monsters, f"extra_blows={rule}"), "3 3", **DUEL)
    assert column(table.log(), "actor") == actors.split()
