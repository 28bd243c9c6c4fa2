"""The magic phase, and the actions that have no rule of their own in Basic."""

import pytest

from tests.editions.basic.cast import FIGHTER, MAGE, ORC, fight, order, play


@pytest.mark.parametrize("action", ["ability note:howl", "breath", "item using:wand"])
def test_powers_come_in_the_magic_phase(table, action):
    fight(table, monsters={"Orc": ORC, "Imp": ORC, "Elf": ORC}, Ann=FIGHTER)
    steps = order(table, "2 5", Ann="attack", Imp=f"{action} target:Ann", Elf="shoot using:sling")
    assert steps == [["Elf"], ["Imp"], ["Orc"], ["Ann"]]


def test_a_hit_does_not_spoil_a_wand(table):
    fight(table, Mage=MAGE)
    play(table, "2 5", "Orc=20 1", Mage="item using:wand of magic missile target:Orc")
    assert table.who("Orc")["hp"] < 30


@pytest.mark.parametrize(("save", "left"), [(15, 15), (14, 0)])
def test_a_dragon_breathes_its_hit_points(table, save, left):
    fight(table, monsters={"Small red dragon": ""}, Ann=FIGHTER)
    table("/hp who:monsters change:=30", "/edit who:monsters stats:ML 12")
    play(table, "2 5", f"Ann={save}", Ann="wait", monsters="breath target:Ann")
    assert table.who("Ann")["hp"] == left


@pytest.mark.parametrize(("save", "left"), [(16, 20), (15, 10)])
def test_a_fireball_is_halved_by_a_save_against_spells(table, save, left):
    fight(table, Mage="MU5; hp 9")
    play(table, "5 2", f"Mage=20, Orc={save}", Mage="cast using:fireball target:Orc", Orc="wait")
    assert table.who("Orc")["hp"] == left


def test_a_sleeper_is_hit_without_a_roll(table):
    fight(table, Mage=MAGE, Ann=FIGHTER)
    play(table, Mage="cast using:sleep target:Orc", Ann="attack target:Orc")
    assert [(blow["actor"], blow["die"], blow["hit"]) for blow in table.log()] == [
        ("Ann", None, True)
    ]


def test_binding_stops_the_bleeding(table):
    fight(table, "death=minus_ten", Ann=FIGHTER, Bo=FIGHTER)("/hp who:Bo change:=0")
    play(table, Ann="bind target:Bo", Orc="wait")
    assert (table.who("Bo")["hp"], table.who("Bo")["status"]) == (0, "dying")


def test_any_other_action_is_announced_in_its_turn(table):
    fight(table, Ann=FIGHTER)
    assert "spikes the door" in play(table, Ann="other note:spikes the door").public
