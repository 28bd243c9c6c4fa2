"""Stock combatants and moves, for rules that read the same in every edition."""

import pytest

from bot.editions import EDITIONS

# B/X is played by Basic's code, and what it changes has tests of its own.
every_edition = pytest.mark.parametrize("edition", [key for key in EDITIONS if key != "bx"])

# Each hits the other on a 10, and the die that is typed for damage is the damage.
HERO = "F1; AC 5; hp 30; THAC0 15; D 1d8"
BRUTE = "AC 5; HD 2; hp 30; THAC0 15; D 1d8"
WEAKLING = "AC 5; HD 1; hp 3; THAC0 15; D 1d8"
ARCHER = "F1; AC 5; hp 30; THAC0 15; weapon long bow, sword"
MAGE = "MU5; AC 5; hp 30"
PRIEST = "C5; AC 5; hp 30"


def scene(table, edition="basic", rules="", start="", *, party=None, **monsters):
    """Ann against an ogre unless others are given, with a plain die a side and no morale."""
    plain = ["morale=off", "initiative=side" if edition == "adnd2e" else "", rules]
    options = f"edition:{edition} {start} rules:{', '.join(filter(None, plain))}"
    return table.start(options, party or {"Ann": HERO}, monsters or {"Ogre": BRUTE})


def horde(table, count, stats=BRUTE, name="Orc", more=""):
    return table(f"/add name:{name} count:{count} {more} stats:{stats}")


def initiative(table, winner="party"):
    """`winner` is party, monsters or tie. Silent players stand idle."""
    dice = {"party": "6 1", "monsters": "1 6", "tie": "3 3"}[winner]
    low_wins = table.state["edition"] == "adnd2e"
    return table(f"/init skip:true rolls:{dice[::-1] if low_wins else dice}")


def play_round(table, winner="party", rolls="", **orders):
    if orders:
        table.declare(**orders)
    initiative(table, winner)
    return table(f"/resolve rolls:{rolls}" if rolls else "/resolve")


def hp(table, name):
    return table.who(name)["hp"]


def status(table, name):
    return table.who(name)["status"]


def effects(table, name):
    return table.who(name)["effects"]


def struck(table, actor=None):
    """The target of each attack so far."""
    return [row["target"] for row in table.log("attack", actor)]


def names(table):
    return [who["name"] for who in table.state["combatants"]]
