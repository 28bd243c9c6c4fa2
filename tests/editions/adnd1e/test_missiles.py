"""Rate of fire, range, and shots into a melee."""

from collections import Counter

import pytest

from tests.editions.adnd1e.fights import ARCHER, FIGHTER, ORC, column, fight, play


def volley(table, declared="shoot", start=""):
    fight(table, {"Ann": ARCHER}, start=start)
    play(table, "6 1", Ann=f"{declared} target:Orc", Orc="wait")
    return column(table.log(), "needed")


@pytest.mark.parametrize(
    ("declared", "shots"),
    [("shoot", 2), ("shoot using:light crossbow", 1), ("throw using:dart", 3),
     ("throw using:dagger", 2), ("throw using:spear", 1)],
)  # fmt: skip
def test_each_weapon_has_its_rate_of_fire(table, declared, shots):
    assert len(volley(table, declared)) == shots


def test_a_heavy_crossbow_shoots_every_other_round(table):
    volley(table, "shoot using:heavy crossbow")
    for _ in range(3):
        play(table, "6 1", Ann="same")
    assert column(table.log(), "round") == [1, 3]


def test_haste_doubles_the_shots(table):
    fight(table, {"Ann": ARCHER})("/effect add who:Ann name:hasted")
    play(table, "1 6", Ann="shoot target:Orc", Orc="throw using:spear target:Ann")
    assert column(table.log(), "actor") == ["Ann", "Ann", "Orc", "Ann", "Ann"]


@pytest.mark.parametrize(
    ("feet", "needed"),
    [(70, [14, 14]), (71, [16, 16]), (140, [16, 16]), (141, [19, 19]), (210, [19, 19]), (211, [])],
)
def test_range_bands_count_feet_indoors_and_yards_outdoors(table, feet, needed):
    assert volley(table, start=f"distance:{feet}") == needed
    assert volley(table, start=f"distance:{feet * 3} setting:outdoors") == needed


def test_with_no_distance_the_range_is_short_unless_a_mod_says_otherwise(table):
    assert volley(table, "shoot mods:medium range") == [16, 16]
    assert volley(table, "shoot mods:long range") == [19, 19]


def test_a_shooter_may_move_first(table):
    assert volley(table, "shoot move:30", "distance:100") == [14, 14]


def test_a_thrown_weapon_gains_no_damage_from_strength(table):
    fight(table, {"Ann": f"{FIGHTER}; Str 18/00"})
    play(table, "6 1", "Ann=20 3", Ann="throw using:spear target:Orc", Orc="wait")
    assert [(row["needed"], row["damage"]) for row in table.log()] == [(14, 3)]


def test_an_engaged_combatant_cannot_shoot(table):
    fight(table, {"Ann": ARCHER})("/attack who:Orc target:Ann")
    assert "melee" in table.refused("/declare who:Ann action:shoot target:Orc")


def struck(table, rule, sizes=("M", "M", "M"), target="Orc", shots=300):
    """Who Ann's arrows come at, while Bob is in melee with an orc and its chief."""
    bob, orc, chief = (f"AC -10; hp 900; D 1; HD 1; SZ {size}" for size in sizes)
    monsters = {"Orc": orc, "Chief": chief, "Scout": ORC.replace("AC 6", "AC -10")}
    fight(table, {"Ann": ARCHER, "Bob": bob}, monsters, f"fire_into_melee={rule}")
    table("/attack who:Orc target:Bob", "/attack who:Chief target:Bob")
    table(f"/add name:Archer count:{shots // 6} side:party stats:F1; hp 9; weapon dart")
    table.declare(Ann="wait", Bob="wait", monsters="wait", Archer=f"throw target:{target}")
    play(table, "6 1")
    play(table, "6 1", Ann="wait", Bob="wait")
    return Counter(column(table.log()[2:], "target"))


def test_a_shot_at_two_orcs_and_an_ally_comes_at_the_ally_one_time_in_three(table):
    counts = struck(table, "even", sizes="SLL")
    assert set(counts) == {"Bob", "Orc", "Chief"}
    assert all(70 <= count <= 130 for count in counts.values())


def test_by_size_a_small_ally_among_large_foes_is_seldom_struck(table):
    assert 20 <= struck(table, "by_size", sizes="SLL")["Bob"] <= 65


def test_an_aimed_shot_into_a_melee_comes_at_its_target(table):
    assert struck(table, "aimed", shots=30) == {"Orc": 30}


def test_a_foe_outside_the_melee_can_be_picked_out(table):
    assert struck(table, "even", target="Scout", shots=30) == {"Scout": 30}
