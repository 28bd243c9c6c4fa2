"""Race, magic gear and training, as players type them and modules print them."""

import pytest

from bot.combat.stats import Arm, Specialty
from bot.editions import EDITIONS
from bot.statblock import read_line, read_paste


def read(text, edition="adnd1e"):
    """Stats that draw no remark."""
    sheet = read_line(text, EDITIONS[edition])
    assert sheet.remarks == ()
    return sheet.stats


def pasted(text):
    return read_paste(text, EDITIONS["adnd1e"])


def classes(stats):
    return "/".join(map(str, stats.classes))


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("text", "race", "levels"),
    [
        ("Dwarf F3", "dwarf", "Fighter 3"),
        ("Dwarf F3: AC 2", "dwarf", "Fighter 3"),
        ("AC 4; Elf F2/T3", "elf", "Fighter 2/Thief 3"),
        ("Elf F2/MU2", "elf", "Fighter 2/Magic-user 2"),
        ("Half-elf Ranger 4", "half-elf", "Ranger 4"),
        ("half orc C2, hp 9", "half-orc", "Cleric 2"),
        ("3rd level dwarven fighter", "dwarf", "Fighter 3"),
        ("3rd-level wood elven fighter/thief", "elf", "Fighter 3/Thief 3"),
        ("T5 halfling", "halfling", "Thief 5"),
        ("Gnome, T5", "gnome", "Thief 5"),
        ("Dwarf 3", None, "Dwarf 3"),
        ("Elf 4", None, "Elf 4"),
    ],
)
def test_a_race_may_come_before_the_class(edition, text, race, levels):
    stats = read(text, edition)
    assert (stats.race, classes(stats)) == (race, levels)


def test_a_third_level_dwarf_fighter_is_of_the_dwarf_class_in_basic_alone():
    assert classes(read("3rd level dwarf fighter", "basic")) == "Dwarf 3"
    assert classes(read("3rd level dwarf fighter")) == "Fighter 3"


def test_a_pasted_name_gives_its_race_and_stays_a_name():
    sheets = pasted(
        "Borin, dwarf F3: AC 2, hp 20\nAnn (3rd-level elven fighter): AC 4; hp 9\n"
        "Ys, hef R2: AC 5; hp 9\nOrc A1, AC 6, HD 1, hp 4"
    )
    assert [(s.name, s.stats.race, classes(s.stats)) for s in sheets] == [
        ("Borin", "dwarf", "Fighter 3"),
        ("Ann", "elf", "Fighter 3"),
        ("Ys", "half-elf", "Ranger 2"),
        ("Orc A1", None, ""),
    ]


@pytest.mark.parametrize(
    ("options", "echo"),
    [
        ("class:dwarf fighter level:3", "Fighter 3;"),
        ("class:Dwarf F3", "Fighter 3;"),
        ("class:dwarven fighter/thief level:2", "Fighter 2/Thief 2;"),
    ],
)
def test_a_saved_characters_class_may_begin_with_its_race(table, options, echo):
    said = table(f"/character set name:Borin {options}", by="ann").private
    assert echo in said
    assert "race dwarf" in said


@pytest.mark.parametrize(
    "text",
    [
        "specialised long sword",
        "specialist long sword",
        "specialized in the longsword",
        "weapon specialization: long sword",
        "long sword specialist",
        "specialised long sword (+1 to hit, +2 damage)",
        "weapon long sword (specialised)",
        "weapon long sword, specialised in sword",
        "SA specialised in long sword",
    ],
)
def test_a_specialist_is_read_and_carries_its_weapon(text):
    for line in (f"F7; {text}; AC 2", f"F7, {text}, AC 2", f"{text}; F7"):
        stats = read(line)
        assert (stats.specialty, len(stats.weapons)) == (Specialty("long sword"), 1)


def test_a_loose_name_means_the_weapon_that_it_carries():
    assert read("F7; specialised bow; weapon long bow").specialty == Specialty("long bow")


def test_an_edit_adds_and_removes_a_specialty_and_leaves_the_weapons(table):
    table.start(party={"Ann": "F7; weapon long sword +1, dagger"})
    assert "long sword +1, dagger" in table("/edit who:Ann stats:specialised long sword").text
    assert table.who("Ann")["damage"] == ["1d8+3"]
    table("/edit who:Ann stats:specialised none")
    assert table.who("Ann")["damage"] == ["1d8+1"]


