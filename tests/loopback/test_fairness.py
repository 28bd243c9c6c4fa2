"""No table may make another wait, or take more than its share."""

import asyncio
import re
from contextlib import asynccontextmanager
from itertools import count

import pytest
import pytest_asyncio

from tests.loopback.attachments import WithAttachments
from tests.loopback.stand_in import text_of, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

BIG_ODDS = "/odds dice:1d100*1d200"
ORCS = "/add name:Orc count:{} stats:AC 6; HD 1; hp 900; D 1"
NEIGHBOUR = {"channel": 7, "guild": 7 << 22, "user": 7}
_users = count(100)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    async with WithAttachments(tmp_path_factory.mktemp("bot")) as stand_in:
        await stand_in.start(module="tests.loopback.holding")
        await stand_in.ask("/encounter start", ORCS.format(2), **NEIGHBOUR)
        yield stand_in


@pytest.fixture
def dm(here):
    """A user with a full budget, at a table of its own."""
    return here | {"user": next(_users)}


@asynccontextmanager
async def holding(bot, function, begin, costs=0):
    """What `begin` sets off stays inside that function until the block ends."""
    (bot.folder / f"hold-{function}").write_text(str(costs))
    exchange = await begin
    await until((bot.folder / "held").exists)
    try:
        yield exchange
    finally:
        (bot.folder / "held").unlink()
    await asyncio.wait_for(exchange.answered, 30)


async def the_neighbour_plays(bot):
    for line in ("/hp who:Orc 1 change:-1", BIG_ODDS):
        assert not (await bot.ask(line, **NEIGHBOUR)).refused


async def spend_the_budget(bot, dm):
    async with holding(bot, "odds_card", bot.send(BIG_ODDS, **dm), costs=20):
        pass


def declare_button(exchange):
    return re.search(r"rc:declare:[\w.]+", exchange.text)[0]


async def test_another_table_is_answered_during_heavy_work(bot, dm):
    await bot.ask("/encounter start", **dm)
    for function, line in (
        ("odds_card", BIG_ODDS),
        ("apply", ORCS.format(40)),
        ("apply", "/hp who:orcs change:-1"),
        ("to_a_change", "/hp who:orcs change:-1"),
        ("to_an_undo", "/undo"),
        ("why", "/why"),
        ("details", "/status who:orcs"),
        ("as_file", "/encounter export"),
        ("picture_card", "/field"),
        ("actions", None),
    ):
        line = line or declare_button(await bot.ask("/status", **dm))
        async with holding(bot, function, bot.send(line, **dm)) as heavy:
            await the_neighbour_plays(bot)
            assert not heavy.answered.done(), line
        assert not heavy.refused, heavy.text


async def test_another_table_is_answered_while_a_large_round_plays_itself(bot, dm):
    player = dm | {"user": next(_users)}
    await bot.ask("/encounter start rules:advance=when_ready", ORCS.format(40), **dm)
    await bot.ask("/join name:Ann stats:F1; hp 900; weapon mace", **player)
    await bot.ask("/surprise rolls:6 6", **dm)
    async with holding(bot, "resolve", bot.send("/declare action:attack", **player)) as heavy:
        await the_neighbour_plays(bot)
        assert not heavy.answered.done()
    assert (await bot.exported(**dm))["round"] == 2


async def test_one_user_gets_one_thread_and_five_places(bot, dm):
    async with holding(bot, "odds_card", bot.send(BIG_ODDS, **dm)):
        others = [await bot.send(BIG_ODDS, **dm) for _ in range(5)]
        await until(others[-1].answered.done)
        await the_neighbour_plays(bot)
        assert [each.answered.done() for each in others] == [False] * 4 + [True]
        assert "I have 5 such commands of yours in hand" in others[-1].text
        assert not (await bot.ask("/odds dice:3d6", **dm)).refused
    await asyncio.gather(*(each.answered for each in others))
    assert [each.refused for each in others] == [False] * 4 + [True]


async def test_past_the_budget_heavy_work_is_refused_and_changes_nothing(bot, dm):
    await bot.ask("/encounter start", ORCS.format(40), **dm)
    onlooker = dm | {"user": next(_users)}
    before = await bot.exported(**onlooker)
    await spend_the_budget(bot, dm)
    lines = (BIG_ODDS, "/remove who:Orc 1", "/undo", "/why", "/encounter export", "/field")
    refusals = [await bot.ask(line, **dm) for line in lines]
    refusals.append(await bot.send_file("/paste", "Rats (3): AC 7; HD 1; D 1", **dm))
    await refusals[-1].answered
    for refusal in refusals:
        assert refusal.refused
        assert re.search(r"Nothing was done. Try again in \d+ seconds", refusal.text)
    assert await bot.exported(**onlooker) == before


