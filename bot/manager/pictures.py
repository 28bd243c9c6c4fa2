"""Draws the field, off the event loop."""

from functools import partial

from msgspec import structs

from bot.combat.battlefield.ranks import rank_of
from bot.combat.events import Entry
from bot.combat.state import Encounter
from bot.manager.requests import Reply
from bot.manager.visit import Visit
from bot.views.cards import Card
from bot.views.picture import picture_card, scene_of
from bot.views.secrets import Sight


async def draw(visit: Visit, sight: Sight) -> Card:
    """What this visit has played is not yet stored, so it is added to the log."""
    ranks = partial(rank_of, visit.fight)

    def drawn(log: list[Entry]) -> Card:
        return picture_card(sight, scene_of(sight, [*log, *visit.writes.entries], ranks))

    return await visit.from_the_log(visit.record.state.round - 1, drawn, heavy=True)


async def after_a_round(visit: Visit, before: Encounter, reply: Reply) -> Reply:
    """Under `pictures=each_round`, it comes between the results and the prompt."""
    state, post = visit.record.state, reply.post
    has_closed = state.phase == "declare" and (before.locked or before.phase == "surprise")
    if not (has_closed and post and state.options["pictures"] == "each_round"):
        return reply
    visit.admitted = True  # a round is not refused for the sake of its picture
    told = (*post.told, await draw(visit, Sight(state, dm=False)))
    public = structs.replace(reply.public, cards=(*told, *reply.public.cards[-1:]))
    return structs.replace(reply, public=public, post=structs.replace(post, told=told))
