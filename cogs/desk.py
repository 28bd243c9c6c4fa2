"""Takes each interaction to the manager, and its reply to those who should see it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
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
from cogs.pages import Page, paginate

log = logging.getLogger(__name__)

_DONE = message("", ["✓ Done."])
_FAULT = (
    "Something went wrong on my side. /status shows where the fight stands; tell the bot's host."
)
_UNPOSTED = "That is saved, but I could not post it. /why and /status show what happened."
_REJECTED = "Discord would not take my reply. Any change is saved, and /status shows it."
_UNANSWERED = "Your command is saved, but Discord lost my reply. /status shows where things stand."


def request_of(interaction: discord.Interaction) -> Request:
    permissions, user = interaction.permissions, interaction.user
    # Member.roles leaves out any role that is not in the cache; the ids came with the interaction.
    roles = frozenset(map(str, getattr(user, "_roles", ())))
    caller = Caller(str(user.id), permissions.manage_guild or permissions.administrator, roles)
    parent = getattr(interaction.channel, "parent_id", None)
    place = Place(str(interaction.guild_id or ""), str(interaction.channel_id), str(parent or ""))
    return Request(place, caller, str(interaction.id))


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
        self.boards = Boards(client, manager, self.posting)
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
        if reply.board and can_post(interaction):
            self.boards.update(
                interaction,
                reply.board,
                lambda text: self._privately(answer, refusal(text).private),
            )
        elif reply.board and reply.board.moved_on:
            drawn = reply.board.draw()
            reply = structs.replace(
                reply, public=Message(reply.public.cards + drawn.cards, drawn.controls)
            )
        if not reply.public:
            told = await self._privately(answer, reply.private or _DONE, reply.replaces_panel)
            if not told and reply.board:
                await self._in_channel(interaction, paginate(message("", [_UNANSWERED]))[0])
            return
        async with self.posting(interaction.channel_id):
            await answer.settle()
            openly = answer.state == "fresh" and not (reply.discreet or reply.replaces_panel)
            if not openly:
                await self._privately(answer, reply.private or _DONE, reply.replaces_panel)
            posted = await self._publicly(answer, paginate(reply.public), openly)
        if openly and reply.private:
            await self._privately(answer, reply.private)
        if not posted:
            await self._privately(answer, refusal(_UNPOSTED).private)

    async def _privately(self, answer: Answer, shown: Message, in_place: bool = False) -> bool:
        """Returns whether the caller heard it, or at least heard that it was lost."""
        pages = paginate(shown)
        sent = [await answer.send(page, private=True, in_place=in_place) for page in pages]
        return all(sent) or await answer.send(paginate(refusal(_REJECTED).private)[0], private=True)

    async def _publicly(self, answer: Answer, pages: Sequence[Page], openly: bool) -> bool:
        """By the interaction or by a plain post, with each as the other's fallback."""
        interaction, arrived = answer.interaction, []
        for page in pages:
            if openly:
                sent = await answer.send(page, private=False) or await self._in_channel(
                    interaction, page
                )
            else:
                sent = await self._in_channel(interaction, page) or await answer.send(
                    page, private=False
                )
            arrived.append(sent)
        return all(arrived)

    async def _in_channel(self, interaction: discord.Interaction, page: Page) -> bool:
        return can_post(interaction) and await self.post(interaction.channel_id or 0, page)

    async def post(self, channel: int, page: Page) -> bool:
        try:
            await self.client.get_partial_messageable(channel).send(**page.arguments())
        except SEND_ERRORS as error:
            log.warning("Could not post in channel %s: %s", channel, describe(error))
            return False
        return True
