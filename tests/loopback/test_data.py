"""The real process and its file: removals, deletions, and a second process that shares it."""

import asyncio
import signal
import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import count
from pathlib import Path

import pytest
import pytest_asyncio

from bot.combat.state import Caller
from bot.manager import Manager, Place, Request
from bot.terminal.parsing import parse_command
from tests.loopback.stand_in import StandIn, text_of, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

LAUNCH = "tests.loopback.launch_with_pauses"
HOUR, DAY = 3600, 24 * 3600
# The bot has the first of two shards, and so the even numbers.
LEFT_OFFLINE, BACK_OFFLINE, IN_AN_OUTAGE, ANOTHER_SHARDS = (n << 22 for n in (2, 4, 6, 7))
_numbers = count(100, 2)


class WithItsFiles(StandIn):
    @property
    def database(self):
        return self.folder / "roundcaller.db"

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(statement, values).fetchall()

    def holds(self, guild):
        return bool(self.sql("SELECT 1 FROM encounter WHERE server = ?", str(guild)))

    def files(self):
        return b"".join(
            path.read_bytes() for path in self.folder.glob("roundcaller.db*") if path.is_file()
        )

    async def invite(self, guild):
        self.guilds.append(guild)
        await self.dispatch(guild, "GUILD_CREATE", {"id": str(guild)})
        await self.ask("/roll dice:1d1", guild=guild)

    async def kick(self, guild):
        self.guilds.remove(guild)
        await self.dispatch(guild, "GUILD_DELETE", {"id": str(guild)})
        await until(lambda: f"Removed from server {guild}" in self.log)

    async def days_pass(self, guild, days):
        self.sql("UPDATE departed SET since = since - ? WHERE server = ?", days * DAY, str(guild))
        await self.do_the_jobs()

    async def do_the_jobs(self):
        done = self.log.count("The jobs are done")
        self.processes[-1].send_signal(signal.SIGUSR1)
        await until(lambda: self.log.count("The jobs are done") > done)

    @asynccontextmanager
    async def paused(self, when, cause):
        (self.folder / f"pause-{when}").touch()
        task = asyncio.create_task(cause)
        await until((self.folder / "paused").exists)
        try:
            yield task
        finally:
            (self.folder / "paused").unlink()
            await task

    async def in_another_process(self, *lines, user=1, channel=10, guild=1 << 30):
        manager = await Manager.open(self.database)
        request = Request(Place(str(guild), str(channel)), Caller(str(user)))
        try:
            for line in lines:
                assert not (await manager.run(request, parse_command(line, Path()))).error
        finally:
            await manager.close()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    async with WithItsFiles(tmp_path_factory.mktemp("bot"), shards=2) as bot:
        for guild in (LEFT_OFFLINE, BACK_OFFLINE, IN_AN_OUTAGE, ANOTHER_SHARDS):
            await bot.in_another_process("/encounter start", guild=guild)
        bot.sql("INSERT INTO departed VALUES (?, 0, 1)", str(BACK_OFFLINE))
        bot.guilds = [BACK_OFFLINE, IN_AN_OUTAGE]
        (bot.folder / "bot.toml").write_text("shard_count = 2\nshard_ids = [0]")
        await bot.start("--config", "bot.toml", module=LAUNCH)
        await until(lambda: "Ready as" in bot.log)
        yield bot
        assert "Traceback" not in bot.log


@pytest_asyncio.fixture(loop_scope="module")
async def here(bot):
    """A fight on a server of its own. Its one player's id is `player(here)`."""
    number = next(_numbers)
    here = {"channel": number, "guild": number << 22}
    await bot.invite(here["guild"])
    await bot.ask("/encounter start rules:deadline_hours=24", "/add name:Orc stats:hp 9", **here)
    await bot.ask(f"/join name:Ann{number}x stats:F1; hp 8", user=player(here), **here)
    return here


def player(here):
    return 7_000_000_000 + here["channel"]


