"""One interaction's answer: within Discord's three seconds, once, and never public by mistake."""

import asyncio
import logging
from typing import Literal

import aiohttp
import discord

from cogs.pages import Page
from cogs.wire import THINKING, Line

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
    taken back when the reply turned out to be a secret.

    It is `taken` if Discord delivered the interaction twice and has an answer to the first."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.state: Literal["fresh", "deferred", "answered", "taken", "dead"] = "fresh"
        self.message: int | None = None  # the id of the last one sent, if Discord gave it
        self._line = Line(interaction)
        self._is_the_only_one = False
        self._deferring: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._begin_deferring)

    def _begin_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> bool:
        try:
            await self._line.defer()
            self.state = "deferred"
        except SEND_ERRORS as error:
            await self._failed(error)
        return self.state not in ("fresh", "dead")

    async def settle(self) -> None:
        """Stops the clock, so that `state` no longer changes by itself."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def _failed(self, error: Exception, page: Page | None = None) -> None:
        log.warning(
            "Interaction %s could not be answered: %s", self.interaction.id, describe(error)
        )
        if not isinstance(error, discord.HTTPException) or error.status >= 500:
            if self.state == "fresh":  # it may have arrived all the same
                await self._see_what_stands(page)
        # An unknown or expired token never recovers, and too many such requests bring a ban.
        elif error.status in (401, 404):
            self.state = "dead"
        elif error.code == _ALREADY_ANSWERED:
            self.state = "answered" if self._is_the_only_one else "taken"
            await self._see_what_stands(page)

    async def _see_what_stands(self, page: Page | None) -> None:
        """The answer that Discord has may be this very one, of which only the receipt was lost.
        Or it may be a placeholder, left by a process that has since been stopped."""
        try:
            found = await self._line.original()
        except SEND_ERRORS:
            return
        if found.get("flags", 0) & THINKING:
            self.state = "deferred"
        elif page and page.is_shown_in(found):
            self.state, self.message = "answered", int(found["id"])

    def tells_of_a_change(self) -> None:
        """A change is made only once, so no other delivery can have told of it."""
        self._is_the_only_one = True
        if self.state == "taken":
            self.state = "answered"

    async def meanwhile(self, page: Page) -> None:
        """Shows something in private, whose place the answer will take."""
        await self.settle()
        if self.state != "answered" and await self.send(page, private=True):
            self.state = "taken" if self.state == "taken" else "deferred"

    async def ask(self, form: discord.ui.Modal) -> bool:
        """Returns whether it was shown. A form can only be the first answer."""
        await self.settle()
        if self.state != "fresh":
            return False
        try:
            await self.interaction.response.send_modal(form)
        except SEND_ERRORS as error:
            await self._failed(error)
            return False
        self.state = "answered"
        return True

    async def send(self, page: Page, *, private: bool, in_place: bool = False) -> bool:
        """Returns whether it arrived, or had before. `in_place` redraws the private panel that
        was clicked."""
        await self.settle()
        self.message = None
        # An upload can take longer than Discord waits.
        if self.state == "fresh" and private and page.file and not await self._defer():
            return False
        if self.state in ("taken", "dead") or (self.state == "deferred" and not private):
            return self.state == "taken"
        was_fresh = self.state == "fresh"
        try:
            self.message = await self._send(page, private, in_place)
        except SEND_ERRORS as error:
            await self._failed(error, page)
            if was_fresh and self.state == "deferred":
                return await self.send(page, private=private)
            return was_fresh and self.state in ("answered", "taken")
        self.state = "answered"
        return True

    async def _send(self, page: Page, private: bool, in_place: bool) -> int:
        if self.state == "deferred":
            return await self._line.edit_original(page)
        if self.state == "answered":
            return await self._line.follow_up(page, private=private)
        if in_place:
            return await self._line.redraw(page)
        return await self._line.respond(page, private=private)
