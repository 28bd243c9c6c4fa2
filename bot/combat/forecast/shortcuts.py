"""Spares a forecast working out the same plain blow thousands of times."""

from dataclasses import replace

from bot.combat.blow import Blow, Reckoning
from bot.combat.creatures.effects import aura_on
from bot.combat.fight import Fight
from bot.combat.ruleset import Ruleset
from bot.combat.stats import Stats


def remembering(rules: Ruleset) -> Ruleset:
    """The same rules, for many playings of one fight. The edition reckons each plain blow once."""
    known: dict[tuple[object, ...], tuple[Stats, Stats, Reckoning]] = {}

    def reckon(fight: Fight, blow: Blow) -> Reckoning:
        if not _is_plain(fight, blow):
            return rules.reckon(fight, blow)
        attacker, target, form = blow.attacker, blow.target, blow.form
        key = attacker.id, target.id, form.name, form.plus, form.hand, form.written, blow.bonus
        found = known.get(key)
        if found is None or found[0] is not attacker.stats or found[1] is not target.stats:
            found = known[key] = attacker.stats, target.stats, rules.reckon(fight, blow)
        return found[2]

    return replace(rules, reckon=reckon)


def _is_plain(fight: Fight, blow: Blow) -> bool:
    """Whether nothing but their stats bears on it: they trade ordinary blows, under no effect."""
    attacker, target = blow.attacker, blow.target
    if blow.action != "attack" or blow.reach != "melee" or blow.mods or blow.receives:
        return False
    if (
        attacker.effects
        or target.effects
        or target.surprised
        or attacker.stats.abilities.has("dives")
    ):
        return False
    theirs = target.declared
    is_trading_blows = theirs is not None and theirs.action == "attack" and not theirs.mods
    return is_trading_blows and not aura_on(fight, attacker)
