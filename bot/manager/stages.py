"""Lets a busy process do like work together."""

import asyncio


async def let_others_catch_up() -> None:
    """Between two stages of a command. All the commands in hand then go through one stage before
    any begins the next, and its code stays in the processor's cache."""
    await asyncio.sleep(0)
