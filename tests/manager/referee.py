"""Hands requests to a manager, and checks what must hold after every one."""

import re
import sqlite3
from collections import defaultdict
from random import Random

import msgspec

from bot import commands
from bot.combat.commands import Battlefield
from bot.combat.stats import Sheet
from bot.manager import Host, Manager, Place, Request
from bot.store.records import unpack_state
from cogs.pages import paginate
from tests.manager.whims import SECRET
from tests.table import text_of

SERVER = "1"
PLACES = (Place(SERVER, "11"), Place(SERVER, "12"))
_READING = re.compile(r"status|why|party|forecast|help|roll|odds|\w+ (export|show|list)")


def only_reads(command):
    is_a_look = isinstance(command, Battlefield) and command.width is None
    return is_a_look or _READING.fullmatch(command.path)


def secrets_in(*things):
    return set(re.findall(SECRET, repr(things).lower()))


def check_discords_limits(message):
    pages = paginate(message)
    assert len(pages) in (range(1, 6) if message else [0])
    assert not re.findall(".*[\x00-\x09\x0b-\x1f].*", text_of(message)), "a mark was left in"
    for page in pages:
        sent = page.arguments()
        assert page.fits
        assert len(sent.get("content") or "") <= 2000
        for embed in sent.get("embeds", ()):
            assert len(embed) > 0 and len(embed.description or "") <= 4096
        rows = sent["view"].to_components() if sent.get("view") else []
        controls = [control for row in rows for control in row["components"]]
        assert len(rows) <= 5
        assert len({control["custom_id"] for control in controls}) == len(controls)
        for control in controls:
            assert len(control["custom_id"]) <= 100
            assert len(control.get("label", "")) <= 80
            assert len(control.get("placeholder", "")) <= 150
            if (options := control.get("options")) is not None:
                assert 1 <= len({each["value"] for each in options}) == len(options) <= 25
                assert all(0 < len(x[key]) <= 100 for x in options for key in ("label", "value"))


class Stored:
    """Every row of the file, as another program would find it."""

    def __init__(self, db):
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        self.rows = {name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}

    def differences(self, other):
        return [name for name, rows in self.rows.items() if rows != other.rows[name]]

    def fights(self, place):
        """All that is kept of a channel's fights."""
        found = [row for row in self.rows["encounter"] if row["channel"] == place.channel]
        ids = {row["id"] for row in found}
        parts = (self.rows[name] for name in ("change", "snapshot", "member"))
        return found + [row for rows in parts for row in rows if row["encounter"] in ids]

    def state(self, record):
        at = record.id, record.depth
        (row,) = (row for row in self.rows["snapshot"] if (row["encounter"], row["depth"]) == at)
        return unpack_state(row["state"])

    def of_others(self, user):
        return [row for row in self.rows["library"] if row["user"] != user]

    def sheets(self):
        return {
            (row["user"], row["key"]): msgspec.json.decode(row["sheet"], type=Sheet)
            for row in self.rows["character"]
        }


class Secrets:
    """A secret word is for whoever typed it and the DMs of its fights, until the fight shows it."""

    def __init__(self):
        self.out, self.typist = set(), {}
        self.held_by, self.dms = defaultdict(set), defaultdict(set)

    def typed(self, words, user, record):
        for word in words:
            self.typist.setdefault(word, user)
        self.held_by[record and record.id] |= words

    def follow(self, record):
        state = record.state
        self.dms[record.id] |= set(state.dms)
        for who in state.combatants.values():
            self.held_by[record.id] |= (words := secrets_in(who.name))
            if who.owner or not (who.hidden or who.alias):
                self.out |= words

    def kept_from(self, user, *things):
        """With no user, from the table."""
        known = (self.held_by[id] for id, dms in self.dms.items() if user in dms)
        words = secrets_in(*things).difference(self.out, *known)
        return {word for word in words if user is None or self.typist.get(word) != user}


