"""The undead are turned by their Hit Dice, and not by their names."""

from collections.abc import Iterable

from msgspec import field

from bot.combat.state import Combatant
from bot.combat.stats import Stats
from bot.combat.tables import TurningTable
from bot.combat.traits import Affliction, Drain, Grip, Power, Presence, Proof, Undead
from bot.combat.traits.values import Trait
from bot.combat.traits.words import nouns

_SPECIAL: tuple[type[Trait], ...] = (Affliction, Drain, Grip, Power, Presence, Proof)
_PLAIN, _STARRED = "2 HD", "2* HD"
_PLAIN_XP = 20  # what two Hit Dice are worth with no asterisk


class TurningByHitDice(TurningTable, frozen=True):
    kinds: dict[str, str] = field(default_factory=dict)  # the row of each of the book's undead

    def row_of(self, who: Combatant) -> str | None:
        """A name decides only between the two rows for 2 Hit Dice, or where there are none."""
        if (row := super().row_of(who)) is None:
            return None
        undead = who.stats.abilities.first(Undead)
        if written := self._row_named(undead.kind if undead else ()):
            return written
        named = self._row_named(nouns(who.stem))
        if who.stats.level is None:
            return named or row
        return _STARRED if row == _PLAIN and (named == _STARRED or _is_special(who.stats)) else row

    def _row_named(self, words: Iterable[str]) -> str | None:
        return next((self.kinds[word] for word in words if word in self.kinds), None)


def _is_special(stats: Stats) -> bool:
    """An asterisk is not stored, but the ability or the XP that it stands for is."""
    gifted = any(stats.abilities.every(kind) for kind in _SPECIAL)
    return gifted or (stats.xp or 0) > _PLAIN_XP
