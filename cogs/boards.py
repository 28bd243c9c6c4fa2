"""Keeps each fight's board up to date. Changes that come close together make one edit."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.manager import Board, Manager, StorageError
from bot.manager.locks import Locks
from cogs import wire
from cogs.answer import SEND_ERRORS, describe
from cogs.channels import Channels, new_nonce
from cogs.markup import Links
from cogs.pages import Page, paginate

log = logging.getLogger(__name__)

MERGE_SECONDS = 1.5
# While the newest message shows the change, the board waits for more to come with it.
_MERGES_FOR_A_PHASE, _MERGES_FOR_A_DECLARATION = 3, 6
PHASE_SECONDS = MERGE_SECONDS * _MERGES_FOR_A_PHASE
# The message is gone, or is in a thread that was archived.
_POST_ANEW = (10008, 50083)
_NO_BOARD = (
    "I could not update the board. The fight is saved, and /status has the board and its buttons."
)

Complain = Callable[[str], Awaitable[object]]


class _Update(NamedTuple):
    board: Board
    channel: int
    may_pin: bool
    complain: Complain
    due: float


def _wait_for(board: Board) -> float:
    if not board.can_wait:
        return MERGE_SECONDS
    return MERGE_SECONDS * (_MERGES_FOR_A_PHASE if board.moved_on else _MERGES_FOR_A_DECLARATION)


class Boards:
    def __init__(
        self, client: discord.Client, manager: Manager, posting: Locks, links: Links | None = None
    ) -> None:
        self.client, self.manager, self.posting, self.links = client, manager, posting, links
        self.channels = Channels(client)
        self.tasks: set[asyncio.Task[None]] = set()
        self._latest: dict[int, _Update] = {}
        self._sooner: dict[int, asyncio.Event] = {}

    def update(self, interaction: discord.Interaction, board: Board, complain: Complain) -> None:
        allowed = interaction.app_permissions
        may_pin = allowed.pin_messages or allowed.administrator
        clicked = interaction.message and str(interaction.message.id)
        # A DM who plays by the board's own buttons is waiting for the next ones.
        at_once = board.moved_on and (board.message in (None, clicked) or board.ended)
        channel = interaction.channel_id or 0
        self.update_in(channel, board, complain, may_pin=may_pin, at_once=at_once)

    def update_in(
        self, channel: int, board: Board, complain: Complain, *, may_pin: bool, at_once: bool = True
    ) -> None:
        id, earlier = board.encounter, self._latest.get(board.encounter)
        due = asyncio.get_running_loop().time() + (0 if at_once else _wait_for(board))
        due = min(due, earlier.due) if earlier else due
        self._latest[id] = _Update(board, channel, may_pin, complain, due)
        if id not in self._sooner:
            self._sooner[id] = asyncio.Event()
            task = asyncio.create_task(self._keep_up(id))
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)
        elif earlier and due < earlier.due:
            self._sooner[id].set()

    def hurry(self) -> None:
        for id, update in self._latest.items():
            self._latest[id] = update._replace(due=0)
            self._sooner[id].set()

    async def _when_due(self, id: int) -> _Update:
        while (due := self._latest[id].due) > asyncio.get_running_loop().time():
            self._sooner[id].clear()
            with suppress(TimeoutError):
                async with asyncio.timeout_at(due):
                    await self._sooner[id].wait()
        return self._latest.pop(id)

    async def _keep_up(self, id: int) -> None:
        posted = None
        try:
            while id in self._latest:
                update = await self._when_due(id)
                # Discord allows a channel only a few edits in five seconds.
                pause = MERGE_SECONDS
                try:
                    posted = await self._draw(update, posted or update.board.message) or posted
                except discord.RateLimited as error:
                    pause = error.retry_after
                    self._latest.setdefault(id, update)
                except (*SEND_ERRORS, StorageError) as error:
                    log.warning("No board in channel %s: %s", update.channel, describe(error))
                    self.channels.note(update.channel, error)
                    if update.board.moved_on:
                        await update.complain(_NO_BOARD)
                await asyncio.sleep(pause)
        finally:
            self._latest.pop(id, None)
            del self._sooner[id]

    async def _draw(self, update: _Update, message: str | None) -> str | None:
        """Returns the id of the new message, if the board had to be posted anew."""
        board, page = update.board, paginate(update.board.draw(), self.links)[0]
        if await self._edit(update, message, page):
            return None
        # An earlier update may have posted one since this change was committed.
        stored = await self.manager.board_message(board.encounter)
        if board.ended or (stored != message and await self._edit(update, stored, page)):
            return None
        async with self.posting(update.channel):
            posted = await wire.post(self.client, update.channel, page, new_nonce())
        await self.manager.remember_board(board.encounter, str(posted))
        await self._pin(update, posted)
        return str(posted)

    async def _edit(self, update: _Update, id: str | None, page: Page) -> bool:
        if id is None:
            return False
        try:
            await wire.edit(self.client, update.channel, int(id), page.payload())
        except discord.HTTPException as error:
            if error.code in _POST_ANEW or error.status == 404:
                return False
            raise
        if update.board.ended or update.board.reopened:
            await self._pin(update, int(id))
        return True

    async def _pin(self, update: _Update, id: int) -> None:
        """Or unpins it, if the fight has ended."""
        if update.may_pin:
            message = self.client.get_partial_messageable(update.channel).get_partial_message(id)
            with suppress(*SEND_ERRORS):
                await (message.unpin() if update.board.ended else message.pin())
