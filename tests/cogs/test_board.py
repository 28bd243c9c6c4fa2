"""The board, its buttons and the Declare panel."""

import discord
import pytest

from tests.cogs.server import controls_of, is_refusal, private_text, replies, text_of

FIGHT = """
    /encounter start
    /add name:Orc count:2 stats:AC 6; HD 1; hp 500; D 1-2
    /as ann
    /join name:Ann stats:F1; AC 2; hp 500; weapon mace, sling
"""


def labels(message):
    return [control.get("label") for control in controls_of(message)]


def entries(message, menu=0):
    return [
        o["label"] for o in [c for c in controls_of(message) if "options" in c][menu]["options"]
    ]


async def test_one_board_is_pinned_and_edited_in_place(server):
    await server.script(FIGHT)
    first = await server.board()
    await server.script("/declare action:attack\n/as dm\n/init", by="ann")
    board = await server.board()
    assert [m.id for m in server.channel.pinned_messages()] == [first.id] == [board.id]
    assert board.embeds[0].title == "Round 1 · Resolve"
    assert labels(board) == ["Resolve round", "Next step", "Why?", "Undo"]
    await server.script("/encounter end")
    assert labels(await server.board()) == []
    assert not server.channel.pinned_messages()
    await server.script("/undo")
    assert [m.id for m in server.channel.pinned_messages()] == [first.id]


async def test_round_ones_button_does_nothing_in_round_three(server):
    await server.script(FIGHT)
    old = (await server.type("/init skip:true")).response
    await server.script("/resolve\n/init skip:true\n/resolve\n/init skip:true")
    before = await server.exported()
    result = await server.click("Resolve round", on=old)
    assert "Round 3" in private_text(result)
    assert await server.exported() == before


async def test_yesterdays_button_works_after_a_restart(server):
    await server.script(FIGHT)
    post = (await server.type("/init skip:true")).response
    await server.env.bot.remove_cog("Housekeeping")  # or each of its minutes is simulated
    await server.env.advance_time(24 * 3600)
    await server.restart()
    await server.click("Resolve round", on=post)
    assert (await server.exported())["round"] == 2


@pytest.mark.parametrize("label", ["Roll initiative", "Roll surprise", "Undo"])
async def test_the_dms_buttons_do_nothing_for_a_player(server, label):
    await server.script(FIGHT)
    before = await server.exported()
    assert "Only this fight's DM" in private_text(await server.click(label, "ann"))
    assert await server.exported() == before


async def test_the_dm_can_go_on_without_a_silent_player(server):
    await server.script(FIGHT)
    refused = await server.click("Roll initiative")
    assert "Ann has not declared" in private_text(refused)
    await server.click("Go on without them", on=refused.response)
    assert (await server.exported())["phase"] == "resolve"


async def test_the_panel_offers_only_what_is_legal(server):
    await server.script(FIGHT)
    free = entries((await server.click("Declare", "ann")).response)
    await server.script("/attack who:orc 1 target:Ann")
    engaged = entries((await server.click("Declare", "ann")).response)
    assert {"Attack with mace", "Shoot with sling"} <= set(free)
    assert "Shoot with sling" not in engaged
    assert not any(label.startswith(("Cast", "Turn", "Smash", "Set")) for label in free)


async def test_a_menu_offers_groups_first_and_pages_past_25(server):
    await server.script(FIGHT + "/as dm\n/add name:Kobold count:40")
    panel = (await server.click("Declare", "ann")).response
    targets = (await server.pick(panel, "Attack", by="ann")).response
    assert entries(targets)[:4] == ["The nearest foe", "Orcs", "Kobolds", "Orc 1"]
    assert len(entries(targets)) == 25
    await server.pick(panel, "More", by="ann")
    await server.pick(panel, "Kobold 40", by="ann")
    assert "→ Kobold 40" in text_of(server.public()[-1])


async def test_the_largest_board_is_one_message_and_status_has_the_rest(server):
    await server.script("/encounter start\n/add name:Kobold count:440")
    blocks = "\n".join(
        f"Imp{'<' * 58}{chr(97 + n // 26)}{chr(97 + n % 26)}: AC 5; HD 1" for n in range(60)
    )
    await server.type("/paste", file=("imps.txt", blocks.encode()))
    board = text_of(await server.board())
    assert "Kobolds ×440" in board
    assert "/status has them all" in board
    status = private_text(await server.type("/status", "ann"))
    assert "Kobold 440" in status
    assert "<ch" in status


async def test_a_due_morale_check_comes_with_a_button_that_works_once(server):
    await server.script(FIGHT)
    (told,) = [m for m in replies(await server.type("/hp who:orc 1 change:=0")) if m.ephemeral]
    await server.click("Morale: Orc 2", on=told)
    assert is_refusal(await server.click("Morale: Orc 2", on=told))
    assert [row["type"] for row in (await server.exported())["log"]] == ["morale"]


async def test_a_deleted_board_is_posted_anew(server):
    await server.script(FIGHT)
    old = await server.board()
    await server.env.bot.get_channel(server.channel.id).get_partial_message(old.id).delete()
    await server.script("/hp who:Ann change:-3")
    assert "497/500" in text_of(await server.board())


async def test_without_leave_to_post_everything_comes_by_replies(server):
    muted = {server.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    server.channel = server.guild.create_text_channel("quiet", overwrites=muted)
    me = server.env.bot.get_guild(server.guild.id).me
    for role in me.roles:
        server.env.backend.get_guild(server.guild.id).roles[
            role.id
        ].permissions = discord.Permissions(view_channel=True, use_application_commands=True).value
    await server.type("/encounter start")
    added = await server.type("/add name:Orc count:2 stats:AC 6; HD 1; hp 500; D 1-2")
    await server.click("Show the table", on=replies(added)[-1])
    await server.script("/join name:Ann stats:F1; hp 500\n/declare action:attack", by="ann")
    await server.click("Roll initiative", on=server.public()[-1])
    await server.click("Resolve round", on=server.public()[-1])
    assert "Round 2 · Declare" in text_of(server.public()[-1])
    assert "Orc 1" in text_of(server.public()[1])
    assert not [r for r in server.env.http_requests if r.path.startswith("/channels/")]
