"""/privacy: what is stored about the caller, a copy of it, and its deletion."""

from copy import copy

import msgspec
from msgspec import structs

from bot.combat.lasting import UNSEEN_CASTER, Effect, Lasting
from bot.combat.text import USER, Refusal, counted, listed, reference
from bot.commands import PrivacyDelete, PrivacyExport, PrivacyShow
from bot.manager.requests import Reply
from bot.manager.shelf import NOUNS
from bot.manager.visit import Visit
from bot.store import Record
from bot.views.cards import Attachment, Card, Message, message

FORMER = "a former player"


async def show(visit: Visit, command: PrivacyShow) -> Reply:
    user, host = visit.caller.id, visit.host
    characters, fights = await visit.store.characters(user), await visit.store.encounters_of(user)
    kept = f"for {host.keep_ended_days:g} days" if host.keep_ended_days else "until it is deleted"
    lines = [
        f"Under your user id I hold {counted(len(characters), 'character')}, and your part in "
        f"{counted(len(fights), 'fight')}.",
        f"Your library holds {library}." if (library := await _library_in_words(visit)) else "",
        "A character holds its wounds, spells, gear, rank, experience and where it last played.",
        "I store what is typed into my commands, only to run fights. I read no messages.",
        f"An ended fight is kept {kept}. A server's data goes when I am removed from it.",
        "/privacy export gives you a copy, and /privacy delete removes it.",
        f"The host's policy: {host.privacy_url}" if host.privacy_url else "",
        f"To ask for a correction or report a problem: {host.contact}" if host.contact else "",
    ]
    return Reply(private=message("Your data", filter(None, lines)))


async def _library_in_words(visit: Visit) -> str:
    counts = await visit.store.library_counts(visit.caller.id)
    return listed(counted(counts[kind], noun) for kind, noun in NOUNS.items() if kind in counts)


async def export(visit: Visit, command: PrivacyExport) -> Reply:
    user = visit.caller.id
    document = {
        "user": user,
        "characters": [
            {
                "server": server,
                "name": sheet.name,
                "hp": sheet.hp,
                "own_dice": sheet.own_dice,
                "stats": sheet.stats,
                "state": sheet.lasting and _without_secrets(sheet.lasting),
                "last_played": sheet.seat and {"channel": sheet.seat.channel},
            }
            for server, sheet in await visit.store.characters(user)
        ],
        "library": [
            {"server": server, "kind": entry.kind, **structs.asdict(entry)}
            for server, entry in await visit.store.library(user)
        ],
        "fights": [_part_in(record, user) for record in await visit.store.encounters_of(user)],
    }
    file = Attachment(
        "roundcaller-data.json", msgspec.json.format(msgspec.json.encode(document)).decode()
    )
    return Reply(private=Message((Card("", ("All that I hold under your user id.",)),), file=file))


def _without_secrets(lasting: Lasting) -> Lasting:
    """How long one of the DM's spells will last is the DM's to know."""
    effects = (
        Effect(each.name, 0) if each.source == UNSEEN_CASTER else each for each in lasting.effects
    )
    return structs.replace(lasting, effects=tuple(effects))


def _part_in(record: Record, user: str) -> dict[str, object]:
    state = record.state
    own = [who for who in state.combatants.values() if who.owner == user and not who.hidden]
    return {
        "server": record.server,
        "channel": record.channel,
        "name": state.name,
        "dm": user in state.dms,
        "combatants": [
            {
                "name": who.label,
                "hp": who.hp,
                "status": who.status,
                "stats": who.stats,
                "spent": who.spent,
                "gear": who.gear,
                "experience": who.experience,
                "away": who.away,
            }
            for who in own
        ],
    }


async def delete(visit: Visit, command: PrivacyDelete) -> Reply:
    user, store = visit.caller.id, visit.store
    await visit.also_hold("privacy")
    found = await store.encounters_of(user)
    for place in sorted({(record.server, record.channel) for record in found}):
        await visit.also_hold(*place)
    fights = [record for each in found if (record := await store.encounter(each.id))]
    if running := [r for r in fights if r.state.dms == (user,) and r.state.phase != "ended"]:
        raise Refusal(
            f"You are the only DM of {counted(len(running), 'running fight')}, which /privacy "
            "export lists. "
            "End each with /encounter end, or hand it on with /encounter dm, and then ask again."
        )
    characters = await store.characters(user)
    library = await _library_in_words(visit)
    visit.writes.delete_characters(user)
    visit.writes.delete_library(user)
    for record in fights:
        if record.state.dms == (user,):
            visit.writes.delete_encounter(record.id)
        else:
            log = await store.log_reworded(record, reference(USER, user), FORMER)
            visit.writes.forget_member(_without(record, user), user, log)
    done = (
        f"Deleted {counted(len(characters), 'character')}, and took your id out of "
        f"{counted(len(fights), 'fight')}."
    )
    done += f" Deleted your library too: {library}." if library else ""
    return Reply(
        private=message(
            "", [done, "Combatants that you ran in others' fights now belong to their DMs."]
        )
    )


def _without(record: Record, user: str) -> Record:
    state = record.state.copy()
    state.dms = tuple(dm for dm in state.dms if dm != user)
    state.departed = {id: copy(who) for id, who in state.departed.items()}
    for who in (*state.combatants.values(), *state.departed.values()):
        if user in (who.saved_by, who.lent_by):
            who.sheet_version, who.lent_by, who.elsewhere = 0, None, False
        if who.owner == user:
            who.owner, who.own_dice = None, False
    return structs.replace(record, state=state, held=(), revision=record.revision + 1)
