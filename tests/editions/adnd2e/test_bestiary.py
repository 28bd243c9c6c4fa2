"""The shipped monsters, as played at the table. The figures are the Monstrous Manual's."""

import pytest

from bot.combat.traits import Reminder
from bot.combat.traits.register import KINDS
from bot.editions import EDITIONS
from bot.statblock import read_line
from tests.combat.scenes import effects, hp, initiative, play_round, scene, status, struck

RULES = EDITIONS["adnd2e"]
ROWS = RULES.catalog.monsters.items

# A fighter of level 1 saves on 14 against poison and paralysis, on 15 against petrification, and on
# 17 against breath and spells.
ANN = "F1; AC 5; hp 200; THAC0 5; weapon long sword, footman's mace"
ENCHANTED = "F1; AC 5; hp 200; THAC0 5; weapon long sword +1"
WIZARD = "MU5; AC 5; hp 200"


def meet(table, monster, ann=ANN, **others):
    """Ann against one of that kind, which is called It and has 40 hit points."""
    line = f"hp 40; {ROWS[monster]}" if "; hp " not in ROWS[monster] else ROWS[monster]
    return scene(table, "adnd2e", party={"Ann": ann, **others}, It=line)


def it_strikes(table, dice, saves=""):
    return table(f"/attack who:It target:Ann rolls:It={dice}" + (saves and f", Ann={saves}"))


def ann_strikes(table, dice, more=""):
    return table(f"/attack who:Ann target:It {more} rolls:Ann={dice}")


def wait(table, rounds=1, rolls=""):
    for _ in range(rounds):
        play_round(table, rolls=rolls, It="wait")


def lost(table, name="Ann"):
    return (200 if name != "It" else 40) - hp(table, name)


@pytest.mark.parametrize("name", ROWS)
def test_every_row_is_whole_and_of_one_kind(name):
    stats = read_line(ROWS[name], RULES).stats
    assert None not in (stats.thac0, stats.move, stats.size)
    assert stats.damage
    assert "; XP " in ROWS[name]
    assert sum(map(stats.abilities.has, (*KINDS, "undead"))) == 1
    assert [each.text for each in stats.abilities.every(Reminder) if each.lacks_figures] == []


@pytest.mark.parametrize(
    ("word", "ac", "hit_dice"),
    [
        ("war horse", 7, "2+2"),
        ("horse, war", 7, "2+2"),
        ("wererat", 6, "3+1"),
        ("doppleganger", 5, "4"),
        ("dark elf", 4, "2"),
        ("grey ooze", 8, "3+3"),
        ("giant, storm", -6, "19+4"),
        ("smilodon", 6, "7+2"),
    ],
)
def test_a_dms_own_word_finds_a_row(word, ac, hit_dice):
    stats = read_line(RULES.catalog.monsters.find(word), RULES).stats
    assert (stats.ac, str(stats.hit_dice)) == (ac, hit_dice)


# Dragons.


