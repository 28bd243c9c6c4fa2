"""Basic's spells, items and flasks, against the figures of the Rules Cyclopedia."""

import re
from collections import Counter

import pytest

from bot.editions import EDITIONS
from tests.combat.scenes import effects, horde, hp, names, play_round, scene, status

CATALOG = EDITIONS["basic"].catalog
CLERIC, DRUID, MAGE = (f"{kind} 20; AC 5; hp 60" for kind in ("cleric", "druid", "magic-user"))
# Each hits AC 5 on a 14. Both save as a fighter of level 1: 12, 13, 14, 15 and 16.
ANN = "F1; AC 5; hp 20 (60); MV 120'; weapon sword"
FOE = "AC 5; HD 1; hp 90; D 1d8"
TURN = 60


def meet(table, caster=MAGE, foe=FOE, ann=ANN, start=""):
    scene(table, start=start, party={"Cas": caster, "Ann": ann}, Foe=foe)
    table.declare(Foe="wait")
    return table


def cast(table, spell, target="Foe", rolls=""):
    aimed = f" target:{target}" if target else ""
    return play_round(table, rolls=rolls, Cas=f"cast using:{spell}{aimed}")


def use(table, item, target="", rolls=""):
    aimed = f" target:{target}" if target else ""
    return play_round(table, rolls=rolls, Ann=f"item using:{item}{aimed}")


def blow(table, who, target, more="rolls:19 4"):
    table(f"/attack who:{who} target:{target} {more}")
    return table.log()[-1]


def saves(table):
    return [(row["versus"], row["needed"]) for row in table.log("save")]


def last_round(table, effect):
    """The last round of the effect, as the board shows it. None if it has no end."""
    found = re.search(rf"{effect} \((\d+) (round|turn)s?\)", table("/status").text)
    if found is None:
        return None
    return table.state["round"] - 1 + int(found[1]) * (TURN if found[2] == "turn" else 1)


def under(table, effect):
    return [name for name in names(table) if effect in effects(table, name)]


# The book.


@pytest.mark.parametrize(
    ("kind", "counts"),
    [
        ("cleric", [8 + 3, 8 + 3, 8 + 3, 8 + 2, 8 + 3, 8 + 2, 8 + 2]),
        ("druid", [4, 4, 4, 4, 4 + 1, 4, 4]),
    ],
)
def test_each_level_has_its_spells_and_their_reverses(kind, counts):
    found = Counter(spell.levels.get(kind) for spell in CATALOG.spellbook.items.values())
    assert [found[level] for level in range(1, 8)] == counts


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Fire Ball", "fireball"),
        ("pass-wall", "passwall"),
        ("polymorph others", "polymorph other"),
        ("neutralise poison", "neutralize poison"),
        ("Power Word, Stun", "power word stun"),
        ("cure all", "cureall"),
        ("time stop", "timestop"),
        ("speak with dead", "speak with the dead"),
        ("protection from evil 10'", "protection from evil 10' radius"),
        ("silence 15' radius", "silence"),
    ],
)
def test_a_spell_is_known_by_its_ordinary_spellings(table, typed, name):
    cast(meet(table), typed)
    assert [row["spell"] for row in table.log("spell")] == [name]


@pytest.mark.parametrize(
    ("spell", "figure"),
    [("wall of ice", "1d6"), ("sticks to snakes", "2d8"), ("meteor swarm", "8d6")],
)
def test_an_unplayed_spell_gives_the_dm_its_figures(table, spell, figure):
    said = cast(meet(table), spell)
    assert (figure in said.private, figure in said.public, hp(table, "Foe")) == (True, False, 90)


# Damage and death.


