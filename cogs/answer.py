"""One interaction's answer: within Discord's three seconds, and never public by mistake."""

import asyncio
import logging
from typing import Literal

import aiohttp
import discord

from cogs.pages import Page

log = logging.getLogger(__name__)

DEFER_AFTER = 1.8
_ALREADY_ANSWERED = 40060
SEND_ERRORS = (discord.DiscordException, aiohttp.ClientError, OSError)


def describe(error: Exception) -> str:
    """Enough for a log, without the address, which holds the interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class Answer:
    """If the reply is not ready in time, it is deferred privately. A public defer could not be
    taken back when the reply turned out to be a secret."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.state: Literal["fresh", "deferred", "answered", "dead"] = "fresh"
        self.message: int | None = None  # the id of the last one sent, if Discord gave it
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._begin_deferring)

    def _begin_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=True)
            self.state = "deferred"
        except SEND_ERRORS as error:
            self._failed(error)

    async def settle(self) -> None:
        """Stops the clock, so that `state` no longer changes by itself."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    def _failed(self, error: Exception) -> None:
        log.warning(
            "Interaction %s could not be answered: %s", self.interaction.id, describe(error)
        )
        # An unknown or expired token never recovers, and too many such requests bring a ban.
        if isinstance(error, discord.HTTPException) and (
            error.status in (401, 404) or error.code == _ALREADY_ANSWERED
        ):
            self.state = "dead"

    async def meanwhile(self, page: Page) -> None:
        """Shows something in private, whose place the answer will take."""
        await self.settle()
        try:
            if self.state == "fresh":
                await self.interaction.response.send_message(**page.arguments(), ephemeral=True)
                self.state = "deferred"
            elif self.state == "deferred":
                await self.interaction.edit_original_response(**page.as_an_edit())
        except SEND_ERRORS as error:
            self._failed(error)

    async def ask(self, form: discord.ui.Modal) -> bool:
        """Returns whether it was shown. A form can only be the first answer."""
        await self.settle()
        if self.state != "fresh":
            return False
        try:
            await self.interaction.response.send_modal(form)
        except SEND_ERRORS as error:
            self._failed(error)
            return False
        self.state = "answered"
        return True

    async def send(self, page: Page, *, private: bool, in_place: bool = False) -> bool:
        """Returns whether it arrived. `in_place` redraws the private panel that was clicked."""
        await self.settle()
        interaction, self.message = self.interaction, None
        if self.state == "dead" or (self.state == "deferred" and not private):
            return False
        try:
            if self.state == "deferred":
                await interaction.edit_original_response(**page.as_an_edit())
            elif self.state == "answered":
                sent = await interaction.followup.send(
                    **page.arguments(), ephemeral=private, wait=True
                )
                self.message = sent.id
            elif in_place:
                await interaction.response.edit_message(**page.as_an_edit())
            else:
                first = await interaction.response.send_message(
                    **page.arguments(), ephemeral=private
                )
                self.message = first.message_id
        except SEND_ERRORS as error:
            self._failed(error)
            return False
        self.state = "answered"
        return True
