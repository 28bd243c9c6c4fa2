"""To hit, saves, turning, reactions and advancement, against the 1981 tables."""

import pytest

from bot.editions import EDITIONS, find_edition
from bot.statblock import read_line
from tests.editions.basic.cast import FIGHTER, needed, play
from tests.editions.bx.fights import fight

RULES = EDITIONS["bx"]
COLUMNS = ("death", "wand", "paralysis", "breath", "spell")


def stats(line):
    return read_line(line, RULES).stats


@pytest.mark.parametrize("word", ["bx", "B/X", "ose", "B/X D&D"])
def test_the_edition_has_several_names(word):
    assert find_edition(word) is RULES


@pytest.mark.parametrize(
    ("line", "thac0", "saves"),
    [
        ("F0", 20, (14, 15, 16, 17, 18)),
        ("F6", 17, (10, 11, 12, 13, 14)),
        ("F7", 14, (8, 9, 10, 10, 12)),
        ("F14", 10, (4, 5, 6, 5, 8)),
        ("C5", 17, (9, 10, 12, 14, 12)),
        ("C9", 14, (6, 7, 9, 11, 9)),
        ("C13", 12, (3, 5, 7, 8, 7)),
        ("MU11", 14, (8, 9, 8, 11, 8)),
        ("T5", 17, (12, 13, 11, 14, 13)),
        ("T13", 12, (8, 9, 7, 10, 8)),
        ("Dwarf 10", 12, (2, 3, 4, 4, 6)),
        ("Elf 4", 17, (10, 11, 11, 13, 12)),
        ("Halfling 7", 14, (4, 5, 6, 7, 8)),
        ("HD 1/2", 19, (14, 15, 16, 17, 18)),
        ("HD 7+1", 12, (8, 9, 10, 10, 12)),
        ("HD 9", 12, (8, 9, 10, 10, 12)),
        ("HD 16", 8, (2, 3, 4, 3, 6)),
        ("HD 21", 6, (2, 2, 2, 2, 4)),
        ("HD 36", 5, (2, 2, 2, 2, 2)),
    ],
)
def test_to_hit_and_saves(line, thac0, saves):
    assert RULES.thac0(stats(line)) == thac0
    assert tuple(RULES.save_needed(stats(line), versus) for versus in COLUMNS) == saves


@pytest.mark.parametrize(
    ("attacker", "ac", "number"), [("F1", -9, 20), ("F1; Str 18", -9, 17), ("F14", 9, 2)]
)
def test_the_matrix_runs_from_2_to_20(table, attacker, ac, number):
    fight(table, monsters={"Orc": f"AC {ac}; HD 1"}, Ann=attacker)("/attack who:Ann target:Orc")
    assert needed(table, "Ann") == [number]


@pytest.mark.parametrize(("versus", "number"), [("wand", 13 - 2), ("breath", 15), ("poison", 12)])
def test_wisdom_helps_against_magic(table, versus, number):
    fight(table, Ann="F1; Wis 16")(f"/save who:Ann versus:{versus}")
    assert table.log("save")[0]["needed"] == number


@pytest.mark.parametrize(
    ("level", "name", "line", "roll", "fate"),
    [
        (1, "Zombie", "", 9, "fled"),
        (1, "Ghoul", "", 10, "ok"),
        (1, "Ghoul", "", 11, "fled"),
        (1, "Husk", "AC 8; HD 2; traits undead", 9, "fled"),
        (1, "Husk", "AC 8; HD 2; traits undead, paralysis", 10, "ok"),
        (1, "Husk", "AC 8; HD 2; XP 25; traits undead", 10, "ok"),
        (1, "Husk", "AC 8; HD 1; traits undead wight", 12, "ok"),
        (3, "Giant Skeleton", "AC 7; HD 4", 10, "ok"),
        (3, "Giant Skeleton", "AC 7; HD 4", 11, "fled"),
        (1, "Wight", "AC 5", 12, "ok"),
        (10, "Vampire", "", 2, "fled"),
        (11, "9-hd Vampire", "", 2, "dead"),
        (14, "Lich", "AC 0; HD 11", 12, "ok"),
    ],
)
def test_the_undead_are_turned_by_hit_dice(table, level, name, line, roll, fate):
    fight(table, "", "distance:200", {name: line}, Odo=f"C{level}; hp 30")
    play(table, rolls=f"Odo={roll} 12", Odo="turn", monsters="wait")
    assert table.state["combatants"][1]["status"] == fate


def test_even_a_high_priest_destroys_only_2d6_hit_dice(table):
    fight(table, Odo="C14; hp 30")("/remove who:Orc", "/add name:Skeleton count:20")
    play(table, rolls="Odo=2", Odo="turn", monsters="wait")
    assert sum(who["status"] == "dead" for who in table.state["combatants"]) == 2


def test_reactions():
    words = ["attacks", *["hostile"] * 3, *["uncertain"] * 3, *["indifferent"] * 3, "friendly"]
    assert [RULES.reaction(total, None) for total in range(2, 13)] == words


@pytest.mark.parametrize(("charisma", "word"), [(18, "friendly"), (17, "indifferent")])
def test_a_speakers_charisma_counts(table, charisma, word):
    fight(table, Ann=f"{FIGHTER}; Cha {charisma}")
    assert f": {word}." in play(table, rolls="reaction=10", Ann="parley").public


@pytest.mark.parametrize(
    ("line", "list_", "slots"),
    [
        ("C6", "cleric", [2, 2, 1, 1]),
        ("C14", "cleric", [6, 5, 5, 5, 4]),
        ("MU11", "magic-user", [4, 3, 3, 3, 2, 1]),
        ("Elf 10", "elf", [3, 3, 3, 3, 2]),
    ],
)
def test_spells_a_day(line, list_, slots):
    assert RULES.advancement.spells_a_day(stats(line), stats(line).classes[0], list_) == slots


def test_humans_stop_at_level_14_and_an_elf_gains_2_at_level_10():
    classes = RULES.advancement.classes
    last = {"fighter": 840_000, "cleric": 700_000, "magic-user": 1_050_000, "thief": 760_000}
    assert {name: classes[name].xp_for(14) for name in last} == last
    assert {classes[name].xp_for(15) for name in last} == {None}
    assert (classes["elf"].then, len(classes)) == (2, 7)


@pytest.mark.parametrize(
    ("dice", "xp"),
    [("7+1", 450), ("10", 900), ("12+3", 1100), ("16", 1350), ("21", 2500), ("30", 4750)],
)
def test_a_monsters_worth(dice, xp):
    assert RULES.advancement.xp_by_hit_dice(stats(f"HD {dice}").rank, 0) == xp


def test_a_days_rest_heals_1d3(table):
    fight(table, Ann="F9; hp 200")("/hp who:Ann change:=1", "/encounter end")
    healed = []
    for _ in range(30):
        before = table.who("Ann")["hp"]
        table("/rest days:1")
        healed.append(table.who("Ann")["hp"] - before)
    assert set(healed) == {1, 2, 3}
    assert "10d3" in table("/rest days:10").text


@pytest.mark.parametrize(
    ("line", "remark"),
    [("Paladin 3", "B/X has no paladin"), ("F15", "stops at level 14"), ("F1; Str 19", "in B/X")],
)
def test_what_the_edition_lacks_is_said_at_once(table, line, remark):
    assert remark in table.start("edition:bx")(f"/join name:Ann stats:{line}", by="ann").private
