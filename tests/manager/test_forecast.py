"""/forecast, with its real worker process."""

import asyncio
import json

import pytest

from bot.combat import limits
from bot.combat.state import Caller
from bot.commands import Forecast, Status
from bot.manager import Request
from bot.terminal.output import as_json
from tests.table import Said, text_of

ANN = {"Ann": "F2; AC 4; hp 12; weapon long sword; gear potion of healing"}
ENDLESS = "/add name:Wall count:40 stats:AC 0; HD 1; hp 9000; D 0; traits fearless"


def test_the_dm_alone_sees_it_and_nothing_changes(table):
    table.start("", ANN)("/add name:Kobold count:2", "/add name:Troll hidden:true")
    assert "Only this fight's DM" in table.refused("/forecast", by="ann")
    record = table.wait(table.manager.store.current("terminal", table.session.channel))
    said = table("/forecast fights:40")
    assert not said.reply.public
    assert table.wait(table.manager.store.current("terminal", table.session.channel)) == record
    line = json.loads(json.dumps(table.wait(as_json(table.session, said.reply))))["forecast"]
    assert (line["fights"], list(line["wins"]), list(line["deaths"])) == (
        *(40, ["party", "monsters"], ["Ann"]),
    )
    assert line["wins"]["party"] > line["wins"]["monsters"]
    assert line["wins"]["party"] + line["deaths"]["Ann"] == 40
    assert f"{line['wins']['party'] / 40:.0%} party ±" in said.private
    for words in (
        "Left out, being hidden: Troll",
        "potion of healing",
        "Length: usually",
        "Tactics",
    ):
        assert words in said.private


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "two sides"),
        (["/add name:Orc hidden:true"], "hidden do not count"),
        (["/add name:Orc", "/effect add who:Orc name:asleep"], "Orc (asleep)"),
        (
            ["/add name:Orc", "/add name:Troll hidden:true", "/edit who:Ann status:dead"],
            "Ann (dead)",
        ),
        (["/add name:Blob stats:HD 2; D 1d4"], "Blob without its AC"),
        (["/add name:Blob stats:AC 5; HD 2"], "Blob without its damage"),
        (["/add name:Orc", "/encounter end"], "over"),
    ],
)
def test_a_fight_that_cannot_be_played_out_is_refused(table, lines, cause):
    table.start("", ANN)("/status", *lines)
    assert cause in table.refused("/forecast")


def test_it_names_all_that_it_does_not_play(table):
    spells = "memorised web, knock, light, shield, detect magic"
    table.start("rules:morale=off", {"Ann": f"MU7; AC 9; hp 12; {spells}"})
    table("/add name:Orc", "/add name:Gnoll", "/declare who:Orc action:withdraw")
    table("/declare who:Ann action:wait")
    table("/declare who:Gnoll action:wait", "/init skip:true", "/resolve")
    said = table("/forecast fights:10").private
    assert "Ann: knock, light, shield and detect magic" in said
    assert "leaves to you: web" in said
    assert "beaten unless you /declare otherwise: Orc" in said
    assert "Nobody runs" in said


def test_it_holds_no_lock_is_one_at_a_time_and_stops_in_time_with_what_it_has(table, monkeypatch):
    monkeypatch.setattr(limits, "FORECAST_SECONDS", 1.5)
    table.start("", {"Ann": "F2; AC 4; hp 12; weapon long sword"})
    table("/add name:Wall count:4 stats:AC 0; HD 1; hp 9000; D 0; traits fearless")
    manager, request, shown = table.manager, table.session.request, []
    meanwhile = []

    async def progress(message):
        shown.append(text_of(message))
        if len(shown) == 1:
            for command in (Status(), Forecast()):
                meanwhile.append(await asyncio.wait_for(manager.run(request, command), 10))

    said = Said(table.wait(manager.run(request, Forecast(1000), progress)))
    status, second = meanwhile
    assert status.error is None
    assert "under way" in second.error
    assert "0 of 1,000 fights" in shown[0]
    assert 0 < said.reply.forecast["fights"] < 1000
    assert f"at {said.reply.forecast['fights']} of 1,000" in said.private
    assert "100% nobody" in said.private
    assert not manager._forecasters.users


def test_only_so_many_are_played_at_once(table, monkeypatch):
    monkeypatch.setattr(limits, "FORECASTS_AT_ONCE", 1)
    table.start("", ANN)("/add name:Orc", "/encounter dm user:bob")
    bobs = Request(table.session.request.place, Caller("bob"))
    with table.manager._forecasters.place_for("dm"):
        assert "as many forecasts" in table.wait(table.manager.run(bobs, Forecast())).error


def test_its_process_ends_if_the_command_is_dropped(table, monkeypatch):
    table.start("", ANN)(ENDLESS)
    workers, start = [], asyncio.create_subprocess_exec

    async def noted(*arguments, **options):
        workers.append(await start(*arguments, **options))
        asyncio.get_running_loop().call_soon(asyncio.current_task().cancel)
        return workers[0]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", noted)
    with pytest.raises(asyncio.CancelledError):
        table("/forecast")
    assert workers[0].returncode is not None
