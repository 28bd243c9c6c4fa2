import operator
import random
from fractions import Fraction

import icepool
import pytest

from bot.dice import DiceError, odds, parse

SIGNS = {"+": operator.add, "-": operator.sub, "x": operator.mul, "/": operator.floordiv}


def generated_pool(rng):
    count, sides = rng.randint(2, 4), rng.choice([3, 4, 6, 8])
    die, text = icepool.d(sides), f"{count}d{sides}"
    if rule := rng.choice(["", "", "r", "ro"]):
        die, text = die.reroll([1], depth="inf" if rule == "r" else 1), f"{text}{rule}1"
    some = rng.randint(1, count - 1)
    return rng.choice(
        [
            (text, count @ die),
            (f"{text}kh{some}", die.highest(count, some)),
            (f"{text}kl{some}", die.lowest(count, some)),
            (f"{text}dl{some}", die.highest(count, count - some)),
            (f"{text}dh{some}", die.lowest(count, count - some)),
        ]
    )


def test_odds_agree_with_icepool():
    rng = random.Random(6)
    for _ in range(150):
        text, die = generated_pool(rng)
        for _ in range(rng.randrange(3)):
            sign, number = rng.choice(list(SIGNS)), rng.randint(1, 9)
            other_text, other = rng.choice([generated_pool(rng), (str(number), number)])
            text, die = f"({text}){sign}{other_text}", SIGNS[sign](die, other)
        ways = odds(parse(text)).ways
        ours = {total: Fraction(count, sum(ways.values())) for total, count in ways.items()}
        assert ours == {total: die.probability(total) for total in die.outcomes()}, text


def test_two_dice():
    counted = odds(parse("2d6"))
    assert counted.mean == 7
    assert counted.chance(lambda total: total >= 10) == Fraction(1, 6)


@pytest.mark.parametrize("text", ["1000d1000", "1000d6kh500", "1d6!", "d1000000", "1d6/(1d2-1)"])
def test_what_cannot_be_counted_is_refused(text):
    with pytest.raises(DiceError):
        odds(parse(text))