@pytest.mark.parametrize(
    ("caster", "spell", "rolls", "dice", "damage"),
    [
        (CLERIC, "cause serious wounds", "Cas=19 7", "2d6", 9),
        (CLERIC, "cause critical wounds", "Cas=19 10", "3d6", 13),
        (CLERIC, "barrier", "Cas=40", "7d10", 40),
        (DRUID, "call lightning", "Cas=30, Foe=15", "8d6", 30),
        (DRUID, "call lightning", "Cas=30, Foe=16", "8d6", 15),
        ("MU25; hp 9", "delayed blast fireball", "Cas=70, Foe=16", "20d6", 35),
    ],
)
def test_a_spell_deals_its_dice(table, caster, spell, rolls, dice, damage):
    said = cast(meet(table, caster), spell, rolls=rolls)
    assert (dice in said.public, hp(table, "Foe")) == (True, 90 - damage)


@pytest.mark.parametrize(
    ("spell", "rolls", "fate"),
    [
        ("finger of death", "Foe=11", "dead"),
        ("finger of death", "Foe=12", "ok"),
        ("create poison", "Cas=19, Foe=11", "dead"),
        ("create poison", "Cas=19, Foe=12", "ok"),
        ("create poison", "Cas=1", "ok"),
    ],
)
def test_a_save_against_death_or_poison_escapes_a_killing_spell(table, spell, rolls, fate):
    cast(meet(table, CLERIC), spell, rolls=rolls)
    assert status(table, "Foe") == fate


@pytest.mark.parametrize("kind", ["undead", "construct"])
@pytest.mark.parametrize(
    "spell", ["finger of death", "obliterate", "death spell", "cloudkill", "hold monster"]
)
def test_a_spell_for_the_living_spares_the_lifeless(table, spell, kind):
    cast(meet(table, foe=f"{FOE}; traits {kind}"), spell)
    assert (hp(table, "Foe"), saves(table), effects(table, "Foe")) == (90, [], [])


@pytest.mark.parametrize(
    ("dice", "rolls", "needed", "left"),
    [(7, "", [], 0), (8, "Foe=15", [12 + 4], 0), (13, "Cas=40, Foe=9", [9], 70)],
)
def test_obliterate_goes_by_hit_dice(table, dice, rolls, needed, left):
    cast(meet(table, CLERIC, f"AC 5; HD {dice}; hp 90"), "obliterate", rolls=rolls)
    assert (saves(table), hp(table, "Foe")) == ([("spell", each) for each in needed], left)


@pytest.mark.parametrize(
    ("dice", "fate", "left"),
    [(5, "dead", []), (6, "ok", ["stunned"]), (9, "ok", ["deafened"]), (12, "ok", ["deafened"])],
)
def test_holy_word_goes_by_hit_dice_with_no_save(table, dice, fate, left):
    cast(meet(table, CLERIC, f"AC 5; HD {dice}; hp 90"), "holy word")
    assert (status(table, "Foe"), effects(table, "Foe"), saves(table)) == (fate, left, [])


@pytest.mark.parametrize(
    ("word", "points", "fate", "left"),
    [
        ("stun", 70, "ok", ["stunned"]),
        ("stun", 71, "ok", []),
        ("blind", 80, "ok", ["blind"]),
        ("blind", 81, "ok", []),
        ("kill", 60, "dead", []),
        ("kill", 61, "ok", ["stunned"]),
        ("kill", 101, "ok", []),
    ],
)
def test_a_power_word_goes_by_hit_points(table, word, points, fate, left):
    cast(meet(table, foe=f"AC 5; HD 20; hp {points}"), f"power word {word}")
    assert (status(table, "Foe"), effects(table, "Foe"), saves(table)) == (fate, left, [])


def test_power_word_kill_slays_five_of_twenty_hit_points(table):
    horde(meet(table), 6, "AC 5; HD 3; hp 20")
    table.declare(orcs="wait")
    cast(table, "power word kill", "orcs")
    assert [status(table, name) for name in names(table)].count("dead") == 5


@pytest.mark.parametrize(
    ("kind", "rolls", "fate", "left"),
    [
        ("undead", "Foe=17", "dead", []),
        ("undead", "Foe=18", "ok", ["driven off"]),
        ("person", "", "ok", []),
    ],
)
def test_dispel_evil_destroys_a_lone_undead_at_minus_two(table, kind, rolls, fate, left):
    cast(meet(table, CLERIC, f"{FOE}; traits {kind}"), "dispel evil", rolls=rolls)
    assert (status(table, "Foe"), effects(table, "Foe")) == (fate, left)


