"""Who has room to fight, in a place that has a width."""

import pytest

from tests.combat.scenes import (
    ARCHER,
    HERO,
    MAGE,
    WEAKLING,
    every_edition,
    initiative,
    play_round,
    struck,
)

STURDY = "F1; AC 5; hp 900; THAC0 15; D 1d8"
SPEAR = "F1; AC 5; hp 900; weapon spear"
GUARD = "AC 5; HD 1; hp 900; THAC0 15; D 1"


def corridor(table, edition, party, *, width=10, distance=5, guards=7, stats=GUARD, rules=""):
    place = f"width:{width}" * bool(width) + f" distance:{distance}" * bool(distance)
    table.start(f"edition:{edition} {place} rules:morale=off, {rules}", party)
    table(f"/add name:Guard count:{guards} stats:{stats}")
    return table


def strikers(table, kind="Guard"):
    return sorted({row["actor"] for row in table.log() if row["actor"].startswith(kind)})


def ranks(table, side="party"):
    return {c["name"]: c["rank_now"] for c in table.state["combatants"] if c["side"] == side}


@pytest.mark.parametrize("distance", [None, 5, 30])
@pytest.mark.parametrize(
    ("edition", "width", "size", "abreast"),
    [
        ("adnd1e", 10, "M", 3),
        ("adnd1e", 20, "M", 6),
        ("adnd1e", 10, "L", 1),
        ("adnd1e", 20, "L", 3),
        ("basic", 10, "M", 2),
        ("basic", 20, "L", 2),
        ("adnd2e", 10, "M", 2),
        ("adnd2e", 15, "S", 3),
        ("adnd2e", 3, "L", 1),
        ("adnd2e", None, "M", 7),
    ],
)
def test_only_as_many_strike_as_fit_abreast(table, edition, width, size, abreast, distance):
    stats = f"{GUARD}; SZ {size}"
    corridor(table, edition, {"Ann": STURDY}, width=width, distance=distance, stats=stats)
    for _ in range(2):
        play_round(table, "monsters", Ann="wait")
    assert strikers(table) == [f"Guard {number + 1}" for number in range(abreast)]


@every_edition
def test_only_those_in_front_are_struck_and_casters_stand_last(table, edition):
    party = {"Mu": MAGE, "Ann": STURDY, "Bo": STURDY, "Cy": STURDY}
    corridor(table, edition, party)
    front = {"Ann", "Bo", "Cy"} if edition == "adnd1e" else {"Ann", "Bo"}
    assert {name for name, rank in ranks(table).items() if rank == 1} == front
    play_round(table, "monsters")
    assert set(struck(table)) == front


@every_edition
def test_a_blow_at_someone_behind_the_front_is_warned_of_and_lost(table, edition):
    corridor(table, edition, {"Ann": STURDY}, width=5)
    said = table("/declare action:attack target:guard 2", by="ann")
    assert "Guard 2 is behind the front rank" in said.private
    play_round(table)
    assert struck(table, "Ann") == []
    assert "Guard 2 is behind the front rank" in table("/why", by="ann").private


@every_edition
@pytest.mark.parametrize("distance", [None, 5, 20])
def test_a_spear_reaches_from_the_second_rank_and_no_further(table, edition, distance):
    party = {"Ann": STURDY, "Bo": SPEAR, "Cy": SPEAR}
    corridor(table, edition, party, width=5, distance=distance, guards=1)
    for _ in range(2):
        table.declare(party="attack")
        play_round(table)
    assert {row["actor"] for row in table.log()} == {"Ann", "Bo", "Guard"}
    assert set(struck(table, "Guard")) == {"Ann"}
    assert "Bo reaches from the second rank" in table("/why", by="bo").private