@pytest.mark.parametrize("text", ["two weapons", "two-weapon style", "dual wield"])
def test_two_weapons_is_a_trait_that_joins_the_others(text):
    for line in (text, f"F7, {text}", f"F7; weapon long sword, dagger, {text}"):
        sheet = read_line(line, EDITIONS["adnd2e"])
        assert (sheet.stats.traits, sheet.adds_traits) == (("two weapons",), True)
        assert sheet.remarks == ()


@pytest.mark.parametrize(
    "text",
    [
        "D 2-7+2 (mace +2)",
        "D 2-7+2 (+2 mace)",
        "D 2-7+2 (mace, +2)",
        "D by mace +2",
        "#AT 1 mace +2",
        "#AT 1 +2 mace",
        "#AT 1 mace; D 2-7+2 (mace +2)",
        "weapon mace; D 2-7+2 (mace +2)",
        "weapon mace +2; D 2-7+2 (mace +2)",
        "weapon +2 mace",
        "weapon mace, +2",
        "weapon mace (+2)",
        "+2 mace",
        "mace, +2",
    ],
)
def test_a_weapons_plus_is_read_wherever_it_is_written(text):
    (sheet,) = pasted(f"Odo: AC 2; hp 20; {text}")
    for stats in (read(f"C5; {text}"), sheet.stats):
        assert [(arm.name.split()[-1], arm.plus) for arm in stats.weapons] == [("mace", 2)]


@pytest.mark.parametrize(
    "text", ["D 1d6+1 (mace)", "D 1d6 +1 mace", "D mace +1 to damage due to strength"]
)
def test_a_bonus_to_damage_is_no_plus(text):
    (sheet,) = pasted(f"Odo: AC 2; hp 20; {text}")
    assert [arm.plus for arm in sheet.stats.weapons] == [0]


@pytest.mark.parametrize(
    "text", ["D 1-4 (silver dagger)", "#AT 1 silvered dagger", "weapon dagger, silver"]
)
def test_silver_is_read_wherever_it_is_written(text):
    (sheet,) = pasted(f"Odo: AC 2; hp 20; {text}")
    for stats in (read(f"T5; {text}"), sheet.stats):
        assert ["silver" in arm.name for arm in stats.weapons] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "weapon long bow, arrows +1",
        "weapon long bow with arrows +1",
        "weapon long bow (+1 arrows)",
        "long bow; arrows +1",
        "D 1-6+1 (long bow, arrows +1)",
    ],
)
def test_ammunition_is_kept_apart_from_its_bow(text):
    stats = read(f"F3; {text}")
    assert (stats.weapons, stats.ammunition) == ((Arm("long bow"),), (Arm("arrows", 1),))


@pytest.mark.parametrize(
    "text",
    [
        "armor chain +1, shield +2, ring of protection +3; saves +1",
        "+1 chain mail, +2 shield, +3 ring of protection, +1 to saves",
        "AC 2 (chain mail (+1), shield +2, ring of protection +3); saving throws +1",
        "chain +1; shield +2; spells sleep; ring of protection +1; ring of protection +3; saves +1",
    ],
)
def test_magic_armour_and_rings_are_read_and_echoed(table, text):
    said = table.start()(f"/add name:Ann stats:F3; {text}").private
    assert "armor chain +1, shield +2; ring of protection +3; saves +1" in said
    assert "⚠" not in said


def test_a_ring_of_protection_is_no_ring_mail_and_leaves_the_ac_as_written():
    stats = read("MU5; AC 8 (ring of protection +2)")
    assert (stats.ac, stats.armor, stats.ring) == (8, None, 2)


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("specialised long swrod", "Did you mean long sword?"),
        ("specialised mace; specialised spear", "I took the mace"),
        ("weapon sword +1, +3 vs trolls", "I do not count “+3 vs trolls”"),
        ("D 1d8+1 (sword +1, +3 vs undead)", "I do not count “+3 vs undead”"),
        ("#AT 1 (sword +1/+2 against giants)", "I do not count “+2 against giants”"),
        ("weapon magic sword", "has no plus"),
        ("D 2-8 (cleaver +1)", "I know no “cleaver”"),
        ("D 1-4/1-8 (sword +1)", "I did not count the long sword +1"),
        ("ring of protection", "I took it as +1"),
        ("cloak of stars", "I did not read “cloak of stars”"),
        ("#AT 2; two weapons", "comes on top"),
    ],
)
def test_what_is_not_understood_draws_a_remark(text, remark):
    assert remark in " ".join(read_line(f"F3; {text}", EDITIONS["adnd1e"]).remarks)
