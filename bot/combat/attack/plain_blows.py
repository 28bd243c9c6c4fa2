"""Spares working out the same plain blow for each of a mob, round after round."""

from bot.combat.blow import Blow, Reckoning
from bot.combat.creatures.effects import aura_on
from bot.combat.fight import Fight


def reckoning_of(fight: Fight, blow: Blow) -> Reckoning:
    """The edition's. It may be given again, so it must not be changed."""
    if not _is_plain(fight, blow):
        return fight.rules.reckon(fight, blow)
    attacker, target = blow.attacker, blow.target
    key = Reckoning, attacker.group, target.group, blow.number
    names = attacker.stem, target.stem, target.alias
    case = attacker.stats, target.stats, blow.form, blow.bonus, names
    found: tuple[object, Reckoning] | None = fight.worked_out.get(key)
    if found is None or found[0] != case:
        found = fight.worked_out[key] = case, fight.rules.reckon(fight, blow)
    return found[1]


def _is_plain(fight: Fight, blow: Blow) -> bool:
    """Whether only their stats and names bear on it: they trade ordinary blows, under no effect.
    A rule that brings anything else to bear on such a blow must be ruled out here."""
    attacker, target = blow.attacker, blow.target
    if blow.action != "attack" or blow.reach != "melee" or blow.mods or blow.receives:
        return False
    if attacker.effects or target.effects or target.surprised:
        return False
    if attacker.stats.has_traits and attacker.stats.abilities.has("dives"):
        return False
    for _, round in target.marks:
        if round == fight.state.round:  # such as a retreat
            return False
    theirs = target.declared
    is_trading_blows = theirs is not None and theirs.action == "attack" and not theirs.mods
    return is_trading_blows and not aura_on(fight, attacker)
