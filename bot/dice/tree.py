"""The shape of a parsed dice expression."""

import operator
from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct


class DiceError(ValueError):
    """Dice that cannot be read, rolled or counted. The message is fit to show a user."""


class Pool(Struct, frozen=True):
    """Dice of one size, such as `4d6kh3`."""

    count: int
    sides: int
    text: str
    keep: int
    keep_lowest: bool = False
    explodes: bool = False
    reroll: int | None = None
    reroll_once: bool = False


class Operation(Struct, frozen=True):
    symbol: str
    left: "Node"
    right: "Node"


class Brackets(Struct, frozen=True):
    inner: "Node"


class Negative(Struct, frozen=True):
    inner: "Node"


Node: TypeAlias = int | Pool | Operation | Brackets | Negative


class Goal(Struct, frozen=True):
    """The `>=15` of `1d20+2>=15`."""

    symbol: str
    number: int

    def met_by(self, total: int) -> bool:
        return COMPARISONS[self.symbol](total, self.number)


class Expression(Struct, frozen=True):
    """`text` is what was typed, less its label; `reading` spells out a range or a chance."""

    text: str
    tree: Node
    repeats: int = 1
    goal: Goal | None = None
    label: str = ""
    reading: str = ""


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise DiceError("That divides by zero. Divide by something that cannot be 0.")
    return left // right


ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": _divide,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
