"""Awards, levels and new characters."""

import re

import pytest

from bot.editions import EDITIONS
from tests.combat.scenes import horde, scene

ORC = "AC 6; HD 1; hp 4; XP 10+1/hp"


def xp(table, *names):
    return [table.who(name)["xp"] for name in names or ["Ann"]]


def camp(table, edition="adnd1e", **party):
    scene(table, edition, party=party)("/encounter end")
    return table


def test_the_slain_and_the_captured_count_and_the_fled_do_not(table):
    horde(scene(table, "adnd1e", party={"Ann": "F1; hp 9; XP 0"}), 5, ORC)
    table("/hp who:orc 1-2 change:-9", "/remove who:orc 1", "/edit who:orc 3 status:surrendered")
    table("/effect add who:orc 4 name:asleep", "/edit who:orc 5 status:fled")
    ended = table("/encounter end")
    for part in ("56 XP", "2 Orcs slain (28)", "2 Orcs captured (28)"):
        assert part in ended.private
    assert "56" not in ended.public
    table("/award")
    assert xp(table) == [56]


@pytest.mark.parametrize(
    ("edition", "worth"), [("adnd1e", 20 + 2 * 30), ("basic", 20), ("adnd2e", 35)]
)
def test_a_monster_with_no_value_is_worth_its_hit_dice_and_the_dm_is_told(table, edition, worth):
    ended = scene(table, edition)("/hp who:Ogre change:-60", "/encounter end")
    assert f"Experience: {worth} XP" in ended.private
    assert "by Hit Dice" in ended.private


def test_a_fight_is_awarded_once_by_button_or_command(table):
    scene(table, party={"Ann": "F1; hp 9; XP 0"}, Orc=ORC)("/hp who:Orc change:-9")
    (button,) = table("/encounter end").reply.private.controls
    assert table.press(button.token, by="ann").error
    assert table.press(button.token).error is None
    assert table.press(button.token).error
    assert "already" in table.refused("/award")
    assert xp(table) == [14]
    table("/undo", "/award")
    assert xp(table) == [14]


def test_the_living_share_equally_and_a_henchman_takes_half(table):
    one = "F1; hp 9; XP 0"
    camp(table, Ann=one, Bo=one, Cy=f"{one}; traits henchman", Di=one, Ed=one, Dog="HD 2; hp 9")
    table("/hp who:Di change:-60", "/edit who:Ed away:true", "/award xp:400 gp:600")
    assert xp(table, "Ann", "Bo", "Cy", "Di", "Ed", "Dog") == [400, 400, 200, 0, 0, None]
    table("/award xp:10 who:Ed")
    assert xp(table, "Ann", "Ed") == [400, 10]
    assert "dead" in table.refused("/award xp:10 who:Di")


@pytest.mark.parametrize(
    ("edition", "stats", "gained"),
    [
        ("adnd1e", "F1; Str 15", 1000),
        ("adnd1e", "F1; Str 16", 1100),
        ("adnd1e", "Paladin 1; Str 16; Wis 15", 1000),
        ("adnd1e", "Illusionist 1; Int 18; Dex 18", 1000),
        ("adnd1e", "F1/T1; Str 16; Dex 12", 1050),
        ("basic", "F1; Str 5", 800),
        ("basic", "F1; Str 8", 900),
        ("basic", "C1; Wis 13", 1050),
        ("basic", "T1; Dex 16", 1100),
        ("basic", "Elf 1; Str 13; Int 13", 1050),
        ("basic", "Elf 1; Str 13; Int 16", 1100),
        ("basic", "Halfling 1; Str 9; Dex 13", 1050),
        ("adnd2e", "MU1; Int 16", 1100),
        ("adnd2e", "Ranger 1; Str 16; Dex 16", 1000),
    ],
)
def test_the_prime_requisite_changes_a_share(table, edition, stats, gained):
    camp(table, edition, Ann=f"{stats}; hp 5; XP 0")("/award xp:1000")
    assert xp(table) == [gained]


def test_a_sheet_with_no_experience_is_counted_from_its_level_and_says_so(table):
    assert "no XP on record" in camp(table, Ann="F3; hp 20")("/award xp:100").public
    assert xp(table) == [4100]


