"""Where weapon speed decides: against a spell, and against another weapon in a tie."""

from bot.combat.attacks import forms_of
from bot.combat.fight import Fight
from bot.combat.state import Combatant, Reason
from bot.editions.adnd1e.options import Options


def speed_of(fight: Fight, who: Combatant) -> int | None:
    """Natural attacks, fists and missiles have no speed factor."""
    if fight.action_of(who).arms != "melee":
        return None
    return forms_of(fight, who)[0].speed if who.orders.time is None else who.orders.time


def _weapon(fight: Fight, who: Combatant) -> str:
    return f"{forms_of(fight, who)[0].name or 'speed'} {speed_of(fight, who)}"


def against_a_caster(
    fight: Fight, who: Combatant, caster: Combatant, own_die: int, casters_die: int
) -> tuple[int, Reason]:
    """-1, 0 or 1: before the spell, with it, or after it. The attacker's side did not win."""
    rule, speed = Options.of(fight).attacks_on_casters, speed_of(fight, who)
    if rule == "always_first":
        return -1, Reason("an attack on a caster comes before the spell", caster.id)
    if rule == "initiative_die" or speed is None:
        number, working = casters_die, f"the caster's die {casters_die}"
    elif own_die == casters_die:
        number, working = speed, f"{_weapon(fight, who)} on a tie"
    else:
        number = abs(speed - own_die)
        sign = " (sign dropped)" if speed < own_die else ""
        working = f"{_weapon(fight, who)} − losing die {own_die} = {number}{sign}"
    time = (caster.orders.time or 0) - caster.casting
    nudge = (number > time) - (number < time)
    comparison = ("equal to", "over", "under")[nudge]
    return nudge, Reason(f"{working}, {comparison} casting time {time}", caster.id)


def blows_by_speed(fight: Fight, who: Combatant, foe: Combatant) -> list[tuple[int, Reason]]:
    """Each of its blows in a tie: 0 for the first step, and 1 for the second."""
    own, theirs = speed_of(fight, who) or 0, speed_of(fight, foe) or 0
    pair = f"a tie: {_weapon(fight, who)} against {_weapon(fight, foe)}"
    if own == theirs:
        return [(0, Reason(""))]
    if own > theirs:
        return [(1, Reason(f"{pair}, so second", foe.id))]
    blows, lead = [(0, Reason(f"{pair}, so first", foe.id))], theirs - own
    if Options.of(fight).extra_blows and lead >= min(5, 2 * own):
        blows.append((0, Reason(f"faster by {lead}, so a second blow", foe.id)))
        if lead >= 10:
            blows.append((1, Reason(f"faster by {lead}, so a third blow", foe.id)))
    return blows
