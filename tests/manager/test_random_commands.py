"""Five users type and press at random in two channels, while a referee checks every reply.

For a long run, name the seeds: RANDOM_SEEDS=100-199 pytest tests/manager/test_random_commands.py
"""

import os
from collections import Counter, deque
from itertools import count

import pytest

from bot.combat import engine
from bot.combat.state import Caller
from bot.commands import ANYWHERE, COMMANDS, Undo, fields_of
from bot.editions import EDITIONS
from bot.manager import Place, Press, Request
from bot.manager.routes import HANDLERS
from bot.views.cards import Menu
from tests.manager.referee import PLACES, Referee
from tests.manager.whims import ADMIN, ANN, BOB, DM, ROLE, USERS, Whims

STEPS, MOST_EVENINGS = 300, 24
DIRECT_MESSAGE = Place("", "13")
# Each costs as much as a hundred other commands.
DEAR = ("forecast", "field")
REGULARS = {
    ANN: ("Ann", "C5; AC 4; hp 25; mace; gear 9 potion of healing, 9 torch"),
    BOB: ("Bo", "F3; AC 3; hp 35; XP 5000; long sword"),
}


def caller(user):
    return Caller(user, user == ADMIN, frozenset([ROLE] * (user == DM)))


class Tally:
    """What has been accepted. Some commands are typed by nobody, but stand behind a button or
    another command, so those are counted as they pass through the engine."""

    def __init__(self, monkeypatch):
        self.accepted, self.passing, apply = Counter(), [], engine.apply

        def counted(state, command, *more):
            self.passing.append(type(command))
            return apply(state, command, *more)

        monkeypatch.setattr(engine, "apply", counted)

    def count(self, reply, command=None, options=()):
        if not (reply.error or reply.repeated):
            behind = [kind for kind in self.passing if kind not in COMMANDS.values()]
            self.accepted.update([command, *behind, *((command, name) for name in options)])
        self.passing.clear()

    def options_lacking(self, command):
        return [name for name in fields_of(command) if not self.accepted[command, name]]

    def typed_lacking(self):
        return [c for c in COMMANDS.values() if not self.accepted[c] or self.options_lacking(c)]

    def lacking(self):
        return [kind.__name__ for kind in HANDLERS if not self.accepted[kind]] + [
            f"/{path} {name}:" for path, c in COMMANDS.items() for name in self.options_lacking(c)
        ]


