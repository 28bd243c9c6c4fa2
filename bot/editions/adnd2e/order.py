"""The order of a round: each act's count is a d10 plus its modifiers, and low goes first."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.combat import spells
from bot.combat.arms import BARE_HANDS, Form, missile_rate, rate_factor, shots, this_round
from bot.combat.attacks import charge_met_by, chargers_by_target, forms_of
from bot.combat.catalog import band
from bot.combat.events import Bonus, terms
from bot.combat.fight import Fight
from bot.combat.initiative import initiative_of
from bot.combat.ruleset import Slot
from bot.combat.state import Act, Combatant, Reason
from bot.combat.stats import WARRIORS
from bot.editions.adnd2e.options import Options
from bot.editions.adnd2e.tables import TABLES

_PASSES = ("By the count", "Second attacks", "Third attacks")
_LAST = 1000


def rolls_alone(fight: Fight, who: Combatant) -> bool:
    rule = Options.of(fight).initiative
    return rule == "individual" or (rule == "players" and who.owner is not None)


def order(fight: Fight, actors: Sequence[Combatant]) -> Iterator[Slot]:
    charged = chargers_by_target(actors)
    for who in actors:
        action, using = who.orders.action, who.orders.using
        if spells.takes_a_round(who):
            why = (Reason("a spell of a round or more ends last"),)
            yield Slot((_LAST,), Act(who.id, action, 0, who.aim, using, reasons=why), "Long spells")
            continue
        chargers = charged.get(who.id, [])
        count, reason = count_of(fight, who, chargers)
        met, attacks = charge_met_by(who, chargers), attacks_a_round(fight, who)
        for part in range(max(1, attacks)):
            later = [Reason(f"attack {part + 1} comes after everyone's first")] if part else []
            charger = None if part else met
            target = charger.id if charger else who.aim
            act = Act(
                who.id,
                action,
                part,
                target,
                using,
                min(1, attacks),
                bool(charger),
                (reason, *later),
            )
            yield Slot(
                (part, count), act, _PASSES[part] if part < 3 else "Later attacks", f"Count {count}"
            )


def attacks_a_round(fight: Fight, who: Combatant) -> int:
    """3/2 is two in even rounds. Moving halves the rate of fire."""
    action, stats = fight.action_of(who), who.stats
    if not action.arms or action.bare_handed:
        return 1
    if action.arms != "melee":
        rate = missile_rate(who, forms_of(fight, who)[0]) * rate_factor(fight, who)
        return shots(fight, who, rate / 2 if who.orders.move else rate)
    level = 0 if stats.attacks else stats.level_as(*WARRIORS)
    rate = stats.written_rate or Fraction(*band(TABLES.warrior_attacks, level)[1:])
    round = fight.state.round
    return this_round(rate * rate_factor(fight, who), more=round > 0 and round % 2 == 0)


def count_of(fight: Fight, who: Combatant, chargers: Sequence[Combatant]) -> tuple[int, Reason]:
    die = initiative_of(fight, who).value
    modifiers = [] if Options.of(fight).initiative == "side" else _speed(fight, who)
    names = [*(effect.name for effect in who.effects), *who.orders.mods]
    names += ["set"] if who.action == "set" else []
    known = fight.rules.catalog.conditions.items
    for name in dict.fromkeys(names):
        if name in known and not (name == "hasted" and who.action == "cast"):
            modifiers.append(Bonus(name, known[name].initiative))
    count = die + sum(modifier.value for modifier in modifiers)
    own_sum = f"{die}{terms(modifiers)}"
    if not chargers:
        return count, Reason(f"{own_sum} = {count}")
    text = f"{own_sum} − being charged 2 = {count - 2}"
    return count - 2, Reason(text, chargers[0].id, veiled=f"{own_sum} = {count}")


def _speed(fight: Fight, who: Combatant) -> list[Bonus]:
    """The modifier for what it does. A `time:` stands in for the table's."""
    orders, time = who.orders, who.orders.time
    if orders.action == "item" and orders.using.startswith("scroll"):
        rule = spells.rule_for(fight, who, orders)
        time = rule.time if rule and time is None else time
        quicker = Options.of(fight).scroll_time == "minus_one"
        return [Bonus(orders.using, time or 0), Bonus("scroll", -1 if quicker and time else 0)]
    if time is not None:
        return [Bonus(orders.using or orders.action, time)]
    if orders.action == "item":
        kind = spells.item_parts(orders.using)[0]
        return [Bonus(kind, TABLES.item_speed[kind])]
    if not fight.action_of(who).arms:
        return [Bonus(orders.action, TABLES.action_speed.get(orders.action, 0))]
    speeds = (_weapon_speed(fight, who, form) for form in forms_of(fight, who))
    return max(speeds, key=lambda each: sum(modifier.value for modifier in each))


def _weapon_speed(fight: Fight, who: Combatant, form: Form) -> list[Bonus]:
    if form.name == BARE_HANDS:
        return []
    if form.speed is None:
        size = who.stats.size
        return [
            Bonus(
                f"size {size}" if size else "size M (none given)", TABLES.natural_speed[size or "M"]
            )
        ]
    plus = max(0, min(form.plus, form.speed)) if Options.of(fight).magic_speed else 0
    return [Bonus(form.name, form.speed), Bonus("magic", -plus)]
