"""Which differences bring a sync, and that no failure ends the trying."""

from copy import deepcopy
from types import SimpleNamespace
from unittest.mock import AsyncMock

import aiohttp
import discord
import pytest

from cogs import registration
from cogs.markup import Links
from tests.loopback.payloads import as_registered


def refusal(status, code):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})


@pytest.fixture
def bot(server):
    tree = server.env.bot.tree
    known = [as_registered(each.to_dict(tree), 1) for each in tree.get_commands()]
    bot = SimpleNamespace(application_id=1, known=known, http=SimpleNamespace())
    bot.http.get_global_commands = AsyncMock(return_value=known)
    bot.tree = SimpleNamespace(sync=AsyncMock(return_value=[]), **parts_of(tree))
    return bot


def parts_of(tree):
    names = ("get_commands", "allowed_contexts", "allowed_installs")
    return {name: getattr(tree, name) for name in names}


async def test_any_difference_from_what_discord_has_brings_a_sync(bot):
    await registration.register(bot, Links())
    assert bot.tree.sync.await_count == 0
    at = next(at for at, each in enumerate(bot.known) if each["name"] == "add")
    changes = [
        lambda add: add.update(description="Older words"),
        lambda add: add.update(default_member_permissions="0"),
        lambda add: add["options"].pop(),
        lambda add: add["options"].reverse(),
        lambda add: add["options"][0].update(max_length=5),
        lambda add: add["options"][-1].update(required=True),
        lambda add: add["options"][-1].update(choices=[{"name": "a", "value": "a"}]),
    ]
    for syncs, change in enumerate(changes, start=1):
        bot.http.get_global_commands.return_value = known = deepcopy(bot.known)
        change(known[at])
        await registration.register(bot, Links())
        assert bot.tree.sync.await_count == syncs


async def test_a_sync_is_tried_again_after_every_kind_of_failure(bot, monkeypatch):
    monkeypatch.setattr(registration, "FIRST_RETRY_SECONDS", 0)
    bot.http.get_global_commands.side_effect = [refusal(503, 0), aiohttp.ClientError(), *[[]] * 4]
    bot.tree.sync.side_effect = [refusal(400, 50035), discord.RateLimited(0), TimeoutError(), []]
    await registration.register(bot, Links())
    assert bot.tree.sync.await_count == 4
