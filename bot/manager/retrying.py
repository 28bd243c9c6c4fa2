"""Locks hold only within one process. If another has written first, the work is done again."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.store import Conflict

Done = TypeVar("Done")
TRIES = 8


async def retrying(read_and_commit: Callable[[], Awaitable[Done]]) -> Done:
    for _ in range(TRIES - 1):
        try:
            return await read_and_commit()
        except Conflict:
            continue
    return await read_and_commit()
