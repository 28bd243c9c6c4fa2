"""Saving throws, turning undead, morale and reaction."""

import pytest

from tests.editions.adnd2e.fights import FIGHTER, ORC, WIZARD, column, fight, play

STEADY = f"{ORC}; ML 12"
NO_FOE_SLAIN = -2


@pytest.mark.parametrize(
    ("stats", "needed"),
    [
        ("F0", [16, 18, 17, 20, 19]),
        ("F2", [14, 16, 15, 17, 17]),
        ("Paladin 17", [3, 5, 4, 4, 6]),
        ("C4", [9, 13, 12, 15, 14]),
        ("Druid 19", [2, 6, 5, 8, 7]),
        ("T8", [12, 12, 11, 15, 13]),
        ("Bard 9", [11, 10, 10, 14, 11]),
        ("MU11", [11, 7, 9, 11, 8]),
        ("F7/MU6", [10, 9, 11, 12, 10]),
        ("HD 4", [13, 15, 14, 16, 16]),
        ("HD 4+1", [11, 13, 12, 13, 14]),
        ("HD 5+5", [10, 12, 11, 12, 13]),
        ("HD 6; traits mindless", [11, 15, 14, 16, 16]),
        ("HD 1; Save F9", [8, 10, 9, 9, 11]),
    ],
)
def test_saving_throw_goes_by_class_and_level(table, stats, needed):
    fight(table, orc=f"{stats}; hp 9")
    for versus in ("poison", "wand", "petrification", "breath", "spell"):
        table(f"/save who:Orc versus:{versus} rolls:Orc=12")
    assert column(table, "needed", kind="save") == needed
    assert column(table, "saved", kind="save") == [number <= 12 for number in needed]


def turn(table, priest, undead, rolls, count=1):
    table.start("edition:adnd2e", party={"Ann": f"{priest}; AC 0; hp 90"})
    table(f"/add name:{undead} count:{count}")
    play(table, rolls=f"Ann={rolls}", Ann="turn")
    return [each["status"] for each in table.state["combatants"][1:]]


@pytest.mark.parametrize(
    ("priest", "undead", "needed"),
    [
        ("C1", "skeleton", 10),
        ("C1", "wight", 20),
        ("C3", "zombie", 7),
        ("C5", "wraith", 16),
        ("C11", "vampire", 10),
        ("Paladin 3", "skeleton", 10),
        ("C3", "Horror stats:HD 5; traits undead", 16),
    ],
)
def test_turning_needs_the_number_on_the_table(table, priest, undead, needed):
    assert turn(table, priest, undead, needed - 1) == ["ok"]
    assert turn(table, priest, undead, f"{needed} 2") == ["fled"]


@pytest.mark.parametrize(
    ("priest", "undead", "status"),
    [("C4", "skeleton", "fled"), ("C6", "skeleton", "dead"), ("C1", "ghast", "ok")],
)
def test_turning_can_be_certain_deadly_or_hopeless(table, priest, undead, status):
    assert turn(table, priest, undead, 12) == [status]


def test_turning_affects_two_dice_of_creatures(table):
    assert turn(table, "C1", "zombie", "20 5", count=8).count("fled") == 5


def test_great_priest_destroys_two_to_eight_more(table):
    assert 4 <= turn(table, "C8", "skeleton", "2 2 2", count=14).count("dead") <= 10


def test_one_roll_turns_the_weakest_first(table):
    table.start("edition:adnd2e", party={"Ann": "C1; AC 0; hp 90"})
    table("/add name:zombie", "/add name:skeleton count:2")
    play(table, rolls="Ann=20 2", Ann="turn")
    assert [each["status"] for each in table.state["combatants"][1:]] == ["ok", "fled", "fled"]


def test_priest_turns_once_in_a_fight(table):
    turn(table, "C1", "skeleton", 2)
    table.attempt("/declare who:Ann action:turn")
    play(table, rolls="Ann=20 2")
    assert table.who("Skeleton")["status"] == "ok"


def test_hit_does_not_spoil_turning(table):
    fight(table, ann="C1; AC 5; hp 90")("/add name:skeleton")
    play(table, "10 1", "Skeleton=19 1, Ann=19 2", Ann="turn")
    assert table.who("Skeleton")["status"] == "fled"


@pytest.mark.parametrize(("roll", "status"), [(12, "ok"), (13, "fled")])
def test_morale_holds_at_or_under_the_score(table, roll, status):
    fight(table, orc=STEADY)(f"/morale who:Orc rolls:morale={roll}")
    assert table.who("Orc")["status"] == status


def test_morale_is_two_ten_sided_dice(table):
    fight(table, orc=STEADY).refused("/morale who:Orc rolls:morale=21")
    table("/morale who:Orc bonus:+8 rolls:morale=20")
    assert column(table, "held", kind="morale") == [True]