@pytest.mark.parametrize(
    ("edition", "stats", "needed"),
    [
        ("adnd1e", "F4", 18_000),
        ("adnd1e", "F10", 750_000),
        ("adnd1e", "T1", 1250),
        ("adnd1e", "F1/MU1", 4000),
        ("basic", "T1", 1200),
        ("basic", "Elf 1", 4000),
        ("basic", "C9", 300_000),
        ("adnd2e", "F4", 16_000),
        ("adnd2e", "Paladin 1", 2250),
    ],
)
def test_a_character_is_told_when_it_has_earned_a_level(table, edition, stats, needed):
    camp(table, edition, Ann=f"{stats}; hp 20; XP {needed - 2}")
    assert "earned" not in table("/award xp:1").public
    assert "earned a level" in table("/award xp:1").public


@pytest.mark.parametrize(
    ("edition", "stats", "options", "gained"),
    [
        ("adnd1e", "F1; Con 18", "rolls:6", 10),
        ("adnd1e", "C1; Con 18", "rolls:6", 8),
        ("adnd1e", "MU1; Con 3", "rolls:1", 1),
        ("adnd1e", "F9; Con 18", "", 3),
        ("adnd1e", "F1/T1", "class:fighter rolls:7", 4),
        ("adnd2e", "F1/T1", "class:fighter rolls:7", 3),
        ("basic", "F1; Con 13", "rolls:8", 9),
        ("basic", "Dwarf 9; Con 18", "", 3),
    ],
)
def test_a_level_brings_hit_points_and_leaves_the_wounds(table, edition, stats, options, gained):
    camp(table, edition, Ann=f"{stats}; hp 15/20")(f"/character level {options}", by="ann")
    assert (table.who("Ann")["hp"], table.who("Ann")["max_hp"]) == (15 + gained, 20 + gained)


@pytest.mark.parametrize(
    ("edition", "stats", "options", "reason"),
    [
        ("adnd1e", "F1/T1", "", "class:fighter or class:thief"),
        ("adnd1e", "F1", "class:thief", "class:fighter"),
        ("adnd1e", "MU1", "rolls:5", "d4"),
        ("basic", "Halfling 8", "", "last level"),
    ],
)
def test_a_level_that_cannot_be_is_refused(table, edition, stats, options, reason):
    camp(table, edition, Ann=f"{stats}; hp 20")
    assert reason in table.refused(f"/character level {options}", by="ann")


def test_a_level_that_is_not_earned_gets_a_remark(table):
    said = camp(table, Ann="F1; hp 9; XP 100")("/character level", by="ann")
    assert "needs 2,000 XP" in said.public


def test_a_character_in_no_party_gains_a_level_on_its_sheet(table):
    table("/character set name:Ann class:fighter hp:9", "/character level rolls:4", by="ann")
    assert "Fighter 2; hp 13" in table("/character show", by="ann").private


@pytest.mark.parametrize(
    ("edition", "name"),
    [(key, name) for key, rules in EDITIONS.items() for name in rules.advancement.classes],
)
@pytest.mark.parametrize("level", [1, 7])
def test_a_rolled_character_is_legal_and_ready_to_fight(table, edition, name, level):
    career = EDITIONS[edition].advancement.classes[name]
    table.start(f"edition:{edition}")(
        f"/character roll name:Ann class:{name} level:{level}", by="ann"
    )
    said = table("/join", by="ann").private
    assert said.strip().endswith("7 rations, 2 oil."), "a remark follows the sheet"
    scores = {
        key.lower(): int(n) for key, n in re.findall(r"(Str|Int|Wis|Dex|Con|Cha) (\d+)", said)
    }
    assert len(scores) == 6
    assert all(career.least.get(key, 3) <= scores[key[:3]] <= 18 for key in career.least)
    ann = table.who("Ann")
    assert level <= ann["hp"] <= (level + 1) * (career.die + 4)
    table("/add name:Orc", "/declare who:Ann action:attack", "/init", "/resolve")


@pytest.mark.parametrize(("edition", "die"), [("adnd1e", 10), ("basic", 8), ("adnd2e", 10)])
def test_the_first_hit_die_can_show_its_most(table, edition, die):
    table(f"/config edition edition:{edition}", "/config set option:first_level_hp value:max")
    assert f"1d{die} 🎲{die}" in table("/character roll name:Ann class:fighter").public


def test_a_roll_never_replaces_a_character(table):
    table("/character set name:Ann class:thief")
    assert "/character delete" in table.refused("/character roll name:ann class:fighter")


def test_a_monks_armour_class_follows_its_level(table):
    assert "AC 5" in table("/character roll name:Ann class:monk level:7").public
    assert "AC is now 4" in table("/character level").text


def test_a_beast_that_is_named_for_a_share_is_refused(table):
    camp(table, Ann="F1; hp 9", Dog="HD 2; hp 9")
    assert "no class" in table.refused("/award xp:100 who:Ann, Dog")
