"""Where heavy work is done, away from the loop that answers every table."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Made = TypeVar("Made")


class Workshop:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2, "heavy")

    async def do(self, work: Callable[[], Made]) -> Made:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
