"""Who is typing, in which channel, and what each line of theirs comes to."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import NamedTemporaryFile

from msgspec import structs

from bot.combat import limits
from bot.combat.commands import Paste
from bot.combat.state import Caller
from bot.combat.text import Refusal, clean, without_controls
from bot.commands import CharacterPaste
from bot.manager import Manager, Place, Reply, Request
from bot.manager.requests import Progress, unheard
from bot.terminal.parsing import parse_command, user_id
from bot.views.cards import Card, Message, message

SERVER = "terminal"
ADMIN = "dm"


@dataclass
class Session:
    manager: Manager
    folder: Path = field(default_factory=Path)
    user: str = ADMIN
    channel: str = "table"
    form: Callable[[], Awaitable[str]] | None = None  # asks for the text of a /paste
    progress: Progress = unheard
    pictures: Path | None = None  # where they are saved, if not with other temporary files

    @property
    def request(self) -> Request:
        # A terminal has no roles, so a user holds the one role that bears its name.
        caller = Caller(self.user, self.user == ADMIN, frozenset({self.user}))
        return Request(Place(SERVER, self.channel), caller)

    async def run(self, line: str) -> Reply | None:
        """None for a blank line or a comment."""
        line = without_controls(line).strip()
        if not line or line.startswith("#"):
            return None
        word, _, rest = clean(line).partition(" ")
        try:
            if word.lower() in ("/as", "/channel"):
                return self._switch(word.lower(), user_id(rest.strip('"“”')))
            command = parse_command(line, self.folder)
        except Refusal as why:
            return Reply(private=message("", [str(why)], "refusal"), error=str(why))
        if isinstance(command, Paste | CharacterPaste) and command.file is None and self.form:
            needs_a_fight = isinstance(command, Paste)
            if needs_a_fight and (refusal := await self.manager.precheck(self.request, Paste)):
                return refusal
            command = structs.replace(command, file=await self.form())
        reply = await self.manager.run(self.request, command, self.progress)
        public, private = (
            self._with_pictures_saved(each) for each in (reply.public, reply.private)
        )
        return structs.replace(reply, public=public, private=private)

    def _with_pictures_saved(self, shown: Message) -> Message:
        if not any(card.picture for card in shown.cards):
            return shown
        return structs.replace(shown, cards=tuple(map(self._saved, shown.cards)))

    def _saved(self, card: Card) -> Card:
        """A terminal cannot show a picture, so its card says where to find it."""
        if card.picture is None:
            return card
        try:
            with NamedTemporaryFile(
                prefix="roundcaller-field-", suffix=".png", dir=self.pictures, delete=False
            ) as file:
                file.write(card.picture.png)
            where = f"The picture is saved as {file.name}"
        except OSError as error:
            where = f"The picture could not be saved: {error.strerror}. Check TMPDIR."
        return structs.replace(card, lines=(*card.lines, where))

    def _switch(self, word: str, name: str) -> Reply:
        if not 0 < len(name) <= limits.NAME:
            raise Refusal(f"Give a name of up to {limits.NAME} characters, as in {word} ann.")
        if word == "/as":
            self.user = name
        else:
            self.channel = name
        return Reply(private=message("", [f"You are {self.user}, in {self.channel}."]))
