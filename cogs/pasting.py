"""/paste and /character paste take their text from a file, or from a form."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord

from bot.combat import limits
from bot.combat.commands import Paste
from bot.combat.text import Refusal, decoded
from bot.commands import CharacterPaste
from bot.manager import StorageError
from cogs.answer import DEFER_AFTER, SEND_ERRORS, Answer
from cogs.desk import Desk, request_of
from cogs.forms import answers

_FORM, _SHEET_FORM = "paste", "sheet"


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
        await interaction.response.send_modal(_blocks_form(side, hidden))


async def begin_sheet(
    desk: Desk,
    interaction: discord.Interaction,
    name: str | None = None,
    file: discord.Attachment | None = None,
) -> None:
    if file is None:
        await interaction.response.send_modal(_sheet_form(name))
        return

    async def with_its_text() -> CharacterPaste:
        return CharacterPaste(name, await _text_of(file))

    await desk.handle(interaction, with_its_text)


async def _text_of(file: discord.Attachment) -> str:
    if file.size > limits.PASTE_BYTES:
        raise Refusal(f"That file holds more than {limits.PASTE:,} characters. Send it in parts.")
    try:
        return decoded(await file.read(), file.filename)
    except SEND_ERRORS as error:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from error


def _blocks_form(side: str | None, hidden: bool) -> discord.ui.Modal:
    return _form(
        "Paste stat blocks",
        f"{_FORM}:{int(hidden)}:{side or ''}",
        "As the module prints them",
        "Orcs (4): AC 6; MV 9; HD 1; hp 5 each; #AT 1; D 1-8",
        Paste.path,
    )


def _sheet_form(name: str | None) -> discord.ui.Modal:
    return _form(
        "Paste a character sheet",
        f"{_SHEET_FORM}::{name or ''}",
        "As the forum or the generator prints it",
        "Name: Ann\nClass: Fighter 3\nAC: 4\nHP: 20\nWeapons: long sword",
        CharacterPaste.path,
    )


def _form(title: str, options: str, label: str, example: str, path: str) -> discord.ui.Modal:
    """Its id carries the options, so a form that is open through a restart still works."""
    form = discord.ui.Modal(title=title, custom_id=options)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="blocks", style=discord.TextStyle.paragraph, placeholder=example
    )
    hint = f"Up to 4,000 characters. For more, use /{path} file:."
    form.add_item(discord.ui.Label(text=label, description=hint, component=box))
    form.stop()
    return form


def submitted(data: Mapping[str, Any]) -> Paste | CharacterPaste:
    form, hidden, name = data["custom_id"].split(":", 2)
    text = "\n".join(text for _, text in answers(data))
    if form == _SHEET_FORM:
        return CharacterPaste(name or None, text)
    return Paste(name or None, hidden == "1", text)
