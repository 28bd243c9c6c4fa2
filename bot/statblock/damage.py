"""Reads `#AT` and `D`, which between them describe a routine."""

import re
from typing import NamedTuple

from bot.combat import limits
from bot.dice import Dice
from bot.statblock.typography import FLAGS

_FIGURE = re.compile(
    r" ?(?:(\d{0,2})d(\d{1,3})|(\d{1,3}) ?- ?(\d{1,3})(?!d)|(\d{1,3}))(?![\dd])"
    r"(?: ?([+-]) ?(\d{1,3})(?![\dd-]))?",
    FLAGS,
)
_TIMES = re.compile(r"\(? ?\bx ?(\d{1,2})\b|(?<=\d)x(\d{1,2})\b", FLAGS)
_RATE = re.compile(r"(\d{1,2}) ?/ ?([1-4])(?! ?[a-z]{3}|\d)|(\d{1,2}) ?/ ?([1-4]) r", FLAGS)
_OR = re.compile(r"\bor\b", FLAGS)
_NOTHING = re.compile(r"nil|none|special|paraly|poison", FLAGS)
_TIMES_FIRST = re.compile(r"(\d{1,2}) ?x ?(?=\d{0,2}[-d]\d)", FLAGS)
_BLOW_NAME = re.compile(r"[a-z' ]{3,24}?[:( ]+(?=\d{0,3}d\d|\d{1,3}-\d)", FLAGS)
_COUNTS_SOMETHING = re.compile(r" ?\d+ (?!each|hp|point|plus|or |per |x ?\d)[a-z]", FLAGS)
_ASIDE = re.compile(r"\([^()]*\)")


class Attacks(NamedTuple):
    """`2 claws/1 bite` has the counts (2, 1). Some layouts put the damage here too."""

    counts: tuple[int, ...]
    rounds: int = 1
    damage: tuple[Dice, ...] = ()


def _outside_brackets(text: str) -> str:
    return _ASIDE.sub(lambda found: " " * len(found[0]), text)


def first_alternative(text: str) -> str:
    found = _OR.search(_outside_brackets(text))
    return text[: found.start()].strip() if found else text


def _parts(text: str) -> list[str]:
    cuts = [found.span() for found in re.finditer(r"[/,]| and ", _outside_brackets(text))]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def read_figure(text: str) -> Dice | None:
    if not (found := _FIGURE.match(text)):
        return None
    count, sides, low, high, flat, sign, bonus = found.groups()
    if sides:
        dice = Dice(int(count or 1), int(sides)) if int(sides) and int(count or 1) else None
    elif low:
        dice = Dice.from_range(int(low), int(high)) if int(low) <= int(high) else None
    else:
        dice = Dice.flat(int(flat))
    return dice and dice.plus(int(sign + bonus) if sign else 0)


def read_damage(text: str) -> tuple[Dice, ...]:
    """Either every figure has its blow's name before it, or none has: `1d6, range 1-3` is one."""
    figures: list[Dice] = []
    named = _BLOW_NAME.match(text) is not None
    for part in _parts(first_alternative(text)):
        if figures and "/" not in text and _COUNTS_SOMETHING.match(part):
            break
        times = _TIMES_FIRST.match(part)
        lead = times or (_BLOW_NAME.match(part) if named else None)
        dice = read_figure(part[lead.end() if lead else 0 :])
        if dice is None and _NOTHING.match(part) and not figures:
            dice = Dice.flat(0)
        if dice is None:
            break
        times = times or _TIMES.search(part)
        figures += [dice] * (int(times[times.lastindex or 0]) if times else 1)
    return tuple(figures[: limits.BLOWS])


def read_attacks(text: str) -> Attacks | None:
    if found := _RATE.match(text):
        count, rounds = (int(number) for number in found.groups() if number)
        return Attacks((count,), rounds)
    if not re.search(r"\d|/", text):
        return None
    counts: list[int] = []
    damage: list[Dice] = []
    text = re.sub(r" [+&] (?=\d+ [a-z])", "/", re.sub(r"[][]", "", text))
    for part in _parts(first_alternative(text)):
        number, dice = re.match(r"\d{1,3}", part), _bracketed_damage(part)
        if counts and not (number or dice or "/" in text):
            break
        counts.append(int(number[0]) if number else 1)
        damage += [dice] if dice else []
    return Attacks(tuple(counts), 1, tuple(damage))


def _bracketed_damage(part: str) -> Dice | None:
    """`bite (1)` gives damage, but `3 (2 claws, bite)` and `1 (2)` count attacks."""
    blow, _, aside = part.partition("(")
    dice = None if _COUNTS_SOMETHING.match(aside) else read_figure(aside)
    return dice if dice and (dice.count or re.search("[a-z]", blow, FLAGS)) else None
