"""/privacy: what is stored about the caller, a copy of it, and its deletion."""

import msgspec
from msgspec import structs

from bot.combat.lasting import UNSEEN_CASTER, Effect, Lasting
from bot.combat.text import Refusal, counted, listed
from bot.commands import PrivacyDelete, PrivacyExport, PrivacyShow
from bot.manager import forgetting
from bot.manager.requests import Reply
from bot.manager.shelf import NOUNS
from bot.manager.visit import Visit
from bot.store import Record
from bot.views.cards import Attachment, Card, Message, link, message

FORMER = forgetting.FORMER


async def show(visit: Visit, command: PrivacyShow) -> Reply:
    user, host = visit.caller.id, visit.host
    characters, fights = await visit.store.characters(user), await visit.store.encounters_of(user)
    kept = f"for {host.keep_ended_days:g} days" if host.keep_ended_days else "until it is deleted"
    grace = f"{host.keep_removed_days:g} day{'' if host.keep_removed_days == 1 else 's'}"
    goes = "when I am removed from it"
    if host.keep_removed_days:
        goes = f"{grace} after I am removed from it, unless I am invited back"
    lines = [
        f"Under your user id I hold {counted(len(characters), 'character')}, and your part in "
        f"{counted(len(fights), 'fight')}.",
        f"Your library holds {library}." if (library := await _library_in_words(visit)) else "",
        "A character holds its wounds, spells, gear, rank, experience and where it last played.",
        "I store what is typed into my commands, only to run fights. I read no messages.",
        f"An ended fight is kept {kept}. A server's data goes {goes}.",
        "/privacy export gives you a copy, and /privacy delete removes it.",
        f"The host's policy: {link(host.privacy_url)}" if host.privacy_url else "",
        f"To ask for a correction or report a problem: {link(host.contact)}"
        if host.contact
        else "",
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
    await visit.also_hold("privacy of", user)
    fights = await store.encounters_of(user)
    if running := [each for each in fights if forgetting.needs_them(each.state, user)]:
        raise Refusal(
            f"You are the only DM of {counted(len(running), 'running fight')}, which /privacy "
            "export lists. "
            "End each with /encounter end, or hand it on with /encounter dm, and then ask again."
        )
    characters = await store.characters(user)
    library = await _library_in_words(visit)
    left = await _leave_every_fight(visit)
    visit.writes.delete_characters(user)
    visit.writes.delete_library(user)
    visit.writes.erases = True
    done = (
        f"Deleted {counted(len(characters), 'character')}, and took your id out of "
        f"{counted(left, 'fight')}."
    )
    done += f" Deleted your library too: {library}." if library else ""
    return Reply(
        private=message(
            "", [done, "Combatants that you ran in others' fights now belong to their DMs."]
        )
    )


async def _leave_every_fight(visit: Visit) -> int:
    """It looks again at the end, since a new fight may have taken the party from an old one."""
    left: set[int] = set()
    while fights := await visit.store.encounter_ids_of(visit.caller.id):
        for encounter in fights:
            await forgetting.forget_caller_in(visit, encounter)
        left.update(fights)
    return len(left)
