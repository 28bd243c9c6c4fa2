"""Finds where one creature's block ends and the next begins."""

import re
from typing import NamedTuple

from bot.statblock.fields import Field
from bot.statblock.headers import trailing_header

_ONCE_A_BLOCK = ("ac", "hd", "hp")
_NUMBERS = ("ac", "hd", "hp", "damage", "thac0")


class Block(NamedTuple):
    header: str
    fields: list[Field]

    @property
    def has_numbers(self) -> bool:
        return any(f.name in _NUMBERS and re.search(r"\d", f.value[:40]) for f in self.fields)


def split_blocks(lead: str, fields: list[Field]) -> list[Block]:
    """A new block begins where AC, Hit Dice or hit points come round again, or where an AC
    opens a bracket after the last block's has closed."""
    blocks, seen = [Block(trailing_header("\n" + lead)[1], [])], dict[str, int]()
    for field in fields:
        block = blocks[-1]
        if field.name in _ONCE_A_BLOCK and re.match(r"[-<]?\d", field.value):
            if field.name in seen or (seen and field.name == "ac" and _reopens(block)):
                blocks.append(_cut(block, seen.get(field.name, len(block.fields) - 1)))
                seen = {each.name: index for index, each in enumerate(blocks[-1].fields)}
            seen[field.name] = len(blocks[-1].fields)
        blocks[-1].fields.append(field)
    return blocks


def _reopens(block: Block) -> bool:
    value = block.fields[-1].value
    return value.endswith("(") and value.count(")") >= value.count("(")


def _cut(block: Block, earliest: int) -> Block:
    """Takes the next block's header off the end of a value, with any fields that follow it."""
    for index in range(len(block.fields) - 1, earliest - 1, -1):
        field = block.fields[index]
        value, header = trailing_header(field.value)
        if header:
            moved = block.fields[index + 1 :]
            block.fields[index:] = [field._replace(value=value)]
            return Block(header, moved)
    return Block("", [])