class Referee:
    def __init__(self, database, seed):
        self.database, self.rng, self.now = database, Random(seed), 1_000_000_000.0
        self.secrets, self.records, self.states = Secrets(), dict.fromkeys(PLACES), {}

    async def __aenter__(self):
        await self._open()
        self.db = sqlite3.connect(self.database)
        self.db.row_factory = sqlite3.Row
        self.stored, self._version = None, None
        await self._look()
        return self

    async def __aexit__(self, *_):
        self.db.close()
        await self.manager.close()

    async def _open(self):
        self.manager = await Manager.open(self.database, Host(), self.rng)
        self.manager.clock = lambda: self.now

    async def _look(self):
        (version,) = self.db.execute("PRAGMA data_version").fetchone()
        if version != self._version:
            self.stored, self._version = Stored(self.db), version
            for place in PLACES:
                self.records[place] = await self.manager.store.current(SERVER, place.channel)
        for record in filter(None, self.records.values()):
            assert record.state == self.stored.state(record), "memory and the file disagree"
            self.secrets.follow(record)

    async def run(self, request, command):
        place, user = request.place, request.caller.id
        before, was = self.stored, self.records.get(place)
        self.secrets.typed(secrets_in(command), user, was)
        reply = await self.manager.run(request, command)
        await self._look()
        changed = self.stored.differences(before)
        self._check_the_reply(reply, user)
        if reply.error or reply.repeated:
            assert not changed, "a refusal changed something"
            assert not reply.public
            assert reply.private
            return reply
        assert reply.public or reply.private or reply.form, "nobody was answered"
        self._check_rights(request.caller, command, was)
        if reply.public and self.secrets.kept_from(None, command) and command.path != "press":
            assert reply.discreet, "Discord would show the options, which hold a secret"
        if only_reads(command):
            # A DM who looks is handed what was held back for it, and that is stored.
            assert set(changed) <= {"applied", *["encounter"] * bool(was and was.held)}
            assert not was or self.records[place].revision == was.revision
        assert self.stored.of_others(user) == before.of_others(user)
        if isinstance(command, commands.PrivacyDelete):
            self.states.clear()
            rows = (row for name in ("character", "library") for row in self.stored.rows[name])
            assert user not in {row["user"] for row in rows}
        else:
            self._check_other_channels(before, [place])
        self._check_any_undo(place, reply)
        return reply

    def _check_the_reply(self, reply, user):
        shown = [reply.public, *([reply.board.draw()] if reply.board else [])]
        for message in (*shown, reply.private):
            check_discords_limits(message)
        if form := reply.form:
            assert len(form.token) <= 100 and 1 <= len(form.blanks) <= 5
        assert not self.secrets.kept_from(None, shown), "a secret was posted"
        assert not self.secrets.kept_from(user, reply.private, form), "a secret was told"

    def _check_rights(self, caller, command, was):
        is_a_dm = was is not None and caller.id in was.state.dms
        allowed = {"dm": is_a_dm, "admin": caller.admin, "dm or admin": is_a_dm or caller.admin}
        assert command.access == "anyone" or allowed[command.access], "that was not theirs to do"

    def _check_other_channels(self, before, played):
        for place in PLACES:
            if place not in played:
                assert self.stored.fights(place) == before.fights(place), "another fight changed"

    def _check_any_undo(self, place, reply):
        """An undo may go back to a stage that a round passed through unseen."""
        if (record := self.records.get(place)) and reply.post:
            if reply.post.undoes is not None:
                earlier = self.states.get((record.id, reply.post.undoes - 1), record.state)
                assert record.state == earlier, "the undo did not restore the fight"
            for depth in reply.post.changes:
                self.states.pop((record.id, depth), None)
            self.states[record.id, record.depth] = self.stored.state(record)

    async def repeat(self, request, command):
        """One that has changed something arrives again."""
        before = self.stored
        reply = await self.run(request, command)
        assert not self.stored.differences(before), "a request was applied twice"
        assert not reply.public, "the table was told twice"

    def check_undone(self, before):
        """Just after a change and its undo. A new character stays saved."""
        assert self.stored.rows["change"] == before.rows["change"]
        sheets = self.stored.sheets()
        for key, old in before.sheets().items():
            kept = ("stats", "hp", "max_hp", "own_dice", "lasting")
            differing = [x for x in kept if getattr(sheets[key], x) != getattr(old, x)]
            assert not differing, f"the undo did not restore {old.name}'s {differing}"

    async def suggest(self, request, kind, typed):
        found = await self.manager.suggest(request, kind, typed, {})
        assert len(found) <= 25
        assert not self.secrets.kept_from(request.caller.id, found), "a secret was suggested"

    async def wait(self, seconds):
        self.now += seconds
        before, due = self.stored, await self.manager.keep_time(lambda server: True)
        timed = [
            place
            for place, record in self.records.items()
            if record and record.remind_at is not None and record.remind_at <= self.now
        ]
        await self._look()
        self._check_other_channels(before, timed)
        for place, reply in due:
            self._check_the_reply(reply, None)
            self._check_any_undo(place, reply)
        return due

    async def restart(self, reader):
        before, seen = self.stored, await self._all_that_shows(reader)
        await self.manager.close()
        await self._open()
        await self._look()
        assert not self.stored.differences(before), "a restart changed the file"
        assert await self._all_that_shows(reader) == seen, "a restart changed a fight"

    async def _all_that_shows(self, reader):
        """The reader is no DM, so that nothing is handed over."""
        return [
            (
                await self.manager.dm_export(place),
                await self.manager.run(Request(place, reader), commands.Status()),
                await self.manager.run(Request(place, reader), commands.Party()),
            )
            for place in PLACES
        ]
