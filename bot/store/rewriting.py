"""Takes a user out of a fight's stored past."""

from collections.abc import Callable
from functools import cache

from bot.combat.state import Encounter
from bot.store.records import History, pack, replace_text, unpack_sheet_changes, unpack_state


class Rewriter:
    """It remembers its work, so going over a fight again costs only what is new in it."""

    def __init__(
        self, user: str, old: str, new: str, without_them: Callable[[Encounter], Encounter]
    ) -> None:
        """In events, the text `old` becomes `new`."""

        def state(packed: bytes) -> bytes:
            before = unpack_state(packed)
            return packed if (after := without_them(before)) == before else pack(after)

        def sheets(packed: bytes) -> bytes:
            changes = unpack_sheet_changes(packed)
            others = [change for change in changes if change.after.owner != user]
            return packed if others == changes else pack(others)

        self._state, self._sheets = cache(state), cache(sheets)
        self.events = cache(lambda packed: replace_text(packed, old, new))

    def rows_to_change(self, history: History) -> History:
        changes = [(depth, self.events(events)) for depth, events in history.changes]
        snapshots = [
            (depth, self._state(state), sheets and self._sheets(sheets))
            for depth, state, sheets in history.snapshots
        ]
        return History(
            [new for new, old in zip(changes, history.changes, strict=True) if new != old],
            [new for new, old in zip(snapshots, history.snapshots, strict=True) if new != old],
        )