@every_edition
def test_one_behind_the_front_can_still_shoot_and_be_shot(table, edition):
    party = {"Ann": STURDY, "Bo": ARCHER}
    corridor(table, edition, party, width=5, guards=2, stats=ARCHER, rules="fire_into_melee=aimed")
    table("/edit who:guard 2 distance:10")
    play_round(table, Bo="shoot target:guard 2", **{"guard 2": "shoot target:Bo"})
    assert (struck(table, "Bo")[0], struck(table, "Guard 2")[0]) == ("Guard 2", "Bo")


@every_edition
def test_those_behind_step_up_when_a_place_is_free(table, edition):
    corridor(table, edition, {"Ann": STURDY}, width=5, guards=3, stats=WEAKLING)
    play_round(table, rolls="Ann=20 5", Ann="attack")
    assert strikers(table) == ["Guard 2"]
    assert ranks(table, "monsters") == {"Guard 1": None, "Guard 2": 1, "Guard 3": 2}


def test_whoever_falls_keeps_its_place_until_the_step_ends(table):
    corridor(table, "basic", {"Ann": STURDY}, width=5, guards=2, stats="AC 5; HD 1; hp 1; D 1")
    play_round(table, "tie", rolls="Ann=20 5", Ann="attack")
    assert strikers(table) == ["Guard 1"]


def test_the_helpless_take_no_room(table):
    corridor(table, "basic", {"Ann": STURDY}, width=5, guards=3)
    table("/effect add who:guard 1 name:asleep")
    play_round(table)
    assert strikers(table) == ["Guard 2"]


def test_a_given_rank_beats_the_order_of_joining_and_a_character_keeps_it(table):
    corridor(table, "basic", {"Ann": STURDY, "Bo": STURDY, "Mu": MAGE})
    table("/edit who:Ann rank:2", by="ann")
    assert ranks(table) == {"Ann": 2, "Bo": 1, "Mu": 1}
    assert "You do not run" in table.refused("/edit who:Bo rank:2", by="ann")
    table("/encounter end", "/encounter start width:10 edition:basic")
    assert ranks(table) == {"Ann": 2, "Bo": 1, "Mu": 1}
    table("/edit who:Ann rank:0")
    assert ranks(table) == {"Ann": 1, "Bo": 1, "Mu": 2}


def test_one_in_melee_keeps_the_front_until_it_withdraws(table):
    corridor(table, "basic", {"Ann": STURDY, "Bo": STURDY}, width=5, guards=1)
    play_round(table)
    assert "until it withdraws" in table("/edit who:Ann rank:2", by="ann").private
    assert ranks(table) == {"Ann": 1, "Bo": 2}
    play_round(table, Ann="withdraw")
    assert struck(table, "Guard") == ["Ann", "Bo"]


def test_a_foe_behind_the_party_meets_its_last_rank(table):
    corridor(table, "basic", {"Ann": STURDY, "Mu": MAGE}, width=5, guards=2)
    table("/edit who:guard 2 distance:-5")
    play_round(table)
    assert (struck(table, "Guard 1"), struck(table, "Guard 2")) == (["Ann"], ["Mu"])


@every_edition
@pytest.mark.parametrize(("width", "passes"), [(5, False), (10, True), (None, True)])
def test_nobody_walks_through_a_held_line(table, edition, width, passes):
    corridor(table, edition, {"Ann": STURDY, "Mu": MAGE}, width=width, distance=20, guards=1)
    table("/edit who:Mu distance:-15")
    said = play_round(table, Guard="attack target:Mu")
    assert struck(table) == ["Mu"] * passes
    assert (table.who("Guard")["position"] > 0) != passes
    assert ("a held line bars the way to Mu" in said.public) != passes


def test_nobody_flees_through_a_held_line(table):
    corridor(table, "adnd2e", {"Ann": STURDY}, width=5, distance=20, guards=2)
    table("/edit who:guard 2 distance:-50")
    said = play_round(table, Ann="flee", **{"guard 1": "pursue", "guard 2": "wait"})
    assert table.who("Ann")["position"] == -40
    assert "cannot pass a held line" in said.public


