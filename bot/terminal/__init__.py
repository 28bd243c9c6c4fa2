"""The table at a terminal: the same commands and the same manager, with no Discord."""

from bot.terminal.running import demo, play

__all__ = ["demo", "play"]
