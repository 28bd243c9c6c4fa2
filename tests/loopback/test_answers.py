"""Every reply arrives once, can be read without embeds, and shows the table nothing secret."""

import asyncio
import re

import pytest
from discord import Permissions

from bot.cli import PERMISSIONS
from tests.loopback.conftest import POLICY
from tests.loopback.payloads import private_thread
from tests.loopback.stand_in import Fault, text_of, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

CALLBACK = "/interactions/*/callback"
ORC = "/add name:Orc stats:AC 5; HD 1; hp 900; D 1"


def public(exchange):
    return [message for message in exchange.messages if not message.get("flags")]


def controls(message):
    return [control for row in message["components"] for control in row["components"]]


def menus(message):
    return [control for control in controls(message) if "options" in control]


async def deliver_again(discord, exchange):
    """A copy is dropped while the first is in hand, and nothing outside shows when that ends."""
    failure = f"{exchange.payload['id']} could not be answered"
    before = discord.log.count(failure)
    async with asyncio.timeout(20):
        while discord.log.count(failure) == before:
            await discord.deliver(exchange)
            await asyncio.sleep(0.1)


async def settled(discord, here):
    """One more round trip, so that whatever the last command went on to send has arrived."""
    await discord.ask("/status", "/status", **here)


async def test_every_message_has_a_line_of_content(running, here):
    lines = ("/encounter start", ORC, "/join name:Ann stats:F1; hp 900", "/init skip:true")
    lines += ("/resolve", "/why", "/help", "/odds dice:2d6", "/hp who:Nobody change:1")
    exchanges = [await running.ask(line, **here) for line in lines]
    roll = await running.ask("/roll dice:1d1+41", **here)
    await until(lambda: running.edits[here["channel"]])
    sent = [message for exchange in exchanges for message in exchange.messages]
    sent += running.posts[here["channel"]] + running.edits[here["channel"]]
    assert all(re.fullmatch(r"-# \S.*", message["content"]) for message in sent)
    assert "42" in roll.messages[0]["content"]
    assert "Round 1" in exchanges[3].messages[0]["content"]


async def test_what_users_wrote_neither_pings_nor_links(running, here):
    await running.ask("/encounter start", **here)
    join = await running.ask("/join name:@everyone discord.gg/orcs stats:F1", user=2, **here)
    (told,) = public(join)
    assert r"\@everyone discord\.gg/orcs" in told["content"]
    assert r"discord\.gg/orcs" in told["embeds"][0]["description"]
    assert told["allowed_mentions"] == {"parse": []}


async def test_a_roll_that_is_delivered_again_is_not_rolled_in_public_again(running, here):
    roll = await running.ask("/roll dice:1d1000000", **here)
    await deliver_again(running, roll)
    await settled(running, here)
    assert (len(roll.messages), running.posts[here["channel"]]) == (1, [])


async def test_a_roll_whose_answer_came_too_late_is_posted_once_and_names_its_roller(running, here):
    running.faults = [Fault("POST", CALLBACK, 404, 10062, times=99)]
    roll = await running.send("/roll dice:1d1000000", user=77, **here)
    (posted,) = await until(lambda: running.posts[here["channel"]])
    assert posted["content"].startswith("-# <@77>: ")
    await deliver_again(running, roll)
    running.faults = []
    await settled(running, here)
    assert running.posts[here["channel"]] == [posted]


@pytest.mark.parametrize(("status", "can_look"), [(502, True), (502, False), (0, True)])
async def test_an_answer_whose_receipt_was_lost_is_not_posted_again(
    running, here, status, can_look
):
    await running.ask("/encounter start", ORC, "/add name:Elk side:party stats:hp 900", **here)
    await running.ask("/init", **here)
    running.faults = [Fault("POST", CALLBACK, status, done_anyway=True)]
    running.faults += [] if can_look else [Fault("GET", "/webhooks/*", 404, 10008)]
    resolve = await running.ask("/resolve", **here)
    await until(lambda: any(message.get("flags") for message in resolve.messages))
    assert len(public(resolve)) == 1
    assert public(resolve)[0]["embeds"] not in [x["embeds"] for x in running.posts[here["channel"]]]


