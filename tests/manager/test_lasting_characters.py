"""A character's state is its own, and follows it about the server."""

import json

import pytest

from tests.combat.scenes import BRUTE, effects, hp, names, play_round, status

ANN = "F3; AC 4; hp 21; weapon long sword"


def joined(table, stats=ANN, start="", channel="crypt"):
    table(f"/channel {channel}", f"/encounter start {start}")
    table(f"/join name:Ann stats:{stats}", by="ann")
    return table


def elsewhere(table, channel="tower", start="", join="/join name:Ann"):
    table(f"/channel {channel}", f"/encounter start {start}", by="gil")
    return table(join, by="ann")


def sheet(table):
    return table("/character show name:Ann", by="ann").private


def test_a_dead_character_is_refused_with_how_to_raise_or_replace_it(table):
    joined(table)("/hp who:Ann change:-40", "/encounter end", "/encounter start")
    reason = table.refused("/join name:Ann", by="ann")
    assert all(word in reason for word in ("dead", "/edit", "/character roll"))


def test_the_dead_are_raised_between_fights_in_any_channel(table):
    joined(table)("/hp who:Ann change:-40", "/encounter end", "/encounter start", "/encounter end")
    table("/join name:Ann", by="ann")
    assert status(table, "Ann") == "dead"
    table("/edit who:Ann status:ok", "/hp who:Ann change:=1", "/encounter start")
    assert (status(table, "Ann"), hp(table, "Ann")) == ("ok", 1)


def test_a_stat_line_with_a_class_makes_a_fresh_character(table):
    joined(table, f"{ANN}; XP 5000; gear rope")
    table("/hp who:Ann change:-40", "/encounter end", "/encounter start")
    table("/join name:Ann stats:T1; hp 5", by="ann")
    ann = table.who("Ann")
    assert (ann["status"], ann["hp"], ann["xp"], ann["gear"]) == ("ok", 5, None, None)


@pytest.mark.parametrize("channel", ["crypt", "tower"])
def test_wounds_stay_with_one_who_is_removed(table, channel):
    joined(table)("/hp who:Ann change:=6", "/remove who:Ann", "/encounter end")
    elsewhere(table, channel)
    assert (hp(table, "Ann"), table.who("Ann")["max_hp"]) == (6, 21)


def test_spells_gear_and_experience_follow_to_another_channel(table):
    joined(table, "C3; hp 15; XP 3000; memorised bless, command; gear 3 torches")
    table("/encounter end", "/cast spell:bless", "/use item:torch", "/award xp:100")
    elsewhere(table)
    ann = table.who("Ann")
    assert (ann["memorised"], ann["gear"], ann["xp"]) == (["command"], {"torches": 2}, 3100)
    assert ann["effects"] == ["bless"]


def test_a_party_sees_what_has_happened_to_a_member_elsewhere(table):
    joined(table)("/encounter end")
    elsewhere(table)
    table("/hp who:Ann change:-5", "/encounter end", by="gil")
    assert "16/21" in table("/channel crypt", "/party").private
    table("/encounter start")
    assert hp(table, "Ann") == 16


def test_a_new_maximum_holds_for_one_who_ended_a_fight_dying(table):
    joined(table, "F3; hp 18")("/hp who:Ann change:-20", "/encounter end")
    table("/character set name:Ann hp:22", by="ann")
    table("/encounter start")
    assert (hp(table, "Ann"), table.who("Ann")["max_hp"]) == (-2, 22)


def test_a_change_of_sheet_that_is_undone_stays_undone(table):
    joined(table)("/character set name:Ann ac:0", by="ann")
    table("/undo", "/encounter end", "/encounter start")
    assert table.who("Ann")["ac"] == 4
    assert "AC 4" in sheet(table)


def test_a_players_edit_outlasts_a_later_change_of_sheet(table):
    joined(table)("/edit who:Ann stats:AC 0", "/character set name:Ann level:5", by="ann")
    table("/encounter end", "/encounter start")
    assert table.who("Ann")["ac"] == 0
    assert "Fighter 5; AC 0" in sheet(table)


