"""An act's count: the side's d10 plus its modifiers, low first."""

import pytest

from tests.editions.adnd2e.fights import (
    FIGHTER,
    ORC,
    TROLL,
    WIZARD,
    assert_ann_acts_on,
    fight,
)

SITUATIONS = [
    ("hasted", -2),
    ("slowed", 2),
    ("higher ground", -1),
    ("wading", 2),
    ("slippery", 2),
    ("deep water", 4),
    ("foreign environment", 6),
    ("hindered", 3),
]


@pytest.mark.parametrize(("name", "change"), SITUATIONS)
def test_lasting_effect_moves_the_count(table, name, change):
    fight(table)(f"/effect add who:Ann name:{name}")
    table.declare(Ann="attack")
    assert_ann_acts_on(table, 6 + 5 + change)


@pytest.mark.parametrize(("name", "change"), SITUATIONS)
def test_declared_modifier_moves_the_count(table, name, change):
    fight(table).declare(Ann=f"attack mods:{name}")
    assert_ann_acts_on(table, 6 + 5 + change)


def test_modifier_both_declared_and_lasting_counts_once(table):
    fight(table)("/effect add who:Ann name:wading")
    table.declare(Ann="attack mods:wading")
    assert_ann_acts_on(table, 13)


@pytest.mark.parametrize(
    ("order", "change"),
    [
        ("attack using:dagger", 2),
        ("attack using:two-handed sword", 10),
        ("attack using:long sword time:1", 1),
        ("shoot using:long bow", 8),
        ("throw using:hand axe", 4),
        ("cast using:magic missile target:Orc", 1),
        ("cast using:fireball target:Orc", 3),
        ("cast using:wall of fog time:7", 7),
        ("breath target:Orc", 1),
        ("ability", 3),
        ("ability using:cone of cold target:Orc", 3),
        ("item using:potion", 4),
        ("item using:ring", 3),
        ("item using:rod", 1),
        ("item using:staff", 2),
        ("item using:wand", 3),
        ("item using:wand of cone of cold target:Orc", 3),
        ("item using:misc", 3),
        ("item using:scroll of fireball target:Orc", 2),
        ("item using:scroll of magic missile target:Orc", 0),
        ("item using:scroll time:6", 5),
        ("pummel", 0),
        ("parley", 0),
        ("other", 0),
    ],
)
def test_action_adds_its_own_time(table, order, change):
    fight(table, ann=WIZARD, orc="HD 1; AC 5; hp 90; D 1d4").declare(Ann=order)
    assert_ann_acts_on(table, 6 + change)


@pytest.mark.parametrize(
    ("size", "change"), [("T", 0), ("S", 3), ("M", 3), ("L", 6), ("H", 9), ("G", 12)]
)
def test_natural_weapons_go_by_size(table, size, change):
    fight(table, ann=f"HD 2; hp 9; D 1d4; SZ {size}").declare(Ann="attack")
    assert_ann_acts_on(table, 6 + change)


def test_large_monster_with_a_weapon_uses_its_speed(table):
    fight(table, ann="HD 4; hp 9; weapon club; SZ L").declare(Ann="attack")
    assert_ann_acts_on(table, 6 + 4)


def test_monster_of_no_size_is_medium_and_why_says_so(table):
    fight(table, orc="HD 2; hp 9; D 1d4").declare(Ann="attack")
    table("/init rolls:3 5")
    assert table.order() == [["Ann", "Orc"]]
    assert "size M (none given)" in table("/why").text


@pytest.mark.parametrize(
    ("order", "count"),
    [("cast using:fireball target:Orc", 9), ("item using:wand", 7), ("attack", 6)],
)
def test_haste_speeds_everything_but_spells(table, order, count):
    fight(table, ann=WIZARD)("/effect add who:Ann name:hasted")
    table.declare(Ann=order)
    assert_ann_acts_on(table, count)


def test_slowed_caster_is_slow_even_with_spells(table):
    fight(table, ann=WIZARD).declare(Ann="cast using:fireball target:Orc mods:slowed")
    assert_ann_acts_on(table, 11)


@pytest.mark.parametrize(
    ("order", "count"), [("attack using:spear", 6 + 6 - 2), ("set using:spear", 6 + 6 - 2 - 2)]
)
def test_being_charged_and_being_set_add_up(table, order, count):
    fight(table).declare(Ann=order, Orc="charge target:Ann")
    table(f"/init rolls:6 {count - 5}")
    assert table.order() == [["Ann", "Orc"]]


def test_set_alone_takes_two_off(table):
    fight(table).declare(Ann="set using:spear")
    assert_ann_acts_on(table, 6 + 6 - 2)


def test_only_the_one_charged_is_quicker(table):
    fight(table, party={"Bob": FIGHTER}).declare(
        Ann="attack", Bob="attack", Orc="charge target:Bob"
    )
    table("/init rolls:5 4")
    assert table.order() == [["Bob"], ["Orc"], ["Ann"]]


def test_two_chargers_still_take_only_two_off(table):
    fight(table, monsters={"Gnoll": ORC}).declare(Ann="attack", Orc="charge", Gnoll="charge")
    table("/init rolls:6 4")
    assert table.order() == [["Ann", "Orc", "Gnoll"]]


@pytest.mark.parametrize(("options", "count"), [("", 14), ("rules:magic_speed=true", 13)])
def test_worked_example_of_party_six_and_monsters_five(table, options, count):
    fight(
        table,
        options,
        ann="F1; hp 9; weapon two-handed bastard sword +1",
        party={"Mia": WIZARD, "Ivo": FIGHTER},
        monsters={"Troll": TROLL},
    ).declare(Ann="attack", Mia="cast using:haste target:Ivo", Ivo="item using:misc")
    table("/init rolls:6 5")
    assert table.order() == [["Mia", "Ivo"], ["Orc"], ["Troll"], ["Ann"]]
    why = table("/why").text
    for line in ("haste 3 = 9", "5 + long sword 5 = 10", "5 + size L 6 = 11", f"= {count}"):
        assert line in why


def test_why_shows_a_count_as_its_sum(table):
    fight(table)("/effect add who:Ann name:hasted")
    table.declare(Ann="attack")
    table("/init rolls:6 5")
    assert "6 + long sword 5 − hasted 2 = 9" in table("/why", by="ann").text


def test_initiative_die_is_a_d10(table):
    fight(table).declare(Ann="attack")
    assert "10" in table.refused("/init rolls:11 5")
