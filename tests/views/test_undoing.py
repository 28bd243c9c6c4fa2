"""/undo tells the table what it knew of the change, and each player what it has lost."""

import pytest

from tests.combat.scenes import HERO, MAGE, initiative, play_round, scene


def test_a_player_is_told_which_declaration_has_come_back(table):
    scene(table, party={"Ann": f"{MAGE}; weapon dagger"})
    table("/declare attack target:ogre", "/declare cast using:sleep target:ogre", by="ann")
    said = table("/undo")
    assert "Taken back:\nAnn: cast (sleep) → Ogre" in said.public
    assert "Ann is back to: attack (dagger) → Ogre" in said.public
    assert said.reply.public.pings == ("ann",)


def test_a_player_whose_join_goes_is_told_by_name(table):
    scene(table)(f"/join name:Bo stats:{HERO}", by="bo")
    said = table("/undo")
    assert "Bo is no longer here. To come back, use /join." in said.public
    assert said.reply.public.pings == ("bo",)


def test_a_round_is_named_and_not_told_again(table):
    play_round(scene(table), Ann="attack")
    said = table("/undo")
    assert "played of round 1" in said.public
    assert "🎲" not in said.public
    assert "Taken back: the initiative of round 1." in table("/undo").public


def test_a_wound_is_quoted_as_the_table_saw_it(table):
    scene(table, Ogre="AC 5; HD 2; hp 7777")("/hp who:ogre change:-5")
    said = table("/undo")
    assert "Ogre: lightly wounded" in said.public
    assert "777" not in said.public
    assert not said.reply.public.pings


@pytest.mark.parametrize(
    "secret",
    [
        "/add name:Zzlurker hidden:true",
        "/declare who:Zzwight action:cast using:Zzspell time:3 note:Zznote",
        "/hp who:Zzrat change:-1",
        "/edit who:Zzrat stats:hp 7777",
        "/remove who:Zzrat",
        "/enter who:monsters rolls:3",
    ],
)
def test_of_a_secret_the_table_learns_only_that_something_was_corrected(table, secret):
    scene(table)("/add name:Zzwight alias:Shape stats:C3", "/add name:Zzrat hidden:true stats:hp 9")
    play_round(table)
    table(secret)
    told = table("/undo").reply.public.cards[0].lines
    assert told == ("↩ The DM made a correction, and the last change is undone.",)


def test_an_undo_names_the_disguised_by_their_alias_and_repeats_no_whisper(table):
    scene(table)("/add name:Zzwight alias:Shape stats:HD 3")
    table("/declare attack target:shape whisper:Zzfirst", "/declare wait whisper:Zzlast", by="ann")
    seen = table("/undo").public + table("/undo").public + table("/undo").public
    assert "Shape joins" in seen
    assert "Zz" not in seen
    initiative(table)
    assert "Zz" not in table("/why").private
