"""Readers of the fields that hold a number."""

import re

from bot.combat import limits
from bot.combat.stats import HitDice
from bot.combat.text import Refusal, fold
from bot.statblock.draft import Draft
from bot.statblock.gear import armor
from bot.statblock.movement import move as move
from bot.statblock.typography import FLAGS

_ALTERNATIVE = re.compile(r" ?(?:or |[/(] ?)-?\d", FLAGS)
_HIT_DICE = re.compile(r"(\d{1,2})(?:d8)?(?:/([2-8])\b| ?([+-]) ?(\d{1,2}))?(?!\d)", FLAGS)
_FEW_POINTS = re.compile(r"1[-d](\d) ?(?:hp|hit points)|<1|less than 1", FLAGS)
_HIT_POINTS = re.compile(
    r"(\d{1,4})(?![\d-]|d\d)(?: each)?(?: ?\(? ?x ?(\d{1,3})\)?)?"
    r"(?:(?:/| ?\((?:normally |of |max\.? )?)(\d{1,4})\)?)?(?:,? and | ?, ?| (?=\d))?",
    FLAGS,
)
_FIXED_POINTS = re.compile(r"([1-9]\d{0,2})(?: ?- ?\d{1,3})? ?(?:hp|hit points)", FLAGS)
_THOUSANDS = r"((?>\d{1,2},\d{3},\d{3}(?!\d)|\d{1,3},\d{3}(?!\d)|\d{1,8}(?!\d)))"
_XP = re.compile(_THOUSANDS + r"(?! ?\+| ?/ ?hp)", FLAGS)
_XP_BY_HIT_POINT = re.compile(
    _THOUSANDS + r" ?\+ ?(\d{1,3}) ?(?:/|per) ?(?:hp|h\.p|hit point)", FLAGS
)
_POINTS_A_DIE = 4.5


def armor_class(draft: Draft, value: str) -> bool:
    if not (found := re.match(r"-? ?\d{1,3}(?!\d)", value, FLAGS)):
        return False
    ac = int(found[0].replace(" ", ""))
    if ac > 10:
        base = 19 if draft.rules.moves_in_feet else 20
        raise Refusal(
            f"AC {ac} is ascending armour class, and these editions count down from 10. "
            f"Subtract it from {base}: write AC {base - ac}."
        )
    if _ALTERNATIVE.match(value, found.end()):
        draft.remark(f"Of the armour classes “{value[:30]}” I took the first, {ac}.")
    armor(draft, value[:80])
    return draft.keep("ac", ac)


def hit_dice(draft: Draft, value: str) -> bool:
    if few := _FEW_POINTS.match(value):
        sides = int(few[1] or 4)
        return draft.keep(
            "hit_dice", HitDice(1, -1) if sides > 4 else HitDice(1, 0, 4 if sides < 4 else 2)
        )
    if fixed := _FIXED_POINTS.match(value):
        draft.hp = draft.hp or [int(fixed[1])]
        dice = max(1, round(int(fixed[1]) / _POINTS_A_DIE))
        draft.remark(f"It has hit points in place of Hit Dice, so it fights as HD {dice}.")
        return draft.keep("hit_dice", HitDice(dice))
    if not (found := _HIT_DICE.match(value)):
        return False
    dice, plus = int(found[1]), int(found[3] + found[4]) if found[3] else 0
    if -plus > dice or re.match(r" ?(?:or|to) \d", value[found.end() :]):
        plus = max(0, plus)
        draft.remark(f"Of the Hit Dice “{value[:30]}” I took the first.")
    if aside := re.search(r"(?:attack|fight|hit)s? as [^)]{1,20}", value, FLAGS):
        draft.remark(f"I did not count “{aside[0]}”. Give its THAC0 with /edit stats:.")
    if size := re.search(r"\(([sml])\)", value[:20], FLAGS):
        draft.keep("size", size[1].upper())
    if points := re.search(r"\(([1-9]\d{0,3}) ?hp", value, FLAGS):
        draft.hp = draft.hp or [int(points[1])]
    return draft.keep(
        "hit_dice", HitDice(dice, plus, int(found[2] or 1)) if dice else HitDice(1, 0, 2)
    )


def hit_points(draft: Draft, value: str) -> bool:
    figures: list[int] = []
    by_count: list[int] = []
    at = 0
    while len(figures) <= limits.COMBATANTS and (found := _HIT_POINTS.match(value, at)):
        figure, times = int(found[1]), int(found[2] or 1)
        figures += [figure] * times
        by_count += [times] * figure if found[2] and times else [figure]
        draft.max_hp, at = int(found[3]) if found[3] and at == 0 else None, found.end()
    if 0 in figures:
        return False
    draft.hp, draft.hp_by_count = figures or draft.hp, by_count
    return bool(figures)


def level(draft: Draft, value: str) -> bool:
    if found := re.match(r"[1-9]\d?\b", value, FLAGS):
        draft.level = draft.level or int(found[0])
    return True


def thac0(draft: Draft, value: str) -> bool:
    found = re.match(r"-?\d{1,2}(?!\d)", value, FLAGS)
    if found and _ALTERNATIVE.match(value, found.end()):
        draft.remark(f"Of the THAC0s “{value[:30]}” I took the first.")
    return draft.keep("thac0", int(found[0]) if found else None)


def experience(draft: Draft, value: str) -> bool:
    """An XP value that cannot be read is passed over, as no fight depends on it."""
    if found := _XP_BY_HIT_POINT.search(value[:40]):
        draft.keep("xp_per_hp", int(found[2]))
    elif (found := _XP.match(value)) and re.match(
        r"(?:, ?| or |/| ?- ?| to )\d", value[found.end() :]
    ):
        draft.remark(f"Of the XP values “{value[:30]}” I took the first.")
    if found:
        draft.keep("xp", int(found[1].replace(",", "")))
    return True


def level_and_experience(draft: Draft, value: str) -> bool:
    """`Level/XP: 3/110+4/hp` gives a monster's level first, which nothing uses."""
    return experience(draft, value.partition("/")[2].strip())


def morale(draft: Draft, value: str) -> bool:
    if not (found := re.search(r"(\d{1,3})( ?- ?\d)?", value[:40], FLAGS)):
        return fold(value).startswith(("special", "n/a", "nil", "none"))
    if found[2] or _ALTERNATIVE.match(value, found.end()):
        draft.remark(f"Of the morale “{value[:30]}” I took {found[1]}.")
    return draft.keep("morale", int(found[1]))


def resistance(draft: Draft, value: str) -> bool:
    if found := re.match(r"\d{1,3}", value, FLAGS):
        draft.keep("magic_resistance", int(found[0]))
    return True


def strength(draft: Draft, value: str) -> bool:
    if found := re.match(r"18 ?[/(] ?(\d{1,3})", value, FLAGS):
        draft.keep("percentile", int(found[1]) or 100)
    return score("strength", draft, value)


def score(name: str, draft: Draft, value: str) -> bool:
    if name == "intelligence" and not value[:1].isdigit():
        draft.add_to("traits", *["mindless"] * fold(value).startswith("non"))
        return True
    found = re.match(r"\d{1,2}(?!\d)", value, FLAGS)
    return draft.keep(name, int(found[0]) if found and 1 <= int(found[0]) <= 25 else None)
