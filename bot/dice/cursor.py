"""A place in the text of a roll, and what has been gathered on the way to it."""

import re

from bot.dice.tree import DiceError

FLAGS = re.ASCII | re.IGNORECASE
EXAMPLES = "Try 1d20+3, 3d6x10, 4d6kh3, 6#3d6 or 2-in-6."


class Cursor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.notes: list[str] = []

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    @property
    def done(self) -> str:
        return self.text[: self.at]

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    def stuck(self, wanted: str) -> DiceError:
        rest = self.rest.strip()
        place = f"at “{rest[:20]}”" if rest else "at the end"
        return DiceError(f"I cannot read those dice: I expected {wanted} {place}. {EXAMPLES}")
