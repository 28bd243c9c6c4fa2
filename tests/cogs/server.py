"""A simulated Discord server with the real bot in it, on a real database."""

import json
import re
from collections import Counter
from contextlib import asynccontextmanager
from random import Random
from unittest.mock import patch

import discord
import simcord

from bot.commands import fields_of
from bot.config import Config
from bot.manager import Manager
from bot.terminal.parsing import split_command, split_options
from cogs import boards
from cogs.client import Roundcaller


def text_of(*messages):
    """All that a reader could see of some messages, menus and buttons included. A command's
    mention shows as its name."""
    parts = []
    for message in filter(None, messages):
        parts += [message.content, *(f"{e.title or ''}\n{e.description}" for e in message.embeds)]
        parts += [json.dumps(control, ensure_ascii=False) for control in controls_of(message)]
    return re.sub(r"(?<!\\)<(/[\w ]+):\d+>", r"\1", "\n".join(parts))


def controls_of(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def replies(result):
    return [message for message in (result.response, *result.followups) if message]


def private_text(result):
    return text_of(*(message for message in replies(result) if message.ephemeral))


class Server:
    """Users are made as they are named. `dm` is an admin, and the others are not."""

    def __init__(self, env, manager, database, config):
        self.env, self.manager, self.database, self.config = env, manager, database, config
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("dungeon")
        admins = self.guild.create_role(
            "Admins", permissions=discord.Permissions(manage_guild=True)
        )
        self.members = {"dm": self.guild.add_member(env.create_user("dm"), roles=[admins])}
        self.interactions = Counter()

    def user(self, name):
        if name not in self.members:
            self.members[name] = self.guild.add_member(self.env.create_user(name))
        return self.members[name]

    async def _counted(self, by, action):
        result = await action
        assert result.acknowledged
        self.interactions[by] += 1
        return result

    async def type(self, line, by="dm", **more):
        command, text = split_command(line)
        fields, options = fields_of(command), {}
        for name, value, _ in split_options(command, text):
            if fields[name].option.kind == "user":
                options[name] = self.user(value)
            else:
                options[name] = {int: int, bool: "true".__eq__, str: str}[fields[name].type](value)
        action = self.user(by).slash(self.channel, command.path, **options, **more)
        return await self._counted(by, action)

    async def script(self, text, by="dm"):
        for line in filter(None, map(str.strip, text.splitlines())):
            if line.startswith("/as "):
                by = line.removeprefix("/as ")
            elif not line.startswith("#"):
                result = await self.type(line, by)
                assert not is_refusal(result), private_text(result)

    async def click(self, label, by="dm", on=None):
        return await self._counted(by, self.user(by).click(on or await self.board(), label=label))

    async def pick(self, message, *labels, by="dm", menu=0):
        """Picks the entries whose labels begin so, from a message's nth menu."""
        chosen = [each for each in controls_of(message) if "options" in each][menu]
        values = [
            next(o["value"] for o in chosen["options"] if o["label"].startswith(label))
            for label in labels
        ]
        action = self.user(by).select(message, values, custom_id=chosen["custom_id"])
        return await self._counted(by, action)

    async def submit(self, form, text, by="dm"):
        return await self._counted(by, self.user(by).submit_modal(form, {"blocks": text}))

    async def fill_in(self, form, by="dm", **answers):
        return await self._counted(by, self.user(by).submit_modal(form, answers))

    async def board(self):
        record = await self.manager.store.current(str(self.guild.id), str(self.channel.id))
        return next(m for m in self.channel.history() if str(m.id) == record.board)

    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    async def exported(self, by="dm"):
        result = await self.type("/encounter export format:json", by)
        self.interactions[by] -= 1
        return json.loads(await result.response.attachments[0].read())

    async def restart(self):
        await self.manager.close()
        clock, self.manager = (
            self.manager.clock,
            await Manager.open(self.database, self.config.host),
        )
        self.manager.clock = clock
        await self.env.restart_bot(Roundcaller(self.manager, self.config))


def is_refusal(result):
    return any(e.colour.value == 0xED4245 for message in replies(result) for e in message.embeds)


@asynccontextmanager
async def simulated(database, seed=1, config=None):
    config = config or Config(shard_count=1)
    manager = await Manager.open(database, config.host, Random(seed))
    env = simcord.Env(Roundcaller(manager, config), settle_timeout=10)
    server = None
    try:
        # simcord would sit out the pause in which board edits are merged, after every command.
        with patch.object(boards, "MERGE_SECONDS", 0):
            await env.start()
            server = Server(env, manager, database, config)
            await env.settle()
            yield server
            env.raise_errors()
    finally:
        await env.shutdown()
        await (server.manager if server else manager).close()
