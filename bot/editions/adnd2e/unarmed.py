"""Punching, wrestling and overbearing."""

from msgspec import structs

from bot.combat import attacks
from bot.combat.arms import first_suitable
from bot.combat.blows import Struck, strike
from bot.combat.catalog import band
from bot.combat.effects import add_effect, end_effect, lasting
from bot.combat.field import opponents
from bot.combat.fight import Fight
from bot.combat.rolls import D100
from bot.combat.ruleset import Lost
from bot.combat.state import Act, Combatant
from bot.combat.wounds import inflict
from bot.dice import Dice
from bot.editions.adnd2e.attack import strength
from bot.editions.adnd2e.tables import TABLES

_PER_SIZE = 4


def _close(fight: Fight, who: Combatant, act: Act) -> Combatant:
    """An armed defender strikes first at whoever comes at it empty-handed."""
    target = attacks.come_to_blows(fight, who, act)
    armed = first_suitable(fight.rules, target, "melee") and not target.effect("in a hold")
    if armed and who.standing and not fight.unable(target):
        fight.tell(f"{target} is armed, and strikes first.")
        attacks.free_routine(fight, target, who, ("against unarmed",))
        if not who.standing:
            raise Lost("cut down while closing")
    return target


def _try(fight: Fight, who: Combatant, target: Combatant, bonus: int = 0) -> Struck:
    blow = attacks.blow_at(fight, who, target, attacks.forms_of(fight, who)[0])
    return strike(fight, structs.replace(blow, harmless=True, bonus=blow.bonus + bonus))


def punch(fight: Fight, who: Combatant, act: Act) -> None:
    target = _close(fight, who, act)
    if not (struck := _try(fight, who, target)).hit:
        return
    row = band(TABLES.unarmed, struck.roll)
    fight.tell(f"A {row.punch}." if row.punch[0] != "u" else f"An {row.punch}.")
    damage = row.damage + strength(who.stats)[1]
    # A punch knocks out, and never kills.
    if felled := target.hp is not None and damage >= target.hp:
        damage = (target.hp or 1) - 1
    inflict(fight, target, damage, who)
    if felled:
        add_effect(fight, target, lasting(fight, "unconscious", None))
        fight.tell(f"{target} is knocked unconscious.")
    elif fight.dice.secretly(who, "knockout", D100) <= row.knockout:
        rounds = fight.dice.secretly(target, "duration", Dice(1, 10))
        add_effect(fight, target, lasting(fight, "stunned", rounds))
        fight.tell(f"{target} is stunned.")


def wrestle(fight: Fight, who: Combatant, act: Act) -> None:
    target = _close(fight, who, act)
    hold = target.effect("in a hold")
    if hold and hold.source == who.id:
        fight.tell(f"{who} keeps the hold on {target}.")
        rounds = fight.state.round - hold.since
    elif (
        struck := _try(fight, who, target, TABLES.wrestling_in_armor.get(who.stats.armor or "", 0))
    ).hit:
        row, rounds = band(TABLES.unarmed, struck.roll), 0
        fight.tell(f"{row.wrestle.capitalize()}{', and a hold' if row.holds else ''}.")
        if row.wrestle in ("throw", "gouge"):
            end_effect(fight, who, "in a hold")
        hold = structs.replace(lasting(fight, "in a hold", 1), source=who.id) if row.holds else None
    else:
        return
    if hold:
        add_effect(fight, target, structs.replace(hold, until=fight.state.round + 1))
    inflict(fight, target, max(1, 1 + rounds + strength(who.stats)[1]), who)


def overbear(fight: Fight, who: Combatant, act: Act) -> None:
    target = _close(fight, who, act)
    helpers = [w for w in opponents(fight, target) if w is not who and w.action == "overbear"]
    bonus = _PER_SIZE * (who.stats.size_step - target.stats.size_step) + len(helpers)
    if _try(fight, who, target, bonus).hit:
        add_effect(fight, target, lasting(fight, "prone", None))
        fight.tell(f"{target} is pulled down.")