@pytest.mark.parametrize(("dice", "fate"), [("2+2", "fled"), ("3", "ok")])
def test_an_insect_plague_drives_off_those_under_three_hit_dice(table, dice, fate):
    cast(meet(table, CLERIC, f"AC 5; HD {dice}; hp 9"), "insect plague")
    assert (status(table, "Foe"), saves(table)) == (fate, [])


def test_hot_metal_burns_for_one_and_the_dm_is_told_the_rest_each_round(table):
    cast(meet(table, DRUID), "heat metal")
    assert (hp(table, "Foe"), last_round(table, "hot metal")) == (89, 7)
    assert "2, 4, 8, 4, 2 and 1" in play_round(table, Cas="wait").private


# What is laid on a foe.


@pytest.mark.parametrize(
    ("spell", "effect", "versus", "needed"),
    [
        ("blight", "blight", "spell", 16),
        ("darkness", "blind", "spell", 16),
        ("continual light", "blind", "spell", 16),
        ("continual darkness", "blind", "spell", 16),
        ("cause disease", "wasting disease", "spell", 16),
        ("curse", "cursed", "spell", 16),
        ("entangle", "entangled", "spell", 16),
        ("charm monster", "charmed", "spell", 16),
        ("polymorph other", "polymorphed", "spell", 16),
        ("babble", "babbling", "spell", 18),
        ("mass charm", "charmed", "spell", 18),
        ("feeblemind", "feebleminded", "spell", 20),
        ("polymorph any object", "polymorphed", "spell", 20),
        ("flesh to stone", "petrified", "petrification", 14),
    ],
)
@pytest.mark.parametrize("saved", [False, True])
def test_a_save_negates_it(table, spell, effect, versus, needed, saved):
    cast(meet(table), spell, rolls=f"Foe={needed - 1 + saved}")
    assert (saves(table), effects(table, "Foe")) == ([(versus, needed)], [] if saved else [effect])


@pytest.mark.parametrize(
    ("spell", "right", "effect"),
    [
        ("hold person", "person", "held"),
        ("charm person", "person", "charmed"),
        ("hold animal", "animal", "held"),
        ("snake charm", "animal", "snake charm"),
        ("charm plant", "plant", "charmed"),
        ("growth of animal", "animal", "doubled in size"),
    ],
)
@pytest.mark.parametrize("fits", [True, False])
def test_a_spell_for_one_kind_touches_no_other(table, spell, right, effect, fits):
    meet(table, foe=f"{FOE}; Save NM; traits {right if fits else 'monster'}")
    table("/effect add who:Foe name:stunned", "/effect add who:Foe name:cursed luck")  # it needs 23
    cast(table, spell)
    assert (effect in effects(table, "Foe")) == fits


@pytest.mark.parametrize(
    ("caster", "spell", "dice", "rolls", "count"),
    [
        (MAGE, "charm monster", "3", "Cas=7", 7),
        (MAGE, "charm monster", "3+1", "", 1),
        (MAGE, "mass charm", "4", "", 7),
        (DRUID, "hold animal", "2+2", "", 10),
    ],
)
def test_a_spell_reaches_only_so_many(table, caster, spell, dice, rolls, count):
    horde(meet(table, caster), 12, f"AC 5; HD {dice}; hp 9; traits animal", "Toad")
    table.declare(toads="wait")
    cast(table, spell, "toads", rolls)
    assert len(saves(table)) == count


@pytest.mark.parametrize(("level", "count"), [(9, 1), (10, 2), (20, 4)])
def test_faerie_fire_outlines_one_for_each_five_levels_at_plus_two(table, level, count):
    horde(meet(table, f"druid {level}; hp 9"), 5, FOE)
    table.declare(orcs="wait")
    cast(table, "faerie fire", "orcs")
    assert (len(under(table, "faerie fire")), blow(table, "Ann", "Orc 1")["needed"]) == (count, 12)


