"""Who goes first: the dice, the phases, ties, and those who win or lose without a die."""

import pytest

from tests.editions.basic.cast import ARCHER, FIGHTER, LORD, MAGE, ORC, fight, order, play, strikers

GREATSWORD = "F1; AC 5; hp 30; weapon two-handed sword"
FRAIL = "F1; AC 5; hp 4; weapon sword"
FRAIL_ORC = {"Orc": "AC 5; HD 1; hp 4; D 1d6"}
MISSILE = "cast using:magic missile target:Orc"


def test_archer_caster_sword_orcs_then_two_handed_sword(table):
    fight(table, Great=GREATSWORD, Sword=FIGHTER, Mage=MAGE, Bow=ARCHER)
    steps = order(table, Great="attack", Sword="attack", Mage=MISSILE, Bow="shoot")
    assert steps == [["Bow"], ["Mage"], ["Sword"], ["Orc"], ["Great"]]


def test_the_high_die_goes_first_and_equal_dice_share_a_step(table):
    fight(table, Ann=FIGHTER).declare(Ann="attack")
    for ours in range(1, 7):
        for theirs in range(1, 7):
            table(f"/init rolls:{ours} {theirs}")
            expected = [["Ann"], ["Orc"]] if ours > theirs else [["Orc"], ["Ann"]]
            assert table.order() == ([["Ann", "Orc"]] if ours == theirs else expected)
            table("/undo")


def test_the_initiative_die_is_a_d6(table):
    fight(table, Ann=FIGHTER).declare(Ann="attack")
    assert "7" in table.refused("/init rolls:7 2")


def test_a_turn_runs_movement_missiles_magic_hand_to_hand(table):
    ghoul = {"Orc": f"{ORC}; traits undead"}
    cleric = "C1; AC 5; hp 9"
    fight(table, monsters=ghoul, A=FIGHTER, B=MAGE, C=cleric, D=MAGE, E=ARCHER, F=MAGE, G=FIGHTER)
    order(
        table,
        A="attack",
        B=MISSILE,
        C="turn",
        D="item using:potion",
        E="shoot",
        F="throw",
        G="move",
    )
    assert table.order(moves=True) == [["G"], ["E", "F"], ["B", "C", "D"], ["A"], ["Orc"]]


def test_a_move_on_the_way_to_an_attack_belongs_to_the_movement_phase(table):
    fight(table, options="distance:30", Ann=FIGHTER, Bow=ARCHER)
    order(table, Ann="attack", Bow="shoot", Orc="wait")
    assert table.state["order"][:3] == [
        [{"actor": "Ann", "action": "move"}],
        [{"actor": "Bow", "action": "shoot"}],
        [{"actor": "Ann", "action": "attack"}],
    ]


def test_three_sides_go_by_their_dice(table):
    fight(table, Ann=FIGHTER)(f"/add name:Wolf side:wild stats:{ORC}")
    steps = order(table, "party=3, monsters=1, wild=6", Ann="attack target:Orc")
    assert steps == [["Wolf"], ["Ann"], ["Orc"]]


@pytest.mark.parametrize(
    ("dice", "die", "outcome"),
    [("2 5", 20, "lost"), ("2 5", 1, "cast"), ("5 2", 20, "cast"), ("3 3", 20, "cast")],
)
def test_a_caster_hit_before_the_step_of_its_spell_loses_it(table, dice, die, outcome):
    fight(table, Mage=MAGE)
    play(table, dice, f"Orc={die} 3", Mage=MISSILE)
    assert [spell["outcome"] for spell in table.log("spell")] == [outcome]
    assert (table.who("Orc")["hp"] == 30) == (outcome == "lost")


def test_orc_killed_in_a_tie_still_strikes(table):
    fight(table, monsters=FRAIL_ORC, Ann=FRAIL)
    play(table, "3 3", "Ann=15 6, Orc=15 6", Ann="attack")
    assert (table.who("Ann")["status"], table.who("Orc")["status"]) == ("dead", "dead")


def test_orc_killed_by_the_winner_never_strikes(table):
    fight(table, monsters=FRAIL_ORC, Ann=FRAIL)
    play(table, "4 3", "Ann=15 6, Orc=15 6", Ann="attack")
    assert strikers(table) == ["Ann"]


