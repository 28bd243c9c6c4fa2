import pytest

from bot.combat.text import Refusal
from bot.manager.budgets import Budgets


def test_ten_seconds_of_work_are_paid_off_in_a_minute():
    now = 1000
    budgets = Budgets(lambda: now)
    budgets.charge("ann", 10)
    budgets.check("ann")
    budgets.charge("ann", 2)
    budgets.check("bo")
    with pytest.raises(Refusal, match="Try again in 12 seconds"):
        budgets.check("ann")
    now += 12
    budgets.check("ann")


def test_a_long_rest_saves_nothing_up():
    now = 1000
    budgets = Budgets(lambda: now)
    budgets.charge("ann", 1)
    now += 3600
    budgets.charge("ann", 11)
    with pytest.raises(Refusal, match="Try again in 6 seconds"):
        budgets.check("ann")


def test_the_terminal_has_no_budget(table):
    table.manager.workshop.budgets.charge("dm", 1000)
    assert "From 1 to 20000" in table("/odds dice:1d100*1d200").public
