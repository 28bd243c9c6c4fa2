"""Morale and reaction, both on 2d10."""

from collections.abc import Iterator, Sequence

from bot.combat.catalog import band
from bot.combat.events import Bonus
from bot.combat.fight import Fight
from bot.combat.morale import Tally, share_lost
from bot.combat.state import Combatant, Trigger
from bot.editions.adnd2e.options import Options
from bot.editions.adnd2e.tables import TABLES

QUARTER, HALF = Trigger("a quarter lost", -2), Trigger("half lost", -4)


def triggers(
    fight: Fight, group: Sequence[Combatant], tally: Tally
) -> Iterator[tuple[Combatant, Trigger]]:
    first, lost = group[0], share_lost(group)
    if any(who.surprised for who in group):
        yield first, Trigger("surprised", -2)
    if lost >= 0.25:
        yield first, HALF if lost >= 0.5 else QUARTER
    if any(who.marked("slain by magic") is not None for who in group):
        yield first, Trigger("an ally slain by magic")
    if any(leader.side == first.side and not leader.standing for leader in tally.leaders):
        yield first, Trigger("leader lost")


def bonuses(
    fight: Fight, members: Sequence[Combatant], tally: Tally, due: list[Bonus]
) -> list[Bonus]:
    if any(bonus.name == HALF.cause for bonus in due):
        due = [bonus for bonus in due if bonus.name != QUARTER.cause]
    if Options.of(fight).morale_modifiers == "trigger":
        return due
    side, rank = members[0].side, members[0].stats.rank
    own, foes = tally.standing[side], tally.of_foes(tally.standing, side)
    return [
        *due,
        Bonus("Hit Dice", 0 if rank is None else band(TABLES.morale_by_hit_dice, rank)[1]),
        Bonus("foes use magic", -2 * (side in tally.bespelled)),
        Bonus("magic of their own", 2 * (side in tally.casters)),
        Bonus("no foe slain", -2 * (not tally.kills[side])),
        Bonus("outnumbered", -4 * (foes >= 3 * own)),
        Bonus("outnumbering", 2 * (own >= 3 * foes)),
    ]


def reaction(total: int, speaker: Combatant | None) -> str:
    """Low is friendly. Someone who parleys is read in the friendly column."""
    _, friendly, indifferent = band(TABLES.reactions, total)
    return friendly if speaker else indifferent
