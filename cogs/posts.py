"""Remembers each fight's latest posts: the newest to edit its prompt, and the rest to mark them
if they are undone. This is kept in memory alone, so after a restart the prompt is posted anew."""

import logging
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field

import discord

from bot.manager import Post
from bot.views.cards import Card, Message
from cogs import wire
from cogs.answer import SEND_ERRORS, describe
from cogs.markup import Links, markdown
from cogs.pages import Page, paginate

log = logging.getLogger(__name__)

_MOST_FIGHTS, _MOST_CHANGES = 1000, 20


@dataclass
class _Thread:
    """One fight's posts."""

    revision: int = 0  # of the latest change that has something to show
    newest: int | None = None  # the message that ends in the prompt
    above_the_prompt: list[discord.Embed] = field(default_factory=list)
    pinged: bool = False
    messages: dict[int, Sequence[int]] = field(default_factory=dict)  # by their change's depth
    updates: dict[int, int] = field(default_factory=dict)  # likewise, where it was only an edit


class Posts:
    def __init__(self, client: discord.Client, links: Links) -> None:
        self.client, self.links = client, links
        self._fights: OrderedDict[int, _Thread] = OrderedDict()

    def _of(self, post: Post) -> _Thread:
        if post.encounter not in self._fights:
            self._fights[post.encounter] = _Thread()
            if len(self._fights) > _MOST_FIGHTS:
                self._fights.popitem(last=False)
        self._fights.move_to_end(post.encounter)
        return self._fights[post.encounter]

    def expect(self, post: Post) -> None:
        thread = self._of(post)
        thread.revision = max(thread.revision, post.revision)

    def is_overtaken(self, post: Post) -> bool:
        """Whether a later prompt is on its way, which will show all that this one would."""
        return post.revision < self._of(post).revision

    def remember(self, post: Post, ids: Sequence[int | None], last: Page) -> None:
        """`ids` are those of its messages, as far as they are known."""
        thread = self._of(post)
        thread.newest = ids[-1] or None if post.prompted else None
        thread.above_the_prompt, thread.pinged = last.embeds[:-1], bool(last.pings)
        if post.is_an_update and thread.newest:
            thread.updates |= dict.fromkeys(post.changes, thread.newest)
        else:
            thread.messages |= dict.fromkeys(post.changes, tuple(filter(None, ids)))
        _trim(thread)

    async def update(self, channel: int, post: Post, shown: Message) -> bool:
        """Puts the prompt in the place of the last one. Returns whether it could."""
        thread = self._of(post)
        if thread.newest is None:
            return False
        thread.updates |= dict.fromkeys(post.changes, thread.newest)
        _trim(thread)
        return self.is_overtaken(post) or await self._redraw(channel, thread, shown)

    async def _redraw(self, channel: int, thread: _Thread, shown: Message) -> bool:
        page, *more = paginate(Message(shown.cards[-1:], shown.controls), self.links)
        page = page._replace(embeds=[*thread.above_the_prompt, *page.embeds])
        if more or not page.fits or thread.newest is None:
            return False
        changes = page.payload()
        if thread.above_the_prompt or thread.pinged:
            del changes["content"]
        return await self._edit(channel, thread.newest, changes)

    async def take_back(self, channel: int, post: Post, shown: Message) -> None:
        """Marks what told of the change that is undone, or puts right the prompt that showed it."""
        thread, depth = self._of(post), post.undoes or 0
        if thread.updates.pop(depth, None) == thread.newest and post.prompted:
            await self._redraw(channel, thread, shown)
        for id in thread.messages.pop(depth, ()):
            mark = {"content": _mark(post.told[0]), "allowed_mentions": {"parse": []}}
            await self._edit(channel, id, mark | {"components": []})

    async def _edit(self, channel: int, id: int, changes: wire.Json) -> bool:
        try:
            await wire.edit(self.client, channel, id, changes)
        except SEND_ERRORS as error:
            log.warning("Could not edit a post in channel %s: %s", channel, describe(error))
            return False
        return True


def _mark(undone: Card) -> str:
    first = undone.lines[0]
    return f"**{markdown(first[:-1] + ' by the DM.' if first.endswith(':') else first)}**"


def _trim(thread: _Thread) -> None:
    for by_depth in (thread.messages, thread.updates):
        while len(by_depth) > _MOST_CHANGES:
            del by_depth[min(by_depth)]
