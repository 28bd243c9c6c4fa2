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
    roles = [option for option in options if fields[option["name"]].option.kind == "role"]
    resolved = {"roles": {x["value"]: {"id": x["value"], "name": "a role"} for x in roles}}
    for option in roles:
        option["type"] = 8
    name, _, subcommand = command.path.partition(" ")
    if subcommand:
        options = [{"name": subcommand, "type": 1, "options": options}]
    data = {"id": "1", "name": name, "type": 1, "options": options}
    return data | {"resolved": resolved} if roles else data


def as_registered(command, id=None):
    """Discord adds to a command, and leaves out what is false or empty."""
    kept = {key: value for key, value in command.items() if value is not False and value != []}
    if "options" in kept:
        kept["options"] = [as_registered(option) for option in kept["options"]]
    if id is None:
        return kept
    needed = kept["default_member_permissions"]
    added = {"id": str(id), "application_id": "999", "version": "1", "nsfw": False}
    return kept | added | {"default_member_permissions": needed and str(needed)}


def is_too_large(message):
    """By the limits that discord.py leaves to Discord."""
    embeds, rows = message.get("embeds", ()), message.get("components", ())
    controls = [control for row in rows for control in row.get("components", ())]
    entries = [entry for control in controls for entry in control.get("options", ())]
    sizes = [
        (message.get("content") or "", 2000),
        (message.get("nonce", ""), 25),
        (embeds, 10),
        (rows, 5),
        ("".join(x.get("title", "") + x.get("description", "") for x in embeds), 6000),
        *((embed.get("description", ""), 4096) for embed in embeds),
        *(
            (control.get(key, ""), most)
            for control in controls
            for key, most in {
                "placeholder": 150,
                "label": 80,
                "custom_id": 100,
                "options": 25,
            }.items()
        ),
        *((entry[key], 100) for entry in entries for key in ("label", "value")),
    ]
    return any(len(thing) > most for thing, most in sizes)


def private_thread(id, guild):
    since = "2026-01-01T00:00:00+00:00"
    state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": since}
    counts = {"message_count": 0, "member_count": 1, "thread_metadata": state}
    ids = {"id": str(id), "guild_id": str(guild), "parent_id": "9", "owner_id": "1"}
    return ids | counts | {"type": 12, "name": "table"}


def interaction(
    id, line, by, channel, guild, *, may=PERMISSIONS, admin=False, thread=False, picked=()
):
    """A line that begins with a slash is a command, and any other is a button's or menu's id.
    `may` is the bot's own permissions."""
    member = {"user": user(by), "roles": [], "joined_at": None, "flags": 0}
    member["permissions"] = str(admin << 5)
    place = {"id": str(channel), "type": 0, "name": "table", "position": 0, "guild_id": str(guild)}
    payload = {
        "id": str(id),
        "application_id": "999",
        "token": f"interaction{id}",
        "version": 1,
        "attachment_size_limit": 2**23,
        "app_permissions": str(may),
        "guild_id": str(guild),
        "channel_id": str(channel),
        "channel": private_thread(channel, guild) if thread else place,
        "member": member,
    }
    if line.startswith("/"):
        return payload | {"type": 2, "data": _command_data(line)}
    button = {"custom_id": line, "component_type": 2}
    if picked:
        button |= {"component_type": 3, "values": list(picked)}
    return payload | {"type": 3, "data": button, "message": message(1, channel)}
