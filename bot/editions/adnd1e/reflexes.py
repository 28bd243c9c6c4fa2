"""What Dexterity does for the timing of a shot, and against surprise."""

from bot.combat.fight import Fight
from bot.combat.state import Combatant
from bot.editions.adnd1e.options import Options
from bot.editions.adnd1e.tables import reaction_adjustment, tables_of

WEIGHED_DOWN = "no Dexterity bonus in metal armour with an MV below 12"
_NOT_METAL = (None, "none", "leather", "padded", "studded")
_LIGHTLY_LADEN = 120  # feet, which is an MV of 12


def is_weighed_down(fight: Fight, who: Combatant) -> bool:
    """Whether it has a bonus which, by the book, its gear takes away."""
    stats = who.stats
    heavy = stats.armor not in _NOT_METAL and stats.speed < _LIGHTLY_LADEN
    by_the_book = heavy and Options.of(fight).modifiers == "book"
    return by_the_book and reaction_adjustment(stats, tables_of(fight)) > 0


def reaction_of(fight: Fight, who: Combatant) -> int:
    return 0 if is_weighed_down(fight, who) else reaction_adjustment(who.stats, tables_of(fight))
