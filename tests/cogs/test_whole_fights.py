"""Fights played through the real bot, its cogs and SQLite."""

import pytest

from tests.cogs.server import controls_of, is_refusal, private_text, replies, simulated, text_of

SET_UP = """
    /encounter start edition:{edition} distance:30
    /add name:Orc count:3
    /as ann
    /join name:Ann stats:F9; AC 0; hp 80; Str 17; weapon long sword, long bow
    /as quill
    /join name:Quill stats:MU5; AC 6; hp 40; weapon dagger
    /as dm
    /surprise rolls:5 5
    /as ann
    /declare action:attack target:orcs
    /as quill
    /declare action:cast using:magic missile target:orc 3
    /as dm
    /init
    /resolve step:true
"""


async def fight(database, edition, *, restart):
    async with simulated(database, seed=7) as server:
        await server.script(SET_UP.format(edition=edition))
        midway = await server.exported()
        assert midway["phase"] == "resolve"
        if restart:
            await server.restart()
            assert await server.exported() == midway
        await server.script("/resolve")
        while "Only one side is left" not in text_of(*server.public()):
            await server.script("/declare action:attack who:party\n/init\n/resolve")
        await server.script("/encounter end")
        assert "is over" in text_of(server.public()[-1])
        return midway, await server.exported()


@pytest.mark.parametrize("edition", ["adnd1e", "basic", "adnd2e"])
async def test_a_restart_in_mid_round_changes_no_die_and_no_order(tmp_path, edition):
    unbroken = await fight(tmp_path / "unbroken.db", edition, restart=False)
    restarted = await fight(tmp_path / "restarted.db", edition, restart=True)
    assert restarted == unbroken
    assert restarted[1]["phase"] == "ended"
    assert any(row["type"] == "attack" for row in restarted[1]["log"])


@pytest.mark.parametrize("name", ["Orc", "Orc *" + "_" * 55 + "*"])
async def test_a_round_of_forty_orcs_is_one_post_and_why_has_every_blow(server, name):
    await server.script(
        f"""
        /encounter start rules:morale=off
        /add name:{name} count:40 stats:AC 6; HD 1; #AT 3; D 1-2
        /add name:Ann side:party stats:F1; AC 5; hp 900; weapon mace
        /init
        """
    )
    before = len(server.public())
    await server.type("/resolve")
    (post,) = server.public()[before:]
    blows = [row for row in (await server.exported())["log"] if row["actor"] != "Ann"]
    hits = [blow for blow in blows if blow["hit"]]
    assert len(blows) >= 39 * 3
    assert f"{len(hits)} **hits for {sum(blow['damage'] for blow in hits)}**" in text_of(post)

    why = await server.type("/why")
    files = [(await file.read()).decode() for m in replies(why) for file in m.attachments]
    shown = (files[0] if files else text_of(*replies(why))).replace("\\", "").replace("**", "")
    assert all(f"{b['actor'].replace('**', '')} → Ann: 🎲{b['die']} " in shown for b in blows)
    assert 1 < len(replies(why)) <= 5
    for message in server.channel.history():
        assert sum(map(len, message.embeds)) <= 6000
        assert len(message.embeds) <= 10
        assert all(len(embed.description) <= 4096 for embed in message.embeds)


PARTY = {
    "ann": ("Ann", "F7; AC 0; hp 300; weapon long sword, long bow"),
    "bram": ("Bram", "F5; AC 2; hp 300; weapon battle axe"),
    "cleo": ("Cleo", "C5; AC 2; hp 300; weapon mace"),
    "dov": ("Dov", "T5; AC 6; hp 300; weapon short sword"),
    "quill": ("Quill", "MU5; AC 8; hp 300; weapon dagger; spells sleep, magic missile"),
}
HENCHMEN = {"ann": "Pike", "bram": "Torch"}
MONSTERS = """Orcs (12): AC 6; MV 9"; HD 1; hp 30 each; #AT 1; D 1-8
Shaman: AC 7; C3; hp 60; weapon mace; spells hold person, bless
Ogre: AC 5; MV 9"; HD 4+1; hp 90; #AT 1; D 1-10"""


async def declare_by_taps(server, by, *taps):
    panel = (await server.click("Declare", by)).response
    for tap in taps:
        result = await server.pick(panel, tap, by=by)
        assert not is_refusal(result), private_text(result)


async def test_a_large_fight_by_buttons_alone_keeps_within_the_budget(server):
    await server.script("/encounter start")
    for by, (name, stats) in PARTY.items():
        await server.script(f"/join name:{name} stats:{stats}", by)
    for by, name in HENCHMEN.items():
        await server.script(f"/join name:{name} stats:F1; AC 5; hp 300; weapon spear", by)
    await server.script("/encounter end")

    server.interactions.clear()
    await server.type("/encounter start")
    form = await server.type("/paste")
    await server.submit(form, MONSTERS)
    assert server.interactions == {"dm": 3}
    await server.script("/add name:Skeleton count:6 hidden:true")
    assert len((await server.exported())["combatants"]) == 5 + 2 + 12 + 1 + 1 + 6

    # Round 1: everyone taps. A henchman's questions follow its employer's by themselves.
    server.interactions.clear()
    await declare_by_taps(server, "ann", "Attack with long sword", "Ogre", "Attack", "Orcs")
    await declare_by_taps(server, "bram", "Attack", "Orcs", "Attack", "The nearest")
    await declare_by_taps(server, "cleo", "Attack", "Orcs")
    await declare_by_taps(server, "dov", "Attack", "Orc 7")
    await declare_by_taps(server, "quill", "Cast", "magic missile", "Shaman")
    orders = await play_the_round(server)
    for by, taps in server.interactions.items():
        assert taps <= {"dm": 2}.get(by, 4 * (1 + (by in HENCHMEN)))

    # Round 2: everyone repeats, and the DM changes two groups' orders, waking the skeletons.
    server.interactions.clear()
    for by in PARTY:
        assert not is_refusal(await server.click("Same as last round", by))
    await server.pick(orders, "Cast hold person", menu=1)
    assert "Skeleton" not in text_of(*server.public())
    await server.pick(orders, "Attack", menu=3)
    await play_the_round(server)
    assert server.interactions == {"dm": 2 + 2, **dict.fromkeys(PARTY, 1)}

    # Round 3 is an ordinary one.
    server.interactions.clear()
    for by in PARTY:
        await server.click("Same as last round", by)
    await play_the_round(server)
    assert server.interactions == {"dm": 2, **dict.fromkeys(PARTY, 1)}

    state = await server.exported()
    assert state["round"] == 4
    acted = {row["actor"] for row in state["log"]}
    assert {"Ann", "Pike", "Torch", "Quill", "Shaman", "Ogre", "Orc 12", "Skeleton 6"} <= acted


async def play_the_round(server):
    """Returns the DM's private reply, which holds the menus of standing orders."""
    before = len(server.public())
    assert not is_refusal(await server.click("Roll initiative"))
    result = await server.click("Resolve round")
    assert not is_refusal(result)
    assert len(server.public()) - before <= 3
    return next(m for m in replies(result) if m.ephemeral and controls_of(m))
