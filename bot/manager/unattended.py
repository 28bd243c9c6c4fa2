"""Plays a round that is ready with no DM at hand, and tells all its stages as one reply."""

from msgspec import structs

from bot.combat.round.unattended import next_command
from bot.manager import deadlines, fights
from bot.manager.requests import Reply
from bot.manager.visit import Visit
from bot.views.cards import Message


async def go_on(visit: Visit) -> Reply:
    """One stage: initiative, or the round. Someone may have got there first."""
    if not deadlines.is_due_to_go_on(visit):
        return Reply()
    command = next_command(visit.fight, time_is_up=deadlines.time_is_up(visit))
    return await fights.play_unattended(visit, command)


def joined(first: Reply, then: Reply) -> Reply:
    """The first's prompt has been overtaken, so only what it told is kept."""
    if then.post is None:
        return structs.replace(first, goes_on=False)
    told, changes = (first.post.told, first.post.changes) if first.post else ((), ())
    post = structs.replace(
        then.post, told=told + then.post.told, changes=changes + then.post.changes
    )
    controls = then.private.controls if then.private else first.private.controls
    return structs.replace(
        first,
        public=structs.replace(then.public, cards=told + then.public.cards),
        private=Message(first.private.cards + then.private.cards, controls),
        board=then.board,
        post=post,
        goes_on=then.goes_on,
    )
