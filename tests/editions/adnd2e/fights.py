"""Stock combatants and short ways to play a round of 2nd edition."""

# THAC0 20 against AC 5 needs 15; THAC0 19 against AC 5 needs 14.
FIGHTER = "F1; AC 5; hp 90; weapon long sword"
WIZARD = "MU6; AC 10; hp 90; weapon dagger"
ARCHER = "F1; AC 5; hp 90; weapon short bow"
ORC = "HD 1; AC 5; hp 90; weapon long sword"
TROLL = "HD 6+6; AC 4; hp 90; #AT 3; D 5-8/5-8/5-12; SZ L"


def fight(table, options="", ann=FIGHTER, orc=ORC, party=None, monsters=None):
    """Ann of the party against one orc, and whoever else is named."""
    party, monsters = {"Ann": ann, **(party or {})}, {"Orc": orc, **(monsters or {})}
    return table.start(f"edition:adnd2e {options}", party=party, monsters=monsters)


def play(table, init="1 10", rolls="", **orders):
    """Plays a round. Unless `init` says otherwise, the party is well ahead."""
    if orders:
        table.declare(**orders)
    table(f"/init rolls:{init} skip:true")
    return table(f"/resolve rolls:{rolls}" if rolls else "/resolve")


def strike(table, options="", who="Ann", target="Orc", dice="10 1"):
    """One routine outside the order; returns its first blow from the log."""
    before = len(table.log())
    table(f"/attack who:{who} target:{target} {options} rolls:{who}={dice}")
    return table.log()[before]


def column(table, key, actor=None, kind="attack"):
    return [row[key] for row in table.log(kind, actor)]


def assert_ann_acts_on(table, count, die=6):
    """Rolls initiative, and times Ann against an orc who acts on a known count.

    The orc's ability has a set time, so a tie shows the count without reading any text.
    """
    orc_die = min(count, 10)
    table.declare(Orc=f"ability time:{count - orc_die}" if count > 10 else "other")
    table(f"/init rolls:{die} {orc_die}")
    assert table.order()[0] == ["Ann", "Orc"]
