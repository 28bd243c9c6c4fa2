"""What a friendly reaction to a parley stops, and for how long."""

import pytest

from tests.combat.scenes import BRUTE, HERO, every_edition, initiative, play_round, scene, struck

FRIENDLY = {"adnd1e": 100, "basic": 12, "adnd2e": 2}
HOSTILE = {"adnd1e": 10, "basic": 2, "adnd2e": 20}


def parley(table, edition, reactions=FRIENDLY, winner="party", **orders):
    scene(table, edition, party={"Ann": HERO, "Bo": HERO})
    table(f"/add name:Dog side:party stats:{BRUTE}", "/edit who:Dog order:last")
    return play_round(table, winner, f"reaction={reactions[edition]}", Ann="parley", **orders)


@every_edition
@pytest.mark.parametrize("winner", ["party", "tie"])
def test_a_friendly_reaction_suspends_default_orders_on_both_sides_at_once(table, edition, winner):
    said = parley(table, edition, winner=winner)
    assert "A truce" in said.public
    assert "nothing, while the truce holds" in said.private
    assert "the parley holds" in table("/why", by="ann").private
    play_round(table)
    assert struck(table) == []


@every_edition
def test_any_other_reaction_changes_nothing(table, edition):
    parley(table, edition, HOSTILE)
    assert struck(table, "Ogre")


@every_edition
@pytest.mark.parametrize("breaker", ["Bo", "Ogre"])
def test_standing_orders_resume_when_someone_orders_an_attack(table, edition, breaker):
    parley(table, edition)
    table.declare(**{breaker: "attack"})
    said = initiative(table)
    assert ("truce" in said.public) == (breaker == "Bo"), "the DM's order is a secret"
    assert "ruce" not in table("/status", by="ann").private
    table("/resolve")
    assert struck(table, "Ogre") and struck(table, "Dog")


def test_an_order_that_harms_nobody_leaves_the_truce_standing(table):
    parley(table, "adnd1e")
    table("/edit who:Bo stats:C1")
    table.declare(Ogre="move move:-5", Bo="cast using:cure light wounds target:Ann")
    assert "The truce holds" in initiative(table).private
    table("/resolve")
    assert struck(table) == []


def test_an_attack_that_was_ordered_beforehand_stands_and_the_dm_is_told(table):
    said = parley(table, "adnd1e", Bo="attack")
    assert "Ordered to attack, which will end the truce: Bo" in said.private
    assert "Bo has broken the truce" in said.public
    assert struck(table, "Ogre")


def test_a_blow_outside_the_order_breaks_the_truce(table):
    parley(table, "basic")
    assert "Bo has broken the truce" in table("/attack who:Bo target:Ogre").public


@pytest.mark.parametrize("edition", ["adnd1e", "adnd2e"])
def test_nobody_strikes_at_the_back_of_one_who_leaves_in_a_truce(table, edition):
    play_round(scene(table, edition), Ann="attack")
    play_round(table, rolls=f"reaction={FRIENDLY[edition]}", Ann="parley")
    play_round(table, Ann="retreat")
    assert struck(table, "Ogre") == ["Ann"]


def test_the_dm_hears_at_init_that_an_order_of_the_dms_own_would_stand(table):
    scene(table).declare(Ann="parley", Ogre="attack")
    assert "Even if the parley goes well, your order stands for Ogre" in initiative(table).private


def test_a_truce_ends_the_declarations_that_stand_through_surprise(table):
    scene(table, "adnd1e", start="distance:10")("/surprise rolls:4 1")
    table.declare(Ann="parley")
    table("/resolve rolls:reaction=100")
    assert "reaction" not in table("/resolve").public
