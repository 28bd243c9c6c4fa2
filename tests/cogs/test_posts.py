"""What the channel shows: the prompt and its edits, undone posts, mentions, pictures, long replies,
and a fight by post."""

import re

from tests.cogs.server import is_refusal, private_text, replies, text_of
from tests.cogs.test_board import labels

FIGHT = """
    /encounter start edition:adnd2e rules:{rules}
    /add name:Orc count:2 stats:AC 6; HD 1; hp 500; D 1-2
    /as ann
    /join name:Ann stats:F1; AC 2; hp 500; weapon mace
    /as bo
    /join name:Bo stats:F1; AC 2; hp 500; weapon spear
    /as cy
    /join name:Cy stats:MU1; AC 2; hp 500; weapon dagger
    /as dm
    /surprise rolls:9 9
"""
HOUR = 3600


async def declare(server, by, *taps):
    panel = (await server.click("Declare", by, on=server.public()[-1])).response
    for tap in taps:
        result = await server.pick(panel, tap, by=by)
        assert not is_refusal(result), private_text(result)
    return result


def raw(message):
    return "\n".join(embed.description for embed in message.embeds)


async def test_menu_declarations_edit_the_newest_message_and_post_nothing(server):
    await server.script(FIGHT.format(rules="morale=off") + "/init skip:true\n/resolve")
    posts, results = len(server.public()), server.public()[-1].embeds[0].description
    await declare(server, "ann", "Attack", "Orc 2")
    await declare(server, "bo", "Wait")
    newest = text_of(server.public()[-1])
    assert re.search(
        r"✓ \*\*Ann\*\* \d+/500: attack \(mace\) → Orc 2\n✓ \*\*Bo\*\* \d+/500: wait", newest
    )
    assert "To /declare: **Cy**" in newest
    await declare(server, "cy", "Wait")
    assert "Everyone has declared. **The DM's turn**: /init" in text_of(server.public()[-1])
    assert len(server.public()) == posts
    assert server.public()[-1].embeds[0].description == results
    assert not is_refusal(await server.click("Roll initiative", on=server.public()[-1]))


async def test_after_a_restart_the_prompt_is_posted_once_and_edited_again(server):
    await server.script(FIGHT.format(rules="morale=off"))
    await server.restart()
    posts = len(server.public())
    await declare(server, "ann", "Wait")
    await declare(server, "bo", "Wait")
    (prompt,) = server.public()[posts:]
    assert text_of(prompt).count(": wait") == 2


async def test_a_prompt_that_was_deleted_is_posted_anew(server):
    await server.script(FIGHT.format(rules="morale=off"))
    panel = (await server.click("Declare", "ann")).response
    channel = server.env.bot.get_channel(server.channel.id)
    await channel.get_partial_message(server.public()[-1].id).delete()
    await server.pick(panel, "Wait", by="ann")
    assert "500/500: wait" in text_of(server.public()[-1])


async def test_a_form_declares_with_a_note_which_is_posted(server):
    await server.script(FIGHT.format(rules="morale=off"))
    form = await declare(server, "ann", "Other")
    await server.restart()
    await server.fill_in(form, "ann", note="I *cut* the rope, @everyone /undo", whisper="Zzsecret")
    assert "I \\*cut\\* the rope, @everyone /undo”" in raw(server.public()[-1])
    assert "Zzsecret" not in text_of(*server.public())


async def test_a_typed_whisper_is_not_shown_by_a_public_answer(server):
    await server.script(FIGHT.format(rules="morale=off"))
    result = await server.type("/declare action:attack whisper:Zzsecret", "ann")
    assert result.ephemeral
    assert not server.public()[-1].interaction_metadata
    assert "Zzsecret" not in text_of(*server.channel.history(viewer=server.user("bo")))
    assert "Zzsecret" in private_text(await server.type("/status"))


async def test_an_undo_marks_the_post_and_pings_the_player(server):
    await server.script(FIGHT.format(rules="morale=off"))
    await server.script("/declare action:attack\n/declare action:cast using:sleep", by="cy")
    await server.script("/undo")
    kept, undone, notice = server.public()[-3:]
    assert "sleep" in text_of(undone)
    assert (undone.content, labels(undone)) == ("**↩ Taken back by the DM.**", [])
    assert "Undone" not in kept.content
    assert notice.content.startswith(f"<@{server.user('cy').id}>\n")
    assert "is back to: attack (dagger)" in text_of(notice)


