"""Starts the real program against the stand-in, lacking what LACKS names, as some hosts do."""

import asyncio
import os
import ssl
import sys

import discord

from bot.cli import main
from tests.loopback.launch import point_at_the_stand_in


def as_on_windows(*arguments):
    raise NotImplementedError


def with_no_root_certificates(connection):
    raise ssl.SSLCertVerificationError(1, "unable to get local issuer certificate")


if __name__ == "__main__":
    point_at_the_stand_in()
    if os.environ["LACKS"] == "signal handlers":
        asyncio.SelectorEventLoop.add_signal_handler = as_on_windows
    if os.environ["LACKS"] == "root certificates":
        discord.http.Route.BASE = discord.http.Route.BASE.replace("http:", "https:")
        ssl.SSLObject.do_handshake = with_no_root_certificates
    sys.exit(main())
