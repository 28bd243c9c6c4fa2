"""The one task that writes. Commands that wait together share a commit, and so a disk sync."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest

import aiosqlite

from bot.store.database import StorageError
from bot.store.transaction import Statement

Waiting = tuple[Sequence[Statement], asyncio.Future[None]]


class Writer:
    def __init__(self, db: aiosqlite.Connection) -> None:
        self.db = db
        self._waiting: list[Waiting] = []
        self._task: asyncio.Task[None] | None = None

    async def commit(self, statements: Sequence[Statement]) -> None:
        """Returns when the statements are on the disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        await asyncio.shield(done)

    async def close(self) -> None:
        if self._task:
            await self._task
        await self.db.close()

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._settle(batch)

    async def _settle(self, batch: Sequence[Waiting]) -> None:
        try:
            await self._write([statements for statements, _ in batch])
        except Exception as error:
            with suppress(sqlite3.Error, ValueError):
                await self.db.rollback()
            # A locked or full disk fails everyone. Any other fault is one command's alone.
            if len(batch) > 1 and not isinstance(error, sqlite3.OperationalError):
                for waiting in batch:
                    await self._settle([waiting])
                return
            for _, done in batch:
                done.set_exception(StorageError(str(error)))
        else:
            for _, done in batch:
                done.set_result(None)

    async def _write(self, transactions: Sequence[Sequence[Statement]]) -> None:
        # Each trip to the database's thread is dear, so like statements travel together.
        for stage in zip_longest(*transactions):
            alike: dict[str, list[tuple[object, ...]]] = {}
            for sql, values in filter(None, stage):
                alike.setdefault(sql, []).append(values)
            for sql, rows in alike.items():
                await self.db.executemany(sql, rows)
        await self.db.commit()
