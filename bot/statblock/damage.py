"""Reads `#AT` and `D`, which between them describe a routine."""

import re
from typing import NamedTuple

from bot.combat import limits
from bot.dice import Dice

_FLAGS = re.IGNORECASE | re.ASCII
_FIGURE = re.compile(
    r" ?(?:(\d{0,2})d(\d{1,3})|(\d{1,3}) ?- ?(\d{1,3})(?!d)|(\d{1,3}))(?![\dd])"
    r"(?: ?([+-]) ?(\d{1,3})(?![\dd-]))?",
    _FLAGS,
)
_TIMES = re.compile(r"\(? ?\bx ?(\d{1,2})\b|(?<=\d)x(\d{1,2})\b", _FLAGS)
_RATE = re.compile(r"(\d{1,2}) ?/ ?([1-4])(?! ?[a-z]{3}|\d)|(\d{1,2}) ?/ ?([1-4]) r", _FLAGS)
_OR = re.compile(r"\bor\b", _FLAGS)
_NOTHING = re.compile(r"nil|none|special|paraly|poison", _FLAGS)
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
    figures: list[Dice] = []
    for part in _parts(first_alternative(text)):
        dice = read_figure(part) or (Dice.flat(0) if _NOTHING.match(part) and not figures else None)
        if dice is None:
            break
        times = _TIMES.search(part)
        figures += [dice] * (int(times[1] or times[2]) if times else 1)
    return tuple(figures[: limits.BLOWS])


def read_attacks(text: str) -> Attacks | None:
    if found := _RATE.match(text):
        count, rounds = (int(number) for number in found.groups() if number)
        return Attacks((count,), rounds)
    if not re.search(r"\d|/", text):
        return None
    counts: list[int] = []
    damage: list[Dice] = []
    for part in _parts(first_alternative(text)):
        number = re.match(r"\d{1,3}", part)
        if counts and not number and "/" not in text:
            break
        counts.append(int(number[0]) if number else 1)
        if dice := read_figure(part.partition("(")[2]):
            damage.append(dice)
    return Attacks(tuple(counts), 1, tuple(damage))
