"""A card's text as Discord markdown, in which whatever users typed shows as they typed it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from bot.combat.text import CHANNEL, USER
from bot.commands import COMMANDS
from bot.views.cards import BOLD, CODE, FAINT, MENTION, ROLE, SUBHEAD, TIMESTAMP

# Escaping can double a line, and the result must fit one embed.
_LONGEST_LINE = 1900
_AROUND_A_LINE = {FAINT: "*", SUBHEAD: "__**"}
_SIGNS = {USER: "@", ROLE: "@&", CHANNEL: "#"}
_ANYWHERE = re.compile(r"[\\*_~|`\[\]<]|:(?=//|\w+:)")
_AT_THE_START = re.compile(r"^(?:(\d+)(?=[.)] )|(?=[-+>#]))")


def escaped(text: str) -> str:
    return _ANYWHERE.sub(r"\\\g<0>", text)


def _mention(found: re.Match[str]) -> str:
    return f"<{_SIGNS[found[1]]}{found[2]}>"


@lru_cache(maxsize=2048)  # most of a board is the same as last time
def markdown(line: str) -> str:
    parts = line.lstrip(FAINT + SUBHEAD).split(CODE)
    text = "`".join(part if index % 2 else escaped(part) for index, part in enumerate(parts))
    text = _AT_THE_START.sub(r"\1\\", MENTION.sub(_mention, text)).replace(BOLD, "**")
    text = TIMESTAMP.sub(r"<t:\1:R>", text)
    around = _AROUND_A_LINE.get(line[:1], "")
    return around + text + around[::-1]


class Links:
    """Turns the commands in our text into mentions that can be tapped, once Discord has given
    their ids. Quotes and bold are left alone, since they hold what users wrote."""

    _PATHS = "|".join(map(re.escape, sorted(map(escaped, COMMANDS), key=len, reverse=True)))
    _COMMAND = re.compile(rf"“[^”]*”|\*\*.*?\*\*|`.*?`|(?<![^\s(*])/({_PATHS})(?![\w/\\])")

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}

    def learn(self, ids: Iterable[tuple[str, int]]) -> None:
        self._ids = dict(ids)

    def __call__(self, line: str) -> str:
        if "/" not in line or not self._ids:
            return line
        linked = self._COMMAND.sub(self._mention, line)
        return linked if len(linked) <= 2 * _LONGEST_LINE else line

    def _mention(self, found: re.Match[str]) -> str:
        path = (found[1] or "").replace("\\", "")
        id = self._ids.get(path.partition(" ")[0])
        return f"</{path}:{id}>" if id else found[0]


def pieces(line: str) -> Iterator[str]:
    """Breaks a very long line at a space, closing and reopening any bold."""
    while len(line) > _LONGEST_LINE:
        space = line.rfind(" ", _LONGEST_LINE // 2, _LONGEST_LINE)
        head, tail = (
            (line[:space], line[space + 1 :])
            if space > 0
            else (line[:_LONGEST_LINE], line[_LONGEST_LINE:])
        )
        reopened = BOLD * (head.count(BOLD) % 2)
        yield head + reopened
        line = FAINT * line.startswith(FAINT) + reopened + tail
    yield line