async def test_past_the_budget_a_small_fight_goes_on_with_its_pictures(bot, dm):
    await spend_the_budget(bot, dm)
    for line in (
        *("/encounter start rules:pictures=each_round", ORCS.format(20)),
        *("/add name:Elk side:party stats:AC 5; HD 1; hp 900; D 1", "/init", "/resolve"),
        *("/why", "/status", "/undo", "/roll dice:1000d6", "/odds dice:10d6"),
    ):
        assert not (await bot.ask(line, **dm)).refused, line
    assert (await bot.ask("/field", **dm)).refused


@pytest.mark.parametrize("die", ["1d399999", "1d25000"])
async def test_minus_signs_count_as_work(bot, dm, die):
    exchange = await bot.ask(f"/odds dice:{'-(' * 19}{die}{')' * 19}", **dm)
    assert "too many outcomes" in exchange.text


async def test_a_long_reply_is_five_messages_and_a_file(bot, dm):
    await bot.ask(
        *("/encounter start", ORCS.format(100)),
        "/add name:Mage count:10 side:party stats:MU5; AC 9; hp 900",
        "/declare who:orcs action:wait",
        "/declare who:mages action:cast using:fireball target:orcs",
        *("/init", "/resolve"),
        **dm,
    )
    why = await bot.ask("/why", **dm)
    whole = await until(lambda: why.messages[-1].get("file"))
    assert len(why.messages) == 5
    assert whole.count("Orc 100") >= 10 > text_of(why.messages[:4]).count("Orc 100")


async def test_a_player_may_join_forty_characters_and_removing_frees_no_place(bot, dm):
    player = dm | {"user": next(_users)}
    await bot.ask("/encounter start", **dm)
    joins = [await bot.send(f"/join name:Hireling {n} stats:F1", **player) for n in range(41)]
    await asyncio.gather(*(each.answered for each in joins))
    assert [each.refused for each in joins] == [False] * 40 + [True]
    assert not (await bot.ask("/remove who:Hireling 7", **player)).refused
    assert "may have 40 characters" in (await bot.ask("/join name:Zed stats:F1", **player)).text
    for user in (dm["user"], next(_users)):
        assert not (await bot.ask(f"/join name:U{user} stats:F1", **dm | {"user": user})).refused


async def test_a_fight_takes_nobody_new_once_a_thousand_are_removed(bot, dm):
    await bot.ask("/encounter start", ORCS.format(500), "/remove who:orcs", **dm)
    await bot.ask(ORCS.format(499), "/remove who:orcs", **dm)
    assert not (await bot.ask("/add name:Wolf count:2", **dm)).refused
    assert not (await bot.ask("/remove who:Wolf 1", **dm)).refused
    assert "1,000 combatants have been removed" in (await bot.ask("/add name:Wolf", **dm)).text
    assert not (await bot.ask("/remove who:Wolf 2", **dm)).refused
    assert not (await bot.ask("/encounter end", "/encounter start", ORCS.format(1), **dm)).refused


async def test_a_players_panel_is_the_same_however_many_lie_hidden(bot, dm):
    player, panels = dm | {"user": next(_users)}, []
    for channel, hidden in ((dm["channel"], 3), (dm["channel"] + 5000, 9)):
        at = {"channel": channel}
        await bot.ask("/encounter start", ORCS.format(hidden) + " hidden:true", **dm | at)
        await bot.ask("/join name:Ann stats:F1", "/join name:Bo stats:F1", **player | at)
        button = declare_button(await bot.ask("/status", **player | at))
        stamp, panel = button.split(":")[2], await bot.ask(button, **player | at)
        details = await bot.ask(re.search(r'rc:detail:[^"]+', panel.text)[0], **player | at)
        assert "**Ann**: what do you do?" in details.text
        panels.append(re.sub(rf'{stamp}|"id": "\d+"', "", panel.text + details.text))
        # As the first release wrote it.
        released = await bot.ask(f"rc:detail:{stamp}:c{hidden + 2}+", **player | at)
        assert "**Bo**: what do you do?" in released.text
    assert panels[0] == panels[1]
