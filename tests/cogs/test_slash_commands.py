"""The slash commands as Discord receives them."""

from io import BytesIO
from zipfile import ZipFile

import discord
import pytest

from bot.commands import COMMANDS, fields_of
from cogs import pages
from tests.cogs.server import is_refusal, private_text, text_of
from tests.loopback.stand_in import until

# The public interface, written out. A star marks what is required.
INTERFACE = {
    "encounter start": "edition name setting distance max_distance rules fresh width same prep",
    "monster save": "*name stats like",
    "monster show": "*name",
    "monster list": "",
    "monster delete": "*name",
    "spell save": "*name *stats",
    "spell show": "*name",
    "spell list": "",
    "spell delete": "*name",
    "prep save": "*name",
    "prep add": "*name",
    "prep list": "",
    "prep delete": "*name",
    "forecast": "fights",
    "encounter end": "",
    "encounter dm": "*user remove",
    "encounter export": "format",
    "character set": (
        "*name class level hp ac strength dexterity weapon stats own_dice memorised gear"
    ),
    "character paste": "name file",
    "character roll": "*name *class level",
    "character level": "name class rolls",
    "character show": "name",
    "character list": "",
    "character delete": "*name",
    "join": "name stats recall",
    "add": "*name count stats side hidden alias owner like appearing",
    "paste": "side hidden file",
    "edit": "*who stats side hidden alias owner status distance surprised order away rank",
    "remove": "*who",
    "field": "width",
    "surprise": "rolls aware chance",
    "declare": "*action who target using move mods time note else whisper",
    "init": "rolls skip",
    "resolve": "rolls step roll_for",
    "enter": "*rolls who",
    "attack": "*who *target using mods rolls",
    "hp": "*who *change",
    "effect add": "*who *name rounds turns",
    "effect remove": "*who *name",
    "save": "*who *versus bonus damage rolls",
    "apply": "who answer rolls",
    "morale": "*who bonus rolls",
    "reaction": "*who bonus rolls",
    "party": "",
    "cast": "*spell who target rolls",
    "use": "*item who target rolls",
    "time": "*turns",
    "rest": "days who bed",
    "award": "xp gp who",
    "status": "who",
    "why": "who round",
    "undo": "",
    "roll": "*dice secret",
    "odds": "*dice at_least",
    "config show": "here",
    "config edition": "*edition here",
    "config preset": "*name here",
    "config set": "*option *value here",
    "config reset": "here",
    "config dm_role": "role here",
    "help": "topic",
    "privacy show": "",
    "privacy export": "",
    "privacy delete": "",
}


def synced(server):
    tree = server.env.bot.tree
    return [command.to_dict(tree) for command in tree.get_commands()]


def leaves(server):
    for top in synced(server):
        subcommands = [option for option in top["options"] if option["type"] == 1]
        yield from ((f"{top['name']} {each['name']}", each) for each in subcommands)
        if not subcommands:
            yield top["name"], top


def spelled(options):
    return " ".join("*" * required + name for name, required in options)


async def test_slash_options_are_the_commands_fields_and_the_public_interface(server):
    slash = {
        path: spelled((o["name"], o["required"]) for o in leaf["options"])
        for path, leaf in leaves(server)
    }
    fields = {
        path: spelled((f.name, f.required) for f in fields_of(command).values())
        for path, command in COMMANDS.items()
    }
    assert slash == fields == INTERFACE


async def test_commands_keep_within_discords_limits(server):
    def size(node):
        parts = [*node.get("options", ()), *node.get("choices", ())]
        assert len(parts) <= 25
        assert 1 <= len(node["name"]) <= 32
        assert 1 <= len(node.get("description", "a choice")) <= 100
        assert not node.get("description", "").endswith("…")
        assert not (node.get("autocomplete") and node.get("choices"))
        if node.get("type") == 3 and not node.get("choices"):
            assert node["max_length"] <= 6000
        own = len(node["name"] + node.get("description", "") + node.get("value", ""))
        return own + sum(map(size, parts))

    assert all(size(command) <= 8000 for command in synced(server))


async def test_every_name_autocompletes(server):
    for path, leaf in leaves(server):
        for option in leaf["options"]:
            if option["name"] in ("who", "target", "action", "using", "mods", "option", "rules"):
                assert option.get("autocomplete"), (path, option["name"])


async def test_no_privileged_intent_is_asked_for(server):
    assert server.env.bot.intents == discord.Intents(guilds=True)