async def test_an_undo_puts_right_the_prompt_that_showed_a_menu_declaration(server):
    await server.script(FIGHT.format(rules="morale=off"))
    await declare(server, "ann", "Wait")
    await server.script("/undo")
    assert "wait" not in text_of(server.public()[-2])


async def test_commands_are_mentions_and_deadlines_are_timestamps(server):
    server.manager.clock = lambda: 1_000_000
    await server.script(FIGHT.format(rules="deadline_hours=1"))
    ids = {command.name: command.id for command in await server.env.bot.tree.fetch_commands()}
    assert f"To </declare:{ids['declare']}>" in raw(server.public()[-1])
    assert "time is up <t:1003600:R>" in raw(server.public()[-1])
    assert f"</encounter start:{ids['encounter']}>" in raw((await server.type("/help")).response)
    refusal = await server.type("/declare action:attack target:/undo", "ann")
    assert "“/undo”" in raw(refusal.response)


async def test_the_picture_is_sent_with_its_alt_text(server):
    await server.script(FIGHT.format(rules="pictures=each_round") + "/init skip:true\n/resolve")
    await declare(server, "ann", "Wait")
    asked = (await server.click("Field", "ann", on=server.public()[-1])).response
    assert asked.ephemeral
    for message in (asked, server.public()[-1]):
        (file,) = message.attachments
        assert (await file.read()).startswith(b"\x89PNG")
        assert file.description.startswith("The field.")


async def test_no_reply_is_more_than_five_messages_and_a_file_has_all_of_it(server):
    await server.script(
        """
        /encounter start rules:morale=off
        /add name:Orc count:400 stats:AC 6; HD 1; #AT 3; D 1
        /add name:Ann side:party stats:F1; AC 5; hp 9000
        /init
        /resolve
        """
    )
    messages = replies(await server.type("/why"))
    assert len(messages) == 5
    assert "The file has all of it" in text_of(messages[-1])
    assert (await messages[-1].attachments[0].read()).decode().count("→ Ann: 🎲") >= 399 * 3


async def test_three_rounds_by_post_with_a_silent_player_and_a_restart_while_the_dm_reads(server):
    now = [1_000_000.0]
    server.manager.clock = lambda: now[0]

    async def hours_pass(hours):
        now[0] += hours * HOUR
        await server.env.advance_time(60)

    def pinged():
        ids = re.findall(r"<@(\d+)>", server.public()[-1].content)
        return [name for name, user in server.members.items() if str(user.id) in ids]

    await server.script(FIGHT.format(rules="advance=when_ready, deadline_hours=24, silent=repeat"))
    assert pinged() == ["ann", "bo", "cy"]
    server.interactions.clear()

    # Round 1: everyone declares, and the last sets it going.
    await server.script("/declare action:attack target:orc 1 else:orc 2 note:Ha!", by="ann")
    await declare(server, "bo", "Attack", "Orcs")
    await declare(server, "cy", "Attack", "Orc 2")
    assert "\n-# Round 2 · Declare" in server.public()[-1].content
    assert pinged() == ["ann", "bo", "cy"]

    # Round 2: Cy falls silent, and the bot is restarted as it waits.
    await server.click("Same as last round", "ann", on=server.public()[-1])
    await server.script("/declare action:same whisper:Zzsecret", by="bo")
    await hours_pass(12)
    assert pinged() == ["cy"]
    await server.restart()
    await hours_pass(12)
    assert "Repeating the last order: Cy." in text_of(server.public()[-1])
    assert "Round 3 · Declare" in text_of(server.public()[-1])

    # Round 3: likewise, by the buttons of a post that no command asked for.
    for by in ("ann", "bo"):
        await server.click("Same as last round", by, on=server.public()[-1])
    await hours_pass(24)

    assert server.interactions["dm"] == 0
    assert (await server.board()).embeds[0].title == "Round 4 · Declare"
    assert "Zzsecret" in private_text(await server.click("DM's screen", on=server.public()[-1]))
    assert "Zzsecret" not in text_of(*server.public())
    blows = [(row["round"], row["actor"]) for row in (await server.exported())["log"]]
    everyone = ("Ann", "Bo", "Cy", "Orc 1", "Orc 2")
    assert sorted(blows) == [(round, name) for round in (1, 2, 3) for name in everyone]