async def test_a_post_that_went_through_behind_a_502_is_not_posted_again(running, here):
    await running.ask("/encounter start", **here)
    await until(lambda: running.posts[here["channel"]])
    running.faults = [Fault("POST", f"/channels/{here['channel']}/messages", 502, done_anyway=True)]
    await running.ask(ORC, "/add name:Elk", **here)
    await until(lambda: "Elk joins" in text_of(running.posts[here["channel"]]))
    assert sum("Orc joins" in x["content"] for x in running.posts[here["channel"]]) == 1


@pytest.mark.parametrize(("secret", "filled_with"), [("true", "42"), ("false", "Done")])
async def test_a_placeholder_left_by_an_earlier_delivery_is_filled_in(
    running, here, secret, filled_with
):
    running.faults = [Fault("POST", CALLBACK, 400, 40060, held_until=asyncio.Event())]
    exchange = await running.send(f"/roll dice:1d1+41 secret:{secret}", **here)
    exchange.acknowledged.set_result(0)
    running.faults[0].held_until.set()
    assert filled_with in (await asyncio.wait_for(exchange.answered, 20))["content"]


async def test_six_menu_declarations_are_answered_while_the_channel_is_stuck(running, here):
    await running.ask("/encounter start", ORC, **here)
    players, panels = range(2, 8), {}
    for user in players:
        await running.ask(f"/join name:P{user} stats:F1; weapon mace", user=user, **here)
    prompt = await running.ask("/declare action:wait", user=2, **here)
    for user in players:
        panel = await running.ask(
            re.search(r"rc:declare:[\w.]+", prompt.text)[0], user=user, **here
        )
        panels[user] = menus(panel.messages[0])[0]
    released, path = asyncio.Event(), f"/channels/{here['channel']}/messages*"
    running.faults = [
        Fault(how, path, 200, times=9, held_until=released) for how in ("POST", "PATCH")
    ]
    await running.ask("/hp who:Orc change:-800", **here)
    picks = []
    for user, menu in panels.items():
        (wait,) = [x["value"] for x in menu["options"] if x["label"].startswith("Wait")]
        picks.append(await running.send(menu["custom_id"], user=user, picked=[wait], **here))
    roll = await running.send("/roll dice:1d6", **here)
    await asyncio.wait_for(asyncio.gather(*(each.answered for each in (*picks, roll))), 20)
    released.set()
    running.faults = []
    assert not any(each.deferred or each.refused for each in (*picks, roll))


async def test_a_private_thread_gets_its_board_in_replies_until_the_bot_is_let_in(running, here):
    here |= {"thread": True}
    running.private_threads.add(here["channel"])
    start = await running.ask("/encounter start", **here)
    await until(lambda: "Mention me once in this private thread" in text_of(public(start)))
    await running.ask("/join name:Ann stats:F1; hp 900", user=2, **here)
    await running.ask(ORC, **here)
    init = await running.ask("/init skip:true", **here)
    assert "Ann · 900/900" in text_of(public(init))
    assert not (start.refused or init.refused)

    running.private_threads.clear()
    guild = {"id": str(here["guild"]), "name": "Server"}
    await running.dispatch(here["guild"], "GUILD_CREATE", guild)
    thread = private_thread(here["channel"], here["guild"])
    await running.dispatch(here["guild"], "THREAD_CREATE", thread)
    await running.ask("/resolve", **here)
    await until(lambda: "Round 2" in text_of(running.posts[here["channel"]]))


