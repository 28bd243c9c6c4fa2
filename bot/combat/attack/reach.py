"""Whom a melee blow can reach, across the distance and past the ranks."""

from collections.abc import Iterator, Sequence

from bot.combat.battlefield.line import distance, open_ground, shortfall
from bot.combat.battlefield.ranks import rank_of, ranks_of, way_to
from bot.combat.blow import Form
from bot.combat.fight import Fight
from bot.combat.state import Combatant


def barred_by_ranks(fight: Fight, who: Combatant, target: Combatant, forms: Sequence[Form]) -> str:
    """Why the ranks keep it from striking that target with those blows, if they do."""
    if not fight.state.width or who.side == target.side or who.effect("swallowed"):
        return ""
    has_a_pole, own = all(form.tagged("pole") for form in forms), rank_of(fight, who, target)
    if own > 1 + has_a_pole:
        return "too far back even for a pole arm" if has_a_pole else "behind the front rank"
    if rank_of(fight, target, who) > 1:
        return f"{target} is behind the front rank"
    clear = ranks_of(fight).clear_feet(who, way_to(who, target), advancing=False)
    if clear is not None and clear < shortfall(fight, who, target):
        return f"a held line bars the way to {target}"
    return ""


def out_of_reach(fight: Fight, who: Combatant, target: Combatant, forms: Sequence[Form]) -> str:
    """Why it cannot strike that target from where it stands, if it cannot."""
    if why := barred_by_ranks(fight, who, target, forms):
        return why
    if not shortfall(fight, who, target):
        return ""
    held_up = "engaged in melee, and " * bool(who.engaged)
    if not (held_up or open_ground(fight, who, target)):
        held_up = "it cannot pass its own front rank, and "
    return f"{held_up}{target} is still {distance(fight, who, target)} ft away"


def within_reach(fight: Fight, who: Combatant, forms: Sequence[Form]) -> Iterator[Combatant]:
    return (foe for foe in fight.foes(who) if not out_of_reach(fight, who, foe, forms))
