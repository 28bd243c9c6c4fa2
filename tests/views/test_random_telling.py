"""What holds of the posts of any fight, whether the DM moves it on or it plays itself."""

import re

import pytest

from bot.combat.events import Attack
from bot.editions import EDITIONS
from bot.views.cards import plain
from bot.views.secrets import Sight
from tests.combat.improviser import PLAYERS, Improviser
from tests.table import text_of

HOUR = 3600


def record_of(table):
    place = table.session.request.place
    return table.wait(table.manager.store.current(place.server, place.channel))


def check_a_post(table, shown, log_before):
    text = text_of(shown)
    assert "Zzwhisper" not in text
    assert not re.search("[\x00-\x09\x0b-\x1f]", text), "a mark reached the reader"
    assert all(card.lines and all(map(plain, card.lines)) for card in shown.cards)
    record = record_of(table)
    log = table.wait(table.manager.store.log(record))
    for entry in Sight(record.state, dm=False).entries(log[log_before:]):
        blow = entry.event
        if isinstance(blow, Attack) and blow.damage and record.state.anyone(blow.target).owner:
            assert record.state.anyone(blow.target).label in text, "a wound went untold"
    return len(log)


def told_fight(table, edition, seed, length=50):
    """Returns how many rounds were begun."""
    play, now, logged = Improviser(edition, seed), [1_000_000.0], 0
    table.manager.clock = lambda: now[0]
    table.session.channel = f"{edition} {seed}"
    for number, (user, line) in enumerate(play.lines(length)):
        if not number and seed % 2:
            line = re.sub(r", advance=\w+", "", line) + ", advance=when_ready, deadline_hours=1"
        if number == 2 and seed % 3 == 0:
            table("/character set name:Di own_dice:true stats:F7; hp 40", by=f"{edition}{seed}")
            table("/join", by=f"{edition}{seed}")
        posts = [table.attempt("/undo" if number % 17 == 16 else line, user).reply.public]
        now[0] += HOUR / 4
        logged = check_a_post(table, posts[0], logged)
        for _, shown in table.wait(table.manager.reminders(lambda server: True)):
            logged = check_a_post(table, shown, logged)
        play.state = record_of(table).state
        if number % 25 == 24:
            for reading in ("/field", "/why", "/why who:party", "/encounter export"):
                assert "Zzwhisper" not in table.attempt(reading, PLAYERS[0]).text
    rounds = play.state.round
    table("/encounter end")
    return rounds


@pytest.mark.parametrize("edition", EDITIONS)
def test_posts_are_whole_tell_of_every_characters_wound_and_keep_whispers(table, edition):
    assert sum(told_fight(table, edition, seed) for seed in range(4)) >= 4
