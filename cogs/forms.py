"""A Form as a Discord modal, and its answers on the way back."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from bot.combat import limits
from bot.views.cards import Form
from cogs.components import shortened

_TITLE = 45


def modal(form: Form) -> discord.ui.Modal:
    """Its id is the form's token, so one that is open through a restart still works."""
    shown = discord.ui.Modal(title=shortened(form.title, _TITLE), custom_id=form.token)
    for blank in form.blanks:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=blank.name,
            style=discord.TextStyle.paragraph if blank.long else discord.TextStyle.short,
            placeholder=blank.example or None,
            default=blank.filled or None,
            required=blank.required,
            max_length=max(limits.NOTE, len(blank.filled)),
        )
        shown.add_item(discord.ui.Label(text=blank.label, component=box))
    shown.stop()
    return shown


def answers(component: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each blank's name, and what was written in it."""
    if "value" in component:
        yield component["custom_id"], component["value"] or ""
    for inner in filter(None, [*component.get("components", ()), component.get("component")]):
        yield from answers(inner)