async def test_without_leave_to_post_a_secret_command_gets_no_public_follow_up(running, here):
    here |= {"may": Permissions(view_channel=True).value}
    await running.ask("/encounter start", **here)
    add = await running.ask("/add name:Wight alias:Shape", **here)
    button = (await until(lambda: re.search(r"show:\d+", add.text)))[0]
    assert not public(add)
    assert "Send Messages" in add.text
    running.faults = [Fault("POST", CALLBACK, 404, 10062)]
    lost = await running.send(button, **here)
    await until(lambda: f"{lost.payload['id']} could not be answered" in running.log)
    shown = await running.ask(button, **here)
    assert "Shape joins" in text_of(public(shown))
    assert "Wight" not in shown.text
    assert (await running.ask(button, **here)).refused

    add = await running.ask("/add name:Dragon stats:hp 90", **here)
    button = (await until(lambda: re.search(r"show:\d+", add.text)))[0]
    assert (await running.ask("/undo", button, **here)).refused


async def test_without_leave_to_attach_files_a_pictures_words_are_still_posted(running, here):
    lines = ("/encounter start rules:pictures=each_round", ORC, "/add name:Elk side:party")
    await running.ask(*lines, "/init", **here)
    await until(lambda: len(running.posts[here["channel"]]) == 3)
    running.faults = [Fault("POST", f"/channels/{here['channel']}/messages", 403, 50013)]
    await running.ask("/resolve", **here)
    await until(lambda: len(running.posts[here["channel"]]) == 4)
    assert "Round 2" in text_of(running.posts[here["channel"]][-1])
    assert "attachments" not in running.posts[here["channel"]][-1]


async def test_a_mass_battles_menus_are_within_discords_limits(running, here):
    await running.ask("/encounter start", "/add name:Elk side:party stats:hp 900", **here)
    for side in ("monsters", "party"):
        await running.ask(f"/add name:Orc count:200 side:{side} stats:hp 900; D 1", **here)
    for first in range(1, 200, 40):
        odd = ", ".join(f"Orc {number}" for number in range(first, first + 40, 2))
        await running.ask(f"/hp who:{odd} change:=0", **here)
    await running.ask("/init", **here)
    resolve = await running.ask("/resolve", **here)
    orders = await until(lambda: [x for x in resolve.messages if x.get("flags")])
    assert not resolve.refused
    assert max(len(menu["placeholder"]) for menu in menus(orders[0])) == 150


async def test_everyone_has_the_role_everyone(running, here):
    role = f"/config dm_role role:{here['guild']}"
    assert not (await running.ask(role, admin=True, **here)).refused
    assert not (await running.ask("/encounter start", user=2, **here)).refused


@pytest.mark.parametrize(("may", "pins"), [("manage_messages", 0), ("pin_messages", 1)])
async def test_only_pin_messages_is_leave_to_pin(running, here, may, pins):
    allowed = Permissions(PERMISSIONS)
    allowed.update(**{"pin_messages": False, may: True})
    await running.ask("/encounter start", ORC, may=allowed.value, **here)
    await until(lambda: running.edits[here["channel"]])
    assert len(running.pins[here["channel"]]) == pins


async def test_an_old_board_that_must_wait_is_neither_posted_again_nor_complained_of(running, here):
    await running.ask("/encounter start", "/add name:Elk side:party", **here)
    posts = running.posts[here["channel"]]
    await until(lambda: len(posts) == 2)
    path = f"/channels/{here['channel']}/messages/*"
    running.faults = [Fault("PATCH", path, 429, 30046, retry_after=31)]
    end = await running.ask("/encounter end", **here)
    await until(lambda: not running.faults[0].times)
    await settled(running, here)
    assert not end.refused
    assert len(posts) == 2


async def test_an_export_is_deferred_before_its_file_is_sent(running, here):
    export = await running.ask("/encounter start", "/encounter export", **here)
    assert export.deferred_privately
    assert export.messages[0]["file"]


async def test_the_hosts_privacy_address_is_a_link(running, here):
    shown = await running.ask("/privacy show", **here)
    assert f"policy: <{POLICY}>" in shown.messages[0]["embeds"][0]["description"]


@pytest.mark.parametrize("change", [{"options": []}, {"name": "withdrawn"}])
async def test_a_command_as_another_version_described_it_is_refused(running, here, change):
    exchange = await running.send("/roll dice:1d6", altered=change, **here)
    await asyncio.wait_for(exchange.answered, 20)
    assert "refresh its command list" in exchange.text
