"""The `roundcaller` program. Each subcommand imports only what it needs."""

import argparse
import asyncio
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from bot import store
from bot.combat.text import Refusal, clean
from bot.config import Config, ConfigError, load_config
from bot.editions import EDITIONS, find_edition
from bot.manager.rulebook import edition_of

# View Channel, Send Messages (in threads too), Embed Links, Attach Files, Read History and Pin.
PERMISSIONS = 2252074691709952
_HOW_TO_GET_A_TOKEN = (
    "Create an application at https://discord.com/developers/applications, copy the token from "
    "its Bot page, and run: DISCORD_TOKEN=... roundcaller serve"
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="roundcaller",
        description="A Discord dice and combat bot for old-school D&D. With no command, it serves "
        "if it has a token, and plays a demonstration if not.",
    )
    parser.set_defaults(config=None, db=None)
    commands = parser.add_subparsers(dest="command")
    serve = commands.add_parser("serve", help="run the Discord bot")
    play = commands.add_parser("play", help="type the same commands at a terminal")
    play.add_argument(
        "script", nargs="?", type=Path, help="a file of commands; else standard input"
    )
    play.add_argument("--seed", type=int, help="makes the dice repeatable")
    play.add_argument("--json", action="store_true", help="print one line of JSON for each command")
    demo = commands.add_parser("demo", help="watch a fight in each edition")
    demo.add_argument("edition", nargs="?", help=f"only this one: {', '.join(EDITIONS)}")
    check = commands.add_parser("check", help="check the configuration and database, offline")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, help="the new copy")
    for command in (serve, play, check, backup):
        command.add_argument("--config", type=Path, metavar="F", help="default: config.toml")
        default = "none; nothing is kept" if command is play else "the configuration's"
        command.add_argument(
            "--db", type=Path, metavar="F", help=f"the database; default: {default}"
        )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        _run(arguments, Config() if arguments.command == "demo" else load_config(arguments.config))
    except (ConfigError, Refusal, store.StorageError) as error:
        print(f"roundcaller: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _run(arguments: argparse.Namespace, config: Config) -> None:
    command, database = arguments.command, arguments.db or config.database
    if command == "serve" or (command is None and config.token):
        if not config.token:
            raise ConfigError(f"There is no token. {_HOW_TO_GET_A_TOKEN}")
        from cogs.serve import serve

        asyncio.run(serve(config, database))
    elif command == "check":
        _check(config, database)
    elif command == "backup":
        store.backup(database, arguments.file)
        print(f"Copied {database} to {arguments.file}.")
    else:
        _at_the_terminal(arguments, config)


def _at_the_terminal(arguments: argparse.Namespace, config: Config) -> None:
    from bot.terminal import demo, play

    if arguments.command == "play":
        asyncio.run(
            play(
                config.host, arguments.script, arguments.db, arguments.seed, as_json=arguments.json
            )
        )
        return
    edition = getattr(arguments, "edition", None)
    notice = (
        "There is no Discord token, so this is a demonstration. To host the bot: "
        f"{_HOW_TO_GET_A_TOKEN}"
    )
    if arguments.command is None:
        print(notice)
    asyncio.run(demo([find_edition(edition).key] if edition else list(EDITIONS)))
    if arguments.command is None and sys.stdin.isatty() and sys.stdout.isatty():
        asyncio.run(play(config.host))


def _check(config: Config, database: Path) -> None:
    found = store.check(database)
    print(f"Configuration: fine. New fights use {edition_of([config.host.defaults]).title}.")
    for name in (name for name in config.host.channels if not name.isdecimal()):
        print(f"Warning: [channels.{clean(name)}] is no channel id, so Discord will not use it.")
    print(f"Database: {database} {f'is sound, in format {found}' if found else 'will be created'}.")
    print(f"Token: {'given, and not tried' if config.token else 'none. ' + _HOW_TO_GET_A_TOKEN}")
    if config.application_id:
        link = f"https://discord.com/oauth2/authorize?client_id={config.application_id}"
        print(f"Invite link: {link}&scope=bot+applications.commands&permissions={PERMISSIONS}")
    else:
        print("Invite link: set application_id in the configuration to get one.")
