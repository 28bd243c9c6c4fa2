"""The servers that have removed the bot. Their data is kept for a time, since admins kick and
invite a bot again to mend its permissions, and Discord now and then reports a removal falsely."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.store import Store, Transaction
from bot.store.sweeper import ROWS_AT_ONCE

log = logging.getLogger(__name__)

IsMember = Callable[[str], bool | None]  # None for a server of which this process cannot tell
IsSurelyGone = Callable[[str], Awaitable[bool]]


class Departures:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store, self._clock = store, clock
        self._turn = asyncio.Lock()  # so that a removal and a return are stored in their order
        # A copy of what is stored, which spares every command a query.
        self._marked: set[str] = set()
        self._heard: set[str] = set()  # those that have sent a command since their last review

    async def load(self) -> dict[str, float]:
        departed = await self._store.departed()
        self._marked = set(departed)
        return departed

    async def left(self, server: str) -> None:
        self._heard.discard(server)
        async with self._turn:
            await self._mark([server])

    async def returned(self, server: str) -> None:
        async with self._turn:
            await self._unmark(server)

    async def heard_from(self, server: str) -> None:
        """A table that plays on loses nothing: its days are counted anew, and its deadlines run."""
        self._heard.add(server)
        if server in self._marked:
            async with self._turn:
                writes = Transaction()
                writes.heard_from(server, self._clock())
                await self._store.commit(writes)

    async def review(self, is_member: IsMember) -> None:
        """Notes the removals and the returns that were missed."""
        async with self._turn:
            stored, departed = await self._store.servers(), await self.load()
            heard = {server for server in self._heard if is_member(server) is not None}
            self._heard -= heard
            for server in filter(is_member, departed):
                await self._unmark(server)
            unnoted = set(stored) - departed.keys() - heard
            await self._mark([server for server in unnoted if is_member(server) is False])

    async def delete(
        self, keep_seconds: float, is_member: IsMember, is_surely_gone: IsSurelyGone
    ) -> None:
        """Deletes the servers whose time is up."""

        def is_gone(server: str) -> bool:
            return is_member(server) is False and server not in self._heard

        for server, since in (await self._store.departed()).items():
            if (
                since + keep_seconds <= self._clock()
                and is_gone(server)
                and await is_surely_gone(server)
                and await self._store.sweeper.delete_server(server, partial(is_gone, server))
            ):
                self._marked.discard(server)
                log.info("Server %s has not come back, so its data is deleted", server)

    async def _mark(self, servers: list[str]) -> None:
        for start in range(0, len(servers), ROWS_AT_ONCE):
            writes, some = Transaction(), servers[start : start + ROWS_AT_ONCE]
            writes.removed_from(some, self._clock())
            await self._store.commit(writes)
            self._marked.update(some)
            log.info("Removed from server %s", ", ".join(some))

    async def _unmark(self, server: str) -> None:
        if server in self._marked:
            writes = Transaction()
            writes.back_on(server, self._clock())
            await self._store.commit(writes)
            self._marked.discard(server)
            log.info("Back on server %s, whose data was kept", server)
