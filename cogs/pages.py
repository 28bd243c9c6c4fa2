"""Lays a Message out as Discord messages. What is too long is split, and past five messages
the whole of it goes in a file."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from bot.views.cards import COLOURS, Attachment, Button, Card, Menu, Message, Picture, plain
from cogs.markup import Links, escaped, markdown, pieces

_DESCRIPTION, _WHOLE_MESSAGE, _EMBEDS, _ROWS, _IN_A_ROW = 4096, 6000, 10, 5, 5
_BUTTON_LABEL, _MENU_LABEL, _PLACEHOLDER, _PINGS = 80, 100, 150, 80
LARGEST_FILE = 10 * 2**20
MOST_PAGES = 5
_CUT_SHORT = Card("", ("That is too long to post whole. The file has all of it.",))


class Page(NamedTuple):
    embeds: list[discord.Embed]
    controls: Sequence[Button | Menu] = ()
    file: Attachment | None = None
    pings: Sequence[str] = ()
    picture: Picture | None = None
    whole: Attachment | None = None  # the text of a reply that was cut short

    @property
    def fits(self) -> bool:
        return len(self.embeds) <= _EMBEDS and sum(map(len, self.embeds)) <= _WHOLE_MESSAGE

    def arguments(self) -> dict[str, Any]:
        """Made afresh for each attempt, since sending uses a file up."""
        found: dict[str, Any] = {"embeds": self.embeds}
        if self.controls:
            found["view"] = _view(self.controls)
        files = [_upload(file) for file in (self.file, self.whole) if file]
        if picture := self.picture:
            files.append(discord.File(BytesIO(picture.png), picture.name, description=picture.alt))
        if len(files) == 1:
            found["file"] = files[0]
        elif files:
            found["files"] = files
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
        if files := found.pop("files", None):
            found["attachments"] = files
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


def paginate(message: Message, links: Links | None = None, most: int = MOST_PAGES) -> list[Page]:
    pages = list(islice(_pages(message.cards, links), most + 1))
    if len(pages) > most:
        # The last card is often the one to act on, so it is kept if it is short.
        ending = list(islice(_pages((_CUT_SHORT, message.cards[-1]), links), 2))
        last = ending[0] if len(ending) == 1 else next(_pages((_CUT_SHORT,), links))
        text = "\n\n".join(plain("\n".join([c.title, *c.lines])).strip() for c in message.cards)
        pages[most - 1 :] = [last._replace(whole=Attachment("reply.txt", text))]
    for page in pages[-1:]:
        pages[-1] = page._replace(controls=message.controls, file=message.file, pings=message.pings)
    return pages


def _pages(cards: Sequence[Card], links: Links | None) -> Iterator[Page]:
    """Discord shows a picture above a message's embeds, so a card that has one begins a page."""
    page, room = Page([]), _WHOLE_MESSAGE
    for card in cards:
        for at, embed in enumerate(_embeds(card, links)):
            picture, size = None if at else card.picture, len(embed)
            if picture or size > room or len(page.embeds) == _EMBEDS:
                yield from [page] if page.embeds else []
                page, room = Page([], picture=picture), _WHOLE_MESSAGE
            page.embeds.append(embed)
            room -= size
    yield from [page] if page.embeds else []


def _embeds(card: Card, links: Links | None) -> Iterator[discord.Embed]:
    title, lines, size = escaped(plain(card.title))[:256], list[str](), 0
    marked_up = (markdown(piece) for whole in card.lines for piece in pieces(whole))
    for line in map(links, marked_up) if links else marked_up:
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


def shortened(label: str, most: int) -> str:
    return label if len(label) <= most else label[: most - 1] + "…"


def _view(controls: Sequence[Button | Menu]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    buttons = [each for each in dict.fromkeys(controls) if isinstance(each, Button)]
    for button in buttons[: _ROWS * _IN_A_ROW]:
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        view.add_item(
            discord.ui.Button(
                label=shortened(button.label, _BUTTON_LABEL), custom_id=button.token, style=style
            )
        )
    rows_left = max(0, _ROWS + len(buttons) // -_IN_A_ROW)
    for menu in [each for each in controls if isinstance(each, Menu)][:rows_left]:
        options = [
            discord.SelectOption(label=shortened(c.label, _MENU_LABEL), value=c.value)
            for c in menu.choices
        ]
        most = len(options) if menu.several else 1
        view.add_item(
            discord.ui.Select(
                custom_id=menu.token,
                placeholder=shortened(menu.prompt, _PLACEHOLDER),
                options=options,
                max_values=most,
            )
        )
    # discord.py keeps no stopped view. The token holds all its state, and one listener hears it.
    view.stop()
    return view
