"""Whatever goes wrong around it, the fight stays whole and someone is told."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest
import pytest_asyncio

from tests.loopback.stand_in import Fault, StandIn, text_of, until

CALLBACK, POST, EDIT = "/interactions/*/callback", "/channels/*/messages", "/channels/*/messages/*"


pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord(tmp_path_factory):
    async with StandIn(tmp_path_factory.mktemp("bot")) as stand_in:
        yield stand_in


@pytest_asyncio.fixture(loop_scope="module")
async def fight(discord):
    """In a new channel of the same bot, which is started again if the last test stopped it."""
    discord.faults, discord.channel = [], discord.channel + 1
    (discord.folder / "slow-disk").unlink(missing_ok=True)
    (discord.folder / "log.txt").write_text("")
    if not discord.processes or discord.processes[-1].returncode is not None:
        await discord.start(TROUBLES="1")
    await discord.ask("/encounter start rules:monster_health=exact")
    await discord.ask("/add name:Orc stats:AC 5; HD 1; hp 900; D 1")
    await discord.ask("/add name:Elk side:party stats:AC 5; HD 1; hp 900; D 1")
    await until(lambda: "Elk" in text_of(discord.edits[discord.channel]))
    await until(lambda: "Elk joins" in text_of(discord.posts[discord.channel]))
    return discord


async def elk(fight):
    return (await fight.exported())["combatants"][1]["hp"]


async def deliver_until_answered_twice(fight, exchange):
    """A copy is dropped while the first is in hand, and nothing outside shows when that ends."""
    async with asyncio.timeout(20):
        while "code 40060" not in fight.log:
            await fight.deliver(exchange)
            await asyncio.sleep(0.1)


async def test_an_interaction_delivered_again_while_in_hand_is_applied_once(fight):
    released = asyncio.Event()
    fight.faults = [Fault("POST", POST, 200, held_until=released)]
    exchange = await fight.ask("/hp who:Elk change:-5")
    await fight.deliver(exchange)
    assert await elk(fight) == 895
    released.set()
    await fight.stop(fight.processes[-1])
    assert sum("takes" in text_of(post) for post in fight.posts[fight.channel]) == 1
    assert len(exchange.messages) == 1


@pytest.mark.parametrize("restarted", [False, True])
async def test_an_interaction_delivered_again_later_is_applied_once(fight, restarted):
    exchange = await fight.ask("/hp who:Elk change:-5")
    if restarted:
        await fight.stop(fight.processes[-1])
        await fight.start(TROUBLES="1")
    await deliver_until_answered_twice(fight, exchange)
    assert await elk(fight) == 895
    await fight.stop(fight.processes[-1])
    assert sum("takes" in text_of(post) for post in fight.posts[fight.channel]) == 1


async def test_racing_and_repeated_clicks_on_resolve_play_the_round_once(fight):
    button = re.search(r"rc:resolve:[\w.]+", (await fight.ask("/init")).text)[0]
    clicks = [await fight.send(button) for _ in range(2)]
    await fight.deliver(clicks[0])
    await asyncio.gather(*(click.answered for click in clicks))
    assert sorted(click.refused for click in clicks) == [False, True]
    state = await fight.exported()
    assert (state["round"], len(state["log"])) == (2, 2)


async def test_five_players_declare_at_once_and_all_five_stick(fight):
    players = range(2, 7)
    for user in players:
        await fight.ask(f"/join name:P{user} stats:F1; weapon mace", user=user)
    exchanges = [await fight.send("/declare action:attack", user=user) for user in players]
    await asyncio.gather(*(exchange.answered for exchange in exchanges))
    assert not (await fight.ask("/init")).refused
    actors = {act["actor"] for step in (await fight.exported())["order"] for act in step}
    assert actors >= {f"P{user}" for user in players}


async def test_a_refused_or_failed_post_arrives_another_way(fight):
    for status, code, times in ((403, 50013, 1), (404, 10003, 1), (429, 0, 1), (500, 0, 1)):
        fight.faults = [Fault("POST", POST, status, code, times)]
        hp = await elk(fight) - 1
        exchange, news = await fight.ask("/hp who:Elk change:-1"), f"Elk: takes **1**, now {hp}/900"
        if status in (403, 404):
            button = await until(lambda exchange=exchange: re.search(r"show:\d+", exchange.text))
            (shown,) = (await fight.ask(button[0])).messages
            assert news in text_of(shown)
            assert not shown.get("flags")
        else:
            await until(lambda news=news: news in text_of(fight.posts[fight.channel]))
        assert fight.faults[0].times == 0
        assert await elk(fight) == hp


async def test_when_nothing_can_be_posted_the_caller_is_told(fight):
    fight.faults = [Fault("POST", POST, 403, 50013, 9), Fault("POST", CALLBACK, 400, 200000)]
    exchange = await fight.ask("/init")
    await until(lambda: "saved, but I could not post it" in exchange.text)
    assert (await fight.exported())["phase"] == "resolve"


async def test_a_private_reply_that_discord_rejects_is_replaced_by_a_short_one(fight):
    fight.faults = [Fault("POST", CALLBACK, 413, 40005)]
    exchange = await fight.ask("/encounter export")
    assert "would not take my reply" in exchange.text


async def test_the_result_of_an_expired_interaction_is_posted_in_the_channel(fight):
    fight.faults = [Fault("POST", CALLBACK, 404, 10062, 2)]
    await fight.send("/init")
    await until(lambda: "Round 1 · Initiative" in text_of(fight.posts[fight.channel]))
    await fight.send("/declare who:Orc action:wait note:Psst")
    await until(lambda: "Discord lost my reply" in text_of(fight.posts[fight.channel]))
    assert "Psst" not in text_of(fight.posts[fight.channel])
    assert any({"actor": "Orc", "action": "wait"} in s for s in (await fight.exported())["order"])


async def test_a_board_that_is_gone_or_archived_is_posted_anew(fight):
    for status, code in ((404, 10008), (400, 50083)):
        fight.faults = [Fault("PATCH", EDIT, status, code)]
        hp = await elk(fight) - 1
        await fight.ask("/hp who:Elk change:-1")
        await until(lambda hp=hp: f"Elk · {hp}/900" in text_of(fight.posts[fight.channel]))
    await fight.ask("/hp who:Elk change:=7")
    await until(lambda: "7/900" in text_of(fight.edits[fight.channel][-1:]))
    boards = [post["id"] for post in fight.posts[fight.channel] if post.get("components")]
    assert (len(boards), fight.edits[fight.channel][-1]["id"]) == (3, boards[-1])


async def test_a_board_that_cannot_be_kept_is_reported(fight):
    fight.faults = [Fault("PATCH", EDIT, 403, 160005)]
    exchange = await fight.ask("/init")
    await until(lambda: "could not update the board" in exchange.text)
    assert (await fight.exported())["phase"] == "resolve"


async def test_a_slow_post_blocks_no_command_and_posts_keep_their_order(fight):
    released = asyncio.Event()
    fight.faults = [Fault("POST", POST, 200, held_until=released)]
    exchanges = [await fight.send(f"/hp who:Elk change:={hp}") for hp in (801, 802, 803)]
    assert await elk(fight) == 803
    assert "now 80" not in text_of(fight.posts[fight.channel])
    released.set()
    await until(lambda: "now 803" in text_of(fight.posts[fight.channel]))
    assert re.findall(
        r"now (80\d)", text_of([x["embeds"] for x in fight.posts[fight.channel]])
    ) == ["801", "802", "803"]
    assert all(exchange.answered.done() for exchange in exchanges)


async def test_a_dropped_gateway_is_resumed(fight):
    await fight.sockets[0].close(code=4000)
    await until(lambda: fight.resumes, 40)
    await fight.ask("/hp who:Elk change:-1")
    assert await elk(fight) == 899


async def test_a_locked_database_changes_nothing_and_says_so(fight):
    with closing(sqlite3.connect(fight.folder / "roundcaller.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "nothing has changed" in (await fight.ask("/hp who:Elk change:-1")).text
        assert await elk(fight) == 900
    await fight.ask("/hp who:Elk change:-2")
    assert await elk(fight) == 898
    assert "database is locked" in fight.log


async def test_a_full_disk_changes_nothing_and_says_so(fight):
    before = await fight.exported()
    (fight.folder / "full-disk").touch()
    assert "nothing has changed" in (await fight.ask("/add name:Kobold count:400")).text
    assert await fight.exported() == before
    (fight.folder / "full-disk").unlink()
    assert not (await fight.ask("/add name:Kobold count:400")).refused
    assert "disk is full" in fight.log


async def test_on_a_slow_disk_the_answer_is_deferred_privately_and_then_given(fight):
    (fight.folder / "slow-disk").touch()
    exchange = await fight.ask("/add name:Wight alias:Shape")
    assert exchange.deferred
    assert exchange.deferred_privately
    assert "Wight" in exchange.text
    await until(lambda: "Shape joins" in text_of(fight.posts[fight.channel]))
    assert "Wight" not in text_of(fight.posts[fight.channel])


async def test_a_deadline_survives_a_restart_and_pings_only_the_silent(fight):
    discord, process = fight, fight.processes[-1]
    discord.channel += 1
    await discord.ask("/encounter start rules:deadline_hours=24", "/add name:Orc")
    for user in (2, 3):
        await discord.ask(f"/join name:P{user} stats:F1", user=user)
    await discord.ask("/declare action:wait", user=2)
    await discord.stop(process)
    with closing(sqlite3.connect(discord.folder / "roundcaller.db")) as db, db:
        db.execute("UPDATE encounter SET remind_at = remind_at - 13 * 3600")
    await discord.start(TROUBLES="1")
    (ping,) = await until(
        lambda: [x for x in discord.posts[discord.channel] if "<@" in x["content"]]
    )
    assert ping["content"].splitlines()[0] == "<@3>"
    assert ping["allowed_mentions"]["users"] == [3]
