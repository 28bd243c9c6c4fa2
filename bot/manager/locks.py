"""A lock for each thing in use or lately used, and none for the rest."""

import asyncio
from collections import deque
from collections.abc import Hashable
from weakref import WeakValueDictionary

_KEPT = 1024


class Locks:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._latest: deque[asyncio.Lock] = deque(maxlen=_KEPT)  # or each command would make some

    def __call__(self, *key: Hashable) -> asyncio.Lock:
        if (lock := self._locks.get(key)) is None:
            lock = self._locks[key] = asyncio.Lock()
            self._latest.append(lock)
        return lock
