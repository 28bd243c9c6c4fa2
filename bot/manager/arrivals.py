"""Reads the stats that /add, /paste and /edit bring, for the engine to take in."""

from collections.abc import Sequence
from functools import partial
from random import Random

from msgspec import structs

from bot import dice
from bot.combat import limits
from bot.combat.commands import Add, Edit, Paste
from bot.combat.handlers.roster import NONE
from bot.combat.stats import Sheet
from bot.combat.text import Refusal
from bot.manager import custom, fights
from bot.manager.requests import Reply
from bot.manager.visit import Visit
from bot.statblock import offers, read_line, read_paste
from bot.statblock.additions import read_addition
from bot.views.cards import Message

_MOST_OFFERS = 10


async def add(visit: Visit, command: Add) -> Reply:
    fights.check_allowed(visit, Add)
    count, asides = _number_appearing(visit, command)
    await custom.copy_spells(visit, command.stats or "")
    rules = visit.rules
    own = await custom.own_monster(visit, rules, command.like or command.name)
    first, *others = read_addition(rules, command.name, command.stats, command.like, count, own)
    owner = None if command.owner == NONE else command.owner
    first = structs.replace(first, asides=(*asides, *first.asides))
    sheets = tuple(structs.replace(sheet, owner=owner) for sheet in (first, *others))
    return await _bring_in(visit, command, sheets)


def _number_appearing(visit: Visit, command: Add) -> tuple[int | None, tuple[str, ...]]:
    """The count, and how it was rolled."""
    if command.appearing is None:
        return command.count, ()
    if command.count:
        raise Refusal("count: and appearing: both say how many. Give one of them.")
    expression = dice.parse(command.appearing)
    if expression.label or expression.goal or expression.repeats > 1:
        raise Refusal(f"“{command.appearing}” is not one number. Give dice, such as 2d4 or 2-8.")
    # By the fight's seed, like all its dice, so that an undo is no re-roll.
    state = visit.record.state
    newest = max([0, *state.combatants, *state.departed])
    (rolled,) = dice.roll(expression, Random(f"{state.seed}/appearing/{newest}"))
    if not 1 <= rolled.total <= limits.COMBATANTS:
        raise Refusal(
            f"{rolled.working} came to {rolled.total}, and I add from 1 to {limits.COMBATANTS}. "
            "Give other dice, or count:."
        )
    return rolled.total, (f"Number appearing: {rolled.working} = {rolled.total}.",)


async def paste(visit: Visit, command: Paste) -> Reply:
    fights.check_allowed(visit, Paste)
    if not command.file:
        raise Refusal("There is nothing to read. Give a text file of stat blocks in file:.")
    await custom.copy_spells(visit, command.file[: limits.PASTE])
    sheets = await visit.heavily(partial(read_paste, command.file, visit.rules))
    return await _bring_in(visit, command, tuple(sheets))


async def _bring_in(visit: Visit, command: Add | Paste, sheets: tuple[Sheet, ...]) -> Reply:
    """With a button for each kind to which the bestiary has more to give."""
    reply = await fights.play(visit, command, sheets)
    if not any(sheet.offer for sheet in sheets):
        return reply
    ids = list(visit.record.state.combatants)[-sum(sheet.count for sheet in sheets) :]
    buttons = [
        visit.moment.button(
            f"Fill in {sheet.name[:40]} from the bestiary", "book", ids[first], ids[last]
        )
        for sheet, first, last in _kinds(sheets)
        if sheet.offer
    ]
    controls = (*buttons[:_MOST_OFFERS], *reply.private.controls)
    return structs.replace(reply, private=Message(reply.private.cards, controls))


def _kinds(sheets: Sequence[Sheet]) -> list[tuple[Sheet, int, int]]:
    """Each with the places of its first and last member. Squads with other arms are one kind."""
    kinds: list[tuple[Sheet, int, int]] = []
    place = 0
    for sheet in sheets:
        is_a_squad = kinds and kinds[-1][0].name == sheet.name and not sheet.offer
        kind, first, _ = kinds.pop() if is_a_squad else (sheet, place, place)
        place += sheet.count
        kinds.append((kind, first, place - 1))
    return kinds


async def fill_in(visit: Visit, first: str, last: str) -> Reply:
    """The button that takes up the bestiary's offer, for those with ids in that range."""
    is_a_range = first.isdecimal() and last.isdecimal()
    chosen = [who for who in visit.fight if is_a_range and int(first) <= who.id <= int(last)]
    chosen = [who for who in chosen if who.stem == chosen[0].stem]
    if not chosen:
        raise Refusal("They are no longer in the fight. /add like: brings in the bestiary's own.")
    changes = offers.accepted(visit.rules, chosen[0].stem, chosen[0].stats)
    command = Edit(",".join(map(str, chosen)), stats="from the bestiary")
    return await fights.play(visit, command, (changes,))


async def edit(visit: Visit, command: Edit) -> Reply:
    fights.check_allowed(visit, Edit)
    await custom.copy_spells(visit, command.stats or "")
    sheets = () if command.stats is None else (read_line(command.stats, visit.rules),)
    return await fights.play(visit, command, sheets)