@pytest.mark.parametrize("channel", ["crypt", "tavern"])
def test_a_character_that_is_deleted_between_fights_is_gone(table, channel):
    joined(table)("/encounter end", f"/channel {channel}")
    table("/character delete name:Ann", by="ann")
    table("/channel crypt", "/encounter start")
    assert names(table) == []


def test_a_timed_effect_lasts_until_time_passes(table):
    ended = joined(table)("/effect add who:Ann name:haste rounds:7", "/encounter end")
    assert "hasted (7 rounds)" in ended.public
    assert "hasted (7 rounds)" in table("/encounter start", "/status").private
    table("/encounter end", "/time turns:1")
    assert effects(table, "Ann") == []


def test_a_level_for_one_of_two_classes_asks_which(table):
    joined(table, "F2/T3; hp 12")
    assert "class:fighter or class:thief" in table.refused("/character set name:Ann level:4", "ann")
    table("/character set name:Ann level:4 class:thief", by="ann")
    assert "Fighter 2/Thief 4" in sheet(table)


def test_hit_points_set_above_the_maximum_say_that_it_rises(table):
    said = joined(table, "F3; hp 26")("/hp who:Ann change:=62")
    assert "maximum" in said.public
    assert "26" in said.public


def test_healing_tells_what_was_healed(table):
    said = joined(table, "F3; hp 10/18")("/hp who:Ann change:+40")
    assert "heals 8, now 18/18" in said.public


def test_a_sheet_is_shown_with_its_wounds_by_its_last_fights_edition(table):
    joined(table, "F4; hp 21", "edition:basic")("/hp who:Ann change:-5", "/encounter end")
    table("/channel tavern")
    # A Fighter 4 needs 17 in Basic, and 18 in 1e.
    assert "16/21" in sheet(table)
    assert "THAC0 17" in sheet(table)


def test_a_bow_its_arrows_experience_and_wounds_are_all_read(table):
    joined(table, "F2; long bow; 20 arrows; XP 1200; hp 12/26")
    ann = table.who("Ann")
    assert (ann["gear"], ann["xp"], ann["hp"], ann["max_hp"]) == ({"arrows": 20}, 1200, 12, 26)
    assert "weapon long bow" in sheet(table)


def test_the_second_of_two_running_fights_is_told_that_it_has_a_copy(table):
    joined(table)("/hp who:Ann change:-1")
    assert "this is a copy" in elsewhere(table).public
    assert hp(table, "Ann") == 20
    table("/hp who:Ann change:-15", "/encounter end", by="gil")
    assert "20/21" in sheet(table)
    table("/channel crypt", "/hp who:Ann change:-1")
    assert "19/21" in sheet(table)


def test_a_copy_stays_a_copy_when_the_first_fight_ends(table):
    elsewhere(joined(table))
    table("/channel crypt", "/hp who:Ann change:-1", "/encounter end", "/channel tower")
    table("/hp who:Ann change:-15", by="gil")
    assert "20/21" in sheet(table)


def test_a_recalled_character_leaves_a_copy_in_the_abandoned_fight(table):
    joined(table)("/hp who:Ann change:-1")
    assert "copy" not in elsewhere(table, join="/join name:Ann recall:true").public
    table("/hp who:Ann change:-5", by="gil")
    assert "this is a copy" in table("/channel crypt", "/hp who:Ann change:-10").public
    assert "15/21" in sheet(table)


def test_one_who_is_fighting_elsewhere_is_left_out_and_cannot_be_changed(table):
    joined(table, f"{ANN}; XP 4000")("/join name:Bo stats:F1; hp 5; XP 0", by="bo")
    table("/hp who:Ann change:-5", "/encounter end")
    elsewhere(table)
    table("/channel crypt")
    assert "fight" in table.refused("/hp who:Ann change:full")
    assert "fight" in table.refused("/character set name:Ann gear:rope", by="ann")
    assert "Left out" in table("/rest").public
    assert "/award xp:50 who:Ann" in table("/award xp:100").public
    assert "hp 16/21" in sheet(table)
    assert "XP 4000" in sheet(table)


