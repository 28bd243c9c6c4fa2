"""Lays a Message out as Discord messages. What is too long is split, never cut."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from bot.views.cards import COLOURS, Attachment, Button, Card, Menu, Message, plain
from cogs.markup import escaped, markdown, pieces

_DESCRIPTION, _WHOLE_MESSAGE, _EMBEDS, _ROWS, _IN_A_ROW = 4096, 6000, 10, 5, 5
_BUTTON_LABEL, _MENU_LABEL, _PINGS = 80, 100, 80
LARGEST_FILE = 10 * 2**20


class Page(NamedTuple):
    embeds: list[discord.Embed]
    controls: Sequence[Button | Menu] = ()
    file: Attachment | None = None
    pings: Sequence[str] = ()

    def arguments(self) -> dict[str, Any]:
        """Made afresh for each attempt, since sending uses a file up."""
        found: dict[str, Any] = {"embeds": self.embeds}
        if self.controls:
            found["view"] = _view(self.controls)
        if self.file:
            found["file"] = _upload(self.file)
        if self.pings:
            users = [discord.Object(int(id)) for id in self.pings[:_PINGS]]
            found["content"] = " ".join(f"<@{user.id}>" for user in users)
            found["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=False, users=users
            )
        return found

    def as_an_edit(self) -> dict[str, Any]:
        found = {"view": None} | self.arguments()
        if file := found.pop("file", None):
            found["attachments"] = [file]
        return found


def _upload(file: Attachment) -> discord.File:
    """The export of a very long fight goes zipped."""
    data = file.text.encode()
    if len(data) <= LARGEST_FILE:
        return discord.File(BytesIO(data), file.name)
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
        zipped.writestr(file.name, data)
    archive.seek(0)
    return discord.File(archive, f"{file.name}.zip")


def paginate(message: Message) -> list[Page]:
    pages: list[list[discord.Embed]] = []
    room = 0
    for embed in (embed for card in message.cards for embed in _embeds(card)):
        if len(embed) > room or len(pages[-1]) == _EMBEDS:
            pages.append([])
            room = _WHOLE_MESSAGE
        pages[-1].append(embed)
        room -= len(embed)
    last = [Page(embeds, message.controls, message.file, message.pings) for embeds in pages[-1:]]
    return [*map(Page, pages[:-1]), *last]


def _embeds(card: Card) -> Iterator[discord.Embed]:
    title, lines, size = escaped(plain(card.title))[:256], list[str](), 0
    for line in (markdown(piece) for whole in card.lines for piece in pieces(whole)):
        if size + len(line) > _DESCRIPTION:
            yield discord.Embed(
                title=title or None, description="\n".join(lines), colour=COLOURS[card.shade]
            )
            title, lines, size = "", [], 0
        lines.append(line)
        size += len(line) + 1
    yield discord.Embed(
        title=title or None, description="\n".join(lines), colour=COLOURS[card.shade]
    )


def _shortened(label: str, most: int) -> str:
    return label if len(label) <= most else label[: most - 1] + "…"


def _view(controls: Sequence[Button | Menu]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    buttons = [each for each in dict.fromkeys(controls) if isinstance(each, Button)]
    for button in buttons[: _ROWS * _IN_A_ROW]:
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        view.add_item(
            discord.ui.Button(
                label=_shortened(button.label, _BUTTON_LABEL), custom_id=button.token, style=style
            )
        )
    rows_left = max(0, _ROWS + len(buttons) // -_IN_A_ROW)
    for menu in [each for each in controls if isinstance(each, Menu)][:rows_left]:
        options = [
            discord.SelectOption(label=_shortened(c.label, _MENU_LABEL), value=c.value)
            for c in menu.choices
        ]
        most = len(options) if menu.several else 1
        view.add_item(
            discord.ui.Select(
                custom_id=menu.token, placeholder=menu.prompt, options=options, max_values=most
            )
        )
    # discord.py keeps no stopped view. The token holds all its state, and one listener hears it.
    view.stop()
    return view
