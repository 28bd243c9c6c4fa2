"""Every value of every option, and both presets."""

import pytest

from tests.editions.adnd2e.fights import (
    ARCHER,
    FIGHTER,
    ORC,
    WIZARD,
    assert_ann_acts_on,
    column,
    fight,
    play,
)

GROUP = {"scroll_time": "minus_one", "magic_speed": False, "fire_into_melee": "aimed"}
BOOK = {"scroll_time": "full", "magic_speed": True, "fire_into_melee": "by_size"}
SHARED = {"initiative": "group", "death": "zero", "morale": "ask", "lost_target": "retarget"}


@pytest.mark.parametrize(
    ("options", "expected"), [("", GROUP), ("rules:group", GROUP), ("rules:book", BOOK)]
)
def test_preset_sets_its_options(table, options, expected):
    assert fight(table, options).state["options"].items() >= (SHARED | expected).items()


def test_admin_sets_the_book_preset_for_new_fights(table):
    table("/config edition edition:adnd2e", "/config preset name:book")
    assert table.start().state["options"].items() >= BOOK.items()


def four_swords(table, initiative):
    options = f"rules:initiative={initiative}"
    fight(table, options, party={"Bob": FIGHTER}, monsters={"Gnoll": ORC})
    table.declare(Ann="attack", Bob="attack")


def test_group_initiative_gives_each_side_one_die(table):
    four_swords(table, "group")
    table("/init rolls:party=6, monsters=5, Ann=1")
    assert table.order() == [["Orc", "Gnoll"], ["Ann", "Bob"]]


def test_individual_initiative_gives_everyone_a_die(table):
    four_swords(table, "individual")
    table("/init rolls:Ann=1, Bob=9, Orc=10, Gnoll=5")
    assert table.order() == [["Ann"], ["Gnoll"], ["Bob"], ["Orc"]]


def test_players_initiative_leaves_the_monsters_one_die(table):
    four_swords(table, "players")
    table("/init rolls:Ann=1, Bob=9, monsters=5")
    assert table.order() == [["Ann"], ["Orc", "Gnoll"], ["Bob"]]


@pytest.mark.parametrize(
    ("initiative", "dice", "first"),
    [
        ("group", "4 5", "Orc"),
        ("individual", "Ann=4, Orc=5", "Orc"),
        ("players", "Ann=4, monsters=5", "Orc"),
        ("side", "4 5", "Ann"),
    ],
)
@pytest.mark.parametrize("order", ["attack using:halberd", "cast using:flame strike target:Orc"])
def test_only_side_initiative_ignores_speed(table, initiative, dice, first, order):
    fight(table, f"rules:initiative={initiative}").declare(Ann=order)
    table(f"/init rolls:{dice}")
    assert table.order()[0] == [first]


def test_side_initiative_keeps_the_situation(table):
    fight(table, "rules:initiative=side").declare(Ann="attack mods:wading")
    table("/init rolls:4 5")
    assert table.order() == [["Orc"], ["Ann"]]


@pytest.mark.parametrize(
    ("rules", "count"), [("scroll_time=minus_one", 8), ("scroll_time=full", 9), ("book", 9)]
)
def test_scroll_time(table, rules, count):
    fight(table, f"rules:{rules}", ann=WIZARD)
    table.declare(Ann="item using:scroll of fireball target:Orc")
    assert_ann_acts_on(table, count)


@pytest.mark.parametrize(
    ("rules", "weapon", "speed"),
    [
        ("magic_speed=false", "long sword +2", 5),
        ("magic_speed=true", "long sword +2", 3),
        ("book", "long sword +2", 3),
        ("magic_speed=true", "dagger +3", 0),
        ("magic_speed=true", "long sword -1", 5),
    ],
)
def test_magic_speed(table, rules, weapon, speed):
    fight(table, f"rules:{rules}", ann=f"F1; hp 9; weapon {weapon}").declare(Ann="attack")
    assert_ann_acts_on(table, 6 + speed)


def targets_of_shots_into_melee(table, rules, size):
    """Whom 24 arrows went for, all aimed at an orc of that size who is fighting Bob."""
    orc = f"HD 1; AC -10; hp 900; D 1; SZ {size}"
    fight(table, f"rules:{rules}", ann=ARCHER, orc=orc, party={"Bob": "F1; AC -10; hp 900"})
    play(table, Orc="attack target:Bob")
    for _ in range(12):
        play(table, Ann="shoot target:Orc")
    return column(table, "target", "Ann")


def test_aimed_shots_into_melee_never_stray(table):
    assert targets_of_shots_into_melee(table, "fire_into_melee=aimed", "M") == ["Orc"] * 24


def test_shots_into_melee_stray_by_size(table):
    # Bob's share is 2 in 3 beside a small foe, and 1 in 7 beside a gargantuan one.
    small = targets_of_shots_into_melee(table, "fire_into_melee=by_size", "S")
    huge = targets_of_shots_into_melee(table, "book", "G")
    assert small.count("Bob") > 10 > huge.count("Bob")


@pytest.mark.parametrize(("rules", "status"), [("group", "dead"), ("death=minus_ten", "dying")])
def test_character_dies_at_zero_by_default(table, rules, status):
    fight(table, f"rules:{rules}")("/hp who:Ann change:=0")
    assert table.who("Ann")["status"] == status