def test_a_tied_step_is_listed_in_phase_order(table):
    fight(table, Sword=FIGHTER, Mage=MAGE, Bow=ARCHER)
    steps = order(table, "3 3", Sword="attack", Mage=MISSILE, Bow="shoot")
    assert steps == [["Bow", "Mage", "Sword", "Orc"]]


@pytest.mark.parametrize(("ties", "who"), [("simultaneous", ["Bow", "Orc"]), ("by_phase", ["Bow"])])
def test_an_arrow_in_a_tie_stops_a_blow_only_by_phase(table, ties, who):
    fight(table, f"ties={ties}", monsters=FRAIL_ORC, Bow=ARCHER)
    play(table, "3 3", "Bow=20 6", Bow="shoot")
    assert strikers(table) == who


def test_ties_by_phase_share_each_phase(table):
    fight(table, "ties=by_phase", Sword=FIGHTER, Bow=ARCHER)
    assert order(table, "3 3", Sword="attack", Bow="shoot") == [["Bow"], ["Sword", "Orc"]]


def test_rerolled_ties_leave_one_side_first(table):
    for die in range(1, 7):
        fight(table, "ties=reroll", Ann=FIGHTER)
        assert sorted(order(table, f"{die} {die}", Ann="attack")) == [["Ann"], ["Orc"]]


def test_the_reroll_of_a_tie_can_be_typed(table):
    fight(table, "ties=reroll", Ann=FIGHTER)
    assert order(table, "party=3 1, monsters=3 6", Ann="attack") == [["Orc"], ["Ann"]]


def test_a_reroll_orders_only_those_who_tied(table):
    fight(table, "ties=reroll", Ann=FIGHTER)(f"/add name:Wolf side:wild stats:{ORC}")
    steps = order(table, "party=3 1, monsters=3 6, wild=2", Ann="attack target:Orc")
    assert steps == [["Orc"], ["Ann"], ["Wolf"]]


def test_individual_3_with_dexterity_16_beats_4(table):
    fight(table, "initiative=individual", Ann=f"{FIGHTER}; Dex 16")
    assert order(table, "Ann=3, Orc=4", Ann="attack") == [["Ann"], ["Orc"]]


@pytest.mark.parametrize(
    ("dexterity", "die", "equal"),
    [(3, 6, 3), (5, 6, 4), (6, 6, 5), (9, 3, 3), (12, 3, 3), (13, 3, 4), (17, 3, 5), (18, 3, 6)],
)
def test_individual_initiative_adds_the_dexterity_modifier(table, dexterity, die, equal):
    fight(table, "initiative=individual", Ann=f"{FIGHTER}; Dex {dexterity}")
    assert order(table, f"Ann={die}, Orc={equal}", Ann="attack") == [["Ann", "Orc"]]


def test_a_side_die_ignores_dexterity(table):
    fight(table, "initiative=side", Ann=f"{FIGHTER}; Dex 18")
    assert order(table, "3 4", Ann="attack") == [["Orc"], ["Ann"]]


def test_individual_initiative_splits_the_monsters(table):
    fight(table, "initiative=individual", monsters={"Orc": ORC, "Rat": ORC}, Ann=FIGHTER)
    assert order(table, "Ann=3, Orc=6, Rat=1", Ann="attack") == [["Orc"], ["Ann"], ["Rat"]]


def test_players_initiative_splits_the_players_but_not_the_monsters(table):
    pair = {"Orc": ORC, "Rat": ORC}
    fight(table, "initiative=players", monsters=pair, Ann=f"{FIGHTER}; Dex 16", Bow=ARCHER)
    steps = order(table, "Ann=3, Bow=1, monsters=4", Ann="attack", Bow="shoot")
    assert steps == [["Ann"], ["Orc", "Rat"], ["Bow"]]


