"""A card's text as Discord markdown, in which whatever users typed shows as they typed it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from bot.combat.text import CHANNEL, USER
from bot.views.cards import BOLD, CODE, FAINT, MENTION, ROLE, SUBHEAD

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
    around = _AROUND_A_LINE.get(line[:1], "")
    return around + text + around[::-1]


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
