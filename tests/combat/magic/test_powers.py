"""Breath and other declared powers. A typed 1 fails a save and a 20 makes it."""

import pytest

from tests.combat.scenes import BRUTE, HERO, effects, every_edition, hp, play_round, scene, status
from tests.views.test_menus import pick

PAIR = {"Ann": HERO, "Bob": HERO}


def dragon(table, edition, traits, party=PAIR):
    return scene(table, edition, party=party, Dragon=f"{BRUTE}; traits {traits}")


def breathe(table, rolls="", more=""):
    return play_round(table, "monsters", rolls, Dragon=f"breath target:party {more}")


@every_edition
def test_a_breath_is_rolled_once_and_halved_by_a_save(table, edition):
    breathe(dragon(table, edition, "breath 6d8 fire"), "Dragon=21, Ann=1, Bob=20")
    assert (hp(table, "Ann"), hp(table, "Bob")) == (9, 20)
    assert {row["versus"] for row in table.log("save")} == {"breath"}


@every_edition
def test_a_breath_may_be_worth_its_current_hit_points_and_has_a_type(table, edition):
    party = {"Ann": HERO, "Bob": f"{HERO}; traits immune cold"}
    dragon(table, edition, "breath current hit points cold", party)("/hp who:Dragon change:-12")
    breathe(table, "Ann=1, Bob=1")
    assert (hp(table, "Ann"), hp(table, "Bob")) == (12, 30)


@every_edition
def test_a_breath_runs_out(table, edition):
    dragon(table, edition, "breath 1d4 acid 2 a day")
    assert "1 use left" in breathe(table).private
    breathe(table)
    assert "all for today" in table.refused("/declare who:Dragon action:breath target:Ann")


@every_edition
def test_a_breath_may_need_rounds_to_come_back(table, edition):
    breathe(dragon(table, edition, "breath 1d4 fire every 3 rounds"))
    for wait in ("2 rounds", "1 round"):
        assert wait in table.refused("/declare who:Dragon action:breath target:Ann")
        play_round(table, Dragon="wait")
    assert "breathes fire" in breathe(table).public


@every_edition
def test_one_of_several_breaths_is_chosen_by_its_word(table, edition):
    dragon(table, edition, "breath 6d8 lightning, breath sleeps 1d6 turns")
    breathe(table, "Ann=1, Bob=20", "using:sleep")
    assert (effects(table, "Ann"), effects(table, "Bob"), hp(table, "Ann")) == (["asleep"], [], 30)


@every_edition
def test_a_power_is_used_by_its_name(table, edition):
    dragon(table, edition, "power wail (kills vs death), power spit (2d4 acid)")
    play_round(table, "monsters", "Ann=1", Dragon="ability using:wail target:Ann")
    assert status(table, "Ann") == "dead"


def test_a_breath_at_nobody_is_pointed_out_before_and_after(table):
    assert "target:" in dragon(table, "basic", "breath 2d6 fire").declare(Dragon="breath").private
    assert "No target was named" in play_round(table).private


def test_the_dms_menu_orders_a_breath_in_one_pick(table):
    orders = play_round(dragon(table, "basic", "breath 2d6 fire"), Dragon="wait")
    pick(table, orders, "Breathe fire on party")
    assert "breathes fire at Ann and Bob" in play_round(table).public


def test_a_mage_is_dead_on_the_count_of_a_red_dragons_breath(table):
    table.start("edition:adnd2e", {"Mia": "MU9; AC 9; hp 20"}, {"Red dragon": ""})
    table.declare(Mia="cast using:cone of cold target:monsters", monsters="breath target:Mia")
    table("/init rolls:party=9, monsters=1")
    said = table("/resolve rolls:Mia=20, Red dragon=44")
    assert status(table, "Mia") == "dead"
    assert said.public.index("\n2 🔥") < said.public.index("💀")
    assert [row["outcome"] for row in table.log("spell")] == ["lost"]


