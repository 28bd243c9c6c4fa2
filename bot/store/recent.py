"""The decoded states of the fights in play, which spares each command decoding its own."""

from collections import OrderedDict

from bot.combat.state import Encounter

MOST = 256


class Recent:
    """Looked up by the stored bytes themselves, so it can never be stale, whoever else writes."""

    def __init__(self) -> None:
        self._states: OrderedDict[int, tuple[bytes, Encounter]] = OrderedDict()

    def get(self, encounter: int, packed: bytes) -> Encounter | None:
        known, state = self._states.get(encounter, (None, None))
        return state if known == packed else None

    def put(self, encounter: int, packed: bytes, state: Encounter) -> None:
        self._states[encounter] = packed, state
        self._states.move_to_end(encounter)
        if len(self._states) > MOST:
            self._states.popitem(last=False)

    def clear(self) -> None:
        self._states.clear()
