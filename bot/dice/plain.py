"""Plain dice with a bonus, as the books print damage: `2d4+1`, or the range `3-9`."""

from typing import Self

from msgspec import Struct

_COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)


class Dice(Struct, frozen=True, array_like=True):
    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def flat(cls, number: int) -> Self:
        return cls(0, 0, number)

    @classmethod
    def from_range(cls, low: int, high: int) -> Self:
        """The dice that a book means by a range: plain dice if they fit, else the fewest."""
        if low == high:
            return cls.flat(low)
        if low == 1 or (low and high % low == 0 and high // low in _COMMON_SIDES):
            return cls(low, high // low)
        spread = high - low
        if spread + 1 not in (2, 3, *_COMMON_SIDES):
            for sides in (12, 10, 8, 6, 4, 3):
                count, rest = divmod(spread, sides - 1)
                if not rest and count <= low:
                    return cls(count, sides, low - count)
        return cls(1, spread + 1, low - 1)

    def plus(self, bonus: int) -> "Dice":
        return Dice(self.count, self.sides, self.bonus + bonus)

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")
