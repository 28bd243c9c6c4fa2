"""How much heavy work each user may ask for, so that nobody takes the machine from the rest."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil

from bot.combat import limits
from bot.combat.text import Refusal, counted

_MINUTE = 60


class Budgets:
    """Work is paid for once it is done, since nobody knows its cost beforehand. A second of it
    takes several to pay off, and whoever owes more than a minute must wait."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._paid_off_at: dict[str, float] = {}
        self.in_hand: Counter[str] = Counter()  # each user's jobs, running or waiting

    def charge(self, user: str, seconds: float) -> None:
        now = self._clock()
        owing = {each: at for each, at in self._paid_off_at.items() if at > now}
        owing[user] = owing.get(user, now) + seconds * _MINUTE / limits.HEAVY_SECONDS
        self._paid_off_at = owing

    def check(self, user: str) -> None:
        now = self._clock()
        if (wait := self._paid_off_at.get(user, now) - now - _MINUTE) > 0:
            raise Refusal(
                f"That is heavy work, and you have had your {limits.HEAVY_SECONDS} seconds of it "
                f"for this minute. Nothing was done. Try again in {counted(ceil(wait), 'second')}."
            )

    def check_room(self, user: str) -> None:
        if self.in_hand[user] >= limits.HEAVY_IN_HAND:
            raise Refusal(
                f"That is heavy work, and I have {limits.HEAVY_IN_HAND} such commands of yours in "
                "hand. Nothing was done. Try again when they are answered."
            )

    @contextmanager
    def place_for(self, user: str) -> Iterator[None]:
        self.in_hand[user] += 1
        try:
            yield
        finally:
            self.in_hand -= Counter([user])  # which drops a count of 0
