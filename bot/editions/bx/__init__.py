"""The Basic and Expert rules of 1981, as what differs from Basic."""

from dataclasses import replace
from functools import partial

from bot.combat.advancement import Advancement
from bot.combat.catalog import Catalog, load
from bot.combat.ruleset import Ruleset
from bot.dice import Dice
from bot.editions import basic
from bot.editions.bx import actions, attack, encounter, morale
from bot.editions.bx.options import PRESETS, Options
from bot.editions.bx.tables import TABLES, Tables

_CATALOG = Catalog(__name__, parent=basic.RULES.catalog)
_ADVANCEMENT = load(__name__, "advancement", Advancement, parent=basic.__name__)


def ruleset(tables: Tables) -> Ruleset:
    parent = basic.ruleset(tables)
    return replace(
        parent,
        key="bx",
        title="B/X D&D",
        aliases=("b/x", "ose", "old-school essentials"),
        options=Options,
        presets=PRESETS,
        catalog=_CATALOG,
        advancement=_ADVANCEMENT,
        actions=actions.ACTIONS,
        own_traits=parent.own_traits - {"fighter options"},
        cautions=attack.cautions,
        allowance=actions.allowance,
        check=actions.check,
        advice=actions.advice,
        opening_distance=encounter.opening_distance,
        bare_hands=Dice(1, 2),
        reckon=attack.reckon,
        morale_triggers=morale.triggers,
        morale_bonuses=morale.bonuses,
        reaction=partial(encounter.reaction, tables=tables),
    )


RULES = ruleset(TABLES)
