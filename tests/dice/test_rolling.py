import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice import DiceError, parse, roll
from tests.dice.reference import d20


class Loaded:
    """A generator that shows the given faces in turn."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randrange(self, sides):
        assert self.faces[0] <= sides
        return self.faces.pop(0) - 1


@pytest.mark.parametrize(
    ("text", "faces", "totals"),
    [
        ("d20", [17], [17]),
        ("D20", [17], [17]),
        ("d%", [100], [100]),
        ("3d6+2", [1, 2, 3], [8]),
        ("3d6x10", [1, 2, 3], [60]),
        ("3d6 × 10", [1, 2, 3], [60]),
        ("1d6–1", [4], [3]),
        ("1d6 − 1", [4], [3]),
        ("(1d4+1)*10", [3], [40]),
        ("1+2*1d4", [3], [7]),
        ("2d6/2", [3, 4], [3]),
        ("-1d4+10", [3], [7]),
        ("4d6kh3", [1, 6, 3, 4], [13]),
        ("4d6kl1", [2, 6, 3, 4], [2]),
        ("2d20kh", [2, 16], [16]),
        ("4d6dl1", [1, 6, 3, 4], [13]),
        ("4d6dh1", [1, 6, 3, 4], [8]),
        ("1d6!", [6, 6, 2], [14]),
        ("2d6r1", [1, 3, 1, 5], [8]),
        ("2d6ro1", [1, 3, 1], [4]),
        ("3#1d6+1", [1, 2, 3], [2, 3, 4]),
        ("2-8", [4, 3], [7]),
        ("8-2", [], [6]),
    ],
)
def test_notation(text, faces, totals):
    dice = Loaded(*faces)
    assert [result.total for result in roll(parse(text), dice)] == totals
    assert dice.faces == []


@pytest.mark.parametrize(
    ("text", "face", "success"),
    [
        ("1d20+2>=15", 13, True),
        ("1d20+2>=15", 12, False),
        ("2-in-6", 2, True),
        ("2 in 6", 3, False),
        ("15%", 15, True),
        ("15%", 16, False),
    ],
)
def test_goals(text, face, success):
    assert roll(parse(text), Loaded(face))[0].success is success


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("1-8", "1d8"),
        ("2-8", "2d4"),
        ("2–7", "1d6+1"),
        ("3-12", "3d4"),
        ("4-11", "1d8+3"),
        ("4-14 club", "2d6+2"),
        ("0-3", "1d4-1"),
    ],
)
def test_a_lone_range_is_read_as_the_books_print_it(text, reading):
    assert parse(text).reading == reading


@pytest.mark.parametrize(
    "label", ["backstab", "dagger", "xorn bite", "rat", "2nd blow", "kobold", "(save)"]
)
def test_a_label_follows_the_dice(label):
    assert parse(f"1d20+3 {label}").label == label
    assert parse(f"1d20 {label}").label == label


def test_dice_that_do_not_count_are_shown_in_brackets():
    assert roll(parse("4d6kh3+2"), Loaded(1, 6, 3, 4))[0].working == "4d6kh3 [(1), 6, 3, 4] + 2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected a number"),
        ("1d8+", "at the end"),
        ("3d6y10", "y10"),
        ("3d6 y10", "y10"),
        ("1d6 2d6", "2d6"),
        ("1d6 x", "expected a number"),
        ("1d6.5", ".5"),
        ("(1d6", "closing bracket"),
        ("1d0", "sides"),
        ("0d6", "at least one"),
        ("1001d6", "1,000 dice"),
        ("100#11d6", "1,000 dice"),
        ("101#1d6", "100 times"),
        ("(" * 21 + "1" + ")" * 21, "20 deep"),
        ("1+" * 150 + "1", "300 characters"),
        ("1d1!", "never stop"),
        ("1d2r1!", "never stop"),
        ("4d6kh5", "must keep"),
        ("1d6r7", "cannot show"),
        ("1d6/0", "zero"),
        ("7-in-6", "more than certain"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(DiceError, match=cause):
        roll(parse(text), random.Random(1))


@given(st.text("0123456789dDkhlrox!%#()+-*/<>= in×٣", max_size=24))
def test_any_text_rolls_or_is_refused(text):
    with contextlib.suppress(DiceError):
        expression = parse(text)
        assert len(roll(expression, random.Random(1))) == expression.repeats


def generated(rng, depth=0):
    """The same expression in our notation and in d20's."""
    if depth < 3 and rng.random() < 0.6:
        (left, their_left), (right, their_right) = generated(rng, depth + 1), generated(rng, 3)
        sign = rng.choice("+-*")
        form = rng.choice(["{}{}{}", "({} {} {})"])
        return form.format(left, sign, right), form.format(their_left, sign, their_right)
    if rng.random() < 0.25:
        return (str(rng.randrange(20)),) * 2
    count, sides = rng.randint(2, 8), rng.choice([4, 6, 8, 10, 12, 20, 100])
    some = rng.randint(1, count - 1)
    rules = [("", ""), ("!", f"e{sides}"), ("r1", "rr1"), ("ro2", "ro2")]
    rules += [(ours + str(some), theirs + str(some)) for ours, theirs in SELECTIONS]
    ours, theirs = rng.choice(rules)
    return f"{count}d{sides}{ours}", f"{count}d{sides}{theirs}"


SELECTIONS = [("kh", "kh"), ("kl", "kl"), ("dl", "pl"), ("dh", "ph")]


def test_the_roller_agrees_with_d20():
    rng = random.Random(20)
    for seed in range(1500):
        ours, theirs = generated(rng)
        if parse(ours).reading:
            continue  # `5-18` is a range to us, and a subtraction to d20
        random.seed(seed)
        assert roll(parse(ours), random.Random(seed))[0].total == d20.roll(theirs).total, ours
