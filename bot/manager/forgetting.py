"""Takes a user out of one fight: its state, its log, and all that an undo could go back to."""

import asyncio
from copy import copy
from functools import partial

from msgspec import structs

from bot.combat.events import Entry, Note
from bot.combat.state import Encounter
from bot.combat.text import USER, Refusal, listed, reference
from bot.manager.retrying import retrying
from bot.manager.visit import Visit
from bot.store import Record, Transaction
from bot.store.records import pack, unpack_entries
from bot.store.rewriting import Rewriter

FORMER = "a former player"
_STILL_THE_DM = (
    "You have just become the only DM of a running fight, so I stopped partway. End it with "
    "/encounter end, or hand it on with /encounter dm, and then ask again."
)


def needs_them(state: Encounter, user: str) -> bool:
    return state.dms == (user,) and not state.is_over


async def forget_caller_in(visit: Visit, encounter: int) -> None:
    """Commits at once, so that only one table waits, and only for its own fight."""
    user, record = visit.caller.id, await visit.store.encounter(encounter)
    if record is None:
        return
    heirs = tuple(dm for dm in record.state.dms if dm != user)
    rewriter = Rewriter(user, reference(USER, user), FORMER, partial(_without, user, heirs))
    if heirs:  # the long part is done, and remembered, before the table is held
        history = await visit.store.history(encounter)
        await visit.workshop.do(partial(rewriter.rows_to_change, history))
    async with visit.locks(record.server, record.channel):
        await retrying(partial(_commit, visit, rewriter, encounter, heirs))


async def _commit(visit: Visit, rewriter: Rewriter, encounter: int, heirs: tuple[str, ...]) -> None:
    user, writes = visit.caller.id, Transaction()
    if (record := await visit.store.encounter(encounter)) is None:
        return
    if needs_them(record.state, user):
        raise Refusal(_STILL_THE_DM)
    if record.state.dms == (user,):
        writes.rely_on(record)
        writes.delete_encounter(encounter)
    elif heirs:  # with none, its DMs have only now changed, and the caller comes back to it
        # Not by the workshop, where the table would wait behind other tables' heavy work.
        history = await visit.store.history(encounter)
        rows = await asyncio.to_thread(rewriter.rows_to_change, history)
        held = (*unpack_entries(rewriter.events(pack(record.held))), _notice(record, user))
        after = structs.replace(record, held=held, revision=record.revision + 1)
        writes.rewrite_without(after, user, rows, read_at=after.revision - 1)
    await visit.store.commit(writes)


def _notice(record: Record, user: str) -> Entry:
    state = record.state
    theirs = listed((str(who) for who in state.combatants.values() if who.owner == user), most=8)
    text = (
        f"⚠ {'Another DM' if user in state.dms else 'A player'} has deleted their data. "
        f"{f'You now run {theirs}. ' if theirs else ''}/undo still works, but does not bring "
        "them back."
    )
    return Entry(state.round, Note("dm", text))


def _without(user: str, heirs: tuple[str, ...], state: Encounter) -> Encounter:
    """`heirs` run the fight at any time when the user alone did."""
    state = state.copy()
    state.dms = tuple(dm for dm in state.dms if dm != user) or heirs
    state.departed = {id: copy(who) for id, who in state.departed.items()}
    for who in (*state.combatants.values(), *state.departed.values()):
        if user in (who.saved_by, who.lent_by):
            who.sheet_version, who.lent_by, who.elsewhere = 0, None, False
        if who.owner == user:
            who.owner, who.own_dice = None, False
    return state
