"""/paste takes its text from a file, or from a form."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import discord

from bot.combat import limits
from bot.combat.commands import Paste
from bot.combat.text import Refusal, decoded
from bot.manager import StorageError
from cogs.answer import DEFER_AFTER, SEND_ERRORS, Answer
from cogs.desk import Desk, request_of

_FORM = "paste"


async def begin(
    desk: Desk,
    interaction: discord.Interaction,
    side: str | None = None,
    hidden: bool = False,
    file: discord.Attachment | None = None,
) -> None:
    if file:

        async def with_its_text() -> Paste:
            return Paste(side, hidden, await _text_of(file))

        await desk.handle(interaction, with_its_text)
        return
    refused = None
    # A form cannot be deferred. If the check is slow, it is made again when the form comes back.
    with suppress(TimeoutError, StorageError):
        async with asyncio.timeout(DEFER_AFTER):
            refused = await desk.manager.precheck(request_of(interaction), Paste)
    if refused:
        await desk.deliver(Answer(interaction), refused)
    else:
        await interaction.response.send_modal(_form(side, hidden))


async def _text_of(file: discord.Attachment) -> str:
    if file.size > limits.PASTE_BYTES:
        raise Refusal(f"That file holds more than {limits.PASTE:,} characters. Send it in parts.")
    try:
        return decoded(await file.read(), file.filename)
    except SEND_ERRORS as error:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from error


def _form(side: str | None, hidden: bool) -> discord.ui.Modal:
    """Its id carries the options, so a form that is open through a restart still works."""
    form = discord.ui.Modal(
        title="Paste stat blocks", custom_id=f"{_FORM}:{int(hidden)}:{side or ''}"
    )
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="blocks",
        style=discord.TextStyle.paragraph,
        placeholder="Orcs (4): AC 6; MV 9; HD 1; hp 5 each; #AT 1; D 1-8",
    )
    hint = "Up to 4,000 characters. For more, use /paste file:."
    form.add_item(
        discord.ui.Label(text="As the module prints them", description=hint, component=box)
    )
    form.stop()
    return form


def submitted(data: Mapping[str, Any]) -> Paste:
    _, hidden, side = data["custom_id"].split(":", 2)
    return Paste(side or None, hidden == "1", "\n".join(_values(data)))


def _values(component: Mapping[str, Any]) -> Iterator[str]:
    if "value" in component:
        yield component["value"]
    for inner in filter(None, [*component.get("components", ()), component.get("component")]):
        yield from _values(inner)