def test_a_quick_weapon_does_not_overtake_the_front_rank(table):
    party = {"Ann": "F1; hp 90; weapon two-handed sword", "Bo": "F1; hp 90; weapon dagger"}
    corridor(table, "adnd2e", party, width=5, distance=40, guards=1)
    table.declare(party="attack", Guard="wait")
    play_round(table)
    assert [row["actor"] for row in table.log()] == ["Ann"]


@every_edition
def test_a_setter_stands_still(table, edition):
    corridor(table, edition, {"Ann": SPEAR}, distance=100, guards=1)
    assert "stands still" in table.refused("/declare who:Ann action:set move:5")
    play_round(table, Ann="set", Guard="wait")
    assert table.who("Ann")["position"] == 0


def test_the_dm_alone_changes_the_width_and_those_without_room_leave_the_melee(table):
    corridor(table, "basic", {"Ann": STURDY}, width=None, guards=3)
    play_round(table)
    assert "DM" in table.refused("/field width:5", by="ann")
    assert "5 ft wide, for 1 abreast" in table("/field width:5").public
    assert "At 5 ft, rank 3: Guard 3" in table("/field", by="ann").private
    play_round(table)
    assert [row["actor"] for row in table.log() if row["round"] == 2] == ["Guard 1"]
    table("/field width:0")
    play_round(table)
    assert len([row for row in table.log() if row["round"] == 3]) == 3


def test_the_hidden_take_no_place_that_the_table_could_count(table):
    table.start("edition:basic width:5 distance:5", {"Ann": HERO})
    table(f"/add name:Zzthing hidden:true stats:{GUARD}", f"/add name:Guard stats:{GUARD}")
    assert table("/field", by="ann").private.count("rank 1") == 2
    assert "Zz" not in table("/field", by="ann").private
    assert "hidden: Zzthing" in table("/field").private


def test_a_player_cannot_change_rank_once_initiative_is_rolled(table):
    initiative(corridor(table, "basic", {"Ann": STURDY}))
    assert "next round" in table.refused("/edit who:Ann rank:2", by="ann")


def test_a_spear_behind_a_front_rank_that_is_about_to_close_draws_no_warning(table):
    corridor(table, "adnd1e", {"Ann": STURDY, "Bo": SPEAR}, width=5, distance=30)
    assert "cannot strike" not in table.declare(Ann="attack", Bo="attack").private


def test_nobody_follows_a_withdrawal_through_the_rank_that_closes_behind_it(table):
    corridor(table, "adnd1e", {"Ann": STURDY, "Bo": STURDY}, width=5, guards=1)
    play_round(table)
    assert "cannot follow" in play_round(table, Ann="withdraw").public
    assert table.who("Guard")["position"] == 5


@every_edition
def test_a_spear_that_is_set_in_the_second_rank_meets_a_charge_at_the_first(table, edition):
    corridor(table, edition, {"Ann": STURDY, "Bo": SPEAR}, width=5, distance=70, guards=1)
    table.declare(Bo="set", Guard="charge")
    play_round(table, "party", "Bo=20 3")
    assert [(row["actor"], row["target"]) for row in table.log()] == [
        ("Bo", "Guard"),
        ("Guard", "Ann"),
    ]
    assert table.log()[0]["damage"] == 6


@every_edition
def test_a_standing_order_against_someone_shielded_turns_to_the_front_rank(table, edition):
    corridor(table, edition, {"Ann": STURDY, "Mu": MAGE}, width=5, guards=1)
    play_round(table, Guard="attack target:Mu")
    play_round(table)
    assert struck(table) == ["Ann"]


def test_a_change_of_rank_names_whoever_it_brings_to_the_front(table):
    corridor(table, "basic", {"Ann": STURDY, "Bo": STURDY, "Mu": MAGE})
    assert "Now in the front rank: Mu" in table("/edit who:Bo rank:2", by="bo").public