@pytest.mark.parametrize(
    ("level", "rounds"), [(18, 3), (20, 3), (21, 4), (28, 5), (29, 6), (36, 7)]
)
def test_a_dance_lasts_by_level(table, level, rounds):
    cast(meet(table, f"MU{level}; hp 9"), "dance", rolls="Cas=19")
    assert last_round(table, "forced to dance") == 1 + rounds


@pytest.mark.parametrize(
    ("spell", "needed", "damage"),
    [("blight", 15, 3), ("cause disease", 16, 4), ("darkness", 18, 4)],
)
def test_a_victim_fights_the_worse(table, spell, needed, damage):
    cast(meet(table, CLERIC), spell, rolls="Foe=2")
    struck = blow(table, "Foe", "Ann")
    assert (struck["needed"], struck["damage"]) == (needed, damage)


@pytest.mark.parametrize("effect", ["blind", "stunned", "forced to dance"])
def test_the_blind_stunned_and_dancing_are_four_worse_in_armour_and_saves(table, effect):
    meet(table)(f"/effect add who:Foe name:{effect}", "/save who:Foe versus:death")
    assert (blow(table, "Ann", "Foe")["needed"], saves(table)) == (10, [("death", 16)])


def test_averted_eyes_are_minus_four_to_hit_and_two_easier_to_hit(table):
    meet(table, foe=f"{FOE}; traits gaze petrifies")("/effect add who:Ann name:averted eyes")
    assert (blow(table, "Ann", "Foe")["needed"], blow(table, "Foe", "Ann")["needed"]) == (18, 12)


@pytest.mark.parametrize(
    ("caster", "spell", "effect", "turns"),
    [
        (CLERIC, "light", "blind", 12),
        (MAGE, "light", "blind", 26),
        (CLERIC, "darkness", "blind", 12),
        (MAGE, "darkness", "blind", 26),
        (CLERIC, "blight", "blight", 6),
    ],
)
def test_a_duration_is_that_of_the_casters_class(table, caster, spell, effect, turns):
    cast(meet(table, caster), spell, rolls="Foe=2")
    assert last_round(table, effect) == 1 + turns * TURN


# Cures and wards.


@pytest.mark.parametrize(
    ("spell", "effect"),
    [
        ("free person", "held"),
        ("free monster", "held"),
        ("cure blindness", "blind"),
        ("cure disease", "wasting disease"),
        ("remove curse", "cursed aim"),
        ("remove charm", "charmed"),
        ("stone to flesh", "petrified"),
        ("appear", "invisible"),
    ],
)
def test_a_remedy_ends_its_own_ill_and_not_a_ghouls_paralysis(table, spell, effect):
    meet(table)(f"/effect add who:Ann name:{effect}", "/effect add who:Ann name:paralysed")
    cast(table, spell, "Ann")
    assert effects(table, "Ann") == ["paralysed"]


@pytest.mark.parametrize("spell", ["cureall", "heal"])
def test_a_cureall_leaves_a_d6_of_wounds(table, spell):
    cast(meet(table), spell, "Ann")
    assert 54 <= hp(table, "Ann") <= 59


@pytest.mark.parametrize(("spell", "points"), [("raise dead", 1), ("raise dead fully", 60)])
def test_the_dead_are_raised(table, spell, points):
    meet(table, CLERIC)("/hp who:Ann change:=0")
    assert status(table, "Ann") == "dead"
    cast(table, spell, "Ann")
    assert (status(table, "Ann"), hp(table, "Ann")) == ("ok", points)


def test_raise_dead_on_an_undead_is_left_to_the_dm(table):
    said = cast(meet(table, CLERIC, f"{FOE}; traits undead"), "raise dead")
    assert (hp(table, "Foe"), "saves against spells at -2" in said.private) == (90, True)


