"""The three presets, set by an admin or for one fight."""

import pytest

from tests.editions.adnd1e.fights import fight, lost

OUTLINE = {
    "surprise_length": "difference",
    "mutual_surprise": "cancels",
    "freed_by_dexterity": "waits",
    "ready_missiles": "triple",
    "attacks_on_casters": "weapon_speed",
    "full_round_spells": "last",
    "move_and_act": True,
    "extra_blows": False,
    "fire_into_melee": "even",
    "modifiers": "outline",
    "weapon_vs_armor": True,
    "death": "minus_ten",
    "morale": "ask",
    "lost_target": "lose",
}
PRESETS = {
    "outline": OUTLINE,
    "two_segments": OUTLINE
    | {"surprise_length": "capped", "freed_by_dexterity": "acts", "ready_missiles": "normal"},
    "book": OUTLINE
    | {
        "surprise_length": "own_roll",
        "mutual_surprise": "difference",
        "move_and_act": False,
        "extra_blows": True,
        "fire_into_melee": "by_size",
        "modifiers": "book",
    },
}
OTHER_VALUES = {
    "surprise_length": "second_die",
    "mutual_surprise": "difference",
    "freed_by_dexterity": "acts",
    "ready_missiles": "normal",
    "attacks_on_casters": "side_order",
    "full_round_spells": "in_order",
    "move_and_act": False,
    "extra_blows": True,
    "fire_into_melee": "aimed",
    "modifiers": "book",
    "weapon_vs_armor": False,
}


def options(table):
    return {name: value for name, value in table.state["options"].items() if name in OUTLINE}


def test_the_default_is_the_outline(table):
    assert options(fight(table)) == OUTLINE


@pytest.mark.parametrize("preset", PRESETS)
def test_an_admin_sets_a_preset_for_the_server(table, preset):
    table("/config set option:surprise_length value:second_die", f"/config preset name:{preset}")
    assert options(fight(table)) == PRESETS[preset]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_fights_preset_beats_the_servers(table, preset):
    table(f"/config preset name:{'two_segments' if preset == 'book' else 'book'}")
    assert options(fight(table, rules=preset)) == PRESETS[preset]


@pytest.mark.parametrize(("name", "value"), OTHER_VALUES.items())
def test_each_option_is_set_for_one_fight_or_by_an_admin(table, name, value):
    assert options(fight(table, rules=f"{name}={value}")) == OUTLINE | {name: value}
    assert options(fight(table)) == OUTLINE
    table(f"/config set option:{name} value:{value}")
    assert options(fight(table)) == OUTLINE | {name: value}


def test_a_fight_can_amend_its_preset(table):
    fight(table, rules="book, move_and_act=true")
    assert options(table) == PRESETS["book"] | {"move_and_act": True}


def test_a_running_fight_keeps_its_rules(table):
    fight(table)("/config preset name:book", "/surprise rolls:party=1, monsters=6")
    assert lost(table) == [5, 0]
