"""What may be combined in one round, and the presets."""

import pytest

from tests.editions.basic.cast import FIGHTER, MAGE, fight, play, position, strikers

ELF = "Elf 1; AC 5; hp 30; Str 10; weapon sword, long bow, spear; traits fighter options"
SPELL = "cast using:magic missile target:Orc"
MANEUVERS = ["shoot", "throw", "item using:potion", "stand"]


@pytest.mark.parametrize("action", [*MANEUVERS, SPELL])
def test_one_action_allows_a_shift_and_no_more(table, action):
    fight(table, "actions=one", "distance:60", Ann=ELF)
    reason = table.refused(f"/declare who:Ann action:{action} move:30")
    assert "one action" in reason
    assert "move:5" in reason
    play(table, Ann=f"{action} move:5", Orc="wait")
    assert position(table, "Ann") == 5


@pytest.mark.parametrize("actions", ["one", "move_and_maneuver"])
@pytest.mark.parametrize("action", ["attack", "smash", "disarm"])
def test_an_attack_and_its_variants_combine_with_a_move(table, actions, action):
    armed = {"Orc": "AC 5; HD 1; hp 30; weapon sword"}
    fight(table, f"actions={actions}", "distance:35", monsters=armed, Ann=ELF)
    play(table, Ann=f"{action} move:30", Orc="wait")
    assert (position(table, "Ann"), strikers(table)) == (30, ["Ann"])


@pytest.mark.parametrize("action", [*MANEUVERS, "parry"])
def test_a_maneuver_combines_with_a_move(table, action):
    fight(table, "move_and_maneuver", "distance:60", Ann=ELF)
    play(table, Ann=f"{action} move:30", Orc="wait")
    assert position(table, "Ann") == 30


def test_an_archer_who_moves_shoots_from_the_new_place(table):
    fight(table, "move_and_maneuver", "distance:100", Ann=ELF)
    play(table, Ann="shoot move:30", Orc="wait")
    assert table.log()[0]["needed"] == 13


@pytest.mark.parametrize("feet", [5, 30])
def test_casting_takes_the_full_round(table, feet):
    fight(table, "move_and_maneuver", "distance:60", Mage=MAGE)
    assert "agile" in table.refused(f"/declare who:Mage action:{SPELL} move:{feet}").lower()


def test_the_agile_cast_as_a_maneuver(table):
    fight(table, "move_and_maneuver", "distance:60", Mage=f"{MAGE}; traits agile")
    play(table, Mage=f"{SPELL} move:30", Orc="wait")
    assert (position(table, "Mage"), table.log("spell")[0]["outcome"]) == (30, "cast")


def test_agility_is_no_help_with_one_action(table):
    fight(table, "actions=one", "distance:60", Mage=f"{MAGE}; traits agile")
    assert "one action" in table.refused(f"/declare who:Mage action:{SPELL} move:30")


def test_the_engaged_may_only_shift_beside_a_maneuver(table):
    fight(table, "move_and_maneuver", "distance:5", Ann=ELF)
    assert "withdraw" in table.refused("/declare who:Ann action:item using:potion move:-30")
    play(table, Ann="item using:potion move:-5", Orc="wait")
    assert position(table, "Ann") == -5


@pytest.mark.parametrize(
    ("action", "limit"),
    [
        ("move move:45", 40),
        ("attack move:45", 40),
        ("run move:125", 120),
        ("withdraw move:-25", 20),
        ("retreat move:-45", 40),
    ],
)
def test_a_move_beyond_the_speed_is_refused_with_the_limit(table, action, limit):
    fight(table, options="distance:200", Ann=FIGHTER)
    assert str(limit) in table.refused(f"/declare who:Ann action:{action}")


STANDARD = {
    "initiative": "side",
    "ties": "simultaneous",
    "actions": "one",
    "two_handed": "last",
    "drawing": "last",
    "withdrawal": "half",
    "fire_into_melee": "never",
    "disarm": "on_hit",
    "death": "zero",
    "morale": "auto",
    "lost_target": "lose",
}
BOOK = {
    "two_handed": "individual",
    "drawing": "free",
    "withdrawal": "five_feet",
    "fire_into_melee": "aimed",
    "disarm": "save",
}


@pytest.mark.parametrize(
    ("preset", "changes"),
    [
        ("", {}),
        ("standard", {}),
        ("move_and_maneuver", {"actions": "move_and_maneuver", "drawing": "free"}),
        ("book", BOOK),
    ],
)
def test_what_each_preset_sets(table, preset, changes):
    options = fight(table, preset).state["options"]
    assert {key: options[key] for key in STANDARD} == STANDARD | changes
