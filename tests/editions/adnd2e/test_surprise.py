"""Surprise and the opening distance."""

import pytest

from tests.editions.adnd2e.fights import FIGHTER, ORC, WIZARD, column, fight

NEAR = "distance:10"


def surprised(table):
    return [each["name"] for each in table.state["combatants"] if each["surprised"]]


@pytest.mark.parametrize(
    ("dice", "names"), [("3 4", ["Ann"]), ("10 1", ["Orc"]), ("4 4", []), ("1 3", [])]
)
def test_side_is_surprised_on_one_to_three_and_both_cancels(table, dice, names):
    party, monsters = dice.split()
    fight(table)(f"/surprise rolls:party={party}, monsters={monsters}")
    assert surprised(table) == names
    assert table.state["phase"] == ("surprise" if names else "declare")


def test_aware_side_is_not_surprised(table):
    fight(table)("/surprise aware:party rolls:monsters=1")
    assert surprised(table) == ["Orc"]


def test_dm_replaces_a_sides_chance(table):
    fight(table)("/surprise chance:party=5/10 rolls:party=5, monsters=5")
    assert surprised(table) == ["Ann"]


@pytest.mark.parametrize(("die", "names"), [(2, ["Bob"]), (1, ["Ann", "Bob"])])
def test_dexterity_lifts_one_above_the_sides_die(table, die, names):
    fight(table, ann=f"{FIGHTER}; Dex 17", party={"Bob": FIGHTER})
    table(f"/surprise rolls:party={die}, monsters=9")
    assert surprised(table) == names


def test_low_dexterity_does_not_surprise_one_of_an_alert_side(table):
    fight(table, ann=f"{FIGHTER}; Dex 3")("/surprise rolls:party=4, monsters=9")
    assert surprised(table) == []


def test_one_saved_by_dexterity_acts_in_the_free_round(table):
    fight(table, NEAR, ann=f"{FIGHTER}; Dex 17", party={"Bob": FIGHTER})
    table("/surprise rolls:party=3, monsters=9", "/declare who:Ann action:attack", "/resolve")
    assert sorted(column(table, "actor")) == ["Ann", "Orc"]


def test_free_round_gives_one_to_hit_and_ignores_dexterity(table):
    fight(table, NEAR, ann="F1; AC 4; Dex 15; hp 90")
    table("/surprise rolls:party=1, monsters=9", "/resolve")
    assert [(row["round"], row["needed"]) for row in table.log()] == [(0, 19 - 5 - 1)]
    assert (table.state["phase"], table.state["round"]) == ("declare", 1)
    table("/init skip:true", "/resolve")
    assert column(table, "needed")[1:] == [19 - 4]


def test_free_round_is_a_whole_round_of_attacks(table):
    fight(table, NEAR, ann="F13; hp 90; weapon long sword")
    table("/surprise rolls:party=9, monsters=1", "/declare who:Ann action:attack", "/resolve")
    assert column(table, "actor") == ["Ann", "Ann"]


def test_free_round_allows_a_wand_but_no_spell(table):
    fight(table, ann=WIZARD)("/surprise rolls:party=9, monsters=1")
    table.refused("/declare who:Ann action:cast using:magic missile target:Orc")
    table("/declare who:Ann action:item using:wand of magic missile target:Orc", "/resolve")
    assert table.who("Orc")["hp"] < 90


@pytest.mark.parametrize(("trait", "die", "names"), [("", 4, []), ("; surprises 5", 5, ["Ann"])])
def test_stealthy_monster_surprises_more_often(table, trait, die, names):
    fight(table, orc=ORC + trait)(f"/surprise rolls:party={die}, monsters=9")
    assert surprised(table) == names


@pytest.mark.parametrize(
    ("options", "dice", "possible"),
    [
        ("", (9, 9), [60]),
        ("max_distance:35", (9, 9), [35]),
        ("setting:outdoors", (9, 9), range(50, 501, 10)),
        ("setting:outdoors", (1, 9), range(4, 25)),
        ("", (1, 1), range(3, 19)),
        ("distance:45", (1, 9), [45]),
    ],
)
def test_opening_distance_depends_on_who_is_surprised(table, options, dice, possible):
    for _ in range(6):
        fight(table, options)(f"/surprise rolls:party={dice[0]}, monsters={dice[1]}")
        assert table.state["distance"] in possible
