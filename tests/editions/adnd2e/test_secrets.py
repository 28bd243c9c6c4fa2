"""Until a monster acts, nothing that a player sees depends on what it declared."""

import pytest

from tests.editions.adnd2e.fights import WIZARD, fight, play
from tests.table import Table

ORDERS = [
    "attack using:dagger",
    "attack using:halberd mods:hasted",
    "shoot using:long bow",
    "charge target:Ann",
    "set using:spear",
    "cast using:fireball target:Ann",
    "cast using:bless",
    "item using:wand",
    "parry",
    "grapple target:Ann",
    "retreat",
    "wait",
]


def seen_by_ann(path, options, dice, mine, order):
    table = Table(path)
    try:
        fight(table, options, ann="F7; AC 5; hp 90; weapon long sword")
        seen = [table.declare(Orc=order).public, table(f"/declare action:{mine}", by="ann").text]
        seen.append(table(f"/init rolls:{dice}").public)
        for line in ("/why", "/why who:Orc", "/status", "/encounter export format:json"):
            seen.append(table(line, by="ann").text)
        return seen
    finally:
        table.close()


@pytest.mark.parametrize(
    ("options", "dice", "mine"),
    [
        ("", "6 5", "attack target:Orc"),
        ("", "6 5", "pummel target:Orc"),
        ("rules:initiative=individual", "Ann=6, Orc=5", "attack target:Orc"),
    ],
)
def test_player_sees_the_same_whatever_the_monster_declared(tmp_path, options, dice, mine):
    plain = seen_by_ann(tmp_path / "plain.db", options, dice, mine, "attack")
    for number, order in enumerate(ORDERS):
        assert seen_by_ann(tmp_path / f"{number}.db", options, dice, mine, order) == plain, order


def test_step_before_the_monsters_spell_does_not_name_it(table):
    fight(table).declare(Ann="attack", Orc="cast using:fireball target:Ann")
    table("/init rolls:1 9")
    seen = table("/resolve step:true rolls:Ann=2").public + table("/why", by="ann").text
    assert "fireball" not in seen.lower()
    assert "12" not in seen


def test_monsters_lost_spell_is_never_named(table):
    fight(table, orc=WIZARD)
    said = play(table, rolls="Ann=19 3", Ann="attack", Orc="cast using:fireball target:Ann")
    assert table.log("spell")[0]["outcome"] == "lost"
    seen = said.public + table("/why", by="ann").text + table("/encounter export", by="ann").text
    assert "fireball" not in seen.lower()


def test_monsters_count_is_shown_once_it_has_acted(table):
    play(fight(table), "6 5", Ann="attack")
    assert "5 + long sword 5 = 10" in table("/why", by="ann").text
