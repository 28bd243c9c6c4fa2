"""An evening's play by commands and buttons, with the bot restarted between all its parts."""

from tests.cogs.server import controls_of, is_refusal, private_text, replies, text_of

PARTY = """
    /encounter start name:The gate distance:60 rules:morale=off
    /as ann
    /join name:Ann stats:F1; AC 4; hp 10; XP 1500; long sword; long bow; 20 arrows
    /character set name:Ann gear:potion of healing
    /as mira
    /join name:Mira stats:C2; AC 5; hp 12; XP 1500; mace; memorised cure light wounds x2
    /as quill
    /join name:Quill stats:MU1; AC 10; hp 3; XP 0; dagger; memorised sleep
"""


async def taps(server, by, *labels):
    """Declares from the menus, and returns all that they offered."""
    panel = (await server.click("Declare", by)).response
    offered = []
    for label in labels:
        offered += [o["label"] for each in controls_of(panel) for o in each.get("options", ())]
        result = await server.pick(panel, label, by=by)
        assert not is_refusal(result), private_text(result)
    return offered


async def award_by_button(server, label):
    """The button is pressed after a restart, and then again."""
    (offer,) = (each for each in replies(await server.type("/encounter end")) if each.ephemeral)
    await server.restart()
    assert not is_refusal(await server.click(label, on=offer))
    return offer


async def figures(server, *keys):
    """After a restart."""
    await server.restart()
    party = (who for who in (await server.exported())["combatants"] if who["side"] == "party")
    return {who["name"]: [who[key] for key in keys] for who in party}


async def test_three_fights_and_all_that_lies_between(server):
    # The first fight: two arrows and a sleep, for three goblins worth 14 each.
    await server.script(PARTY)
    await server.script("/add name:Goblin count:3 stats:AC 6; HD 1-1; hp 4; D 1-6; XP 10+1/hp")
    assert "Shoot with long bow (20 left)" in await taps(server, "ann", "Shoot", "Goblin 1")
    assert "sleep (1 left)" in await taps(server, "quill", "Cast", "sleep", "Goblins")
    await server.script("/declare action:wait", "mira")
    await server.script("/enter who:Ann rolls:19 4 2\n/init rolls:party=6, monsters=1")
    await server.click("Resolve round")
    await award_by_button(server, "Award 42 XP")
    assert "Spent — Ann: 2 arrows; Quill: sleep." in text_of(*server.public())
    assert await figures(server, "xp", "memorised") == {
        "Ann": [1514, None],
        "Mira": [1514, ["cure light wounds"] * 2],
        "Quill": [14, []],
    }

    # A pit, and two cures.
    await server.script("/save who:Ann, Mira versus:breath damage:8 rolls:Ann=2, Mira=20")
    assert await figures(server, "hp") == {"Ann": [2], "Mira": [8], "Quill": [3]}
    await server.script("/cast spell:cure light wounds target:Ann rolls:3", "mira")
    await server.restart()
    await server.script("/cast spell:cure light wounds rolls:2", "mira")
    assert await figures(server, "hp") == {"Ann": [5], "Mira": [10], "Quill": [3]}
    assert is_refusal(await server.type("/cast spell:cure light wounds target:Ann", "mira"))

    # The second fight: Quill has no spell left, and an ogre kills him.
    await server.script("/encounter start name:The hall distance:10 rules:morale=off, death=zero")
    await server.script("/add name:Ogre stats:AC 5; HD 4+1; hp 6; D 1-10; XP 90+5/hp")
    assert not any("Cast" in label for label in await taps(server, "quill", "Attack"))
    await server.script(
        """
        /declare who:Ogre action:attack target:Quill
        /declare who:Ann action:attack
        /init skip:true rolls:party=1, monsters=6
        /resolve rolls:Ogre=19 9, Ann=19 8
        """
    )
    await award_by_button(server, "Award 120 XP")
    assert await figures(server, "status", "xp") == {
        "Ann": ["ok", 1574],
        "Mira": ["ok", 1574],
        "Quill": ["dead", 14],
    }

    # A potion, and a replacement.
    await server.script("/use item:potion rolls:2", "ann")
    await server.restart()
    await server.script("/character roll name:Bram class:thief", "quill")
    await server.restart()
    await server.script("/join", "quill")
    await server.restart()

    # The third fight, which the dead do not attend.
    await server.script("/encounter start name:The vault distance:60 rules:morale=off")
    assert is_refusal(await server.type("/join name:Quill", "quill"))
    await server.script("/add name:Rat stats:AC 7; HD 1/2; hp 2; D 1-3; XP 9")
    await taps(server, "ann", "Shoot", "Rat")
    await server.script("/enter who:Ann rolls:2 19 4\n/init skip:true rolls:party=6, monsters=1")
    await server.click("Resolve round")
    await award_by_button(server, "Award 9 XP")

    # Treasure, a level and a night's rest.
    await server.script("/award gp:1500")
    assert "Ann has earned a level" in text_of(server.public()[-1])
    await server.restart()
    await server.script("/character level rolls:6", "ann")
    await server.restart()
    await server.script("/rest")
    party = await figures(server, "hp", "max_hp", "xp", "memorised", "gear")
    assert list(party) == ["Ann", "Mira", "Bram"]
    assert party["Ann"] == [5 + 4 + 6 + 1, 16, 2077, None, {"arrows": 16, "potion of healing": 0}]
    assert party["Mira"] == [11, 12, 2077, ["cure light wounds"] * 2, None]
    record = await server.manager.store.current(str(server.guild.id), str(server.channel.id))
    assert record.number == 3
