"""/forecast. It holds no lock, and its fights are played by a process of their own."""

import asyncio
import logging
import os
import sys
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager, suppress

import msgspec

from bot.combat import engine, limits
from bot.combat.forecast.gaps import check_it_can_be_played
from bot.combat.forecast.outlook import Outlook
from bot.combat.forecast.playing import as_it_stands
from bot.combat.text import Refusal
from bot.commands import Forecast
from bot.forecaster import Job
from bot.manager.requests import Reply
from bot.manager.visit import Visit
from bot.views.cards import Message
from bot.views.forecast import as_json, forecast_cards, progress_card

log = logging.getLogger(__name__)

_GRACE_SECONDS = 10  # for the process to start, and to finish the round that it is playing
_LONGEST_LINE = 2**20


class Forecasters:
    """Who has a forecast under way."""

    def __init__(self) -> None:
        self.users: set[str] = set()

    @contextmanager
    def place_for(self, user: str) -> Iterator[None]:
        wait = f"Ask again within {limits.FORECAST_SECONDS} seconds."
        if user in self.users:
            raise Refusal("You have a forecast under way. Ask again when it is done.")
        if len(self.users) >= limits.FORECASTS_AT_ONCE:
            raise Refusal(f"I am playing as many forecasts as I can. {wait}")
        self.users.add(user)
        try:
            yield
        finally:
            self.users.remove(user)


async def forecast(visit: Visit, command: Forecast) -> Reply:
    await visit.look()
    engine.check_running(visit.record.state)
    engine.check_rights(visit.record.state, Forecast, visit.caller)
    fight, outlook = visit.fight, Outlook()
    await visit.by_size(lambda: check_it_can_be_played(fight))
    start = await visit.by_size(lambda: as_it_stands(fight.state, fight.rules))
    job = Job(start, command.fights, visit.rng.getrandbits(63), limits.FORECAST_SECONDS)
    await visit.progress(Message((progress_card(0, job.fights),)))
    async with aclosing(_played(job)) as reports:
        async for outlook in reports:
            if outlook.fights < job.fights:
                await visit.progress(Message((progress_card(outlook.fights, job.fights),)))
    if not outlook.fights:
        raise Refusal(
            f"Not one fight was over in {limits.FORECAST_SECONDS} seconds. Try it with fewer "
            "combatants."
        )
    cards = await visit.by_size(lambda: forecast_cards(visit.sight, fight, outlook, job.fights))
    return Reply(private=Message(cards), forecast=as_json(visit.sight, fight, outlook))


async def _played(job: Job) -> AsyncGenerator[Outlook, None]:
    """The outlook so far, now and then. The process is gone by the time that this ends."""
    worker = await _started()
    assert worker.stdin
    assert worker.stdout
    deadline = asyncio.get_running_loop().time() + job.seconds + _GRACE_SECONDS
    try:
        worker.stdin.write(msgspec.json.encode(job))
        worker.stdin.close()
        while line := await _line_from(worker.stdout, deadline):
            yield msgspec.json.decode(line, type=Outlook)
        if worker.stdout.at_eof() and await worker.wait():
            log.error("The forecast's process ended with status %s", worker.returncode)
            raise Refusal("The forecast broke down, and nothing has changed. Tell the bot's host.")
    finally:
        if worker.returncode is None:
            with suppress(ProcessLookupError):
                worker.kill()
        await worker.wait()


async def _started() -> asyncio.subprocess.Process:
    # It imports from where this process does, and not from whatever folder is current.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    environment.pop("DISCORD_TOKEN", None)
    try:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", Job.__module__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=environment,
            limit=_LONGEST_LINE,
        )
    except OSError as error:
        log.error("No process could be started for a forecast: %s", error)
        raise Refusal("I could not start a forecast. Try again, or tell the bot's host.") from error


async def _line_from(output: asyncio.StreamReader, deadline: float) -> bytes:
    """Nothing, once it has ended or is late."""
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            return await output.readline()
    return b""
