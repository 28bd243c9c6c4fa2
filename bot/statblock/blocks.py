"""Finds where one creature's block ends and the next begins, and reads its name and count."""

import re
from typing import NamedTuple

from bot.combat import limits
from bot.statblock.fields import Field

_ONCE_A_BLOCK = ("ac", "hd", "hp")
_NUMBERS = ("ac", "hd", "hp", "damage", "thac0")
_COUNTS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_COUNT_OF = {word: count for count, word in enumerate(_COUNTS.split(), start=1)}
_COUNT_OF |= {"sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20}
_COUNT_OF |= {"thirty": 30, "forty": 40, "fifty": 50, "dozen": 12, "pair of": 2}

_FLAGS = re.IGNORECASE | re.ASCII
_BREAK = re.compile(r"\n|\. |[)\]] (?=\w)")
_COUNT_FIRST = re.compile(
    rf"(?:^|(?<= ))(\d{{1,4}}|{'|'.join(_COUNT_OF)})(?: ?x)? (?=[^\W\d])", re.I
)
_COUNT_AFTER = re.compile(r"[(\[] ?x? ?(\d{1,4}) ?[)\]]|\bx ?(\d{1,4})\b", _FLAGS)
_LEAD_IN = re.compile(
    r"^(?:[#> -]+|\d+[a-z]?[.)] |stat(?:istic)?s?(?: block)?(?: for |: ))+", _FLAGS
)
_ARTICLE = re.compile(r".*\b(?:an?|the) (?=\w)", re.IGNORECASE)


class Block(NamedTuple):
    header: str
    fields: list[Field]

    @property
    def has_numbers(self) -> bool:
        return any(f.name in _NUMBERS and re.search(r"\d", f.value[:40]) for f in self.fields)


def split_blocks(lead: str, fields: list[Field]) -> list[Block]:
    """A new block begins where AC, Hit Dice or hit points come round again."""
    blocks, seen = [Block(lead, [])], dict[str, int]()
    for field in fields:
        if field.name in _ONCE_A_BLOCK and re.match(r"[-<]?\d", field.value):
            if field.name in seen:
                blocks.append(_cut(blocks[-1], seen[field.name]))
                seen = {each.name: index for index, each in enumerate(blocks[-1].fields)}
            seen[field.name] = len(blocks[-1].fields)
        blocks[-1].fields.append(field)
    return blocks


def _cut(block: Block, earliest: int) -> Block:
    """Takes the next block's header off the end of a value, with any fields that follow it."""
    for index in range(len(block.fields) - 1, earliest - 1, -1):
        field = block.fields[index]
        value, header = _trailing_header(field.value)
        if header:
            moved = block.fields[index + 1 :]
            block.fields[index:] = [field._replace(value=value)]
            return Block(header, moved)
    return Block("", [])


def _trailing_header(value: str) -> tuple[str, str]:
    text = value.rstrip(" \n:([,-")
    for found in reversed(list(_BREAK.finditer(text))):
        if re.search(r"[^\W\d]{2}", text[found.end() :]):
            return text[: found.start() + 1], text[found.end() :]
    return value, ""


def read_header(header: str) -> tuple[str, int | None]:
    """The name and count in the last line or sentence before a block."""
    header = (_trailing_header(header[-400:])[1] or header[-400:]).strip(" \n:([,-")
    header = _LEAD_IN.sub("", " ".join(header.split())).rpartition(": ")[2]
    count = None
    if found := _COUNT_AFTER.search(header):
        count, header = int(found[1] or found[2]), header[: found.start()]
    elif firsts := list(_COUNT_FIRST.finditer(header.partition(",")[0])) or list(
        _COUNT_FIRST.finditer(header)
    ):
        word = firsts[-1][1].lower()
        count, header = _COUNT_OF.get(word) or int(word), header[firsts[-1].end() :]
    name = re.split(r"[,(\[:;|]", header)[0].strip(" .-")
    if len(name.split()) > 4 and not name.split()[-1][:1].isupper():
        name = _ARTICLE.sub("", name)
    name = name[: limits.NAME].strip()
    return name[:1].upper() + name[1:], count or None
