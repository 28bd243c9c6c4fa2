"""The one line that describes any combatant, as it is typed in `stats:`."""

import pytest

from bot.combat.stats import Arm, Chance, ClassLevel
from bot.combat.text import Refusal
from bot.editions import EDITIONS
from bot.statblock import read_line


def read(text, edition="adnd1e"):
    return read_line(text, EDITIONS[edition])


def added(table, stats, edition="adnd1e"):
    return table.start(f"edition:{edition}", monsters={"It": stats}).who("It")


def test_a_characters_line_gives_class_scores_weapons_and_armour():
    sheet = read(
        "F7; AC 2; hp 44; Str 18/76; Dex 16; weapon long sword +1, long bow; armor plate, shield; "
        "race dwarf"
    )
    stats = sheet.stats
    assert (stats.classes, stats.ac, sheet.hp) == ((ClassLevel("fighter", 7),), 2, (44,))
    assert (stats.strength, stats.percentile, stats.dexterity) == (18, 76, 16)
    assert stats.weapons == (Arm("long sword", 1), Arm("long bow"))
    assert (stats.armor, stats.shield, stats.race, sheet.remarks) == ("plate", 1, "dwarf", ())


def test_a_monsters_line_gives_surprise_and_traits():
    stats = read("AC 5; HD 3+1; D 2d4; surprises 3; surprised 15%; traits undead, mounted").stats
    assert (stats.surprises, stats.surprised) == (Chance(3), Chance(15, 100))
    assert stats.traits == ("undead", "mounted")


def test_fields_come_in_any_order_with_semicolons_or_commas():
    fields = ["AC 4", "HD 6+6", "hp 31, 28", "#AT 3", "D 5-8/5-8/2-12", "MV 12", "SZ L", "Save F6"]
    first = read("; ".join(fields))
    for turn in range(len(fields)):
        assert read(", ".join(fields[turn:] + fields[:turn])) == first
    assert [str(dice) for dice in first.stats.damage] == ["1d4+4", "1d4+4", "2d6"]


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("Fighter 7", "Fighter 7"),
        ("C3", "Cleric 3"),
        ("MU5", "Magic-user 5"),
        ("magic user 5", "Magic-user 5"),
        ("Ranger 8", "Ranger 8"),
        ("Elf 4", "Elf 4"),
        ("F7/T4", "Fighter 7/Thief 4"),
        ("F/MU 3/2", "Fighter 3/Magic-user 2"),
        ("F7: AC 2", "Fighter 7"),
    ],
)
def test_a_class_is_read_by_letter_or_by_name(text, classes):
    assert "/".join(map(str, read(text).stats.classes)) == classes


@pytest.mark.parametrize(
    ("edition", "move"), [("adnd1e", '12"'), ("adnd2e", "12"), ("basic", "120'")]
)
def test_with_no_move_it_goes_at_twelve_inches(edition, move):
    assert read("AC 5", edition).stats.speed == read(f"MV {move}", edition).stats.speed == 120


@pytest.mark.parametrize(
    ("stats", "routine"),
    [
        ("HD 4; #AT 3; D 1-6", ["1d6"] * 3),
        ("F4; #AT 2; D 1-6", ["1d6"]),
        ("HD 4; #AT 2; D 1-6; weapon spear", ["1d6"]),
        ("HD 4; #AT 2; D 1-6; traits routines", ["1d6"]),
        ("F4; Str 18; weapon long sword +1", ["1d8+3"]),
        ("F4; Str 18; weapon long sword +1; D 1-8", ["1d8"]),
    ],
)
def test_attacks_are_a_rate_or_one_routine_and_written_damage_is_whole(table, stats, routine):
    assert added(table, stats)["damage"] == routine


def test_two_classes_take_the_better_table(table):
    assert added(table, "T4/F7", "adnd2e")["thac0"] == 14


def test_with_no_hit_points_hit_dice_are_rolled_for_each(table):
    table.start()("/add name:Ogre count:20 stats:HD 4+1")
    rolled = {who["hp"] for who in table.state["combatants"]}
    assert len(rolled) > 1
    assert rolled <= set(range(5, 34))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AC 11", "ascending"),
        ("AC five", "AC five"),
        ("AC 5; hp lots", "hp lots"),
        ("AC 5; D much", "D much"),
        ("Str 99", "Str 99"),
        ("#AT 99", "20 attacks"),
        ("big and green", "no stats"),
    ],
)
def test_a_typed_field_that_cannot_be_read_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_words_that_are_no_field_are_remarked_on():
    assert read("AC 5; Strr 18").remarks == ("I did not read “Strr 18”.",)


@pytest.mark.parametrize(
    "text",
    [
        "F4, AC 3, HP 30, long sword +1, short bow, chain mail, shield",
        "F4; long sword +1; short bow; AC 3; hp 30; chain, shield",
        "F4 AC 3 hp 30 long sword +1, short bow; armor chain, shield",
    ],
)
def test_gear_needs_no_label(text):
    assert read(text) == read(
        "F4; AC 3; hp 30; weapon long sword +1, short bow; armor chain, shield"
    )


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Figther 4, AC 3", "I did not read “Figther 4”. Did you mean fighter?"),
        ("F4, hp 30, long swrod", "I did not read “long swrod”. Did you mean long sword?"),
        ("F4, AC 3, very brave, hp 30", "I did not read “very brave”."),
    ],
)
def test_words_that_are_no_field_are_owned_up_to(text, remark):
    assert read(text).remarks == (remark,)
