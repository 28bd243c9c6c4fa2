"""Takes each interaction to the manager, and its reply to those who should see it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from msgspec import structs

from bot.combat.commands import Command
from bot.combat.state import Caller
from bot.combat.text import Refusal
from bot.manager import Manager, Place, Reply, Request
from bot.manager.locks import Locks
from bot.views.cards import Message, message
from cogs.answer import SEND_ERRORS, Answer, describe
from cogs.boards import Boards
from cogs.forms import modal
from cogs.markup import Links
from cogs.pages import MOST_PAGES, Page, paginate
from cogs.posts import Posts

log = logging.getLogger(__name__)

_DONE = message("", ["✓ Done."])
_FAULT = (
    "Something went wrong on my side. /status shows where the fight stands; tell the bot's host."
)
_UNPOSTED = "That is saved, but I could not post it. /why and /status show what happened."
_REJECTED = "Discord would not take my reply. Any change is saved, and /status shows it."
_NO_FORM = "Discord was too slow for me to open the form. Make that choice again."
_UNANSWERED = "Your command is saved, but Discord lost my reply. /status shows where things stand."


def request_of(interaction: discord.Interaction) -> Request:
    permissions, user = interaction.permissions, interaction.user
    # Member.roles leaves out any role that is not in the cache; the ids came with the interaction.
    roles = frozenset(map(str, getattr(user, "_roles", ())))
    caller = Caller(str(user.id), permissions.manage_guild or permissions.administrator, roles)
    parent = getattr(interaction.channel, "parent_id", None)
    place = Place(str(interaction.guild_id or ""), str(interaction.channel_id), str(parent or ""))
    return Request(place, caller, str(interaction.id), limited=True)


def can_post(interaction: discord.Interaction) -> bool:
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    sends = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.administrator or (sends and allowed.view_channel and allowed.embed_links)


def refusal(text: str) -> Reply:
    return Reply(private=message("", [text], "refusal"), error=text)


class Desk:
    def __init__(self, client: discord.Client, manager: Manager) -> None:
        self.client, self.manager = client, manager
        # Taken in the order of the commits, and never while a fight is locked.
        self.posting = Locks()
        self.links = Links()
        self.boards = Boards(client, manager, self.posting, self.links)
        self.posts = Posts(client, self.links)
        self._in_hand: dict[int, asyncio.Task[object] | None] = {}
        self._stopping = False

    async def finish(self, seconds: float) -> None:
        """Takes no more commands, and waits for the answers and boards that are under way."""
        self._stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while tasks := [*filter(None, self._in_hand.values()), *self.boards.tasks]:
                    await asyncio.wait(tasks)

    async def handle(
        self, interaction: discord.Interaction, command: Command | Callable[[], Awaitable[Command]]
    ) -> None:
        """A command that takes time to put together, as from a file, comes as a function."""
        if interaction.id in self._in_hand:
            return
        self._in_hand[interaction.id] = asyncio.current_task()
        answer = Answer(interaction)
        try:
            await self.deliver(answer, await self._reply(answer, command))
        except Exception:
            log.exception(
                "Interaction %s failed in channel %s", interaction.id, interaction.channel_id
            )
            await self.deliver(answer, refusal(_FAULT))
        finally:
            await answer.settle()
            del self._in_hand[interaction.id]

    async def _reply(
        self, answer: Answer, command: Command | Callable[[], Awaitable[Command]]
    ) -> Reply:
        interaction = answer.interaction
        if self._stopping:
            return refusal("I am restarting, so nothing was done. Try again in a minute.")
        try:
            command = command if isinstance(command, Command) else await command()
        except Refusal as why:
            return refusal(str(why))
        reply = await self.manager.run(
            request_of(interaction), command, lambda shown: answer.meanwhile(paginate(shown)[0])
        )
        outcome = "refused" if reply.error else "done"
        log.debug("/%s in channel %s: %s", command.path, interaction.channel_id, outcome)
        return reply

    async def deliver(self, answer: Answer, reply: Reply) -> None:
        interaction = answer.interaction
        if reply.form:
            if not await answer.ask(modal(reply.form)):
                await self._privately(answer, refusal(_NO_FORM).private)
            return
        if reply.board and can_post(interaction):
            self.boards.update(
                interaction,
                reply.board,
                lambda text: self._privately(answer, refusal(text).private),
            )
        elif reply.board and reply.board.moved_on:
            drawn = reply.board.draw()
            public = structs.replace(
                reply.public, cards=reply.public.cards + drawn.cards, controls=drawn.controls
            )
            reply = structs.replace(reply, public=public, post=None)
        if reply.public:
            await self._to_both(answer, reply)
            return
        told = await self._privately(answer, reply.private or _DONE, reply.replaces_panel)
        if not told and reply.board:
            await self._in_channel(interaction, paginate(message("", [_UNANSWERED]))[0])

    async def _to_both(self, answer: Answer, reply: Reply) -> None:
        interaction, post = answer.interaction, reply.post
        channel, private = interaction.channel_id or 0, reply.private
        if post and post.is_an_update:
            reply = structs.replace(
                reply, public=Message(reply.public.cards[-1:], reply.public.controls)
            )
        pages = paginate(reply.public, self.links, MOST_PAGES - 1 if private else MOST_PAGES)
        room = max(1, MOST_PAGES - len(pages))
        if post:
            self.posts.expect(post)
        if is_an_update := post and post.is_an_update and can_post(interaction):
            # Answered before it queues, since several often declare at once.
            await self._privately(answer, private or _DONE, reply.replaces_panel, room)
        async with self.posting(channel):
            if post and is_an_update and await self.posts.update(channel, post, reply.public):
                return
            await answer.settle()
            openly = answer.state == "fresh" and not (reply.discreet or reply.replaces_panel)
            if not (openly or is_an_update):
                await self._privately(answer, private or _DONE, reply.replaces_panel, room)
            ids = [await self._publicly(answer, page, openly) for page in pages]
            if post and post.undoes and can_post(interaction):
                await self.posts.take_back(channel, post, reply.public)
            if post:
                self.posts.remember(post, ids, pages[-1])
        if openly and private:
            await self._privately(answer, private, most=room)
        if None in ids:
            await self._privately(answer, refusal(_UNPOSTED).private)

    async def announce(self, channel: int, reply: Reply) -> None:
        """Posts what no command asked for: a reminder, or a round whose time was up."""
        if reply.board:
            self.boards.update_in(channel, reply.board, _unheard, may_pin=False)
        pages = paginate(reply.public, self.links)
        async with self.posting(channel):
            ids = [await self._send(channel, page) for page in pages]
            if reply.post:
                self.posts.expect(reply.post)
                self.posts.remember(reply.post, ids, pages[-1])

    async def _privately(
        self, answer: Answer, shown: Message, in_place: bool = False, most: int = MOST_PAGES
    ) -> bool:
        """Returns whether the caller heard it, or at least heard that it was lost."""
        pages = paginate(shown, self.links, most)
        sent = [await answer.send(page, private=True, in_place=in_place) for page in pages]
        return all(sent) or await answer.send(paginate(refusal(_REJECTED).private)[0], private=True)

    async def _publicly(self, answer: Answer, page: Page, openly: bool) -> int | None:
        """By the interaction or by a plain post, with each as the other's fallback. Returns the
        message's id, 0 if Discord gave none, or None if it did not arrive."""
        if not openly and (id := await self._in_channel(answer.interaction, page)):
            return id
        if await answer.send(page, private=False):
            return answer.message or 0
        return await self._in_channel(answer.interaction, page) if openly else None

    async def _in_channel(self, interaction: discord.Interaction, page: Page) -> int | None:
        channel = interaction.channel_id or 0
        return await self._send(channel, page) if can_post(interaction) else None

    async def post(self, channel: int, page: Page) -> bool:
        return await self._send(channel, page) is not None

    async def _send(self, channel: int, page: Page) -> int | None:
        try:
            sent = await self.client.get_partial_messageable(channel).send(**page.arguments())
        except SEND_ERRORS as error:
            log.warning("Could not post in channel %s: %s", channel, describe(error))
            return None
        return sent.id


async def _unheard(complaint: str) -> None:
    """With no caller to tell, the log is enough."""
