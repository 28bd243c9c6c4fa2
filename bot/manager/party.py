"""/party, and the commands that pass time between fights."""

from bot.combat.commands import Rest, Time
from bot.combat.text import Refusal
from bot.commands import Party
from bot.manager import fights, seats
from bot.manager.reading import privately
from bot.manager.requests import Reply
from bot.manager.visit import Visit
from bot.views.cards import Message
from bot.views.party import party_card


async def show(visit: Visit, command: Party) -> Reply:
    if visit.found is None:
        raise Refusal(
            "This channel has no party yet. The DM uses /encounter start, and the players /join. "
            "/character list shows your own."
        )
    await seats.catch_up(visit, to_change=False)
    return privately(visit, Message((party_card(visit.sight, visit.fight),)))


async def pass_time(visit: Visit, command: Time | Rest) -> Reply:
    """The fight's rules are fixed, but the checks for wanderers follow the channel's settings."""
    await visit.follow_the_settings("wandering")
    return await fights.play(visit, command)
