"""Dice notation, rolling and exact odds."""

from bot.dice.notation import parse
from bot.dice.odds import Odds, odds
from bot.dice.plain import Dice
from bot.dice.rolling import Roll, roll
from bot.dice.tree import DiceError, Expression

__all__ = ["Dice", "DiceError", "Expression", "Odds", "Roll", "odds", "parse", "roll"]
