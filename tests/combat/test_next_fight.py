"""What passes from one fight in a channel to the next."""

from tests.combat.scenes import (
    ARCHER,
    HERO,
    effects,
    horde,
    hp,
    initiative,
    names,
    play_round,
    scene,
    status,
)


def next_fight(table, options=""):
    table("/encounter end", f"/encounter start {options}")


def test_the_living_party_comes_along_with_its_wounds_and_owners(table):
    scene(table, party={"Ann": HERO, "Bob": HERO, "Cy": HERO})
    table("/hp who:Ann change:-7", "/hp who:Bob change:=0", "/edit who:Cy status:fled")
    next_fight(table)
    assert (names(table), status(table, "Cy")) == (["Ann", "Cy"], "ok")
    assert (hp(table, "Ann"), table.who("Ann")["max_hp"]) == (23, 30)
    table("/declare action:wait", by="ann")


def test_effects_come_along_unless_they_are_fleeting(table):
    scene(table)("/effect add who:Ann name:blind", "/effect add who:Ann name:prone")
    table("/effect add who:Ann name:bless rounds:3")
    next_fight(table)
    assert effects(table, "Ann") == ["blind", "bless"]


def test_engagements_and_orders_stay_behind(table):
    play_round(scene(table, party={"Ann": ARCHER}), Ann="attack using:sword")
    next_fight(table)
    horde(table, 1)
    assert "no declaration to repeat" in table.refused("/declare action:same", by="ann")
    table("/declare action:shoot", by="ann")


def test_fresh_leaves_the_party_behind(table):
    next_fight(scene(table), "fresh:true")
    assert names(table) == []


def test_the_end_of_a_fight_can_be_undone(table):
    initiative(scene(table))
    before = table.state
    table("/encounter end", "/undo")
    assert table.state == before


def test_an_admins_change_of_options_waits_for_the_next_fight(table):
    table.start()("/config set option:death value:zero")
    assert table.state["options"]["death"] == "minus_ten"
    next_fight(table)
    assert table.state["options"]["death"] == "zero"


def test_a_preset_is_a_set_of_options_that_pairs_may_amend(table):
    options = table.start("edition:adnd1e rules:book, extra_blows=false").state["options"]
    assert (options["move_and_act"], options["extra_blows"]) == (False, False)


def test_a_character_saved_anew_between_fights_has_new_numbers_and_old_wounds(table):
    table.start()("/join name:Ann stats:F1; AC 5; hp 10", "/hp who:Ann change:-3", by="ann")
    table("/encounter end")
    table("/character set name:Ann ac:3 hp:18", by="ann")
    table("/encounter start")
    assert [table.who("Ann")[key] for key in ("ac", "hp", "max_hp")] == [3, 15, 18]