@pytest.mark.parametrize(("rounds", "fate"), [(0, "ok"), (10, "ok"), (11, "dead")])
def test_neutralize_poison_revives_the_poisoned_within_ten_rounds(table, rounds, fate):
    meet(table, CLERIC, f"{FOE}; traits poison")
    blow(table, "Foe", "Ann", "rolls:Foe=19 1, Ann=2")
    assert status(table, "Ann") == "dead"
    for _ in range(rounds):
        play_round(table, Cas="wait")
    cast(table, "neutralize poison", "Ann")
    assert status(table, "Ann") == fate


def test_neutralize_poison_does_not_revive_the_slain(table):
    meet(table, CLERIC)("/hp who:Ann change:=0")
    cast(table, "neutralize poison", "Ann")
    assert status(table, "Ann") == "dead"


def breathe_on_ann(table):
    return play_round(table, Cas="wait", Ann="wait", Foe="breath target:Ann")


@pytest.mark.parametrize(
    ("ward", "breath", "needed"), [("fire", "fire", 13), ("cold", "cold", 13), ("fire", "cold", 15)]
)
def test_resistance_is_plus_two_to_save_and_the_dm_is_told_of_the_dice(table, ward, breath, needed):
    cast(meet(table, CLERIC, f"{FOE}; traits breath 2d6 {breath}"), f"resist {ward}", "Ann")
    said = breathe_on_ann(table)
    assert saves(table) == [("breath", needed)]
    assert ("1 point for each die" in said.private) == (ward == breath)


@pytest.mark.parametrize(("weapon", "damage"), [("long bow", 0), ("long bow +1", 5), ("sword", 4)])
def test_protection_from_normal_missiles_stops_only_those(table, weapon, damage):
    meet(table, foe=f"AC 5; HD 1; hp 9; weapon {weapon}", start="distance:30")
    cast(table, "protection from normal missiles", "Ann")
    blow(table, "Foe", "Ann", "rolls:19 4" if damage else "rolls:19")
    assert hp(table, "Ann") == 20 - damage


def test_protection_from_poison_needs_no_save(table):
    cast(meet(table, DRUID, f"{FOE}; traits poison"), "protection from poison", "Ann")
    blow(table, "Foe", "Ann")
    assert (status(table, "Ann"), saves(table)) == ("ok", [])


def test_the_wide_protection_from_evil_covers_a_party(table):
    cast(meet(table), "protection from evil 10' radius", "party")
    assert under(table, "protection from evil") == ["Cas", "Ann"]
    assert blow(table, "Foe", "Ann")["needed"] == 15


def test_an_anti_magic_shell_stops_spells_both_ways(table):
    cast(meet(table), "anti-magic shell", "")
    play_round(table, Cas="wait", Foe="ability using:magic missile target:Cas")
    assert hp(table, "Cas") == 60
    assert "cannot cast" in table.refused("/declare who:Cas action:cast using:sleep")


def test_fly_moves_120_feet_a_round(table):
    cast(meet(table, start="distance:200"), "fly", "Ann")
    before = table.who("Ann")["position"]
    play_round(table, Cas="wait", Ann="move target:Foe")
    assert abs(table.who("Ann")["position"] - before) == 120


@pytest.mark.parametrize("spell", ["wall of fire", "conjure elemental"])
def test_a_hit_ends_what_takes_concentration(table, spell):
    cast(meet(table), spell, "")
    assert len(effects(table, "Cas")) == 1
    blow(table, "Foe", "Cas")
    assert effects(table, "Cas") == []


def test_the_conjured_sword_strikes_twice_as_a_magic_two_handed_sword(table):
    cast(meet(table, foe=f"{FOE}; traits magic only"), "sword", "")
    play_round(table, rolls="Cas=19 10 19 9", Cas="attack using:conjured sword target:Foe")
    assert hp(table, "Foe") == 71


# Items.


