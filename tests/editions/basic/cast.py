"""The combatants of these tests, and the two steps that most of them take."""

# Each of the first three hits AC 5 on a 14, and is AC 5.
FIGHTER = "F1; AC 5; hp 30; weapon sword"
ARCHER = "F1; AC 5; hp 30; weapon long bow, sword"
ORC = "AC 5; HD 1; hp 30; D 1d6"
MAGE = "MU1; AC 5; hp 30; weapon dagger"
LORD = "F9; AC 5; hp 60; Str 10; weapon sword"


def fight(table, rules="", options="", monsters=None, **party):
    """Opens a Basic fight: against one orc, unless told otherwise."""
    rules = f"rules:{rules}" if rules else ""
    return table.start(f"edition:basic {options} {rules}", party, monsters or {"Orc": ORC})


def play(table, initiative="5 2", rolls="", **orders):
    """Plays a whole round, which the party wins unless told otherwise."""
    if orders:
        table.declare(**orders)
    table(f"/init rolls:{initiative}")
    return table(f"/resolve rolls:{rolls}" if rolls else "/resolve")


def order(table, initiative="5 2", **orders):
    table.declare(**orders)
    table(f"/init rolls:{initiative}")
    return table.order()


def needed(table, actor):
    return [blow["needed"] for blow in table.log(actor=actor)]


def damage(table, actor):
    return [blow["damage"] for blow in table.log(actor=actor)]


def strikers(table):
    return [blow["actor"] for blow in table.log()]


def position(table, name):
    return table.who(name)["position"]