def band(table, rules="morale=auto"):
    table.start(f"edition:adnd2e rules:{rules}", party={"Ann": FIGHTER, "Mia": WIZARD})
    table("/add name:Orc count:8 stats:HD 1; AC 5; hp 2; D 1; ML 12")


@pytest.mark.parametrize(("fallen", "checks"), [(1, 0), (2, 1), (4, 1)])
def test_group_checks_once_a_quarter_has_fallen(table, fallen, checks):
    band(table)
    table(*(f"/hp who:Orc {number + 1} change:-2" for number in range(fallen)))
    play(table, rolls="morale=2")
    assert len(table.log("morale")) == checks


def test_group_checks_again_at_half_and_at_each_loss_after(table):
    band(table)
    checks = []
    for number in range(1, 7):
        table(f"/hp who:Orc {number} change:-2")
        play(table, rolls="morale=2")
        checks.append(len(table.log("morale")))
    assert checks == [0, 1, 1, 2, 3, 4]
    assert column(table, "score", kind="morale") == [10, 8, 8, 8]


def test_several_losses_at_once_make_one_check_at_the_worst_penalty(table):
    band(table)
    table("/hp who:Orc 1-6 change:-2")
    play(table, rolls="morale=2")
    assert column(table, "score", kind="morale") == [8]


def test_group_checks_when_one_is_slain_by_magic(table):
    band(table)
    play(table, rolls="morale=2", Mia="cast using:magic missile target:Orc 1")
    assert len(table.log("morale")) == 1


def test_surprised_group_checks_at_two_less(table):
    fight(table, "rules:morale=auto", orc=STEADY)
    table("/surprise rolls:party=9, monsters=1", "/declare who:Ann action:wait", "/resolve")
    play(table, rolls="morale=11")
    assert (column(table, "score", kind="morale"), table.who("Orc")["status"]) == ([10], "fled")


@pytest.mark.parametrize(
    ("value", "checks", "told"), [("auto", 1, True), ("ask", 0, True), ("off", 0, False)]
)
def test_due_check_is_rolled_asked_for_or_left(table, value, checks, told):
    band(table, f"morale={value}")
    said = table("/hp who:Orc 1-2 change:-2").private + play(table, rolls="Orc 3=2").private
    assert (len(table.log("morale")), "morale" in said.lower()) == (checks, told)


@pytest.mark.parametrize(("value", "status"), [("trigger", "fled"), ("book", "ok")])
def test_book_morale_counts_hit_dice(table, value, status):
    fight(table, f"rules:morale_modifiers={value}", orc="HD 15; hp 40; ML 12")
    table("/morale who:Orc rolls:morale=13")
    assert table.who("Orc")["status"] == status


@pytest.mark.parametrize(
    ("stats", "allies", "foes", "change"),
    [
        ("HD 1/2", 0, 0, -2),
        ("HD 1-1", 0, 0, -1),
        ("HD 3", 0, 0, 0),
        ("HD 4", 0, 0, 1),
        ("HD 8+2", 0, 0, 1),
        ("HD 14", 0, 0, 2),
        ("HD 15", 0, 0, 3),
        ("HD 1", 2, 0, 2),
        ("HD 1", 0, 2, -4),
    ],
)
def test_book_morale_modifier(table, stats, allies, foes, change):
    fight(
        table,
        "rules:morale_modifiers=book",
        orc=f"{stats}; hp 9; ML 12",
        party={f"Man {n}": FIGHTER for n in range(foes)},
        monsters={f"Rat {n}": ORC for n in range(allies)},
    )("/morale who:Orc rolls:morale=2")
    assert column(table, "score", kind="morale") == [12 + NO_FOE_SLAIN + change]


@pytest.mark.parametrize(("hp", "change"), [(31, 0), (30, -2), (20, -4)])
def test_book_morale_counts_wounds_at_every_check(table, hp, change):
    fight(table, "rules:morale_modifiers=book", orc="HD 1; hp 40; ML 12")
    table(f"/hp who:Orc change:={hp}", *["/morale who:Orc rolls:morale=2"] * 2)
    assert column(table, "score", kind="morale") == [12 + NO_FOE_SLAIN + change] * 2


@pytest.mark.parametrize(
    ("roll", "word"),
    [
        (2, "friendly"),
        (6, "friendly"),
        (7, "indifferent"),
        (11, "indifferent"),
        (12, "cautious"),
        (14, "cautious"),
        (15, "threatening"),
        (18, "threatening"),
        (19, "hostile"),
    ],
)
def test_low_reaction_roll_is_friendly(table, roll, word):
    assert word in fight(table)(f"/reaction who:Orc rolls:{roll}").public


@pytest.mark.parametrize(("bonus", "word"), [("-30", "friendly"), ("+30", "hostile")])
def test_reaction_stays_on_the_table(table, bonus, word):
    assert word in fight(table)(f"/reaction who:Orc bonus:{bonus} rolls:10").public


def test_parley_rolls_a_reaction(table):
    assert "reaction" in play(fight(table), Ann="parley", Orc="wait").public.lower()
