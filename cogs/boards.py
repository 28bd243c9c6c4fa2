"""Keeps each fight's board up to date. Changes that come close together make one edit."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.manager import Board, Manager, StorageError
from bot.manager.locks import Locks
from cogs.answer import SEND_ERRORS, describe
from cogs.markup import Links
from cogs.pages import Page, paginate

log = logging.getLogger(__name__)

MERGE_SECONDS = 1.5
# The message is gone, is too old to edit again, or is in a thread that was archived.
_POST_ANEW = (10008, 30046, 50083)
_NO_BOARD = (
    "I could not update the board. The fight is saved, and /status has the board and its buttons."
)

Complain = Callable[[str], Awaitable[object]]


class _Update(NamedTuple):
    board: Board
    channel: int
    may_pin: bool
    complain: Complain


class Boards:
    def __init__(
        self, client: discord.Client, manager: Manager, posting: Locks, links: Links | None = None
    ) -> None:
        self.client, self.manager, self.posting, self.links = client, manager, posting, links
        self.tasks: set[asyncio.Task[None]] = set()
        self._latest: dict[int, _Update] = {}
        self._hurry: dict[int, asyncio.Event] = {}

    def update(self, interaction: discord.Interaction, board: Board, complain: Complain) -> None:
        allowed = interaction.app_permissions
        may_pin = allowed.pin_messages or allowed.manage_messages or allowed.administrator
        self.update_in(interaction.channel_id or 0, board, complain, may_pin=may_pin)

    def update_in(self, channel: int, board: Board, complain: Complain, *, may_pin: bool) -> None:
        id = board.encounter
        self._latest[id] = _Update(board, channel, may_pin, complain)
        if id not in self._hurry:
            self._hurry[id] = asyncio.Event()
            task = asyncio.create_task(self._keep_up(id))
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)
        if board.moved_on:
            self._hurry[id].set()

    async def _keep_up(self, id: int) -> None:
        posted = None
        try:
            while id in self._latest:
                with suppress(TimeoutError):
                    async with asyncio.timeout(MERGE_SECONDS):
                        await self._hurry[id].wait()
                self._hurry[id].clear()
                update = self._latest.pop(id)
                try:
                    posted = await self._draw(update, posted or update.board.message) or posted
                except (*SEND_ERRORS, StorageError) as error:
                    log.warning("No board in channel %s: %s", update.channel, describe(error))
                    if update.board.moved_on:
                        await update.complain(_NO_BOARD)
                # Discord allows a channel only a few edits in five seconds.
                await asyncio.sleep(MERGE_SECONDS)
                self._hurry[id].set()
        finally:
            del self._hurry[id]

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
            posted = await self.client.get_partial_messageable(update.channel).send(
                **page.arguments()
            )
        await self.manager.remember_board(board.encounter, str(posted.id))
        if update.may_pin:
            with suppress(*SEND_ERRORS):
                await posted.pin()
        return str(posted.id)

    async def _edit(self, update: _Update, id: str | None, page: Page) -> bool:
        if id is None:
            return False
        message = self.client.get_partial_messageable(update.channel).get_partial_message(int(id))
        try:
            await message.edit(**page.as_an_edit())
        except discord.HTTPException as error:
            if error.code in _POST_ANEW or error.status == 404:
                return False
            raise
        if update.may_pin and (update.board.ended or update.board.reopened):
            with suppress(*SEND_ERRORS):
                await (message.unpin() if update.board.ended else message.pin())
        return True
