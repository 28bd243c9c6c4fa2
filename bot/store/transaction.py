"""Everything that one command writes. It is committed whole or not at all."""

from collections.abc import Iterable, Sequence

import msgspec

from bot.combat import limits
from bot.combat.events import Entry
from bot.combat.library import Saved
from bot.combat.state import Encounter
from bot.combat.stats import Sheet
from bot.combat.text import fold, squeeze
from bot.store.records import Record, SheetChange, pack

Statement = tuple[str, tuple[object, ...]]
_NO_SHEETS = pack(())


class Transaction:
    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self.snapshots: list[tuple[int, bytes, Encounter]] = []
        self.entries: list[Entry] = []  # that it adds to the log

    def _add(self, sql: str, *values: object) -> None:
        self.statements.append((sql, values))

    def applied(self, request: str, now: float) -> None:
        self._add("INSERT INTO applied VALUES (?, ?)", request, now)

    def new_encounter(self, record: Record) -> None:
        self._add(
            "INSERT INTO encounter (id, server, channel, number, revision, depth) VALUES (?, ?, ?, "
            "?, 0, 0)",
            *(record.id, record.server, record.channel, record.number),
        )

    def update(self, record: Record) -> None:
        """All but the board, whose id arrives on its own when Discord has answered."""
        self._add(
            "UPDATE encounter SET revision = ?, depth = ?, held = ?, ended_at = ?, remind_at = ?,"
            " deadline = ? WHERE id = ?",
            *(record.revision, record.depth, pack(record.held) if record.held else None),
            *(record.ended_at, record.remind_at, record.deadline, record.id),
        )

    def change(
        self,
        record: Record,
        command: str,
        entries: Sequence[Entry],
        sheets: Sequence[SheetChange] = (),
    ) -> None:
        id, depth = record.id, record.depth
        self.entries += entries
        self.update(record)
        self._add(
            "INSERT INTO change VALUES (?, ?, ?, ?, ?)",
            id,
            depth,
            record.state.round,
            command,
            pack(entries),
        )
        self._snapshot(record, sheets)
        if depth > limits.UNDO:
            self._add(
                "DELETE FROM snapshot WHERE encounter = ? AND depth < ?", id, depth - limits.UNDO
            )

    def _snapshot(self, record: Record, sheets: Sequence[SheetChange] = ()) -> None:
        packed, changed = pack(record.state), pack(sheets) if sheets else _NO_SHEETS
        self._add(
            "INSERT INTO snapshot VALUES (?, ?, ?, ?)", record.id, record.depth, packed, changed
        )
        self.snapshots.append((record.id, packed, record.state))

    def undo(self, record: Record) -> None:
        self.update(record)
        self._add("DELETE FROM change WHERE encounter = ? AND depth > ?", record.id, record.depth)
        self._add("DELETE FROM snapshot WHERE encounter = ? AND depth > ?", record.id, record.depth)

    def members(self, encounter: int, users: Iterable[str]) -> None:
        for user in users:
            self._add("INSERT OR IGNORE INTO member VALUES (?, ?)", encounter, user)

    def board(self, encounter: int, message: str) -> None:
        self._add("UPDATE encounter SET board = ? WHERE id = ?", message, encounter)

    def character(self, server: str, user: str, sheet: Sheet) -> None:
        self._add(
            "INSERT INTO character VALUES (?, ?, ?, ?)"
            " ON CONFLICT (user, server, key) DO UPDATE SET sheet = excluded.sheet",
            *(user, server, fold(sheet.name), msgspec.json.encode(sheet)),
        )

    def update_character(self, server: str, user: str, sheet: Sheet) -> None:
        """One that another process has deleted meanwhile stays deleted."""
        self._add(
            "UPDATE character SET sheet = ? WHERE user = ? AND server = ? AND key = ?",
            *(msgspec.json.encode(sheet), user, server, fold(sheet.name)),
        )

    def delete_character(self, server: str, user: str, name: str) -> None:
        self._add(
            "DELETE FROM character WHERE user = ? AND server = ? AND key = ?",
            user,
            server,
            fold(name),
        )

    def library_entry(self, server: str, user: str, entry: Saved) -> None:
        self._add(
            "INSERT OR REPLACE INTO library VALUES (?, ?, ?, ?, ?, ?)",
            *(user, server, entry.kind, squeeze(entry.name), entry.name, pack(entry)),
        )

    def delete_library_entry(self, server: str, user: str, entry: Saved) -> None:
        self._add(
            "DELETE FROM library WHERE user = ? AND server = ? AND kind = ? AND key = ?",
            *(user, server, entry.kind, squeeze(entry.name)),
        )

    def delete_library(self, user: str) -> None:
        self._add("DELETE FROM library WHERE user = ?", user)

    def settings(self, server: str, channel: str, layer: bytes) -> None:
        self._add("INSERT OR REPLACE INTO settings VALUES (?, ?, ?)", server, channel, layer)

    def delete_characters(self, user: str) -> None:
        self._add("DELETE FROM character WHERE user = ?", user)

    def delete_encounter(self, encounter: int) -> None:
        self._add("DELETE FROM encounter WHERE id = ?", encounter)

    def forget_member(
        self, record: Record, user: str, changes: Iterable[tuple[int, bytes]]
    ) -> None:
        """Earlier snapshots go too, or an undo would bring the user back."""
        self.update(record)
        self._add("DELETE FROM member WHERE encounter = ? AND user = ?", record.id, user)
        self._add("DELETE FROM snapshot WHERE encounter = ?", record.id)
        self._snapshot(record)
        for depth, events in changes:
            self._add(
                "UPDATE change SET events = ? WHERE encounter = ? AND depth = ?",
                events,
                record.id,
                depth,
            )

    def delete_server(self, server: str) -> None:
        self._add("DELETE FROM encounter WHERE server = ?", server)
        self._add("DELETE FROM character WHERE server = ?", server)
        self._add("DELETE FROM library WHERE server = ?", server)
        self._add("DELETE FROM settings WHERE server = ?", server)

    def expire(self, ended_before: float, applied_before: float) -> None:
        self._add("DELETE FROM encounter WHERE ended_at < ?", ended_before)
        self._add("DELETE FROM applied WHERE at < ?", applied_before)
