"""Stock combatants and short ways to set up a 1e fight."""

from itertools import product

PAIRS = list(product(range(1, 7), repeat=2))

FIGHTER = "F1; AC 5; hp 90; weapon long sword"
CHAMPION = "F13; AC 5; hp 90; weapon long sword"
ARCHER = "F1; AC 5; hp 90; weapon long bow"
MAGE = "MU5; AC 9; hp 90; weapon dagger"
CLERIC = "C3; AC 5; hp 90; weapon footman's mace"
ORC = "AC 6; HD 1; hp 90; weapon long sword"
TROLL = "AC 4; HD 6+6; hp 90; #AT 3; D 5-8/5-8/2-12; SZ L"


def fight(table, party=None, monsters=None, rules="", start=""):
    """Ann against an orc, unless others are named."""
    options = f"edition:adnd1e {start}" + (f" rules:{rules}" if rules else "")
    return table.start(options, party or {"Ann": FIGHTER}, monsters or {"Orc": ORC})


def order(table, dice, **orders):
    """Declares, rolls initiative, and gives the steps as `Ann+Bob, Orc`."""
    if orders:
        table.declare(**orders)
    table(f"/init rolls:{dice}")
    return ", ".join("+".join(step) for step in table.order())


def play(table, dice, rolls="", **orders):
    """Plays a whole round."""
    order(table, dice, **orders)
    return table(f"/resolve rolls:{rolls}" if rolls else "/resolve")


def blow(table, extra="", who="Ann", target="Orc", rolls="1"):
    """The first blow of a routine struck outside the order."""
    earlier = len(table.log())
    table(f"/attack who:{who} target:{target} {extra} rolls:{who}={rolls}")
    return table.log()[earlier]


def lost(table):
    """The segments of surprise that each combatant has yet to lose."""
    return [each["surprised"] for each in table.state["combatants"]]


def column(rows, key):
    return [row[key] for row in rows]
