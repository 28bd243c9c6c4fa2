"""What holds in every fight, whatever anyone types."""

from collections import Counter
from contextlib import suppress
from itertools import product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.combat.battlefield.ranks import ranks_of, takes_room
from bot.combat.events import Acted, Attack, Declared, Morale, Note
from bot.combat.fight import Fight
from bot.combat.state import ON_THE_WAY, Caller, Encounter
from bot.combat.text import Refusal
from bot.editions import EDITIONS
from tests.combat.improviser import Improviser

every_edition = pytest.mark.parametrize("edition", EDITIONS)
seeds = st.integers(0, 2**32)
READINGS = ("/why", "/field", "/status", "/encounter export format:json", "/encounter export")


def acts_ahead(state):
    steps = state.order[state.steps_played :]
    return [(a.actor, a.part) for step in steps for a in step.acts if a.part != ON_THE_WAY]


def moment(state):
    return state.phase == "surprise", state.round, state.segment


class Ledger:
    """Follows each declaration until it is played, or someone is told that it is lost."""

    def __init__(self):
        self.owed, self.played, self.lost = set(), set(), set()

    def check(self, line, before, events, after):
        if before.phase == "surprise" and line.startswith("/init"):
            self.owed.clear()  # the DM cut surprise short
        for event in events:
            self.note(event, after)
        self.owed &= set(after.combatants)
        ahead = acts_ahead(after)
        assert len(ahead) == len(set(ahead)), "an act is in the order twice"
        if after.locked and not before.locked and line.startswith("/init"):
            self.owed |= {who.id for who in after.combatants.values() if who.declared}
        if after.locked:
            assert self.owed <= {actor for actor, _ in ahead}, "a declared act has no step"
        if moment(before) == moment(after) or before.phase == "setup":
            return
        if line.startswith("/resolve"):
            assert not self.owed, "a declared act was neither played nor lost"
            if not any(isinstance(event, Morale) for event in events):
                assert set(acts_ahead(before)) <= self.played | self.lost
        self.played, self.lost = set(), set()

    def note(self, event, state):
        if isinstance(event, Declared):
            self.owed |= set(event.actors)
            self.lost = {act for act in self.lost if act[0] not in event.actors}
        elif isinstance(event, Acted):
            act = event.actor, event.part
            assert act not in self.played | self.lost, "an act was closed twice"
            (self.lost if event.lost else self.played).add(act)
            self.owed.discard(event.actor)
        elif isinstance(event, Note) and "lapses" in event.text:
            self.owed -= {id for id in self.owed if str(state.anyone(id)) in event.text}


def check_nothing_hidden_is_told(before, events, after):
    still = {who.id for who in before.combatants.values() if who.hidden}
    still &= {who.id for who in after.combatants.values() if who.hidden}
    for event in (event for event in events if event.audience == "table"):
        assert not still & {getattr(event, "actor", None), getattr(event, "target", None)}
        text = getattr(event, "text", "")
        assert not any(str(after.anyone(id)) in text for id in still), text


def check_who_may_strike(line, events, play):
    """In one step, nobody is struck by more of a side than two ranks on either hand can hold."""
    state = play.state
    if not (state.width and line.startswith("/resolve step:true")):
        return
    blows = [e for e in events if isinstance(e, Attack) and not e.ranged]
    at_one_foe = Counter(
        (target, state.anyone(actor).side)
        for actor, target in {(e.actor, e.target) for e in blows}
        if state.anyone(actor).side != state.anyone(target).side
    )
    abreast = max(1, state.width // play.rules.frontage)
    assert max(at_one_foe.values(), default=0) <= 2 * 2 * abreast


def audited_fight(edition, seed, length=70):
    """Plays a fight under the ledger, and returns its lines, its events and how it ended."""
    play, ledger, script, log = Improviser(edition, seed), Ledger(), [], []
    for user, line in play.lines(length):
        script.append((user, line))
        before, stored = play.state, msgspec.msgpack.encode(play.state)
        with suppress(Refusal):
            log.append(events := play.play(user, line))
            ledger.check(line, before or play.state, events, play.state)
            check_nothing_hidden_is_told(before or play.state, events, play.state)
            check_who_may_strike(line, events, play)
        assert msgspec.msgpack.encode(before) == stored, "the engine changed what it was given"
    return script, log, play.state


def replay_with_undo(table, script):
    table.start()("/encounter end")
    for number, (user, line) in enumerate(script):
        line = line.replace("advance=when_ready", "advance=dm")  # or one line is several changes
        before = table.state
        if table.attempt(line, user).error:
            assert table.state == before, line
        elif number % 3 == 1:
            after = table.state
            table("/undo")
            assert table.state == before, line
            table(line, by=user)
            assert table.state == after, f"{line} rolled again after an undo"
        for reader in ("dm", "ann") if number % 10 == 9 else ():
            assert all(table(reading, by=reader).private for reading in READINGS)
    table("/encounter end")


@every_edition
@settings(max_examples=40)
@given(seed=seeds)
def test_every_declared_act_is_played_or_visibly_lost_exactly_once(edition, seed):
    _, log, _ = audited_fight(edition, seed)
    assert log


@every_edition
@settings(max_examples=5)
@given(seed=seeds)
def test_the_same_seed_gives_the_same_fight_even_from_stored_state(edition, seed):
    script, log, end = audited_fight(edition, seed)
    again, second_log = Improviser(edition, seed), []
    for user, line in script:
        with suppress(Refusal):
            second_log.append(again.play(user, line))
        again.state = msgspec.msgpack.decode(msgspec.msgpack.encode(again.state), type=Encounter)
    assert (second_log, again.state) == (log, end)


@every_edition
@pytest.mark.parametrize("seed", range(3))
def test_undo_restores_the_state_before_and_a_refusal_changes_nothing(table, edition, seed):
    replay_with_undo(table, audited_fight(edition, seed, 50)[0])
    assert table.state["phase"] == "ended"


@every_edition
@settings(max_examples=25)
@given(seed=seeds)
def test_a_rank_never_holds_more_than_fit_and_everyone_is_in_one(edition, seed):
    play = Improviser(edition, seed)
    for user, line in play.lines(40):
        with suppress(Refusal):
            play.play(user, line)
        if not play.state.width:
            continue
        fight, frontage = Fight(play.state, play.rules, Caller("dm")), play.rules.frontage
        for side, way in product(play.state.sides, (1, -1)):
            ranks = [rank for block in ranks_of(fight).blocks(side, way) for rank in block]
            here = [
                w for w in fight if w.side == side and (fight.attackable(w) or fight.fights_on(w))
            ]
            assert sorted(who.id for rank in ranks for who in rank) == sorted(w.id for w in here)
            for rank in ranks:
                feet = [frontage * (1 + w.stats.is_large) for w in rank if takes_room(fight, w)]
                assert len(feet) < 2 or sum(feet) <= play.state.width
