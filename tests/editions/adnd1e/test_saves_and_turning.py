"""Saving throws, turning undead and dying."""

import pytest

from tests.editions.adnd1e.fights import FIGHTER, column, fight, play

KINDS = ("poison", "petrification", "wand", "breath", "spell")


def saves(table, versus, die, bonus=0):
    table("/hp who:Ann change:=90")
    table(f"/save who:Ann versus:{versus} bonus:{bonus} damage:10 rolls:Ann={die}")
    return table.who("Ann")["hp"] == 85


@pytest.mark.parametrize(
    ("who", "numbers"),
    [
        ("F1", (14, 15, 16, 17, 17)),
        ("F9", (8, 9, 10, 9, 11)),
        ("Paladin 1", (12, 13, 14, 15, 15)),
        ("C4", (9, 12, 13, 15, 14)),
        ("MU6", (13, 11, 9, 13, 10)),
        ("Monk 5", (12, 11, 12, 15, 13)),
        ("F7/MU6", (10, 11, 9, 12, 10)),
        ("HD 1-1", (16, 17, 18, 20, 19)),
        ("HD 2+1", (13, 14, 15, 16, 16)),
        ("HD 6+6", (10, 11, 12, 12, 13)),
        ("HD 5; traits mindless", (11, 14, 15, 16, 16)),
        ("HD 1; Save C4", (9, 12, 13, 15, 14)),
    ],
)
def test_a_save_needs_the_number_for_the_class_or_hit_dice(table, who, numbers):
    fight(table, {"Ann": f"{who}; hp 90"})
    for versus, number in zip(KINDS, numbers, strict=True):
        assert saves(table, versus, number), versus
        assert not saves(table, versus, number - 1), versus


def test_a_natural_1_never_saves(table):
    fight(table)
    assert not saves(table, "spell", 1, bonus=20)
    assert saves(table, "spell", 2, bonus=15)


def test_a_dwarfs_constitution_helps_against_spells_but_not_breath(table):
    fight(table, {"Ann": f"{FIGHTER}; race dwarf; Con 14"})
    assert [saves(table, "spell", die) for die in (12, 13)] == [False, True]
    assert not saves(table, "breath", 16)


def turn(table, cleric, undead, rolls, count=1):
    fight(table, {"Ann": f"{cleric}; hp 90"})("/remove who:Orc")
    table(f"/add name:{undead} count:{count}")
    play(table, "6 1", f"Ann={rolls}", Ann=f"turn target:{undead}", monsters="wait")
    return column(table.state["combatants"][1:], "status")


@pytest.mark.parametrize(
    ("cleric", "undead", "needed"),
    [("C1", "Skeleton", 10), ("C1", "Wight", 20), ("C3", "Zombie", 7), ("C5", "Wraith", 13),
     ("C9", "Vampire", 10), ("C14", "Vampire", 4), ("Paladin 3", "Ghoul", 16)],
)  # fmt: skip
def test_turning_needs_the_number_in_the_matrix(table, cleric, undead, needed):
    assert turn(table, cleric, undead, needed) == ["fled"]
    assert turn(table, cleric, undead, needed - 1) == ["ok"]


def test_turning_affects_1d12(table):
    assert turn(table, "C1", "Skeleton", "10 3", count=5).count("fled") == 3


def test_a_t_turns_and_a_d_destroys_without_a_d20(table):
    assert turn(table, "C4", "Skeleton", "2", count=3) == ["fled", "fled", "ok"]
    assert turn(table, "C6", "Skeleton", "2", count=3) == ["dead", "dead", "ok"]


def test_a_starred_d_destroys_at_least_seven(table):
    assert turn(table, "C8", "Skeleton", "1", count=9).count("dead") == 7


def test_undead_beyond_the_cleric_cannot_be_turned(table):
    assert turn(table, "C1", "Ghast", "20 12") == ["ok"]


def test_a_failed_turning_cannot_be_tried_again(table):
    turn(table, "C1", "Skeleton", "1")
    table.attempt("/declare who:Ann action:turn target:Skeleton")
    table("/init skip:true", "/resolve rolls:Ann=20 12")
    assert table.who("Skeleton")["status"] == "ok"


@pytest.mark.parametrize("who", ["F9", "Paladin 2", "Druid 5"])
def test_only_clerics_and_paladins_from_level_3_turn(table, who):
    fight(table, {"Ann": f"{who}; hp 9"}, {"Skeleton": ""})
    assert "turn" in table.refused("/declare who:Ann action:turn target:Skeleton")


def fall(table, hp, rules=""):
    fight(table, {"Ann": "F1; AC 5; hp 10", "Bob": FIGHTER}, rules=rules)
    table(f"/hp who:Ann change:-{10 - hp}")
    return table.who("Ann")["status"]


def test_a_character_is_dying_from_0_and_dead_at_minus_10(table):
    assert [fall(table, hp) for hp in (1, 0, -9, -10)] == ["ok", "dying", "dying", "dead"]
    assert fall(table, 0, "death=zero") == "dead"


def test_the_dying_lose_a_point_a_round(table):
    fall(table, -8)
    play(table, "6 1", Bob="wait", Orc="wait")
    assert (table.who("Ann")["hp"], table.who("Ann")["status"]) == (-9, "dying")
    play(table, "6 1", Bob="wait")
    assert table.who("Ann")["status"] == "dead"


def test_binding_stops_the_bleeding(table):
    fall(table, -3)
    play(table, "6 1", Bob="bind target:Ann", Orc="wait")
    play(table, "6 1", Bob="wait")
    assert table.who("Ann")["hp"] == -3
