"""Deletes a great deal a little at a time, so that no table's commit waits long behind it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any

from bot.store.transaction import Statement, Transaction
from bot.store.writer import Writer

ROWS_AT_ONCE = 200
# For each table, its key, and about how many rows go when one of its own does.
_TABLES = {
    "encounter": ("id", "2 * depth + 2"),
    "character": ("rowid", "1"),
    "library": ("rowid", "1"),
    "applied": ("request", "1"),
}


class Sweeper:
    def __init__(self, read: Callable[..., Awaitable[list[Any]]], writer: Writer) -> None:
        self._read, self._writer = read, writer

    async def expire(self, ended_before: float, applied_before: float) -> None:
        await self._delete("encounter", "ended_at < ?", ended_before)
        await self._delete("applied", "at < ?", applied_before)
        await self._writer.empty_the_log()

    async def delete_server(
        self, server: str, is_wanted: Callable[[], bool] = lambda: True
    ) -> bool:
        """Stops where it is, and returns False, once the deletion is no longer wanted."""
        for table in ("encounter", "library", "character"):
            await self._delete(table, "server = ?", server, is_wanted)
        if is_done := is_wanted():
            the_rest = Transaction()
            the_rest.delete_server(server)
            await self._writer.commit(the_rest.statements)
        await self._writer.empty_the_log()
        return is_done

    async def _delete(
        self, table: str, where: str, value: object, is_wanted: Callable[[], bool] = lambda: True
    ) -> None:
        key, weight = _TABLES[table]
        found = await self._read(f"SELECT {key}, {weight} FROM {table} WHERE {where}", value)
        for keys in _batches(found):
            if not is_wanted():
                return
            # Asked again, since a fight may have been played on. The + keeps SQLite to the keys.
            sql = f"DELETE FROM {table} WHERE {key} IN ({', '.join('?' * len(keys))}) AND +{where}"
            await self._commit_and_give_way((sql, (*keys, value)))

    async def _commit_and_give_way(self, statement: Statement) -> None:
        """Another process only polls for the lock, so it is left free half of the time."""
        began = time.monotonic()
        await self._writer.commit([statement])
        await asyncio.sleep(time.monotonic() - began)


def _batches(weighed: Sequence[tuple[object, int]]) -> Iterator[list[object]]:
    keys: list[object] = []
    rows = 0
    for key, weight in weighed:
        keys.append(key)
        rows += weight
        if rows >= ROWS_AT_ONCE:
            yield keys
            keys, rows = [], 0
    if keys:
        yield keys