async def combatant(bot, here, name):
    everyone = (await bot.exported(**here))["combatants"]
    return next(who for who in everyone if who["name"].startswith(name))


async def test_a_start_notices_what_happened_to_its_own_servers_while_it_was_off(bot):
    await until(lambda: f"Removed from server {LEFT_OFFLINE}" in bot.log)
    assert bot.sql("SELECT server FROM departed WHERE length(server) < 9") == [(str(LEFT_OFFLINE),)]
    await bot.days_pass(LEFT_OFFLINE, 31)
    assert not bot.holds(LEFT_OFFLINE)
    assert all(map(bot.holds, (BACK_OFFLINE, IN_AN_OUTAGE, ANOTHER_SHARDS)))


async def test_a_removed_server_is_kept_for_thirty_days_and_then_leaves_no_trace(bot, here):
    guild = here["guild"]
    assert "30 days after I am removed" in (await bot.ask("/privacy show", **here)).text
    await bot.kick(guild)
    await bot.days_pass(guild, 29.9)
    assert bot.holds(guild)
    await bot.days_pass(guild, 0.2)
    await until(lambda: not any(str(id).encode() in bot.files() for id in (guild, player(here))), 5)


async def test_a_bot_that_is_invited_back_has_lost_nothing(bot, here):
    before, guild = await bot.exported(**here), here["guild"]
    await bot.kick(guild)
    await bot.days_pass(guild, 29)
    await bot.invite(guild)
    await until(lambda: f"Back on server {guild}" in bot.log)
    await bot.days_pass(guild, 99)
    assert await bot.exported(**here) == before
    assert "Ann" in (await bot.ask("/character list", user=player(here), **here)).text


async def test_an_outage_is_no_removal(bot, here):
    guild = here["guild"]
    await bot.dispatch(guild, "GUILD_DELETE", {"id": str(guild), "unavailable": True})
    await bot.do_the_jobs()
    await bot.do_the_jobs()
    assert not bot.sql("SELECT 1 FROM departed WHERE server = ?", str(guild))


async def test_a_false_removal_deletes_nothing(bot, here):
    await bot.kick(here["guild"])
    bot.guilds.append(here["guild"])
    await bot.days_pass(here["guild"], 31)
    assert bot.holds(here["guild"])
    assert f"Back on server {here['guild']}" in bot.log


async def test_a_false_removal_is_put_right_within_the_hour(bot, here):
    await bot.kick(here["guild"])
    bot.guilds.append(here["guild"])
    await bot.do_the_jobs()
    assert f"Back on server {here['guild']}" in bot.log


async def test_a_command_from_a_removed_server_counts_its_days_anew(bot, here):
    await bot.kick(here["guild"])
    await bot.days_pass(here["guild"], 29)
    await bot.ask("/status", **here)
    await bot.days_pass(here["guild"], 29)
    assert bot.holds(here["guild"])


async def test_a_removed_server_gets_no_reminder_until_the_bot_is_back(bot, here):
    await bot.ask("/declare who:Orc action:wait", **here)
    await bot.kick(here["guild"])
    late = "UPDATE encounter SET remind_at = remind_at - ? WHERE server = ?"
    bot.sql(late, 13 * HOUR, str(here["guild"]))
    await bot.do_the_jobs()
    assert "hours are left" not in text_of(bot.posts[here["channel"]])
    await bot.invite(here["guild"])
    await until(lambda: f"Back on server {here['guild']}" in bot.log)
    await bot.do_the_jobs()
    assert "hours are left" in text_of(bot.posts[here["channel"]])


async def test_play_that_is_overtaken_by_a_deletion_does_not_bring_the_player_back(bot, here):
    async with bot.paused("before", bot.ask("/hp who:Orc change:-2", **here)) as wound:
        await bot.in_another_process("/privacy delete", user=player(here))
    assert not wound.result().refused
    assert (await combatant(bot, here, "Orc"))["hp"] == 7
    assert str(player(here)) not in str(await bot.exported(**here))


