"""Basic Dungeons & Dragons: the BECMI sets and the Rules Cyclopedia."""

from functools import partial

from bot.combat.advancement import Advancement
from bot.combat.battlefield.line import yards_outdoors
from bot.combat.catalog import Catalog, load
from bot.combat.round.surprise import one_free_round
from bot.combat.ruleset import Ruleset
from bot.dice import Dice
from bot.editions.basic import actions, attack, drawing, economy, morale, movement, order
from bot.editions.basic.options import PRESETS, Options
from bot.editions.basic.tables import TABLES, Tables, modifier

_CATALOG = Catalog(__name__)
_ADVANCEMENT = load(__name__, "advancement", Advancement)
_OWN_TRAITS = frozenset(
    {"always first", "always last", "draw", "agile", "fighter options", "natural weapons"}
)


def ruleset(tables: Tables) -> Ruleset:
    """These rules, played by the given figures. A variant begins here."""
    return Ruleset(
        key="basic",
        title="Basic D&D",
        aliases=("becmi", "rc", "cyclopedia"),
        options=Options,
        presets=PRESETS,
        catalog=_CATALOG,
        tables=tables,
        actions=actions.ACTIONS,
        class_letters={"d": "dwarf", "p": "paladin", "m": "magic-user"},
        moves_in_feet=True,
        ascending_base=19,
        cautions=attack.cautions,
        own_traits=_OWN_TRAITS,
        regeneration_delays=tables.regeneration_delays,
        edge_kills_sleepers=True,
        lowest_level=1,
        reach=5,
        reach_engages=True,
        rounds_per_turn=60,
        timed_spells=False,
        range_scale=yards_outdoors,
        allowance=economy.allowance,
        escapes=movement.escapes,
        surprise_die=6,
        surprised_on=2,
        surprise=one_free_round,
        opening_distance=order.opening_distance,
        initiative_die=6,
        rolls_alone=order.rolls_alone,
        check=economy.check,
        advice=drawing.advice,
        order=order.order,
        thac0=partial(attack.thac0, tables=tables),
        linear_thac0=partial(attack.linear_thac0, tables=tables),
        strength=partial(attack.strength, tables=tables),
        bare_hands=Dice.flat(1),
        reckon=attack.reckon,
        missile_target=attack.missile_target,
        save_needed=partial(attack.save_needed, tables=tables),
        save_bonuses=partial(attack.save_bonuses, tables=tables),
        borrowed_spells=tables.borrowed_spells,
        turning=tables.turning,
        morale_dice=Dice(2, 6),
        morale_score=lambda stats: stats.morale,
        morale_triggers=morale.triggers,
        morale_bonuses=morale.bonuses,
        morale_certain=morale.certain,
        reaction_dice=Dice(2, 6),
        reaction=partial(morale.reaction, tables=tables),
        advancement=_ADVANCEMENT,
        dexterity_ac=lambda stats: -modifier(stats.dexterity, tables),
    )


RULES = ruleset(TABLES)
