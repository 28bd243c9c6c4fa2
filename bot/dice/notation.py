"""Reads dice notation into an Expression."""

import re
from functools import lru_cache

from bot.dice.plain import Dice
from bot.dice.tree import Brackets, DiceError, Expression, Goal, Negative, Node, Operation, Pool

MAX_LENGTH = 300
MAX_DICE = 1000
MAX_DEPTH = 20
MAX_REPEATS = 100
MAX_SIDES = 1_000_000

_EXAMPLES = "Try 1d20+3, 3d6x10, 4d6kh3, 6#3d6 or 2-in-6."
_FLAGS = re.ASCII | re.IGNORECASE
_PLAIN_SIGNS = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | {"÷": "/", "≥": ">=", "≤": "<="})

_REPEATS = re.compile(r"(\d+) ?# ?", _FLAGS)
_CHANCE = re.compile(r"(\d+)(?:[ -]?in[ -]?(\d+)| ?%)(?= |$)", _FLAGS)
_RANGE = re.compile(r"(\d+) ?- ?(\d+)(?=$| [^-+*/×<>=x]| x[a-z])", _FLAGS)
_ATOM = re.compile(r" ?(?:(\d*)d(\d+|%)|(\d+)|(\()|([-+]))", _FLAGS)
_POOL_RULE = re.compile(r" ?(kh|kl|dh|dl|ro|rr|k|r)(\d+|(?![a-z]))|(!)", _FLAGS)
_SUM_SIGN = re.compile(r" ?([-+])")
_PRODUCT_SIGN = re.compile(r" ?([*×/]|x(?![a-z]))", _FLAGS)
_CLOSE = re.compile(r" ?\)")
_GOAL = re.compile(r" ?(>=|<=|>|<|=)=? ?(-?\d+)", _FLAGS)
_DICE_LIKE = re.compile(
    r"^(?:[-+/<>=!%),.×]|\((?![a-z]{3})|\* ?\d|[a-z]{0,2}\d+\b|d$)|\b\d*d(?:\d|%)", _FLAGS
)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise DiceError(f"Dice may be {MAX_LENGTH} characters at most. Roll them in parts.")
    return _Parser(" ".join(text.translate(_PLAIN_SIGNS).split())).expression()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.dice = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def stuck(self, wanted: str) -> DiceError:
        rest = self.text[self.at :].strip()
        place = f"at “{rest[:20]}”" if rest else "at the end"
        return DiceError(f"I cannot read those dice: I expected {wanted} {place}. {_EXAMPLES}")

    def expression(self) -> Expression:
        repeats = int(found[1]) if (found := self.take(_REPEATS)) else 1
        if not 1 <= repeats <= MAX_REPEATS:
            raise DiceError(f"Repeat a roll from 1 to {MAX_REPEATS} times, as in 6#3d6.")
        tree, goal, reading = self.shorthand() or (self.sum(0), None, "")
        if goal is None and (found := self.take(_GOAL)):
            goal = Goal(found[1], int(found[2]))
        if self.dice * repeats > MAX_DICE:
            raise DiceError(f"That is more than {MAX_DICE:,} dice in all. Roll fewer.")
        rest = self.text[self.at :]
        if rest and (rest[0] != " " or _DICE_LIKE.search(rest[1:])):
            raise self.stuck("an operator, or a space and a label with no dice in it,")
        return Expression(self.text[: self.at], tree, repeats, goal, rest[1:], reading)

    def shorthand(self) -> tuple[Node, Goal | None, str] | None:
        """A chance (`2-in-6`, `15%`) or a lone range (`2-8`)."""
        if found := self.take(_CHANCE):
            number, sides = int(found[1]), int(found[2] or 100)
            if number > sides:
                raise DiceError(f"{found[0]} is more than certain. Try 2-in-6 or 15%.")
            return self.plain_pool(1, sides), Goal("<=", number), f"1d{sides}, {number} or less"
        found = _RANGE.match(self.text, self.at)
        if not found or int(found[1]) >= int(found[2]):
            return None
        self.at = found.end()
        dice = Dice.from_range(int(found[1]), int(found[2]))
        tree: Node = self.plain_pool(dice.count, dice.sides)
        if dice.bonus:
            tree = Operation("+" if dice.bonus > 0 else "-", tree, abs(dice.bonus))
        return tree, None, str(dice)

    def sum(self, depth: int) -> Node:
        tree = self.product(depth)
        while sign := self.take(_SUM_SIGN):
            tree = Operation(sign[1], tree, self.product(depth))
        return tree

    def product(self, depth: int) -> Node:
        tree = self.atom(depth)
        while sign := self.take(_PRODUCT_SIGN):
            tree = Operation("/" if sign[1] == "/" else "×", tree, self.atom(depth))
        return tree

    def atom(self, depth: int, signed: bool = False) -> Node:
        found = self.take(_ATOM)
        if not found or (signed and found[5]):
            raise self.stuck("a number or dice")
        count, sides, number, _, sign = found.groups()
        if number:
            return int(number)
        if sides:
            return self.pool(int(count or 1), 100 if sides == "%" else int(sides))
        if sign:
            inner = self.atom(depth, signed=True)
            return Negative(inner) if sign == "-" else inner
        if depth >= MAX_DEPTH:
            raise DiceError(f"Brackets may go {MAX_DEPTH} deep at most. Take some out.")
        inner = self.sum(depth + 1)
        if not self.take(_CLOSE):
            raise self.stuck("a closing bracket")
        return Brackets(inner)

    def plain_pool(self, count: int, sides: int) -> Pool:
        if not 1 <= sides <= MAX_SIDES:
            raise DiceError(f"A die has from 1 to {MAX_SIDES:,} sides. {_EXAMPLES}")
        if count < 1:
            raise DiceError(f"Roll at least one die. {_EXAMPLES}")
        self.dice += count
        return Pool(count, sides, f"{count}d{sides}", keep=count)

    def pool(self, count: int, sides: int) -> Pool:
        pool = self.plain_pool(count, sides)
        rules: dict[str, tuple[str, int]] = {}
        text = pool.text
        while found := self.take(_POOL_RULE):
            rule = (found[1] or "!").lower()
            kind = "keep" if rule[0] in "kd" else rule[0]
            if kind in rules:
                raise DiceError(f"{text} already has a rule like “{rule}”. Give only one.")
            rules[kind] = rule, int(found[2] or 1)
            text += found[0].strip().lower()
        return _with_rules(count, sides, text, rules) if rules else pool


def _with_rules(count: int, sides: int, text: str, rules: dict[str, tuple[str, int]]) -> Pool:
    selection, number = rules.get("keep", ("kh", count))
    keep = count - number if selection[0] == "d" else number
    if not 1 <= keep <= count:
        raise DiceError(f"{text} must keep from 1 to {count} of its dice, as 4d6kh3 keeps 3.")
    reroll_rule, reroll = rules.get("r", ("", None))
    if reroll is not None and not 1 <= reroll <= sides:
        raise DiceError(f"A d{sides} cannot show {reroll}. Reroll a number from 1 to {sides}.")
    explodes = "!" in rules
    if explodes and "keep" in rules:
        raise DiceError(f"{text} both explodes and keeps some dice. Choose one of the two.")
    endless_faces = {reroll, sides if explodes else None} - {None}
    if len(endless_faces) == sides:
        raise DiceError(f"{text} would never stop rolling. Use a die with more sides.")
    keep_lowest = selection in ("kl", "dh")
    return Pool(count, sides, text, keep, keep_lowest, explodes, reroll, reroll_rule == "ro")
