"""Markers are planted in every secret, and then a player looks everywhere."""

import json
import re

import pytest

from tests.cogs.server import controls_of, private_text, text_of

# No public number in these fights comes near the marked ones.
MARKERS = re.compile(
    r"Zzwight|Zzlurker|Zzside|Zznote|Zzpasted|Zzspell|Zzeffect|Zzweapon"
    r"|(?<![\w.])(?:7[5-7]\d\d|-73|AC 73|67\+9|613|time 9|9[67]%|[67]66)(?![\w.])"
)

SECRETS = """
    /encounter start edition:{edition} rules:morale=auto
    /as ann
    /join name:Ann stats:F9; AC -9; hp 300; THAC0 -90; weapon long sword, long bow
    /as dm
    /add name:Zzwight count:2 alias:Pale figure stats:AC -73; HD 67+9; hp 7777; ML 613
    /edit who:Zzwights stats:D 1-2; SA Zzpasted
    /add name:Zzlurker count:3 hidden:true side:Zzside stats:AC 5; HD 1; weapon Zzweapon
    /add name:Orc count:2 hidden:true stats:HD 1; hp 7700
    /add name:Orc stats:HD 1; hp 7700; AC 5; D 1
    /surprise chance:party=0%, monsters=96% rolls:party=50, monsters=99
    /declare action:cast who:Zzwight 1 using:Zzspell time:9 target:Ann note:Zznote
    /declare action:other who:Zzwight 2 note:Zznote
    /effect add who:Zzlurker name:Zzeffect
    /hp who:Zzlurker 1 change:-1
    /hp who:Zzwight 2 change:=7600
    /save who:Zzlurker versus:spell damage:1d2
    /save who:Zzwight 2 versus:spell rolls:20
    /edit who:Zzlurker order:first distance:766
    /morale who:Zzwight 2 bonus:50
    /reaction who:Zzlurker
    /remove who:Zzlurker 3
    /undo
    /as ann
    /declare action:attack target:pale figure 1
    /as dm
    /edit who:Ann order:first
    /edit who:Ann distance:10
    /edit who:monsters distance:10
    /init rolls:party=3, monsters=3
"""


async def all_that_a_player_sees(server, by):
    seen = []
    for line in (
        *("/status", "/field", "/why", "/help", "/privacy export"),
        *("/encounter export", "/encounter export format:json"),
        *("/status who:monsters", "/why who:pale figures", "/status who:z", "/why who:Zwight"),
        *("/hp who:monsters change:-1", "/declare action:attack target:Zlurker", "/remove who:o"),
        *("/enter rolls:3 who:Zside", "/resolve", "/effect remove who:pale figure 1 name:x"),
    ):
        result = await server.type(line, by)
        for file in result.response.attachments:
            is_a_picture = file.filename.endswith(".png")
            seen.append(file.description if is_a_picture else (await file.read()).decode())
    user, channel = server.user(by), server.channel
    for command, option in (
        *(("declare", name) for name in ("who", "target", "using", "action", "mods")),
        *(("status", "who"), ("add", "side"), ("surprise", "aware"), ("effect remove", "name")),
    ):
        for filled in ({}, {"who": "pale figure 1"}, {"who": "Zzlurker 1"}):
            filled = filled if command in ("declare", "effect remove") and option != "who" else {}
            for typed in ("", "z"):
                seen.append(
                    json.dumps(await user.autocomplete(channel, command, option, typed, **filled))
                )
    if "Declare" in text_of(await server.board()):
        panel = (await server.click("Declare", by)).response
        if controls_of(panel):
            await server.pick(panel, "Attack", by=by)
    seen.append(text_of(*channel.history(viewer=user)))
    # Ids are random digits, and the custom ids that hold them are not shown.
    return re.sub(r'"(custom_id|value)": "[^"]*"|\d{15,}', "", "\n".join(seen).replace("\\", ""))


