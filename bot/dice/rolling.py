"""Rolls an Expression, and shows every die."""

from random import Random

from msgspec import Struct

from bot.dice.tree import ARITHMETIC, Brackets, Expression, Node, Operation, Pool


class Roll(Struct, frozen=True):
    """`working` reads like `4d6kh3 [6, 4, 3, (1)] + 2`: a die in round brackets does not count."""

    total: int
    working: str
    success: bool | None


def roll(expression: Expression, rng: Random) -> list[Roll]:
    """One Roll for each repeat."""
    goal = expression.goal
    rolls = []
    for _ in range(expression.repeats):
        total, working = _evaluate(expression.tree, rng)
        rolls.append(Roll(total, working, goal.met_by(total) if goal else None))
    return rolls


def _evaluate(node: Node, rng: Random) -> tuple[int, str]:
    if isinstance(node, int):
        return node, str(node)
    if isinstance(node, Pool):
        return _roll_pool(node, rng)
    if isinstance(node, Operation):
        left, left_working = _evaluate(node.left, rng)
        right, right_working = _evaluate(node.right, rng)
        total = ARITHMETIC[node.symbol](left, right)
        if node.symbol in ("max", "min"):
            return total, f"{node.symbol}({left_working}, {right_working})"
        return total, f"{left_working} {node.symbol} {right_working}"
    total, working = _evaluate(node.inner, rng)
    return (total, f"({working})") if isinstance(node, Brackets) else (-total, f"-{working}")


def _roll_pool(pool: Pool, rng: Random) -> tuple[int, str]:
    faces = [rng.randrange(pool.sides) + 1 for _ in range(pool.count)]
    dropped = _roll_again(pool, faces, rng) if pool.reroll or pool.explodes else set()
    if pool.keep < pool.count:
        counted = [index for index in range(len(faces)) if index not in dropped]
        counted.sort(key=faces.__getitem__, reverse=not pool.keep_lowest)
        dropped.update(counted[pool.keep :])
    if not (dropped or pool.least or pool.most):
        return sum(faces), f"{pool.text} {faces}"
    worths = list(map(pool.worth, faces)) if pool.least or pool.most else faces
    total = sum(worth for index, worth in enumerate(worths) if index not in dropped)
    shown = [_shown(face, worths[index], index in dropped) for index, face in enumerate(faces)]
    return total, f"{pool.text} [{', '.join(shown)}]"


def _roll_again(pool: Pool, faces: list[int], rng: Random) -> set[int]:
    """Adds the dice that rerolls and explosions call for, and says which were rerolled."""
    rerolled, may_explode = set(), [True] * pool.count
    # New dice join the list as it is walked, so they can reroll or explode in turn.
    for index, face in enumerate(faces):
        if face in pool.rerolled and not (pool.reroll_once and index >= pool.count):
            rerolled.add(index)
            may_explode.append(may_explode[index])
        elif face in pool.exploding and may_explode[index]:
            may_explode.append(not pool.explode_once)
        else:
            continue
        faces.append(rng.randrange(pool.sides) + 1)
    return rerolled


def _shown(face: int, worth: int, dropped: bool) -> str:
    if dropped:
        return f"({face})"
    return str(face) if worth == face else f"{face}→{worth}"