@pytest.mark.parametrize(
    "name", ["@everyone", "**x**", "[a](http://b)", "# <@1> `x` ||y||", "1. -x"]
)
async def test_a_name_shows_as_typed_and_pings_nobody(server, name):
    await server.script("/encounter start\n/add name:Orc")
    await server.type("/join", "ann", name=name, stats="F1; hp 900; AC 5; weapon mace")
    await server.script("/declare action:attack\n/as dm\n/init\n/resolve", by="ann")
    as_markdown = {
        "@everyone": "@everyone",
        "**x**": r"\*\*x\*\*",
        "[a](http://b)": r"\[a\](http\://b)",
        "# <@1> `x` ||y||": r"# \<@1> \`x\` \|\|y\|\|",
        "1. -x": "1. -x",
    }[name]
    posts = [m for m in server.public() if as_markdown in text_of(m)]
    assert len(posts) >= 5
    for message in filter(lambda each: each.embeds, server.channel.history()):
        assert not (message.mention_everyone or message.mentions)
        assert name == as_markdown or name not in text_of(message)
        lines = [line for embed in message.embeds for line in embed.description.split("\n")]
        assert not any(line.startswith(("# ", "1. ")) for line in lines)


async def test_dice_and_help_work_in_a_direct_message(server):
    user = server.env.create_user("loner")
    assert "1d1 \\[1\\] + 4 = **5**" in text_of((await user.slash("roll", dice="1d1+4")).response)
    assert "/encounter start" in text_of((await user.slash("help")).response)
    assert "status" not in user.available_commands()


async def test_a_secret_roll_is_private(server):
    assert (await server.type("/roll dice:d20 secret:true")).ephemeral
    assert not server.public()


async def test_a_file_of_stat_blocks_is_read_and_can_be_undone(server):
    await server.script("/encounter start")
    text = "Mud Imps (3): AC 7; HD 1–1; hp 2, 3, 4; D 1-4\r\n".encode("utf-16")
    result = await server.type("/paste hidden:true", file=("imps.txt", text))
    assert "hp 2, 3, 4" in private_text(result)
    assert "Imp" not in text_of(*server.public())
    await server.click("Undo", on=result.response)
    assert (await server.exported())["combatants"] == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"x" * 300_000, "50,000"), (b"%PDF-1.7\0", "not plain text")],
    ids=["big", "pdf"],
)
async def test_a_file_that_is_no_page_of_text_is_refused(server, data, cause):
    await server.script("/encounter start")
    assert cause in private_text(await server.type("/paste", file=("module", data)))


async def test_a_form_left_open_works_after_a_restart(server):
    await server.script("/encounter start")
    form = await server.type("/paste side:cult: the inner ring")
    await server.restart()
    await server.submit(form, "Acolyte: AC 9; C1; hp 4")
    assert (await server.exported())["combatants"][0]["side"] == "cult: the inner ring"


async def test_a_sheet_is_pasted_into_a_form_with_no_fight_running(server):
    form = await server.type("/character paste name:Ann: the Bold", "ann")
    await server.submit(form, "Class: Fighter 3\nAC: 4\nHP: 20", "ann")
    shown = private_text(await server.type("/character list", "ann"))
    assert "Ann: the Bold" in shown
    assert "Fighter 3; AC 4; hp 20" in shown


async def test_a_player_is_refused_before_filling_in_the_form(server):
    await server.script("/encounter start")
    result = await server.type("/paste", "ann")
    assert result.modal is None
    assert is_refusal(result)


async def test_with_a_dm_role_only_its_holders_start_fights(server):
    role = server.guild.create_role("Referees")
    server.members["ref"] = server.guild.add_member(server.env.create_user("ref"), roles=[role])
    await server.type("/config dm_role", role=role)
    assert role.mention in private_text(await server.type("/encounter start", "ann"))
    assert not is_refusal(await server.type("/encounter start", "ref"))


async def test_a_thread_has_its_own_fight_and_its_channels_rules(server):
    await server.script("/config edition edition:basic here:true\n/encounter start name:Outer")
    parent = server.env.bot.get_channel(server.channel.id)
    await parent.create_thread(name="side quest", type=discord.ChannelType.public_thread)
    await server.env.settle()
    (server.channel,) = server.channel.threads
    await server.script("/encounter start name:Inner")
    state = await server.exported()
    assert (state["name"], state["edition"]) == ("Inner", "basic")


async def test_an_export_too_large_for_discord_comes_zipped(server, monkeypatch):
    await server.script("/encounter start name:The siege")
    monkeypatch.setattr(pages, "LARGEST_FILE", 10)
    (file,) = (await server.type("/encounter export")).response.attachments
    assert file.filename == "encounter.md.zip"
    assert ZipFile(BytesIO(await file.read())).read("encounter.md").startswith(b"# The siege")


async def test_a_forecast_takes_the_place_of_its_progress_in_private(server):
    await server.script("/encounter start\n/add name:Orc\n/add name:Dog side:party like:wolf")
    posts = len(server.public())
    result = await server.type("/forecast fights:10")
    await until(lambda: not server.env.bot.desk._in_hand)
    (answer,) = (result.response, *result.followups)
    assert answer.ephemeral
    assert "Who wins" in text_of(answer)
    assert len(server.public()) == posts
