"""A table at which tests type commands, as users do at the terminal."""

import asyncio
from itertools import count
from random import Random

from bot.manager import Host, Manager, Press
from bot.terminal.session import Session
from bot.views.cards import plain


def text_of(message):
    lines = [line for card in message.cards for line in (card.title, *card.lines)]
    return plain("\n".join([*lines, message.file.text if message.file else ""]))


class Said:
    """A reply, with its text as the table and the caller read it."""

    def __init__(self, reply):
        self.reply, self.error = reply, reply.error
        self.public, self.private = text_of(reply.public), text_of(reply.private)
        self.text = self.public + self.private


class Table:
    """`table("/init")` types as the DM, and `table("/declare ...", by="ann")` as a player."""

    def __init__(self, database, seed=1, host=None):
        self.database, self.host = database, host or Host()
        self.loop = asyncio.new_event_loop()
        self._channels = count(1)
        self.manager = self.wait(Manager.open(database, self.host, Random(seed)))
        self.session = Session(self.manager, pictures=database.parent)

    def wait(self, awaitable):
        return self.loop.run_until_complete(awaitable)

    def close(self):
        self.wait(self.manager.close())
        self.loop.close()

    def attempt(self, line, by="dm"):
        self.session.user = by
        return Said(self.wait(self.session.run(line)))

    def __call__(self, *lines, by="dm"):
        """Types lines that must be accepted, and returns the last reply."""
        for line in lines:
            said = self.attempt(line, by)
            assert said.error is None, f"{line} was refused: {said.error}"
        return said

    def refused(self, line, by="dm"):
        """Types a line that must be refused and change nothing, and returns the reason."""
        before = self.state
        said = self.attempt(line, by)
        assert said.error, f"{line} was accepted"
        assert not said.reply.public
        assert self.state == before
        return said.error

    def press(self, token, *values, by="dm"):
        self.session.user = by
        return Said(self.wait(self.manager.run(self.session.request, Press(token, values))))

    def suggest(self, kind, typed="", by="dm", **filled):
        self.session.user = by
        return self.wait(self.manager.suggest(self.session.request, kind, typed, filled))

    def start(self, options="", party=None, monsters=None):
        """A new fight in a new channel. Each of the party is run by the user of its name."""
        self.session.channel = f"channel {next(self._channels)}"
        self(f"/encounter start {options}")
        for name, stats in (party or {}).items():
            self(f"/add name:{name} side:party owner:{name} stats:{stats}")
        for name, stats in (monsters or {}).items():
            self(f"/add name:{name} stats:{stats}" if stats else f"/add name:{name}")
        return self

    def declare(self, **orders):
        """`declare(Ann="attack target:orc")`, typed by the DM."""
        return self(*(f"/declare who:{who} action:{order}" for who, order in orders.items()))

    @property
    def state(self):
        """The DM's JSON export."""
        return self.wait(self.manager.dm_export(self.session.request.place))

    def who(self, name):
        return next(each for each in self.state["combatants"] if each["name"] == name)

    def order(self, moves=False):
        """The names in each step, such as [["Ann"], ["Orc 1", "Orc 2"]]."""
        steps = (
            [act["actor"] for act in step if moves or act["action"] != "move"]
            for step in self.state["order"]
        )
        return [step for step in steps if step]

    def log(self, kind="attack", actor=None):
        rows = self.state["log"]
        return [row for row in rows if row["type"] == kind and actor in (None, row["actor"])]
