"""How these tests open a fight."""

from tests.editions.basic.cast import ORC


def fight(table, rules="", options="", monsters=None, **party):
    """Against one orc, unless told otherwise."""
    rules = f"rules:{rules}" if rules else ""
    return table.start(f"edition:bx {options} {rules}", party, monsters or {"Orc": ORC})
