"""B/X's monsters and spells, and an Old-School Essentials block."""

from collections import Counter

import pytest

from bot.combat.traits.remarks import not_played
from bot.editions import EDITIONS
from bot.statblock import read_line
from tests.editions.basic.cast import FIGHTER, ORC, damage, needed, play
from tests.editions.bx.fights import fight

RULES, BASIC = EDITIONS["bx"], EDITIONS["basic"]
CATALOG = RULES.catalog


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("ogre", "AC 5; HD 4+1; D 1d10; ML 10"),
        ("kobold", "MV 60'; D 1d4"),
        ("wraith", "ML 12"),
        ("giant rat", "Save F1"),
        ("grizzly bear", "AC 6; HD 5; D 1d4/1d4/1d8; Save F2; ML 8"),
        ("triceratops", "AC 2; HD 11; #AT 1; D 3d6; XP 1100"),
        ("carcass crawler", "HD 3+1; #AT 8"),
        ("Doppelgänger", "Save F10; ML 10"),
        ("centipede, giant", "HD 1/2"),
        ("Air Elemental (Intermediate)", "AC 0; HD 12; fly 360'; D 2d8; XP 1900"),
        ("8-hd vampire", "AC 2; HD 8; XP 1750"),
        ("dragon, red", "HD 10; XP 2300"),
        ("troll", "HD 6+3; XP 650"),
    ],
)
def test_a_monsters_figures(name, fields):
    assert set(fields.split("; ")) <= set(CATALOG.monsters.find(name).split("; "))


def test_the_later_sets_monsters_are_gone_with_their_aliases():
    names = ("lich", "huge red dragon", "yeti", "druj")
    assert [name for name in names if BASIC.catalog.monsters.find(name)] == list(names)
    assert [name for name in names if CATALOG.monsters.find(name)] == []


def test_no_monster_needs_a_rule_or_a_spell_of_the_cyclopedia():
    for name, line in CATALOG.monsters.items.items():
        stats = read_line(line, RULES).stats
        assert not_played(stats.abilities, RULES.own_traits) == [], name
        assert all(map(CATALOG.spellbook.find, stats.spells)), name


def test_basics_rows_are_left_as_they_were():
    assert "D 1d6+2" in BASIC.catalog.monsters.find("ogre")
    assert BASIC.catalog.spellbook.find("dispel magic").levels == {"cleric": 4, "magic-user": 3}


def test_the_spell_lists_are_those_of_1981():
    """Twelve at each level for a magic-user, and 8, 8, 6, 6 and 6 for a cleric."""
    reverses = {"blight", "curse", "darkness", "continual darkness", "finger of death"}
    reverses |= {"flesh to stone", "remove geas", "remove quest", "transmute mud to rock"}
    counts = Counter(
        pair
        for name, spell in CATALOG.spellbook.items.items()
        if name not in reverses and not name.startswith("cause ")
        for pair in spell.levels.items()
    )
    expected = {("magic-user", level): 12 for level in range(1, 7)}
    expected |= {("cleric", level): n for level, n in enumerate((8, 8, 6, 6, 6), start=1)}
    assert counts == expected
    assert set(CATALOG.spells.items) <= set(CATALOG.spellbook.items)
    assert not CATALOG.spells.find("ice storm")


@pytest.mark.parametrize(("spell", "warned"), [("ice storm", True), ("fire ball", False)])
def test_a_caster_hears_at_once_of_a_spell_from_the_later_sets(table, spell, warned):
    fight(table, Mo="MU9")
    said = table(f"/declare action:cast using:{spell} target:Orc", by="mo")
    assert ("B/X has no" in said.text) == warned


def test_a_shield_does_not_stop_a_magic_missile(table):
    fight(table, Mo="MU1")("/effect add who:Orc name:shield")
    play(table, rolls="Mo=3", Mo="cast using:magic missile", Orc="wait")
    assert (table.log("save"), table.who("Orc")["hp"]) == ([], 30 - 4)


def test_hold_person_takes_1d4_of_a_group(table):
    fight(table, Odo="C4")("/remove who:Orc", f"/add name:Thug count:6 stats:{ORC}; traits person")
    play(table, rolls="Odo=2", Odo="cast using:hold person target:Thugs", monsters="wait")
    assert len(table.log("save")) == 2


def test_even_a_miss_destroys_a_mirror_image(table):
    fight(table, Mo="MU3; AC 9; hp 9")
    play(table, Mo="cast using:mirror image", Orc="wait")
    assert table.who("Mo")["effects"] == ["mirror image"]
    table(*["/attack who:Orc target:Mo rolls:1"] * 4)  # there are four images at most
    assert (table.who("Mo")["effects"], table.who("Mo")["hp"]) == ([], 9)


def test_an_old_school_essentials_block_plays_as_printed(table, tmp_path):
    block = tmp_path / "block.txt"
    block.write_text(
        "Cultist\nAC 6 [13], HD 1 (4hp), Att 1 x weapon (1d6), THAC0 19 [0], MV 90' (30'), "
        "SV D12 W13 P14 B15 S16 (1), ML 7, AL Chaotic, XP 10"
    )
    table.start("edition:bx", {"Ann": FIGHTER})(f"/paste file:{block}")
    play(table, rolls="Ann=12, Cultist=14 6", Ann="attack")
    table("/save who:Cultist versus:breath")
    assert (needed(table, "Ann"), needed(table, "Cultist")) == ([13], [14])
    assert (damage(table, "Cultist"), table.log("save")[0]["needed"]) == ([6], 15)
