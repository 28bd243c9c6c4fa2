"""What one command works out for the next never changes what happens."""

from unittest.mock import patch

import pytest
from msgspec import structs

from bot.combat.attack import plain_blows
from bot.combat.events import Attack
from bot.combat.text import Refusal
from bot.editions import EDITIONS
from tests.combat.improviser import Improviser
from tests.combat.scenes import play_round, scene


def outcome(play, user, line):
    try:
        return play.play(user, line), play.state
    except Refusal as refusal:
        return str(refusal)


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_fight_plays_the_same_with_nothing_remembered(edition):
    for seed in range(25):
        usual, forgetful = Improviser(edition, seed), Improviser(edition, seed)
        for user, line in usual.lines(30):
            forgetful.state = forgetful.state and structs.replace(forgetful.state)
            with patch.object(plain_blows, "_is_plain", return_value=False):
                expected = outcome(forgetful, user, line)
            assert outcome(usual, user, line) == expected, f"seed {seed}: {line}"


@pytest.mark.parametrize(
    ("change", "needed"),
    [
        ("/edit who:Ogre stats:AC 2", 13),
        ("/edit who:Ann stats:THAC0 12", 7),
        ("/effect add who:Ann name:bless", 9),
    ],
)
def test_a_change_between_rounds_reaches_the_next_blow(table, change, needed):
    dwarf = "F1; race dwarf; AC 5; hp 90; THAC0 15; D 1d4"
    scene(table, "adnd1e", party={"Ann": dwarf}, Ogre="AC 5; HD 2; hp 90; D 1")
    play_round(table, Ann="attack")
    table(change)
    play_round(table, Ann="attack")
    assert [blow["needed"] for blow in table.log(actor="Ann")] == [10, needed]


def test_what_the_target_has_done_this_round_reaches_the_blow():
    play, needed = Improviser("basic", 1), []
    play.play("dm", "/encounter start rules:morale=off")
    play.play("dm", "/add name:Ann side:party stats:F1; AC 5; hp 90; THAC0 15; D 1")
    play.play("dm", "/add name:Ogre stats:AC 5; HD 2; hp 90; D 1")
    for round in (1, 2, 3):
        play.play("dm", "/init")
        if round == 3:
            play.state.combatants[2].mark("retreated", round)
        blows = (x for x in play.play("dm", "/resolve") if isinstance(x, Attack) and x.actor == 1)
        needed += (blow.secret.needed for blow in blows)
    assert needed == [10, 10, 8]
