"""A stored fight, and how its parts become bytes: JSON, compressed."""

import zlib
from collections.abc import Sequence
from typing import TypeVar

import msgspec
from isal import isal_zlib
from msgspec import Struct

from bot.combat.events import Entry
from bot.combat.library import Saved
from bot.combat.state import Encounter
from bot.combat.stats import Sheet

Kept = TypeVar("Kept", bound=Saved)

_ENCODER = msgspec.json.Encoder()
_STATE = msgspec.json.Decoder(Encounter)
_ENTRIES = msgspec.json.Decoder(list[Entry])


class SheetChange(Struct, frozen=True, array_like=True):
    """What one change of a fight did to a saved character, kept so that it can be undone."""

    before: Sheet
    after: Sheet


_SHEET_CHANGES = msgspec.json.Decoder(list[SheetChange])


class Record(Struct, frozen=True):
    """The columns of `encounter`, and the snapshot that it stands at."""

    id: int
    server: str
    channel: str
    number: int
    revision: int
    depth: int
    state: Encounter
    held: tuple[Entry, ...] = ()
    board: str | None = None
    ended_at: float | None = None
    remind_at: float | None = None
    deadline: float | None = None


class History(Struct, frozen=True):
    """Rows of a fight's log and snapshots, still packed. Each begins with its depth."""

    changes: Sequence[tuple[int, bytes]]
    snapshots: Sequence[tuple[int, bytes, bytes | None]]


def pack(value: Encounter | Sequence[Entry] | Sequence[SheetChange] | Saved) -> bytes:
    # It writes zlib's format, as tightly and in under half the time.
    return isal_zlib.compress(_ENCODER.encode(value), 1)


def unpack_state(packed: bytes) -> Encounter:
    return _STATE.decode(zlib.decompress(packed))


def unpack_entries(packed: bytes | None) -> list[Entry]:
    return _ENTRIES.decode(zlib.decompress(packed)) if packed else []


def unpack_log(changes: Sequence[bytes], from_round: int) -> list[Entry]:
    return [x for packed in changes for x in unpack_entries(packed) if x.round >= from_round]


def unpack_sheet_changes(packed: bytes) -> list[SheetChange]:
    return _SHEET_CHANGES.decode(zlib.decompress(packed))


def unpack_saved(packed: bytes, shape: type[Kept]) -> Kept:
    return msgspec.json.decode(zlib.decompress(packed), type=shape)


def is_same_sheet(one: bytes, other: bytes) -> bool:
    """An older version may have written the same sheet in other bytes."""
    return msgspec.json.decode(one, type=Sheet) == msgspec.json.decode(other, type=Sheet)


def replace_text(packed: bytes, old: str, new: str) -> bytes:
    old_json, new_json = (_ENCODER.encode(text)[1:-1] for text in (old, new))
    text = zlib.decompress(packed)
    return zlib.compress(text.replace(old_json, new_json)) if old_json in text else packed
