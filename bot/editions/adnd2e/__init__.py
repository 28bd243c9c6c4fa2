"""Advanced Dungeons & Dragons, 2nd edition."""

from bot.combat.catalog import Catalog
from bot.combat.ruleset import Ruleset
from bot.dice import Dice
from bot.editions.adnd2e import actions, attack, morale, order, surprise
from bot.editions.adnd2e.options import PRESETS, Options
from bot.editions.adnd2e.tables import TABLES

RULES = Ruleset(
    key="adnd2e",
    title="AD&D 2e",
    aliases=("2e", "adnd2", "second"),
    options=Options,
    presets=PRESETS,
    catalog=Catalog(__name__),
    actions=actions.ACTIONS,
    class_letters={"d": "druid", "p": "cleric", "m": "magic-user"},
    reach=10,
    range_scale=lambda fight: 3,
    allowance=actions.allowance,
    surprise_die=10,
    surprised_on=3,
    surprise=surprise.who_is_surprised,
    opening_distance=surprise.opening_distance,
    initiative_die=10,
    low_goes_first=True,
    rolls_alone=order.rolls_alone,
    check=actions.check,
    order=order.order,
    thac0=attack.thac0,
    strength=attack.strength,
    bare_hands=Dice(1, 2),
    reckon=attack.reckon,
    missile_target=attack.missile_target,
    save_needed=TABLES.classes.advanced_save,
    save_bonuses=attack.save_bonuses,
    massive_damage=50,
    turning=TABLES.turning,
    morale_dice=Dice(2, 10),
    morale_score=lambda stats: stats.morale,
    morale_triggers=morale.triggers,
    morale_bonuses=morale.bonuses,
    reaction_dice=Dice(2, 10),
    reaction=morale.reaction,
)
