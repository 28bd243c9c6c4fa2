"""The objects that the stand-in sends, with only the fields that discord.py needs."""

from functools import lru_cache

from bot.cli import PERMISSIONS
from bot.commands import fields_of
from bot.terminal.parsing import split_command, split_options


def user(id):
    return {"id": str(id), "username": f"user{id}", "discriminator": "0", "avatar": None}


BOT_USER = user(999) | {"bot": True}
APPLICATION = {
    "id": "999",
    "name": "Roundcaller",
    "description": "",
    "icon": None,
    "verify_key": "",
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
}


def message(id, channel):
    return {
        "id": str(id),
        "channel_id": str(channel),
        "author": BOT_USER,
        "type": 0,
        "content": "",
        "timestamp": "2026-01-01T00:00:00+00:00",
        "edited_timestamp": None,
        "tts": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "pinned": False,
        "attachments": [],
        "embeds": [],
    }


@lru_cache(maxsize=256)
def _command_data(line):
    command, text = split_command(line)
    fields = fields_of(command)
    kinds = {str: (3, str), int: (4, int), bool: (5, "true".__eq__)}
    options = [
        {
            "name": name,
            "type": kinds[fields[name].type][0],
            "value": kinds[fields[name].type][1](value),
        }
        for name, value, _ in split_options(command, text)
    ]
    name, _, subcommand = command.path.partition(" ")
    if subcommand:
        options = [{"name": subcommand, "type": 1, "options": options}]
    return {"id": "1", "name": name, "type": 1, "options": options}


def interaction(id, line, by, channel, guild):
    """A line that begins with a slash is a command, and any other is a button's id."""
    member = {"user": user(by), "roles": [], "joined_at": None, "flags": 0, "permissions": "0"}
    place = {"id": str(channel), "type": 0, "name": "table", "position": 0, "guild_id": str(guild)}
    payload = {
        "id": str(id),
        "application_id": "999",
        "token": f"interaction{id}",
        "version": 1,
        "attachment_size_limit": 2**23,
        "app_permissions": str(PERMISSIONS),
        "guild_id": str(guild),
        "channel_id": str(channel),
        "channel": place,
        "member": member,
    }
    if line.startswith("/"):
        return payload | {"type": 2, "data": _command_data(line)}
    button = {"custom_id": line, "component_type": 2}
    return payload | {"type": 3, "data": button, "message": message(1, channel)}
