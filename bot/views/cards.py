"""What the front ends draw. A card's text is plain but for a few marks, which are control
characters: users cannot type them, so whatever users did type can be shown exactly as it is."""

import re
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from bot.combat.events import Tone
from bot.combat.text import CHANNEL, USER

BOLD, FAINT, CODE, ROLE, SUBHEAD = "\x04", "\x05", "\x06", "\x07", "\x08"
MENTION = re.compile(f"([{USER}{ROLE}{CHANNEL}])([^{USER}{ROLE}{CHANNEL}]*)\\1")
_NO_MARKS = str.maketrans("", "", BOLD + FAINT + CODE + SUBHEAD)

Shade = Tone | Literal["secret", "refusal", "plain"]
COLOURS: dict[Shade, int] = {
    "setup": 0x95A5A6,
    "surprise": 0xE67E22,
    "declare": 0x3498DB,
    "initiative": 0xF1C40F,
    "move": 0x1ABC9C,
    "missile": 0x2ECC71,
    "magic": 0x9B59B6,
    "melee": 0xC0392B,
    "ended": 0x607D8B,
    "secret": 0x34495E,
    "refusal": 0xED4245,
    "plain": 0x99AAB5,
}


class Card(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]
    shade: Shade = "plain"


class Button(Struct, frozen=True):
    label: str
    token: str
    primary: bool = False


class Choice(Struct, frozen=True):
    label: str
    value: str


class Menu(Struct, frozen=True):
    prompt: str
    token: str
    choices: tuple[Choice, ...]
    several: bool = False


class Attachment(Struct, frozen=True):
    name: str
    text: str


class Message(Struct, frozen=True):
    cards: tuple[Card, ...] = ()
    controls: tuple[Button | Menu, ...] = ()
    file: Attachment | None = None
    pings: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.cards)


def message(title: str, lines: Iterable[str], shade: Shade = "plain") -> Message:
    return Message((Card(title, tuple(lines), shade),))


def bold(text: object) -> str:
    return f"{BOLD}{text}{BOLD}"


def code(text: object) -> str:
    """Fixed width. Only for text of our own, since it cannot be escaped."""
    return f"{CODE}{text}{CODE}"


def faint(line: str) -> str:
    """A whole line that is an aside."""
    return FAINT + line


def subhead(line: str) -> str:
    return SUBHEAD + line


def _as_typed(kind: str, id: str) -> str:
    return f"#{id}" if kind == CHANNEL else f"@{id}"


def plain(text: str, mention: Callable[[str, str], str] = _as_typed) -> str:
    return MENTION.sub(lambda found: mention(found[1], found[2]), text).translate(_NO_MARKS)