class Evening:
    def __init__(self, referee, tally, edition, seed):
        self.referee, self.tally, self.whims = referee, tally, Whims(edition, seed)
        self.one, self.chance = self.whims.one, self.whims.chance
        self.place, self.ids, self.diary = PLACES[0], count(1), []
        self.controls = {place: deque(maxlen=60) for place in PLACES}
        self.applied = deque(maxlen=20)

    @property
    def record(self):
        return self.referee.records.get(self.place)

    @property
    def dm(self):
        return self.record.state.dms[0] if self.record else DM

    def turn_to(self, user):
        self.whims.user, self.whims.state = user, self.record and self.record.state

    async def play(self):
        await self.type("config edition", ADMIN, edition=self.whims.rules.key)
        moves = [self.go_on] * 7 + [self.anything] * 8 + [self.press] * 4 + [self.happening]
        for _ in range(STEPS):
            if self.chance(0.05):
                self.place = self.one(*PLACES)
            await self.one(*moves)()

    async def send(self, user, command, options=(), place=None):
        request = Request(place or self.place, caller(user), str(next(self.ids)))
        self.diary.append(f"{user} in {request.place.channel}: {command!r:.400}")
        before, was = self.referee.stored, self.record
        reply = await self.referee.run(request, command)
        self.diary[-1] += f" -> {reply.error or 'done'}"
        self.tally.count(reply, type(command), options)
        self.notice(self.place, reply, user)
        if self.referee.stored.differences(before):
            self.applied.append((request, command))
        is_one_change = was and reply.post and reply.post.changes == (was.depth + 1,)
        if is_one_change and reply.post.encounter == was.id and self.chance(0.08):
            is_for_good = command.path == "character delete"
            if not (await self.send(self.dm, Undo())).error and not is_for_good:
                self.referee.check_undone(before)
        elif reply.form:
            self.turn_to(user)
            answers = tuple((each.name, self.whims.answer(each)) for each in reply.form.blanks)
            await self.send(user, Press(reply.form.token, answers=answers))
        elif reply.private.controls and self.chance(0.8 if isinstance(command, Press) else 0.4):
            await self.push(user, self.one(*reply.private.controls))
        return reply

    def notice(self, place, reply, user):
        """A private control is pressed only by the user who was shown it."""
        board = reply.board.draw().controls if reply.board else ()
        self.controls[place] += [(None, each) for each in (*board, *reply.public.controls)]
        self.controls[place] += [(user, each) for each in reply.private.controls]

    async def type(self, path, user, place=None, /, **options):
        kind = COMMANDS[path]
        values = {fields_of(kind)[name].attribute: value for name, value in options.items()}
        return await self.send(user, kind(**values), options, place)

    async def make_up(self, path, user, place=None, /, **fixed):
        self.turn_to(user)
        lacking = self.tally.options_lacking(COMMANDS[path])
        wanted = [self.one(*lacking)] if lacking and self.chance(0.6) else []
        options = self.whims.options(COMMANDS[path], wanted)
        return await self.type(path, user, place, **options | fixed)

    async def go_on(self):
        """What a table would do next, so that fights get somewhere."""
        state = self.record and self.record.state
        if not state or (state.is_over and self.chance(0.3)):
            await self.begin()
        elif state.is_over:
            await self.recover()
        elif self.chance(0.02 + 0.02 * state.round):
            await self.type("encounter end", self.dm)
        elif state.awaits_dm or (state.questions and self.chance(0.5)):
            if controls := (await self.type("status", self.dm)).private.controls:
                await self.push(self.dm, controls[0])
        elif self.chance(0.06):
            await self.leave_something_to_the_dm()
        elif state.phase == "setup" and self.chance(0.6):
            await self.make_up(self.one("add", "add", "surprise"), self.dm)
        elif state.questions and self.chance(0.5):
            await self.make_up("apply", self.dm)
        elif state.locked or (state.phase == "surprise" and self.chance(0.5)):
            await self.make_up("resolve", self.dm)
        elif self.chance(0.65):
            await self.make_up("declare", self.one(ANN, BOB, self.dm))
        else:
            await self.make_up("init", self.dm)

    async def begin(self):
        by_post = {"rules": "advance=when_ready, deadline_hours=1"} if self.chance(0.3) else {}
        if (await self.make_up("encounter start", self.one(DM, DM, DM, ADMIN), **by_post)).error:
            return
        present = {who.owner for who in self.record.state.combatants.values() if who.hp}
        for user in (user for user in REGULARS if user not in present):
            name, stats = REGULARS[user]
            if self.chance(0.5) or (await self.type("join", user, name=name)).error:
                await self.type("join", user, name=name, stats=stats)
        await self.make_up("add", self.dm, hidden=self.chance(0.3))

    async def recover(self):
        match self.one("award", "cast", "use", "rest", "time"):
            case "award":
                await self.make_up("award", self.dm)
                await self.make_up("character level", BOB)
            case "cast" | "use" as path:
                await self.type("hp", self.dm, who="Ann", change="=9")
                await self.make_up(path, ANN)
            case path:
                await self.make_up(path, self.dm)

    async def leave_something_to_the_dm(self):
        """A drain must be confirmed, and only the DM can say what comes of `other`."""
        if self.record.state.options["advance"] == "when_ready":
            await self.type("declare", ANN, action="other", note="Pulls the lever")
            await self.type("declare", BOB, action="same")
            await self.wait(3700)
            return
        await self.type("add", self.dm, name="Wight")
        await self.type("attack", self.dm, who="Wight", target="Bo", mods="+30")
        if self.chance(0.7):
            await self.make_up("apply", self.dm)

    async def anything(self):
        """Leans towards what has not been accepted yet, so that no luck is needed to reach it."""
        lacking = self.tally.typed_lacking()
        kind = self.one(*lacking if lacking and self.chance(0.5) else COMMANDS.values())
        if kind.path in DEAR and kind not in lacking and not self.chance(0.02):
            return
        family = kind.path.split()[0]
        if family in ("monster", "spell", "prep") and self.chance(0.5):
            await self.make_up(f"{family} save", self.dm)
        is_a_players = family in ("character", "join", "enter") or self.chance(0.25)
        likely = self.one(ANN, BOB) if is_a_players and kind.access == "anyone" else self.dm
        likely = ADMIN if kind.access == "admin" else likely
        user = likely if self.chance(0.8) else self.one(*USERS)
        direct = self.chance(0.2 if kind in ANYWHERE else 0.02)
        await self.make_up(kind.path, user, DIRECT_MESSAGE if direct else None)

    async def press(self):
        if shown := list(self.controls[self.place]):
            user, control = self.one(*shown[-8:] if self.chance(0.85) else shown)
            await self.push(user or self.one(self.dm, self.dm, ANN, BOB, self.one(*USERS)), control)

    async def push(self, user, control):
        values = []
        if isinstance(control, Menu):
            most = min(len(control.choices), self.one(1, 1, 3) if control.several else 1)
            values = [each.value for each in self.whims.rng.sample(control.choices, most)]
        if ":field:" not in control.token or self.chance(0.05):
            await self.send(user, Press(control.token, tuple(values)))

    async def wait(self, seconds):
        self.diary.append(f"{seconds} seconds pass")
        for place, reply in await self.referee.wait(seconds):
            self.tally.count(reply)
            self.notice(place, reply, None)

    async def happening(self):
        what = self.one(*["time passes"] * 4, *["repeat", "suggest"] * 3, "restart")
        self.diary.append(what)
        if what == "time passes":
            await self.wait(self.one(600, 1900, 3700))
        elif what == "repeat" and self.applied:
            request, command = self.one(*self.applied)
            self.diary[-1] += f" {command!r:.400}"
            await self.referee.repeat(request, command)
        elif what == "suggest":
            request = Request(self.place, caller(self.one(*USERS)))
            fields = (f for kind in COMMANDS.values() for f in fields_of(kind).values())
            kinds = [field.option.completes for field in fields if field.option.completes]
            for _ in range(4):
                await self.referee.suggest(request, self.one(*kinds), self.one("", "z", "a, "))
        elif what == "restart":
            await self.referee.restart(Caller("106"))
        self.tally.passing.clear()


async def play(folder, tally, seed):
    edition = list(EDITIONS)[seed % len(EDITIONS)]
    async with Referee(folder / f"{seed}.db", seed) as referee:
        evening = Evening(referee, tally, edition, seed)
        try:
            await evening.play()
        except Exception as error:
            error.add_note(f"Seed {seed}, {edition}, ended with:")
            error.add_note("\n".join(evening.diary[-25:]))
            raise


async def test_every_command_and_option_is_accepted_and_nothing_goes_wrong(tmp_path, monkeypatch):
    tally = Tally(monkeypatch)
    for seed in range(MOST_EVENINGS):
        if seed < len(EDITIONS) or tally.lacking():
            await play(tmp_path, tally, seed)
    assert tally.lacking() == []


if seeds := os.environ.get("RANDOM_SEEDS"):
    first, _, last = seeds.partition("-")

    @pytest.mark.parametrize("seed", range(int(first), int(last or first) + 1))
    async def test_a_long_run(tmp_path, monkeypatch, seed):
        await play(tmp_path, Tally(monkeypatch), seed)