@pytest.mark.parametrize(
    ("stats", "action", "last"),
    [
        (GREATSWORD, "attack", True),
        ("F1; hp 9; weapon battle axe", "attack", True),
        ("F1; hp 9; weapon sword, two-handed sword", "attack", False),
        ("F1; hp 9; weapon sword, two-handed sword", "attack using:two-handed sword", True),
        ("F1; hp 9; weapon two-handed sword, long bow", "shoot", False),
        ("F1; hp 9; weapon two-handed sword", "item using:potion", False),
        ("MU1; hp 9; weapon staff, dagger", MISSILE, True),
        ("MU1; hp 9; weapon dagger, staff", MISSILE, False),
        ("Elf 1; hp 9; weapon long bow", MISSILE, False),
        (FIGHTER, "attack mods:draw", True),
        (f"{FIGHTER}; traits always last", "attack", True),
        (LORD, "smash", False),
    ],
)
def test_who_loses_initiative_automatically(table, stats, action, last):
    fight(table, Ann=stats)
    assert order(table, "6 1", Ann=action) == ([["Orc"], ["Ann"]] if last else [["Ann"], ["Orc"]])


@pytest.mark.parametrize(
    ("dice", "last"),
    [("5 2", [["Ann"], ["Orc"]]), ("2 5", [["Orc"], ["Ann"]]), ("3 3", [["Ann", "Orc"]])],
)
def test_automatic_losers_are_ordered_by_their_dice(table, dice, last):
    fight(table, monsters={"Orc": f"{ORC}; traits always last"}, Ann=GREATSWORD, Bo=FIGHTER)
    assert order(table, dice, Ann="attack", Bo="attack") == [["Bo"], *last]


def test_automatic_losers_keep_the_phases(table):
    fight(table, Ann=GREATSWORD, Mage="MU1; hp 9; weapon staff", Bow=ARCHER)
    steps = order(table, Ann="attack", Mage=MISSILE, Bow="shoot mods:draw")
    assert steps == [["Orc"], ["Bow"], ["Mage"], ["Ann"]]


def test_automatic_winners_go_first_in_the_order_of_their_dice(table):
    quick = "traits always first"
    fight(table, monsters={"Orc": ORC, "Cat": f"{ORC}; {quick}"}, Ann=f"{FIGHTER}; {quick}")
    assert order(table, "1 6", Ann="attack") == [["Cat"], ["Ann"], ["Orc"]]


def test_why_names_the_two_handed_weapon(table):
    fight(table, Ann=GREATSWORD)
    order(table, Ann="attack")
    assert "two-handed" in table("/why", by="Ann").private


@pytest.mark.parametrize(
    ("value", "initiative", "action", "last"),
    [
        ("last", "side", "attack", True),
        ("last", "individual", "attack", True),
        ("last", "individual", "shoot", False),
        ("individual", "side", "attack", False),
        ("individual", "side", "shoot", False),
        ("individual", "individual", "attack", True),
        ("individual", "individual", "shoot", True),
        ("individual", "individual", "shoot using:sling", False),
        ("normal", "side", "attack", False),
        ("normal", "individual", "attack", False),
    ],
)
def test_the_two_handed_option(table, value, initiative, action, last):
    fight(table, f"two_handed={value}, initiative={initiative}", Ann=f"{GREATSWORD}, long bow")
    steps = order(table, "6 1" if initiative == "side" else "Ann=6, Orc=1", Ann=action)
    assert steps[0] == (["Orc"] if last else ["Ann"])


@pytest.mark.parametrize(
    ("drawing", "first", "reached"),
    [("last", "Orc", 40), ("free", "Ann", 40), ("five_feet", "Ann", 35)],
)
def test_drawing_costs_initiative_nothing_or_five_feet(table, drawing, first, reached):
    fight(table, f"drawing={drawing}", "distance:200", Ann=FIGHTER)
    assert order(table, Ann="attack mods:draw", Orc="item using:potion")[0] == [first]
    table("/resolve")
    assert table.who("Ann")["position"] == reached


def test_a_weapon_is_drawn_once_however_often_the_order_is_repeated(table):
    fight(table, Ann=FIGHTER, Bo=FIGHTER)
    play(table, Ann="attack mods:draw", Bo="attack", Orc="attack mods:draw")
    assert order(table, "2 5", Ann="same", Bo="same") == [["Orc"], ["Ann", "Bo"]]