async def test_a_deletion_that_is_overtaken_by_play_loses_none_of_it(bot, here):
    deletion = bot.ask("/privacy delete", user=player(here), **here)
    async with bot.paused("before", deletion) as deleted:
        await bot.in_another_process("/hp who:Orc change:-2", **here)
    assert "out of 1 fight" in deleted.result().text
    assert not (await bot.ask("/hp who:Orc change:-3", **here)).refused
    assert (await combatant(bot, here, "Orc"))["hp"] == 4
    assert str(player(here)) not in str(await bot.exported(**here))


async def test_a_fight_with_stray_changes_plays_on(bot, here):
    await bot.ask("/hp who:Orc change:-2", "/hp who:Orc change:-2", **here)
    bot.sql("UPDATE encounter SET depth = depth - 2 WHERE server = ?", str(here["guild"]))
    assert not (await bot.ask("/hp who:Orc change:-1", **here)).refused
    assert (await combatant(bot, here, "Orc"))["hp"] == 8


async def test_deleted_data_is_in_neither_file(bot, here):
    secrets = str(player(here)).encode(), f"Ann{here['channel']}x".encode()
    assert all(secret in bot.files() for secret in secrets)
    await bot.ask("/privacy delete", user=player(here), **here)
    await until(lambda: not any(secret in bot.files() for secret in secrets), 5)


async def test_after_a_players_deletion_the_dm_is_told_and_can_still_undo(bot, here):
    await bot.ask("/hp who:Ann change:-3", **here)
    await bot.ask("/privacy delete", user=player(here), **here)
    told = (await bot.ask("/status", **here)).text
    assert f"deleted their data. You now run Ann{here['channel']}x" in told
    assert not (await bot.ask("/undo", **here)).refused
    assert (await combatant(bot, here, "Ann"))["hp"] == 8
    assert str(player(here)) not in str(await bot.exported(**here))


async def test_a_table_plays_while_old_fights_are_being_deleted(bot, here):
    bot.sql(
        "WITH RECURSIVE n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 300)"
        " INSERT INTO encounter (id, server, channel, number, revision, depth, ended_at)"
        " SELECT i, 'old', 'old', i, 0, 0, 1 FROM n"
    )
    async with bot.paused("after", bot.do_the_jobs()):
        assert not (await bot.ask("/hp who:Orc change:-2", **here)).refused
        assert bot.holds("old")
    assert not bot.holds("old")


async def test_a_process_with_some_of_the_shards_warns_of_an_sqlite_that_is_unsafe_to_share(bot):
    version = sqlite3.sqlite_version_info
    backports = (3, 44, 6) <= version < (3, 45) or (3, 50, 7) <= version < (3, 51)
    assert ("can, rarely, corrupt" in bot.log) == (version < (3, 51, 3) and not backports)


async def test_a_removal_between_two_sessions_is_noticed(bot, here):
    await bot.do_the_jobs()
    bot.guilds.remove(here["guild"])
    await bot.sockets[0].send_json({"op": 9, "d": False})
    await until(lambda: f"Removed from server {here['guild']}" in bot.log)


async def test_a_first_start_that_another_overtakes_serves_and_can_keep_nothing(tmp_path):
    async with WithItsFiles(tmp_path) as bot:
        bot.sql("PRAGMA journal_mode = WAL")
        (tmp_path / "bot.toml").write_text("keep_removed_days = 0")
        await bot.start("--config", "bot.toml", module=LAUNCH, OVERTAKEN="1")
        assert (tmp_path / "overtaken").exists()
        await bot.invite(1 << 30)
        await bot.ask("/encounter start")
        assert "goes when I am removed" in (await bot.ask("/privacy show")).text
        await bot.kick(1 << 30)
        await until(lambda: not bot.holds(1 << 30))