@pytest.mark.parametrize(
    ("item", "die", "healed"),
    [
        ("potion of healing", 6, 7),
        ("potion of super-healing", 18, 21),
        ("staff of healing", 6, 7),
        ("rod of health", 6, 7),
    ],
)
def test_an_item_heals(table, item, die, healed):
    use(meet(table), item, rolls=f"Ann={die}")
    assert hp(table, "Ann") == 20 + healed


def test_a_potion_of_healing_cures_paralysis_instead(table):
    meet(table, "MU1; hp 2 (9)")("/effect add who:Cas name:paralysed")
    use(table, "potion of healing", "Cas")
    assert (hp(table, "Cas"), effects(table, "Cas")) == (2, [])


@pytest.mark.parametrize(
    ("potion", "effect"),
    [
        ("antidote", "antidote"),
        ("fire resistance", "resist fire"),
        ("flying", "fly"),
        ("freedom", "freedom"),
        ("gaseous form", "gaseous form"),
        ("giant strength", "giant strength"),
        ("growth", "doubled in size"),
        ("heroism", "heroism"),
        ("invisibility", "invisible"),
        ("invulnerability", "invulnerability"),
        ("speed", "hasted"),
    ],
)
def test_a_potion_lasts_seven_to_twelve_turns(table, potion, effect):
    use(meet(table), f"potion of {potion}")
    assert effects(table, "Ann") == [effect]
    assert last_round(table, effect) - 1 in range(7 * TURN, 13 * TURN, TURN)


@pytest.mark.parametrize("potion", ["antidote", "invulnerability"])
def test_a_potion_gives_two_against_poison(table, potion):
    use(meet(table, foe=f"{FOE}; traits poison"), f"potion of {potion}")
    blow(table, "Foe", "Ann")
    assert saves(table) == [("poison", 10)]


@pytest.mark.parametrize(
    ("potion", "needed", "damage"), [("invulnerability", 16, 4), ("gaseous form", 20, 0)]
)
def test_a_potion_guards_its_drinker(table, potion, needed, damage):
    use(meet(table), f"potion of {potion}")
    struck = blow(table, "Foe", "Ann", "rolls:20 4" if damage else "rolls:20")
    assert (struck["needed"], struck["damage"]) == (needed, damage)


@pytest.mark.parametrize("potion", ["giant strength", "growth"])
def test_a_potion_doubles_damage(table, potion):
    use(meet(table), f"potion of {potion}")
    assert blow(table, "Ann", "Foe")["damage"] == 8


def test_a_potion_of_speed_doubles_attacks(table):
    use(meet(table), "potion of speed")
    play_round(table, Ann="attack target:Foe")
    assert len(table.log("attack", "Ann")) == 2


def test_a_potion_of_freedom_is_proof_against_paralysis(table):
    use(meet(table, foe=f"{FOE}; traits paralysis"), "potion of freedom")
    blow(table, "Foe", "Ann")
    assert (effects(table, "Ann"), saves(table)) == (["freedom"], [])


@pytest.mark.parametrize(
    ("drinker", "dice"), [("F3", 3), ("dwarf 4", 2), ("F8", 1), ("F11", 0), ("elf 2", 0), ("T2", 0)]
)
def test_heroism_lends_a_fighter_hit_dice(table, drinker, dice):
    use(meet(table, ann=f"{drinker}; hp 20"), "potion of heroism")
    assert dice <= hp(table, "Ann") - 20 <= 8 * dice


@pytest.mark.parametrize(("die", "fate"), [(11, "dead"), (12, "ok")])
def test_a_potion_of_poison_kills_its_drinker(table, die, fate):
    use(meet(table), "potion of poison", rolls=f"Ann={die}")
    assert status(table, "Ann") == fate


def test_a_ring_of_fire_resistance_does_not_run_out(table):
    use(meet(table), "ring of fire resistance")
    assert (effects(table, "Ann"), last_round(table, "resist fire")) == (["resist fire"], None)