@pytest.mark.parametrize("edition", ["adnd1e", "basic", "adnd2e"])
async def test_no_marker_reaches_a_player(server, edition):
    await server.script(SECRETS.format(edition=edition))
    seen = await all_that_a_player_sees(server, "ann")
    await server.script("/resolve rolls:Ann=19 4")
    seen += await all_that_a_player_sees(server, "ann")

    assert MARKERS.findall(seen) == []
    assert "Pale figure 1's spell is lost" in seen
    assert not re.search(r"Orc [123]", seen), "hidden orcs left a gap in the numbering"
    behind_the_screen = text_of(*server.channel.history(viewer=server.user("dm")))
    assert len(set(MARKERS.findall(behind_the_screen))) >= 12


AMBUSH = """
    /encounter start edition:{edition} width:10
    /as ann
    /join name:Ann stats:F9; AC -9; hp 300; weapon spear; MV 6
    /as dm
    /add name:Zzlurker count:3 hidden:true side:Zzside stats:AC 5; HD 1; weapon Zzweapon
    /edit who:Zzlurker distance:140
    /surprise chance:party=97% rolls:party=10, Zzside=11
    /declare action:move who:Zzside
    /resolve
    /add name:Orc stats:HD 1; hp 7700; AC 5; D 1; MV 6
    /declare action:flee who:Zzlurker 1
    /declare action:other who:Zzlurker 2 note:Zznote
    /declare action:flee who:Ann
    /init
    /resolve rolls:Ann=100
"""


@pytest.mark.parametrize("edition", ["adnd1e", "basic", "adnd2e"])
async def test_no_marker_reaches_a_player_in_an_ambush_a_corridor_or_a_chase(server, edition):
    lines = AMBUSH.format(edition=edition).strip().splitlines()
    await server.script("\n".join(lines[:9]))
    seen = await all_that_a_player_sees(server, "ann")
    assert "140" not in seen, "the distance to those in hiding"
    await server.script("\n".join(lines[9:]))
    seen += await all_that_a_player_sees(server, "ann")

    assert MARKERS.findall(seen) == []
    assert "Surprised: party" in seen
    assert "ahead of Orc" in seen


async def test_a_dms_options_are_never_shown_by_a_public_answer(server):
    await server.script("/encounter start")
    for line in ("/add name:Wight alias:Shape", "/hp who:wight change:=9", "/init rolls:3"):
        result = await server.type(line)
        assert result.ephemeral, line
    assert not any(message.interaction_metadata for message in server.public()[1:])


async def test_an_admin_who_is_not_the_dm_is_a_player(server):
    await server.script("/encounter start\n/add name:Zzwight alias:Shape stats:hp 7777", by="ref")
    assert MARKERS.findall(await all_that_a_player_sees(server, "dm")) == []


async def test_one_channels_dm_sees_nothing_of_anothers_secrets(server):
    await server.script(SECRETS.format(edition="adnd1e"))
    theirs, server.channel = server.channel, server.guild.create_text_channel("tavern")
    await server.script("/encounter start\n/add name:Rat", by="ref")
    seen = await all_that_a_player_sees(server, "ref")
    server.channel = theirs
    assert MARKERS.findall(seen + await all_that_a_player_sees(server, "ref")) == []


async def test_a_wight_with_an_alias_is_never_named(server):
    await server.script(
        """
        /encounter start
        /add name:Wight alias:Gaunt stranger
        /as ann
        /join name:Ann stats:C1; AC 9; hp 90; weapon mace
        /declare action:turn
        /as dm
        /init
        /resolve rolls:Ann=3, Wight=20 2
        """
    )
    seen = await all_that_a_player_sees(server, "ann")
    assert "Gaunt stranger" in seen
    assert not re.search(r"(?i)(?<!z)wight|drain", seen)
    assert "drain 1 level" in private_text(await server.type("/why"))


async def test_what_a_players_command_leaves_for_the_dm_waits_for_the_dms_next_reply(server):
    await server.script("/encounter start\n/add name:Zzwight hidden:true")
    joined = await server.type("/join name:Zzwight stats:F1", "ann")
    assert "taken the name" not in text_of(joined.response, *joined.followups)
    assert "taken the name" in private_text(await server.type("/status"))
    assert "taken the name" not in private_text(await server.type("/status"))
