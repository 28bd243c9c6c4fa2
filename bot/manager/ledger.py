"""The saved characters that one request has read, and what it means to write to them."""

from collections.abc import Iterable
from contextlib import AsyncExitStack

from msgspec import structs

from bot.combat.stats import Sheet
from bot.combat.text import fold
from bot.manager.locks import Locks
from bot.store import SheetChange, Store, Transaction

Key = tuple[str, str]  # a user, and a folded name


def key_of(sheet: Sheet) -> Key:
    return sheet.owner or "", fold(sheet.name)


class Ledger:
    """Two channels can play one character, so each user's sheets have a lock. A request takes all
    that it needs at once, in order, and after its channel's, so that no two can deadlock."""

    def __init__(self, store: Store, server: str, locks: Locks, held: AsyncExitStack) -> None:
        self._store, self._server, self._locks, self._held_locks = store, server, locks, held
        self.is_held = False
        self._read: dict[Key, Sheet | None] = {}
        self._stored: dict[Key, Sheet] = {}  # as first read, which a write checks
        self._staged: dict[Key, Sheet] = {}

    async def hold(self, users: Iterable[str]) -> None:
        assert not self.is_held
        self.is_held = True
        for user in sorted(users):
            lock = self._locks(self._server, "characters of", user)
            await self._held_locks.enter_async_context(lock)

    async def load(self, keys: Iterable[Key]) -> None:
        if wanted := {key for key in keys if key not in self._read}:
            self._read |= dict.fromkeys(wanted)
            self.remember(await self._store.sheets(self._server, wanted))

    def remember(self, sheets: list[Sheet]) -> list[Sheet]:
        found = {key_of(sheet): sheet for sheet in sheets}
        self._read |= found
        self._stored = found | self._stored
        return sheets

    def get(self, key: Key) -> Sheet | None:
        return self._staged.get(key) or self._read.get(key)

    def put(self, sheet: Sheet) -> None:
        assert self.is_held
        self._staged[key_of(sheet)] = sheet

    def is_staged(self, key: Key) -> bool:
        return key in self._staged

    def forget_seat(self, sheet: Sheet) -> None:
        """So that an undo does not hand it back to a fight that may since have ended."""
        seat = sheet.seat and structs.replace(sheet.seat, fight=0, fighting=False)
        self._read[key_of(sheet)] = structs.replace(sheet, seat=seat)

    def changes(self) -> list[SheetChange]:
        """A new character stays saved when its /join is undone, but has no seat."""
        return [
            SheetChange(self._read.get(key) or structs.replace(sheet, seat=None), sheet)
            for key, sheet in self._staged.items()
        ]

    def write(self, writes: Transaction) -> None:
        for key, sheet in self._staged.items():
            if stored := self._stored.get(key):
                writes.replace_character(self._server, key[0], stored, sheet)
            else:
                writes.character(self._server, key[0], sheet)
