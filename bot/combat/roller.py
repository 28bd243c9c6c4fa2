"""Where a fight's dice come from: typed in if someone gave them, otherwise from its seed."""

from hashlib import blake2b
from random import Random

from bot.combat.state import Combatant, Die, Encounter
from bot.combat.text import Refusal
from bot.dice import Dice

# Stored, as the name of a roller, so it is never reworded.
MORALE = "morale checks"
D20 = Dice(1, 20)
D100 = Dice(1, 100)


class Roller:
    """A rolled die depends only on the seed, the round, who rolls and what for. So an undo is not
    a re-roll, and a typed die takes the place of the one that would have been rolled.

    A `purpose` is thus part of the seed, and is stored. Rewording one changes every such roll.
    """

    def __init__(self, state: Encounter) -> None:
        self.state = state
        self.typed: dict[str, list[int]] = {}

    def roll(self, roller: Combatant | str, purpose: str, dice: Dice) -> Die:
        """The total of the dice before their bonus. Takes a typed value if one is waiting."""
        if not dice.count:
            return Die(0)
        rolled = self.secretly(roller, purpose, dice) - dice.bonus
        if not (self.typed or self.state.entered):
            return Die(rolled)
        value = self._next_typed(str(roller), entered=purpose != "own initiative")
        if value is None:
            return Die(rolled)
        low, high = dice.count, dice.count * dice.sides
        if not low <= value <= high:
            raise Refusal(
                f"{value} was typed for {roller}, but {dice.count}d{dice.sides} ({purpose}) shows "
                f"{low} to {high}. Give the bare dice again, before any bonus."
            )
        return Die(value, typed=True)

    def secretly(self, roller: Combatant | str, purpose: str, dice: Dice) -> int:
        """A total with its bonus, for rolls that nobody types in."""
        entropy = self._entropy(roller, purpose)
        if dice.count == 1:
            return entropy % dice.sides + 1 + dice.bonus
        if dice.count > 8:
            rng = Random(entropy)
            return sum(rng.randint(1, dice.sides) for _ in range(dice.count)) + dice.bonus
        total = dice.count + dice.bonus
        for _ in range(dice.count):
            entropy, face = divmod(entropy, dice.sides)
            total += face
        return total

    def generator(self, purpose: str) -> Random:
        return Random(self._entropy("", purpose))

    def waiting(self, roller: Combatant) -> int:
        """How many typed values it has yet to use."""
        return len(self.typed.get(str(roller)) or self.state.entered.get(str(roller), ()))

    def _entropy(self, roller: Combatant | str, purpose: str) -> int:
        state, key = self.state, f"{roller}/{purpose}"
        state.rolls_made[key] = nth = state.rolls_made.get(key, 0) + 1
        identity = f"{state.seed}/{state.round}/{state.segment}/{key}/{nth}"
        return int.from_bytes(blake2b(identity.encode(), digest_size=32).digest())

    def _next_typed(self, roller: str, entered: bool) -> int | None:
        if queue := self.typed.get(roller):
            return queue.pop(0)
        if not entered or roller not in self.state.entered:
            return None
        value, *rest = self.state.entered.pop(roller)
        if rest:
            self.state.entered[roller] = tuple(rest)
        return value