@pytest.mark.parametrize(
    ("colour", "most"),
    [
        *{"black": 32, "blue": 64, "green": 48, "red": 80, "white": 24}.items(),
        *{"brass": 32, "bronze": 64, "copper": 48, "silver": 80, "gold": 96}.items(),
    ],
)
def test_a_juvenile_dragon_breathes_for_its_dice_and_4(table, colour, most):
    meet(table, f"{colour} dragon", Bo=ANN)
    play_round(table, "monsters", f"It={most}, Ann=16 20, Bo=17 20", It="breath target:Ann, Bo")
    assert (lost(table), lost(table, "Bo")) == (most + 4, (most + 4) // 2)


def test_a_dragon_breathes_once_in_three_rounds(table):
    meet(table, "white dragon")
    play_round(table, It="breath target:Ann")
    for _ in range(2):
        assert "ready again" in table.refused("/declare who:It action:breath target:Ann")
        wait(table)
    before = lost(table)
    play_round(table, rolls="It=4, Ann=1", It="breath target:Ann")
    assert lost(table) - before == 4 + 4


@pytest.mark.parametrize("colour", ["red", "white", "black", "gold"])
def test_a_juvenile_dragon_adds_4_to_a_claw(table, colour):
    it_strikes(meet(table, f"{colour} dragon"), "15 3 1 1")
    assert lost(table) == 7


@pytest.mark.parametrize(
    ("colour", "gas", "effect"),
    [("brass", "sleep", "asleep"), ("silver", "paralysis", "paralysed")],
)
def test_a_metallic_dragon_has_a_second_breath(table, colour, gas, effect):
    meet(table, f"{colour} dragon")
    play_round(table, rolls="Ann=16", It=f"breath using:{gas} target:Ann")
    assert (effect in effects(table, "Ann"), lost(table)) == (True, 0)


@pytest.mark.parametrize(
    ("monster", "spell", "damage"),
    [
        ("red dragon", "fireball", 0),
        ("white dragon", "fireball", 20),
        ("blue dragon", "lightning bolt", 0),
        ("hell hound", "fireball", 0),
        ("vampire", "lightning bolt", 10 - 3),  # it regenerates
        ("ju-ju zombie", "fireball", 10),
        ("merman", "fireball", 40),
        ("black pudding", "lightning bolt", 0),
        ("gray ooze", "fireball", 0),
        ("gray ooze", "lightning bolt", 20),
    ],
)
def test_what_a_spell_of_20_points_does(table, monster, spell, damage):
    meet(table, monster, f"{WIZARD}; traits immune charm")
    play_round(table, rolls="Ann=20, It=1", Ann=f"cast using:{spell} target:It", It="wait")
    assert lost(table, "It") == damage


# The undead.


@pytest.mark.parametrize(
    ("race", "save", "is_paralysed"),
    [("human", 13, True), ("human", 14, False), ("elf", 1, False)],
)
def test_a_ghoul_paralyses_all_but_elves(table, race, save, is_paralysed):
    it_strikes(meet(table, "ghoul", f"{ANN}; race {race}"), "1 1 20 1", str(save))
    assert ("paralysed" in effects(table, "Ann")) is is_paralysed


def test_a_ghouls_paralysis_lasts_3_to_8_rounds(table):
    meet(table, "ghoul", Bo=ANN)
    play_round(table, rolls="It=1 1 20 1, Ann=1", It="attack target:Ann")
    wait(table)
    assert "paralysed" in effects(table, "Ann")
    wait(table, 7)
    assert "paralysed" not in effects(table, "Ann")


def test_a_ghast_sickens_and_paralyses_even_an_elf(table):
    it_strikes(meet(table, "ghast", f"{ANN}; race elf"), "1 1 20 1", "13 13")
    assert {"retching", "paralysed"} <= set(effects(table, "Ann"))


@pytest.mark.parametrize(("weapon", "damage"), [("long sword", 3), ("mace", 7)])
def test_an_edge_does_half_to_a_skeleton(table, weapon, damage):
    ann_strikes(meet(table, "skeleton"), "15 6", f"using:{weapon}")
    assert lost(table, "It") == damage


@pytest.mark.parametrize(
    ("monster", "words"),
    [
        ("wight", "drain 1 level"),
        ("wraith", "drain 1 level"),
        ("spectre", "drain 2 levels"),
        ("shadow", "drain 1 Strength"),
        ("rust monster", "rust"),
        ("lamia", "point of wisdom"),
    ],
)
def test_the_dm_is_asked_for_what_a_touch_takes(table, monster, words):
    said = it_strikes(meet(table, monster, ANN.replace("F1", "F5")), "20 1")
    assert words.lower() in said.private.lower()


def test_the_sight_of_a_mummy_paralyses(table):
    meet(table, "mummy", Bo=ANN)
    said = play_round(table, rolls="Ann=16, Bo=17", It="attack target:Bo")
    assert "Ann is paralysed" in said.public
    assert "Bo is paralysed" not in said.public


@pytest.mark.parametrize(("ann", "damage"), [(ANN, 0), (ENCHANTED, 4)])
def test_a_mummy_takes_half_and_only_from_magic(table, ann, damage):
    ann_strikes(meet(table, "mummy", f"{ann}; traits immune fear"), "15 7")
    assert lost(table, "It") == damage


@pytest.mark.parametrize(("save", "is_charmed"), [(18, True), (19, False)])
def test_a_vampires_gaze_charms_at_minus_2(table, save, is_charmed):
    it_strikes(meet(table, "vampire"), "1", str(save))
    assert ("charmed" in effects(table, "Ann")) is is_charmed


def test_the_dm_is_told_that_a_slain_vampire_turns_to_mist(table):
    meet(table, "vampire", ENCHANTED)("/hp who:It change:=1")
    assert "turns to mist" in ann_strikes(table, "20 15 4").private


@pytest.mark.parametrize(("save", "fate"), [(13, "dead"), (14, "ok")])
def test_a_banshee_wails_once_a_day(table, save, fate):
    meet(table, "banshee", f"{ANN}; traits immune fear", Bo=f"{ANN}; traits immune fear")
    play_round(table, rolls=f"Ann={save}", It="ability using:wail target:Ann")
    assert status(table, "Ann") == fate
    assert "today" in table.refused("/declare who:It action:ability using:wail target:Bo")


# Poison.


@pytest.mark.parametrize(
    ("monster", "dice", "saves_on"),
    [("large spider", "20", 12), ("huge spider", "20 1", 13)],
)
def test_poison_of_type_a_does_15_or_nothing(table, monster, dice, saves_on):
    it_strikes(meet(table, monster), dice, str(saves_on))
    assert lost(table) == 1
    it_strikes(table, dice, str(saves_on - 1))
    assert lost(table) == 1 + 1 + 15


@pytest.mark.parametrize(
    ("monster", "dice", "fate"),
    [
        ("giant spider", "20 1", "dead"),
        ("wyvern", "20 2 1", "ok"),
        ("wyvern", "1 20 1", "dead"),
        ("giant scorpion", "1 1 20 1", "dead"),
    ],
)
def test_poison_of_type_f_kills(table, monster, dice, fate):
    it_strikes(meet(table, monster), dice, "13")
    assert status(table, "Ann") == fate


@pytest.mark.parametrize(("save", "found"), [(9, ["paralysed"]), (10, [])])
def test_a_giant_centipede_paralyses_at_plus_4(table, save, found):
    it_strikes(meet(table, "giant centipede"), "20", str(save))
    assert (list(effects(table, "Ann")), lost(table)) == (found, 0)


@pytest.mark.parametrize(("save", "is_asleep"), [(17, True), (18, False)])
def test_a_drows_dart_brings_sleep_at_minus_4(table, save, is_asleep):
    it_strikes(meet(table, "drow crossbowman"), "20 1", str(save))
    assert ("asleep" in effects(table, "Ann"), status(table, "Ann")) == (is_asleep, "ok")


# Holds.


def test_a_stirge_drinks_12_points_and_leaves(table):
    meet(table, "stirge")
    play_round(table, rolls="It=20 2", It="attack target:Ann")
    for _ in range(3):
        assert status(table, "It") == "ok"
        play_round(table, rolls="It=4")
    assert (lost(table), status(table, "It"), len(struck(table, "It"))) == (14, "fled", 1)


@pytest.mark.parametrize(
    ("monster", "hug"), [("owlbear", 16), ("brown bear", 12), ("black bear", 8)]
)
def test_a_paw_that_hits_on_18_hugs(table, monster, hug):
    it_strikes(meet(table, monster), "17 1 1 1")
    assert lost(table) == 1
    it_strikes(table, f"18 1 1 1 {hug}")
    assert lost(table) == 2 + hug


@pytest.mark.parametrize(("die", "is_swallowed"), [(8, False), (9, True)])
def test_a_purple_worm_swallows_on_4_over_the_number_needed(table, die, is_swallowed):
    it_strikes(meet(table, "purple worm", ANN.replace("AC 5", "AC 0")), f"{die} 2 1")
    assert ("swallowed" in effects(table, "Ann")) is is_swallowed


# Others.


def test_a_troll_rises_again_unless_it_is_burnt(table):
    meet(table, "troll", Bo=WIZARD)("/hp who:It change:=1")
    ann_strikes(table, "15 2")
    for _ in range(5):
        play_round(table, Ann="wait", Bo="wait")
    assert hp(table, "It") > 0
    table("/hp who:It change:=1")
    play_round(table, rolls="Bo=20", Bo="cast using:fireball target:It", It="wait")
    assert status(table, "It") == "dead"


def test_a_carrion_crawler_shares_out_eight_tentacles_that_only_paralyse(table):
    meet(table, "carrion crawler", Bo=ANN)
    play_round(table, rolls="It=1 1 1 1 1 1 20 20, Ann=13, Bo=14", It="attack target:Ann, Bo")
    assert struck(table, "It") == ["Ann", "Bo"] * 4
    assert ("paralysed" in effects(table, "Ann"), lost(table)) == (True, 0)
    assert "paralysed" not in effects(table, "Bo")


@pytest.mark.parametrize(
    ("giant", "most"), [("hill", 16), ("stone", 30), ("frost", 20), ("fire", 20), ("cloud", 24)]
)
def test_a_giant_throws_rocks(table, giant, most):
    meet(table, f"{giant} giant")
    play_round(table, rolls=f"It=20 {most}", It="throw target:Ann")
    assert lost(table) == most


@pytest.mark.parametrize(("die", "is_hit"), [(9, False), (10, True)])
def test_an_ettin_is_a_giant_to_a_dwarf(table, die, is_hit):
    it_strikes(meet(table, "ettin", f"{ANN}; race dwarf"), str(die))
    assert table.log()[0]["hit"] is is_hit


@pytest.mark.parametrize("monster", ["medusa", "basilisk"])
def test_a_gaze_petrifies_unless_the_eyes_are_averted(table, monster):
    meet(table, monster, Bo=ANN)("/effect add who:Bo name:averted eyes")
    play_round(table, rolls="Ann=14", Ann="attack target:It", Bo="attack target:It", It="wait")
    assert "petrified" in effects(table, "Ann")
    assert struck(table) == struck(table, "Bo") == ["It"]


def test_a_harpys_song_charms(table):
    meet(table, "harpy", Bo=ANN)
    play_round(table, rolls="Ann=16, Bo=17", It="ability using:song target:Ann, Bo")
    assert ["charmed" in effects(table, name) for name in ("Ann", "Bo")] == [True, False]


@pytest.mark.parametrize(
    ("monster", "weapon", "is_hurt"),
    [
        ("wererat", "long sword", False),
        ("wererat", "silver long sword", True),
        ("gargoyle", "silver long sword", False),
        ("gargoyle", "long sword +1", True),
        ("fire elemental", "long sword +1", False),
        ("fire elemental", "long sword +2", True),
        ("clay golem", "long sword +3", False),
        ("clay golem", "mace +1", True),
        ("iron golem", "long sword +2", False),
        ("iron golem", "long sword +3", True),
        ("shambling mound", "mace", False),
    ],
)
def test_the_weapon_that_it_takes(table, monster, weapon, is_hurt):
    meet(table, monster, f"F1; AC 5; hp 200; THAC0 5; weapon {weapon}")
    before = hp(table, "It")
    ann_strikes(table, "19 4")
    assert (hp(table, "It") < before) is is_hurt


def test_the_dm_is_told_that_a_blow_divides_a_pudding(table):
    said = ann_strikes(meet(table, "black pudding"), "19")
    assert "divides" in said.private
    assert "divides" not in said.public
    assert lost(table, "It") == 0


def test_a_spell_does_nothing_to_a_golem_and_the_dm_hears_the_exceptions(table):
    meet(table, "flesh golem", WIZARD)
    said = play_round(table, Ann="cast using:fireball target:It", It="wait")
    assert lost(table, "It") == 0
    assert "slows it for 2d6 rounds" in said.private


@pytest.mark.parametrize(
    ("monster", "words"),
    [
        ("goblin", "in sunlight it is at -1"),
        ("invisible stalker", "-2 to hit"),
        ("wererat", "summon 2d6 giant rats"),
        ("zombie", "death magic"),
    ],
)
def test_the_dm_hears_the_rest_before_the_first_round(table, monster, words):
    said = initiative(meet(table, monster))
    assert words in said.private
    assert words not in said.public
