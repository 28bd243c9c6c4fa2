"""What B/X changes in a blow, and what it does not have."""

from collections.abc import Iterator

from bot.combat.blow import Blow, Reckoning
from bot.combat.events import Bonus
from bot.combat.fight import Fight
from bot.combat.stats import RACIAL_CLASSES, Stats
from bot.editions.basic import attack as basic
from bot.editions.basic.movement import has_retreated

_CLASSES = ("cleric", "fighter", "magic-user", "thief", *RACIAL_CLASSES)
_LAST_LEVEL = 14


def reckon(fight: Fight, blow: Blow) -> Reckoning:
    reckoning = basic.reckon(fight, blow)
    # Basic counts a retreat as a blow from the rear, which here has no bonus of its own.
    if "rear" in reckoning.conditions and has_retreated(fight, blow.target):
        reckoning.add("target retreating", 2)
    if blow.reach != "melee":  # only there are the helpless hit without a roll
        known = reckoning.conditions.items()
        reckoning.conditions = {name: each for name, each in known if "helpless" not in each.tags}
    if reckoning.multiplier > 1 and reckoning.dice:
        added = sum(bonus.value for bonus in reckoning.damage_bonuses)
        added += reckoning.dice.bonus if reckoning.dice.count else 0
        reckoning.damage_bonuses.append(Bonus("doubled too", added * (reckoning.multiplier - 1)))
    images = blow.target.effect("mirror image")
    if images and images.charges:  # any attack destroys one, even a miss
        reckoning.base, reckoning.naturals = reckoning.total + 1, False
    return reckoning


def cautions(stats: Stats) -> Iterator[str]:
    yield from basic.cautions(stats, "B/X")
    for each in stats.classes:
        if each.name not in _CLASSES:
            yield f"B/X has no {each.name}, so it fights and saves as the nearest class"
        elif each.level > _LAST_LEVEL:
            yield f"B/X stops at level {_LAST_LEVEL}, so it attacks as that"