@pytest.mark.parametrize("edition", ["adnd1e", "adnd2e"])
@pytest.mark.parametrize(
    ("rolls", "fate"), [("Ogre=19 1, Ann=1", "ok"), ("Ogre=19 8, Ann=20", "dead")]
)
def test_slow_poison_reaches_those_who_died_of_poison(table, edition, rolls, fate):
    party = {"Ann": "F1; AC 5; hp 8", "Odo": "C5; hp 20"}
    scene(table, edition, "death=zero", party=party, Ogre=f"{BRUTE}; traits poison")
    table(f"/attack who:Ogre target:Ann rolls:{rolls}")
    play_round(table, Odo="cast using:slow poison target:Ann", Ogre="wait")
    assert ([row["outcome"] for row in table.log("spell")], status(table, "Ann")) == (
        ["cast"],
        fate,
    )


@pytest.mark.parametrize(("edition", "healed"), [("basic", 5), ("adnd1e", 6), ("adnd2e", 6)])
@pytest.mark.parametrize("name", ["potion of healing", "Healing Potion"])
def test_a_potion_of_healing_heals_its_drinker(table, edition, healed, name):
    scene(table, edition)("/hp who:Ann change:-20")
    play_round(table, rolls="Ann=4", Ann=f"item using:{name}", Ogre="wait")
    assert hp(table, "Ann") == 10 + healed


@every_edition
@pytest.mark.parametrize(("kind", "held"), [("person", True), ("monster", False), ("leader", True)])
def test_hold_person_holds_only_a_person_and_says_when_it_had_to_assume(table, edition, kind, held):
    scene(table, edition, party={"Quill": "MU5; hp 9"}, Ogre=f"{BRUTE}; traits {kind}")
    said = play_round(
        table, rolls="Ogre=1", Quill="cast using:hold person target:Ogre", Ogre="wait"
    )
    assert (effects(table, "Ogre") == ["held"]) == held
    assert ("I took Ogre to be" in said.private) == (kind == "leader")


@every_edition
def test_a_breath_named_by_its_element_is_not_the_spell_of_that_name(table, edition):
    said = play_round(scene(table, edition), "monsters", Ogre="breath using:poison target:Ann")
    assert ("I do not know what it does" in said.private, table.log("save")) == (True, [])


@every_edition
@pytest.mark.parametrize(("kind", "versus"), [("wand", "wand"), ("scroll", "spell")])
def test_a_wand_is_saved_against_as_a_wand(table, edition, kind, versus):
    play_round(scene(table, edition), Ann=f"item using:{kind} of fireball target:Ogre", Ogre="wait")
    assert [row["versus"] for row in table.log("save", "Ogre")] == [versus]


@pytest.mark.parametrize("edition", ["adnd1e", "adnd2e"])
@pytest.mark.parametrize(("spell", "time"), [("Hold Portal", 1), ("Zed's floating disc", 1)])
def test_a_book_spell_needs_no_time_typed(table, edition, spell, time):
    said = scene(table, edition, party={"Quill": "MU5"}).declare(Quill=f"cast using:{spell}")
    assert f"time {time})" in said.public


def test_a_breath_may_be_worth_its_hit_points_before_any_wound(table):
    dragon(table, "basic", "breath full hit points fire")("/hp who:Dragon change:-12")
    breathe(table, "Ann=1, Bob=20")
    assert (hp(table, "Ann"), hp(table, "Bob")) == (0, 15)


@every_edition
@pytest.mark.parametrize("blow", [1, 8])
def test_a_blow_in_the_same_step_does_not_weaken_a_breath(table, edition, blow):
    breather = "AC 5; HD 2; hp 8; traits breath current hit points fire"
    scene(table, edition, party={"Ann": HERO, "Bob": HERO}, Dragon=breather)
    orders = {"Ann": "attack", "Bob": "wait", "Dragon": "breath target:Bob"}
    play_round(table, "tie", f"Ann=19 {blow}, Bob=1", **orders)
    assert (hp(table, "Dragon"), hp(table, "Bob")) == (8 - blow, 30 - 8)


def test_segments_of_surprise_are_not_the_rounds_between_breaths(table):
    dragon(table, "adnd1e", "breath 1d4 fire every 3 rounds")("/surprise rolls:party=2, monsters=6")
    table.declare(Dragon="breath target:Ann")
    table(*["/resolve rolls:Dragon=1 1"] * 3)
    assert "ready again" in table.refused("/declare who:Dragon action:breath target:Ann")
