"""Morale: two causes, both of the whole side, and no more checks after two are passed."""

from collections.abc import Iterator, Sequence

from bot.combat.events import Bonus
from bot.combat.fight import Fight
from bot.combat.morale_tally import Tally, checks_passed
from bot.combat.state import Combatant, Trigger
from bot.editions.basic.morale import certain, within_the_limit

_ENOUGH_PASSES = 2
_NEVER_FAILS = 12


def _is_a_retainer(who: Combatant) -> bool:
    return who.owner is not None or who.stats.abilities.has("henchman")


def _fights_to_the_death(who: Combatant) -> bool:
    return checks_passed(who) >= _ENOUGH_PASSES and not _is_a_retainer(who)


def triggers(
    fight: Fight, group: Sequence[Combatant], tally: Tally
) -> Iterator[tuple[Combatant, Trigger]]:
    for who in group:
        score, side = who.stats.morale, who.side
        if score is None or not who.standing or certain(score):
            continue
        if certain(score) is False:
            yield who, Trigger("never fights", whole_group=False)
        elif not (_is_a_retainer(who) or _fights_to_the_death(who)):
            if tally.slain[side]:
                yield who, Trigger(f"first death among {side}")
            if tally.out_of_action[side] * 2 >= tally.present[side] > 1:
                yield who, Trigger("half out of action")
            return


def bonuses(
    fight: Fight, members: Sequence[Combatant], tally: Tally, due: list[Bonus]
) -> list[Bonus]:
    """Only the DM and spells adjust a check. One that is no longer owed cannot fail."""
    if all(map(_fights_to_the_death, members)):
        return [Bonus("two checks passed", _NEVER_FAILS - (members[0].stats.morale or 0))]
    return within_the_limit(due)
