"""Reads stat lines and pasted stat blocks. It goes field by field, so layout does not matter."""

from msgspec import structs

from bot.combat import limits
from bot.combat.ruleset import Ruleset
from bot.combat.stats import Sheet
from bot.combat.text import Refusal, did_you_mean, singular
from bot.statblock.blocks import Block, read_header, split_blocks
from bot.statblock.fields import LABEL_WORDS, normalised, scan
from bot.statblock.values import Reading

_EXAMPLE = "AC 6; HD 1; hp 5; D 1-8"


def read_line(text: str, rules: Ruleset) -> Sheet:
    """One combatant's stats. A field that cannot be read is refused, since it was typed for
    this."""
    lead, fields = scan(normalised(text))
    if not fields:
        hint = did_you_mean(next(iter(text.split()), ""), LABEL_WORDS)
        raise Refusal(f"I find no stats in “{text[:64]}”.{hint} Write them like this: {_EXAMPLE}.")
    reading = Reading(rules, Block(lead, fields))
    if reading.unreadable:
        raise Refusal(
            f"I cannot read “{reading.unreadable[0]}”. Write stats like this: {_EXAMPLE}."
        )
    if lead.strip(" \n;,:(") and not lead.rstrip().endswith((":", "(")):
        reading.remark(f"I did not read “{lead.strip(' ;,')[:64]}”.")
    return reading.sheet()


def read_paste(text: str, rules: Ruleset) -> list[Sheet]:
    """Every block in a page of text, each with its name and count."""
    if len(text) > limits.PASTE:
        raise Refusal(f"Pasted text may be {limits.PASTE:,} characters at most. Paste it in parts.")
    blocks = split_blocks(*scan(normalised(text)))
    if len(blocks) > limits.COMBATANTS:
        raise Refusal(f"A fight holds {limits.COMBATANTS} combatants at most. Paste fewer.")
    sheets = [_named(Reading(rules, block), block) for block in blocks if block.has_numbers]
    if not sheets:
        raise Refusal(
            f"I find no stat block in that text. One looks like this: Orcs (4): {_EXAMPLE}."
        )
    return sheets


def _named(reading: Reading, block: Block) -> Sheet:
    name, count = read_header(block.header)
    for text in reading.unreadable:
        reading.remark(f"I could not read “{text}”. Give it with /edit stats:.")
    if not name:
        reading.remark("This block has no name, so I call it Creature.")
    figures = len(reading.hp)
    if count and figures > 1 and count != figures:
        reading.remark(f"It names {count} creatures but gives {figures} hit point figures.")
    count = count or max(1, figures)
    name = name or "Creature"
    return structs.replace(reading.sheet(), name=singular(name) if count > 1 else name, count=count)