def test_a_change_cannot_be_undone_once_the_character_has_played_elsewhere(table):
    joined(table, f"{ANN}; XP 4000")("/encounter end", "/award xp:100")
    elsewhere(table)
    table("/channel crypt")
    assert "cannot be undone" in table.refused("/undo")


def test_a_character_that_is_lent_keeps_its_wounds_on_its_owners_sheet(table):
    joined(table)("/edit who:Ann owner:bo")
    table("/hp who:Ann change:-5", by="bo")
    assert "16/21" in sheet(table)
    assert "none here" in table("/character list", by="bo").private


def test_an_effect_keeps_its_turns_in_another_edition(table):
    joined(table)("/effect add who:Ann name:flying turns:4", "/encounter end")
    elsewhere(table, start="edition:basic")
    assert "(4 turns)" in table("/status").private


def test_one_who_is_away_owes_nothing_and_is_not_attacked(table):
    joined(table)("/join name:Bo stats:F1; AC 5; hp 30", by="bo")
    table("/edit who:Ann away:true", by="ann")
    table(f"/add name:Orc count:3 stats:{BRUTE}", "/declare who:Bo action:attack")
    table("/init", "/resolve")
    assert {row["target"] for row in table.log() if row["actor"] != "Bo"} == {"Bo"}
    table("/encounter end", "/encounter start")
    assert table.who("Ann")["away"]
    table("/join", by="ann")
    assert not table.who("Ann")["away"]


def test_a_drained_level_stays_lost(table):
    joined(table)("/add name:Wight stats:AC 5; HD 4; hp 30; THAC0 5; D 1; traits drain 1 level")
    play_round(table, rolls="Wight=20")
    table("/apply", "/encounter end")
    assert "Fighter 2" in sheet(table)


def test_only_the_dm_reads_anothers_sheet(table):
    joined(table, f"{ANN}; gear rope")("/encounter end")
    assert "rope" in table("/character show name:Ann").private
    assert "no saved character" in table.refused("/character show name:Ann", by="bo")


def test_the_party_view_keeps_the_dms_secrets(table):
    joined(table)("/add name:Guide side:party stats:T7; AC 3; hp 33; XP 54321; gear poison")
    table("/add name:Spy side:party hidden:true stats:hp 4", "/encounter end")
    theirs, own = table("/party", by="ann").private, table("/party").private
    export = table("/encounter export format:json", by="ann").private
    assert "Guide" in theirs
    for secret in ("Spy", "33", "54,321", "poison", "Thief 7"):
        assert secret in own
        assert secret not in theirs
    assert not any(secret in export for secret in ("Spy", "54321", "poison"))


def test_privacy_covers_what_a_sheet_keeps(table):
    joined(table, f"{ANN}; XP 4321; gear 3 torches")("/encounter end", "/use item:torch")
    text = table("/privacy export", by="ann").reply.private.file.text
    (character,) = json.loads(text)["characters"]
    assert character["state"]["experience"] == 4321
    assert character["last_played"] == {"channel": "crypt"}


def test_a_stat_line_that_replaces_a_living_character_says_what_it_had(table):
    joined(table, f"{ANN}; XP 4000; gear rope")("/encounter end", "/award xp:500")
    said = table(f"/join name:Ann stats:{ANN}; XP 4000", by="ann")
    assert "had XP 4500; gear rope" in said.private
    table("/undo")
    assert table.who("Ann")["xp"] == 4500


@pytest.mark.parametrize(("start", "warned"), [("", True), ("edition:adnd1e", False)])
def test_a_party_that_would_slip_into_another_edition_is_told(table, start, warned):
    joined(table, start="edition:adnd2e")("/encounter end")
    assert ("edition:adnd2e" in table(f"/encounter start {start}").public) == warned


def test_an_undo_says_that_it_cannot_bring_back_a_deleted_character(table):
    joined(table)("/encounter end")
    table("/character delete name:Ann", by="ann")
    assert "deleted by its player" in table("/undo").public


def test_a_dm_who_names_a_players_character_is_sent_to_edit(table):
    joined(table)("/encounter end")
    assert "/edit" in table.refused("/character level name:Ann")
    assert "/edit" in table("/character set name:Ann gear:rope").private
