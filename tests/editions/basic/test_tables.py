"""The attack matrix, saving throws and turning undead."""

import pytest

from tests.editions.basic.cast import FIGHTER, ORC, damage, fight, needed, play


def needs(table, stats, *armors):
    """What `stats` needs against each armour class."""
    fight(table, monsters={"Orc": "hp 999"}, Ann=f"{stats}; hp 9; D 1d4")
    for armor in armors:
        table(f"/edit who:Orc stats:AC {armor}", "/attack who:Ann target:Orc")
    return needed(table, "Ann")


def test_fighter_13_needs_11_6_and_15(table):
    found = needs(table, "F13", 0, 5, -4)
    assert found == [11, 6, 15]


def test_the_matrix_repeats_20_and_30_five_times(table):
    armors = (0, -1, -5, -6, -14, -15, -19, -20)
    assert needs(table, "F1", *armors) == [19, 20, 20, 21, 29, 30, 30, 31]


def test_the_matrix_never_asks_less_than_two(table):
    assert needs(table, "HD 20", 2, 3, 7, 9) == [3, 2, 2, 2]


def test_the_highest_rows_run_on_below_two(table):
    assert needs(table, "F36", -10) + needs(table, "HD 35", -10) == [7, 8]


THAC0 = {
    "F3": 19, "F4": 17, "F12": 13, "F27": 3, "F36": 2, "C4": 19, "C5": 17, "C33": 3, "C36": 2,
    "MU5": 19, "MU6": 17, "MU36": 5, "T4": 19, "T9": 15, "Druid 13": 13, "Dwarf 4": 17,
    "Elf 7": 15, "Halfling 3": 19, "Mystic 10": 13,
    "HD 1/2": 19, "HD 1-1": 19, "HD 1": 19, "HD 1+1": 18, "HD 3+1": 16, "HD 9": 11, "HD 9+1": 10,
    "HD 11": 10, "HD 12": 9, "HD 27": 2,
}  # fmt: skip


def test_every_class_and_monster_attacks_on_its_own_row(table):
    fight(table, monsters={f"No{n}x": stats for n, stats in enumerate(THAC0)})
    assert (
        dict(zip(THAC0, (each["thac0"] for each in table.state["combatants"]), strict=True))
        == THAC0
    )


@pytest.mark.parametrize(("mods", "die", "hit"), [("+19", 1, False), ("-19", 20, True)])
def test_a_natural_20_hits_and_a_natural_1_misses(table, mods, die, hit):
    fight(table, Ann=FIGHTER)(f"/attack who:Ann target:Orc mods:{mods} rolls:Ann={die} 3")
    assert damage(table, "Ann") == [3 if hit else 0]


@pytest.mark.parametrize(
    ("mods", "needs", "hurt"),
    [("rear", 11, 4), ("backstab", 9, 8), ("blind", 18, 4), ("exhausted", 16, 2)],
)
def test_the_modifiers_to_hit(table, mods, needs, hurt):
    fight(table, monsters={"Orc": f"{ORC}; armor shield"}, Ann="T1; hp 9; weapon sword")
    table(f"/attack who:Ann target:Orc mods:{mods} rolls:Ann=19 4")
    assert (needed(table, "Ann"), damage(table, "Ann")) == ([needs], [hurt])


@pytest.mark.parametrize(
    ("stats", "row"),
    [
        ("F1", [12, 13, 14, 15, 16]),
        ("F13", [6, 6, 7, 8, 9]),
        ("C5", [9, 10, 12, 14, 13]),
        ("MU11", [9, 10, 9, 12, 9]),
        ("T9", [9, 10, 9, 12, 11]),
        ("Dwarf 4", [6, 7, 8, 10, 9]),
        ("Elf 10", [2, 4, 4, 3, 3]),
        ("Halfling 7", [2, 3, 4, 5, 4]),
        ("Druid 9", [7, 8, 10, 12, 11]),
        ("Mystic 4", [10, 11, 12, 13, 14]),
        ("HD 7", [8, 9, 10, 11, 12]),
        ("HD 7; Save F4", [10, 11, 12, 13, 14]),
        ("HD 1; Save NM", [14, 15, 16, 17, 17]),
        ("F1; Wis 16", [12, 13, 14, 15, 14]),
    ],
)
def test_saving_throws(table, stats, row):
    fight(table, Ann=f"{stats}; hp 9")
    for versus in ("poison", "wand", "paralysis", "breath", "spell"):
        table(f"/save who:Ann versus:{versus} rolls:Ann=10")
    assert [(save["needed"], save["saved"]) for save in table.log("save")] == [
        (number, number <= 10) for number in row
    ]


def turn(table, level, undead, count, rolls):
    table.start("edition:basic", {"Cy": f"C{level}; AC 2; hp 90"})
    table(f"/add name:{undead} count:{count}")
    play(table, "5 2", f"Cy={rolls}", Cy="turn target:monsters", monsters="wait")
    return [each["status"] for each in table.state["combatants"] if each["status"] != "ok"]


def test_cleric_1_rolls_10_then_8_and_turns_four_of_seven_zombies(table):
    assert turn(table, 1, "zombie", 7, "10 8") == ["fled"] * 4


@pytest.mark.parametrize(
    ("level", "undead", "rolls", "result"),
    [
        (1, "zombie", "9 5", ["fled"] * 2),
        (1, "zombie", "8 12", []),
        (1, "wight", "12 12", []),
        (2, "wight", "11 2", ["fled"]),
        (2, "skeleton", "3", ["fled"] * 3),
        (4, "skeleton", "5", ["dead"] * 5),
        (11, "skeleton", "15", ["dead"] * 15),
        (25, "skeleton", "19", ["dead"] * 19),
        (9, "orc", "12 12", []),
    ],
)
def test_the_turning_table(table, level, undead, rolls, result):
    assert turn(table, level, undead, 20, rolls) == result


def test_a_cleric_who_fails_cannot_turn_them_again(table):
    turn(table, 1, "zombie", 2, "2")
    assert "again" in table.refused("/declare who:Cy action:turn")
