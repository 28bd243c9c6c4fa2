import asyncio
import threading

import pytest

from bot.combat.text import Refusal
from bot.manager.budgets import Budgets
from bot.manager.workshop import Workshop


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


@pytest.mark.parametrize("second", ["another at the table", "the same, having given up"])
async def test_one_table_never_holds_every_thread(second):
    workshop, released = Workshop(), threading.Event()

    def job(user):
        work = workshop.do_for(user, released.wait, may_refuse=True, table="greedy")
        return asyncio.create_task(work)

    first = job("ann")
    await asyncio.sleep(0.01)
    if second == "the same, having given up":
        first.cancel()
    waiting = job("ann" if first.cancelling() else "bo")
    await asyncio.sleep(0.01)
    try:
        other = workshop.do_for("cy", lambda: "done", may_refuse=True, table="quiet")
        assert await asyncio.wait_for(other, 10) == "done"
    finally:
        released.set()
    await waiting
    workshop.close()
