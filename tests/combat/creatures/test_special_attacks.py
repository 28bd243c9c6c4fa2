"""What comes with a hit, and what a creature resists. A typed 1 fails a save and a 20 makes it."""

import pytest

from tests.combat.scenes import BRUTE, HERO, effects, every_edition, hp, play_round, scene, status


def facing(table, edition, traits, ann=HERO, more=""):
    return scene(table, edition, party={"Ann": ann}, Ogre=f"{BRUTE}; {more} traits {traits}")


def hit(table, rolls):
    return table(f"/attack who:Ogre target:Ann rolls:{rolls}")


@every_edition
def test_a_drows_poison_puts_to_sleep_at_minus_four(table, edition):
    scene(table, edition, Drow=f"{BRUTE}; SA sleep poison (save at -4)")
    table("/attack who:Drow target:Ann rolls:Drow=15 1, Ann=15")
    assert (status(table, "Ann"), effects(table, "Ann")) == ("ok", ["asleep"])
    assert table.log("save")[0]["needed"] == {"basic": 12}.get(edition, 14) + 4


@every_edition
@pytest.mark.parametrize(("save", "left"), [(1, 22), (20, 29)])
def test_a_poison_may_do_damage_in_place_of_killing(table, edition, save, left):
    hit(facing(table, edition, "poison 2d6 damage"), f"Ogre=15 1 7, Ann={save}")
    assert (hp(table, "Ann"), status(table, "Ann")) == (left, "ok")


@every_edition
def test_a_poison_that_weakens_takes_two_from_hitting_and_damage(table, edition):
    hit(facing(table, edition, "poison weakens 3 rounds"), "Ogre=15 1, Ann=1")
    table("/attack who:Ann target:Ogre rolls:12 5")
    assert (table.log()[-1]["needed"], hp(table, "Ogre")) == (12, 27)


@every_edition
def test_paralysis_ends_when_its_rounds_are_up(table, edition):
    facing(table, edition, "paralysis 2 rounds")
    play_round(table, "monsters", "Ogre=15 1, Ann=1")
    for still_held in (True, False):
        play_round(table, Ogre="wait")
        assert ("paralysed" in effects(table, "Ann")) == still_held


def test_a_second_touch_does_not_cut_paralysis_short(table):
    scene(table, Ogre=f"{BRUTE}; traits paralysis 1 round")
    table("/effect add who:Ann name:paralysed rounds:9", "/attack who:Ogre target:Ann rolls:Ann=1")
    assert "paralysed (9 rounds)" in table("/status").private


def test_the_dm_is_told_that_paralysis_with_no_length_does_not_end(table):
    assert "/effect remove" in hit(facing(table, "basic", "paralysis"), "Ogre=15 1, Ann=1").private


@every_edition
def test_a_touch_adds_its_damage_with_no_save_on_the_blow_that_has_it(table, edition):
    facing(table, edition, "touch 1d6 fire blow 2")("/edit who:Ogre stats:D 1d4/1d4/1d4")
    hit(table, "15 1 15 1 5 15 1")
    assert (hp(table, "Ann"), table.log("save")) == (30 - 3 - 5, [])


@every_edition
def test_a_touch_that_slows_does_what_the_spell_does(table, edition):
    hit(facing(table, edition, "touch slows 4 rounds"), "Ogre=15 1, Ann=1")
    assert effects(table, "Ann") == ["slowed"] + ([] if edition == "basic" else ["half speed"])


@every_edition
def test_a_charmed_victim_does_not_act(table, edition):
    hit(facing(table, edition, "touch charms"), "Ogre=15 1, Ann=1")
    assert "charmed" in table.refused("/declare who:Ann action:attack")


@every_edition
@pytest.mark.parametrize(
    ("defence", "left"),
    [
        ("SD immune to fire", 30),
        ("SD immune to cold and fire", 30),
        ("SD half damage from fire", 20),
        ("traits double fire", -10),
        ("traits harmed only by cold/blunt", 30),
        ("traits harmed only by fire", 10),
        ("traits half spells", 20),
        ("traits immune spells", 30),
    ],
)
def test_a_fireball_meets_the_targets_defences(table, edition, defence, left):
    scene(table, edition, party={"Quill": "MU5; hp 9"}, Ogre=f"{BRUTE}; {defence}")
    play_round(
        table, rolls="Quill=20, Ogre=1", Quill="cast using:fireball target:Ogre", Ogre="wait"
    )
    assert hp(table, "Ogre") == left


@every_edition
@pytest.mark.parametrize(
    ("traits", "weapon", "harms"),
    [
        ("immune piercing", "spear", False),
        ("immune piercing", "battle axe", True),
        ("immune slashing", "battle axe", False),
        ("harmed only by fire", "battle axe", False),
        ("harmed only by fire", "torch", True),
        ("immune normal missiles", "long bow", False),
        ("immune normal missiles", "battle axe", True),
        ("iron or magic", "cold iron dagger", True),
        ("iron or magic", "silver dagger", False),
    ],
)
def test_a_weapons_kind_may_be_resisted(table, edition, traits, weapon, harms):
    facing(table, edition, traits, "F1")
    table(f"/attack who:Ann target:Ogre using:{weapon} mods:+9 rolls:19 2")
    assert (hp(table, "Ogre") < 30) == harms


@every_edition
@pytest.mark.parametrize(
    "line", ["/hp who:Ogre change:-8 fire", "/save who:Ogre versus:breath damage:8 Fire rolls:1"]
)
def test_the_dm_may_give_damage_its_type(table, edition, line):
    facing(table, edition, "half fire")(line)
    assert hp(table, "Ogre") == 26


def test_only_a_wound_has_a_type(table):
    assert "-6 fire" in scene(table).refused("/hp who:Ann change:+6 fire")


@every_edition
def test_whoever_strikes_it_suffers_what_it_retaliates_with(table, edition):
    facing(table, edition, "retaliates 1d6 lightning")
    table(
        "/attack who:Ann target:Ogre rolls:Ann=2",
        "/attack who:Ann target:Ogre rolls:Ann=15 1, Ogre=4",
    )
    assert hp(table, "Ann") == 26


@every_edition
def test_an_aura_burns_those_in_melee_as_the_round_ends(table, edition):
    scene(table, edition, party={"Ann": HERO, "Bob": HERO}, Ogre=f"{BRUTE}; traits aura 1d6 fire")
    play_round(table, rolls="Ann=2, Ogre=5", Ann="attack", Ogre="wait")
    assert (hp(table, "Ann"), hp(table, "Bob")) == (25, 30)


def test_a_paladin_still_fails_on_a_1_in_first_edition(table):
    scene(table, "adnd1e", party={"Ann": "Paladin 17"})("/save who:Ann versus:poison rolls:1")
    assert [(row["needed"], row["saved"]) for row in table.log("save")] == [(2, False)]
