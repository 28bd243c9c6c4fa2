"""THAC0, the modifiers to hit, and damage."""

import pytest

from tests.editions.adnd2e.fights import ARCHER, column, fight, play, strike

NIMBLE = "F1; AC 2; Dex 16; hp 90; armor chain, shield"


@pytest.mark.parametrize(
    ("kind", "points", "levels"),
    [("Fighter", 1, 1), ("Ranger", 1, 1), ("Cleric", 2, 3), ("Thief", 1, 2), ("Mage", 1, 3)],
)
def test_thac0_improves_at_the_rate_of_the_class(table, kind, points, levels):
    party = {f"L{level}": f"{kind} {level}; hp 1" for level in range(1, 23)}
    table.start("edition:adnd2e", party=party)
    expected = [20 - points * (gained // levels) for gained in range(22)]
    assert [each["thac0"] for each in table.state["combatants"]] == expected


def test_monster_thac0_goes_by_hit_dice(table):
    expected = {"1/2": 20, "1-1": 20, "1": 19, "2+2": 19, "2+3": 17, "4": 17, "4+3": 15}
    expected |= {"6+6": 13, "9": 11, "12": 9, "13": 7, "16": 5, "20": 5}
    table.start("edition:adnd2e", monsters={f"M{n}": f"HD {hd}" for n, hd in enumerate(expected)})
    assert [each["thac0"] for each in table.state["combatants"]] == list(expected.values())


def test_hit_needs_thac0_less_armour_class(table):
    fight(table)
    assert [strike(table, dice=dice)["hit"] for dice in ("14", "15 1")] == [False, True]


def test_natural_twenty_hits_for_plain_damage_and_natural_one_misses(table):
    fight(table)
    assert strike(table, "mods:-10", dice="20 3")["damage"] == 3
    assert not strike(table, "mods:+20", dice="1")["hit"]


@pytest.mark.parametrize(
    ("name", "needed"),
    [("higher ground", 14), ("rear", 13), ("medium range", 17), ("long range", 20)],
)
def test_modifier_on_the_attacker(table, name, needed):
    fight(table, ann="F1; hp 9; weapon spear")
    action = "throw" if "range" in name else "attack"
    play(table, rolls=f"Ann={needed} 1", Ann=f"{action} mods:{name}")
    assert (column(table, "needed", "Ann"), table.who("Orc")["hp"]) == ([needed], 89)


@pytest.mark.parametrize(
    ("name", "needed"), [("invisible", 19), ("off balance", 13), ("stunned", 11), ("prone", 11)]
)
def test_modifier_on_the_defender(table, name, needed):
    fight(table)
    assert strike(table, f"mods:{name}")["needed"] == needed
    table(f"/effect add who:Orc name:{name}")
    assert strike(table)["needed"] == needed


def test_stunned_and_prone_is_one_bonus(table):
    fight(table)("/effect add who:Orc name:stunned", "/effect add who:Orc name:prone")
    assert strike(table)["needed"] == 11


@pytest.mark.parametrize("name", ["asleep", "held", "paralysed"])
def test_helpless_defender_is_hit_without_a_roll(table, name):
    fight(table)(f"/effect add who:Orc name:{name}")
    blow = strike(table, dice="4")
    assert (blow["die"], blow["needed"], blow["hit"], blow["damage"]) == (None, None, True, 4)


@pytest.mark.parametrize("setting", ["indoors", "outdoors"])
@pytest.mark.parametrize(
    ("feet", "needed"), [(150, [15, 15]), (151, [17, 17]), (301, [20, 20]), (451, [])]
)
def test_range_is_always_in_yards(table, setting, feet, needed):
    fight(table, f"setting:{setting} distance:{feet}", ann=ARCHER)
    play(table, Ann="shoot", Orc="wait")
    assert column(table, "needed", "Ann") == needed


def test_rear_attack_ignores_shield_and_dexterity(table):
    fight(table, orc=NIMBLE)
    assert strike(table, "mods:rear")["needed"] == 20 - 5 - 2


@pytest.mark.parametrize(("level", "times"), [(4, 2), (5, 3), (9, 4), (13, 5)])
def test_backstab_multiplies_the_dice_before_bonuses(table, level, times):
    fight(table, ann=f"T{level}; Str 16; hp 9; weapon dagger", orc=NIMBLE)
    blow = strike(table, "mods:backstab", dice="19 3")
    assert blow["needed"] == table.who("Ann")["thac0"] - 5 - 4
    assert blow["damage"] == 3 * times + 1


def test_backstab_includes_the_bonus_for_the_rear(table):
    fight(table, ann="T1; hp 9; weapon dagger")
    assert strike(table, "mods:backstab, rear")["needed"] == 11


@pytest.mark.parametrize(
    ("stats", "weapon", "action", "needed", "damage"),
    [
        ("Str 18/76", "long sword +1", "attack", 12, 8),
        ("Str 18/00", "long sword", "attack", 12, 9),
        ("Str 3", "long sword", "attack", 18, 2),
        ("Dex 18", "long sword", "attack", 15, 3),
        ("Str 17; Dex 17", "spear", "throw", 12, 4),
        ("Str 17; Dex 16", "short bow", "shoot", 14, 3),
        ("Str 5", "short bow", "shoot", 17, 2),
        ("Str 5", "light crossbow", "shoot", 15, 3),
        ("Str 18/00; THAC0 10; D 1d8", "long sword", "attack", 5, 3),
    ],
)
def test_strength_and_dexterity_help_the_right_weapons(
    table, stats, weapon, action, needed, damage
):
    play(fight(table, ann=f"F1; hp 90; {stats}; weapon {weapon}"), rolls="Ann=19 3", Ann=action)
    blow = table.log(actor="Ann")[0]
    assert (blow["needed"], blow["damage"]) == (needed, damage)


def test_large_foe_takes_the_weapons_other_dice(table):
    fight(table, monsters={"Ogre": "HD 4; AC 5; hp 90; SZ L"})
    assert strike(table, target="Ogre", dice="19 12")["damage"] == 12
    table.refused("/attack who:Ann target:Orc rolls:Ann=19 12")


def test_hit_does_at_least_one(table):
    fight(table, ann="F1; Str 3; hp 9; weapon dagger")
    assert strike(table, dice="20 1")["damage"] == 1


@pytest.mark.parametrize(
    ("damage", "save", "status"), [(49, 1, "ok"), (50, 13, "dead"), (50, 14, "ok")]
)
def test_fifty_points_in_one_blow_call_for_a_save_against_death(table, damage, save, status):
    fight(table, orc="HD 1; hp 9; D 10d6")
    table(f"/attack who:Orc target:Ann rolls:Orc=19 {damage}, Ann={save}")
    assert table.who("Ann")["status"] == status
