"""Every departure from plain side order is explained."""

import pytest

from tests.editions.adnd1e.fights import ARCHER, CHAMPION, CLERIC, FIGHTER, MAGE, ORC, fight, order

ATTACK, FIREBALL = "attack target:Ann", "cast using:fireball target:Orc"


@pytest.mark.parametrize(
    ("ann", "hers", "orc", "its", "dice", "words"),
    [
        (MAGE, FIREBALL, ORC, ATTACK, "6 2", ["long sword 5 − losing die 2 = 3", "casting time 3"]),
        (MAGE, FIREBALL, ORC, ATTACK, "6 3", ["5 − losing die 3 = 2, under casting time 3"]),
        (MAGE, FIREBALL, MAGE, ATTACK, "6 4", ["dagger 2", "losing die 4", "under casting time 3"]),
        (MAGE, FIREBALL, ORC, ATTACK, "3 3", ["long sword 5", "tie", "over casting time 3"]),
        (MAGE, FIREBALL, ARCHER, "shoot target:Ann", "2 1", ["die 2", "under casting time 3"]),
        (MAGE, "attack target:Orc", ORC, ATTACK, "3 3", ["dagger 2", "long sword 5"]),
        (CHAMPION, "attack target:Orc", ORC, ATTACK, "1 6", ["first of 2", "last of 2"]),
        (f"{ARCHER}; Dex 17", "shoot target:Orc", ORC, ATTACK, "3 4", ["3 + Dexterity 2 = 5"]),
        (FIGHTER, "set using:spear", ORC, "charge target:Ann", "1 6", ["set", "charge"]),
        (CLERIC, "cast using:bless target:Ann", ORC, ATTACK, "6 1", ["round"]),
    ],
)
def test_why_gives_the_reason_for_each_override(table, ann, hers, orc, its, dice, words):
    order(fight(table, {"Ann": ann}, {"Orc": orc}), dice, Ann=hers, Orc=its)
    reasons = " ".join(line for line in table("/why").text.splitlines() if "↳" in line)
    assert [word for word in words if word not in reasons] == []


@pytest.mark.parametrize("effect", ["hasted", "slowed"])
def test_why_names_haste_and_slow(table, effect):
    fight(table)(f"/effect add who:Ann name:{effect}")
    order(table, "3 4", Ann="attack target:Orc")
    assert f"↳ {effect}" in table("/why", by="ann").text


def test_why_does_not_call_a_zombie_slowed(table):
    fight(table, monsters={"Zombie": ""})
    assert order(table, "1 6", Ann="attack target:Zombie") == "Ann, Zombie"
    assert "↳ always strikes last" in table("/why").text


def test_why_tells_a_player_nothing_of_a_monsters_spell(table):
    order(fight(table, monsters={"Orc": MAGE}), "3 6", Ann="attack target:Orc",
          Orc="cast using:fireball target:Ann")  # fmt: skip
    assert "casting time 3" in table("/why").text
    said = table("/why", by="ann").text
    assert "casting" not in said
    assert "fireball" not in said


def test_why_names_each_modifier_of_a_blow(table):
    fight(table, {"Ann": "F1; Str 17; weapon long sword +1"})
    order(table, "6 1", Ann="attack target:Orc mods:bless, rear")
    table("/resolve rolls:Ann=10 4")
    said = table("/why", by="ann").text
    assert all(term in said for term in ("Strength 1", "magic 1", "bless 1", "rear 2"))
