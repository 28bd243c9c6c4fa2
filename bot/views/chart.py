"""Bars, drawn in text of a fixed width."""

from bot.views.cards import code

_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(part: int, whole: int, width: int) -> str:
    full, eighths = divmod(part * width * 8 // whole, 8)
    return ("█" * full + _EIGHTHS[eighths]).rstrip()


def row(text: str) -> str:
    """With spaces that no client will close up."""
    return code(text.replace(" ", "\u00a0"))
