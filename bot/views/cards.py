"""What the front ends draw. A card's text is plain but for a few marks, which are control
characters: users cannot type them, so whatever users did type can be shown exactly as it is."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Literal

from msgspec import Struct

from bot.combat.events import Tone
from bot.combat.text import CHANNEL, USER

BOLD, FAINT, CODE, ROLE, SUBHEAD = "\x04", "\x05", "\x06", "\x07", "\x08"
TIME, LINK = "\x0f", "\x10"
TIMESTAMP = re.compile(f"{TIME}(\\d+){TIME}")
MENTION = re.compile(f"([{USER}{ROLE}{CHANNEL}])([^{USER}{ROLE}{CHANNEL}]*)\\1")
_NO_MARKS = str.maketrans("", "", BOLD + FAINT + CODE + SUBHEAD + LINK)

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


class Picture(Struct, frozen=True):
    """A PNG, and what it shows in words for whoever cannot see it."""

    name: str
    png: bytes
    alt: str


class Card(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]
    shade: Shade = "plain"
    picture: Picture | None = None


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


class Blank(Struct, frozen=True):
    """One thing that a form asks for."""

    name: str
    label: str
    example: str
    required: bool = False
    long: bool = False
    filled: str = ""


class Form(Struct, frozen=True):
    title: str
    token: str
    blanks: tuple[Blank, ...]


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


def link(text: str) -> str:
    """Text of the host's own, whose web addresses can be followed."""
    return re.sub(r"https?://[^\s<>]*[^\s<>.,;:!?)]", f"{LINK}\\g<0>{LINK}", text)


def faint(line: str) -> str:
    """A whole line that is an aside."""
    return FAINT + line


def subhead(line: str) -> str:
    return SUBHEAD + line


def timestamp(seconds: float) -> str:
    """A moment, which each front end shows in its reader's own time."""
    return f"{TIME}{round(seconds)}{TIME}"


def _local_time(found: re.Match[str]) -> str:
    return datetime.fromtimestamp(int(found[1])).strftime("on %d %b at %H:%M")


def _as_typed(kind: str, id: str) -> str:
    return f"#{id}" if kind == CHANNEL else f"@{id}"


def plain(text: str, mention: Callable[[str, str], str] = _as_typed) -> str:
    text = TIMESTAMP.sub(_local_time, text)
    return MENTION.sub(lambda found: mention(found[1], found[2]), text).translate(_NO_MARKS)
