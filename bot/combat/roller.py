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
INITIATIVE, OWN_INITIATIVE = "initiative", "own initiative"  # the purposes of those rolls
ATTACK, DAMAGE = "attack", "damage"  # likewise


def initiative_key(roller: Combatant | str) -> str:
    """Where a die that was entered for initiative waits, apart from the roller's others."""
    return f"initiative of {roller}"


class ImpossibleDie(Refusal):
    """A die that was entered ahead does not fit its roll. `behind` were entered after it."""

    def __init__(self, key: str, behind: int, complaint: str) -> None:
        super().__init__(f"{complaint} Enter the bare dice again, before any bonus.")
        self.key, self.behind, self.complaint = key, behind, complaint


class Roller:
    """A rolled die depends only on the seed, the round, who rolls and what for. So an undo is not
    a re-roll, and a typed die takes the place of the one that would have been rolled.

    A `purpose` is thus part of the seed, and is stored. Rewording one changes every such roll.
    """

    def __init__(self, state: Encounter) -> None:
        self.state = state
        self.typed: dict[str, list[int]] = {}
        self.kept_back: set[str] = set()  # rollers whose entered dice are for an act to come
        self.in_pairs: set[str] = set()  # those who are attacking, with a d20 and damage a blow

    def roll(self, roller: Combatant | str, purpose: str, dice: Dice) -> Die:
        """The total of the dice before their bonus. Takes a typed value if one is waiting."""
        if not dice.count:
            return Die(0)
        rolled = self.secretly(roller, purpose, dice) - dice.bonus
        if not (self.typed or self.state.entered):
            return Die(rolled)
        typed = self.typed.get(str(roller))
        key = initiative_key(roller)
        if not (purpose == OWN_INITIATIVE or (purpose == INITIATIVE and key in self.state.entered)):
            key = str(roller)
        if not typed and purpose not in (ATTACK, DAMAGE) and self._would_break_a_pair(key):
            return Die(rolled)
        was_typed, value = bool(typed), typed.pop(0) if typed else self._next_entered(key)
        if value is None:
            return Die(rolled)
        low, high = dice.count, dice.count * dice.sides
        if low <= value <= high:
            return Die(value, typed=True)
        complaint = (
            f"{value} was typed for {roller}, but {dice.count}d{dice.sides} ({purpose}) shows "
            f"{low} to {high}."
        )
        if was_typed:
            raise Refusal(f"{complaint} Give the bare dice again, before any bonus.")
        raise ImpossibleDie(key, len(self.state.entered.get(key, ())), complaint)

    def pass_over_damage(self, roller: Combatant, dice: Dice | None) -> int | None:
        """Dice entered ahead come in pairs, since nobody knows yet which will hit. After a blow
        that rolls no damage, this drops it and returns it, or it would be taken for the next d20.
        With no `dice` to hold it to, any value could be that damage."""
        waiting = self.state.entered.get(str(roller), ())
        if not len(waiting) % 2:
            return None
        fits = not (dice and dice.count) or dice.count <= waiting[0] <= dice.count * dice.sides
        return self._next_entered(str(roller)) if fits else None

    def pass_over_the_d20(self, roller: Combatant) -> int | None:
        """For a blow that cannot miss, or it would be taken for the damage."""
        is_paired = not len(self.state.entered.get(str(roller), ())) % 2
        return self._next_entered(str(roller)) if is_paired else None

    def next_entered_for(self, roller: Combatant) -> int | None:
        """It is left waiting."""
        key = str(roller)
        return None if key in self.kept_back else next(iter(self.state.entered.get(key, ())), None)

    def _would_break_a_pair(self, key: str) -> bool:
        return key in self.in_pairs and not len(self.state.entered.get(key, ())) % 2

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

    def _next_entered(self, key: str) -> int | None:
        if key not in self.state.entered or key in self.kept_back:
            return None
        value, *rest = self.state.entered.pop(key)
        if rest:
            self.state.entered[key] = tuple(rest)
        return value
