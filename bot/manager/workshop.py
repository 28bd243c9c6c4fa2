"""Where heavy work is done, away from the loop that answers every table."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.manager.budgets import Budgets
from bot.manager.locks import Locks

Made = TypeVar("Made")


class Workshop:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2, "heavy")
        self._turns = Locks()
        self.budgets = Budgets()

    async def do(self, work: Callable[[], Made]) -> Made:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def do_for(
        self, user: str, work: Callable[[], Made], *, may_refuse: bool, table: str = ""
    ) -> Made:
        """A user's jobs take turns, as do a table's, so that there is a thread for someone else."""
        # A thread cannot be stopped, so its turn and its charge outlive a caller who gives up.
        return await asyncio.shield(self._in_turn(user, table or user, work, may_refuse))

    async def _in_turn(
        self, user: str, table: str, work: Callable[[], Made], may_refuse: bool
    ) -> Made:
        seconds = 0.0

        def timed() -> Made:
            nonlocal seconds
            start = time.thread_time()
            try:
                return work()
            finally:
                seconds = time.thread_time() - start

        if may_refuse:
            self.budgets.check(user)
            self.budgets.check_room(user)
        with self.budgets.place_for(user):
            async with self._turns("user", user), self._turns("table", table):
                if may_refuse:  # those before it may have spent what was left
                    self.budgets.check(user)
                try:
                    return await self.do(timed)
                finally:
                    self.budgets.charge(user, seconds)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