@pytest.mark.parametrize(
    ("wand", "harm"), [("cold", "cold"), ("fire balls", "fire"), ("lightning bolts", "lightning")]
)
@pytest.mark.parametrize(("die", "traits", "left"), [(12, "", 54), (13, "", 72), (12, "half", 72)])
def test_a_wand_deals_six_dice_against_a_save_for_wands(table, wand, harm, die, traits, left):
    meet(table, foe=f"{FOE}; traits half {harm}" if traits else FOE)
    said = use(table, f"wand of {wand}", "Foe", f"Ann=36, Foe={die}")
    assert ("6d6" in said.public, saves(table), hp(table, "Foe")) == (True, [("wand", 13)], left)


@pytest.mark.parametrize(
    ("wand", "fate", "left"),
    [
        ("fear", "fled", []),
        ("paralyzation", "ok", ["paralysed"]),
        ("polymorphing", "ok", ["polymorphed"]),
    ],
)
def test_a_wand_takes_one_who_fails_to_save(table, wand, fate, left):
    use(meet(table), f"wand of {wand}", "Foe", "Foe=12")
    assert (status(table, "Foe"), effects(table, "Foe")) == (fate, left)
    assert saves(table) == [("wand", 13)]


def test_a_staff_of_harming_wounds_by_touch(table):
    use(meet(table), "staff of harming", "Foe", "Ann=14 6")
    assert hp(table, "Foe") == 83


@pytest.mark.parametrize(
    ("item", "figure"),
    [
        ("potion of agility", "Dexterity is 18"),
        ("potion of defence", "5 (10)"),
        ("potion of diminution", "6 inches"),
        ("potion of fortitude", "Constitution is 18"),
        ("potion of levitation", "60 ft"),
        ("potion of strength", "Strength is 18"),
        ("staff of power", "8d6"),
        ("staff of striking", "2d6"),
        ("wand of illusion", "half speed"),
        ("wand of negation", "for a round"),
    ],
)
def test_an_unplayed_item_gives_the_dm_its_figures(table, item, figure):
    assert figure in use(meet(table), item).private


# Flasks, torches and points.


def throw(table, flask, rolls="Ann=19 6"):
    return play_round(table, rolls=rolls, Ann=f"throw using:{flask} target:Foe")


def test_oil_burns_for_a_d8_in_each_of_two_rounds_whatever_the_throwers_strength(table):
    throw(meet(table, ann=f"{ANN}; Str 18", start="distance:20"), "oil")
    assert hp(table, "Foe") == 84
    play_round(table, Ann="wait")
    burnt = hp(table, "Foe")
    play_round(table, Ann="wait")
    assert (76 <= burnt <= 83, hp(table, "Foe"), effects(table, "Foe")) == (True, burnt, [])


@pytest.mark.parametrize(
    ("flask", "traits", "damage"),
    [
        ("holy water", "person", 0),
        ("holy water", "undead, silver or magic", 6),
        ("oil", "undead, magic only, half fire", 3),
    ],
)
def test_a_flask_harms_what_it_should(table, flask, traits, damage):
    meet(table, foe=f"{FOE}; traits {traits}", ann=f"{ANN}; Str 18", start="distance:20")
    throw(table, flask, "Ann=19 6" if damage else "Ann=19")
    assert hp(table, "Foe") == 90 - damage


def test_a_torch_is_fire(table):
    meet(table, foe=f"{FOE}; traits harmed only by fire")
    assert blow(table, "Ann", "Foe", "using:torch rolls:19 4")["damage"] == 4


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        *((name, 2) for name in ("dagger", "javelin", "lance", "pike", "spear", "trident")),
        *((name, 2) for name in ("short bow", "long bow", "light crossbow", "heavy crossbow")),
        *((name, 4) for name in ("sword", "hand axe", "mace", "sling")),
    ],
)
def test_points_pierce_and_edges_do_not(table, weapon, damage):
    meet(table, foe=f"{FOE}; traits half piercing", start="distance:20")
    assert blow(table, "Ann", "Foe", f"using:{weapon} rolls:19 4")["damage"] == damage
