"""The shape of tables.toml, which is laid over Basic's."""

from msgspec import field

from bot.combat.catalog import load
from bot.combat.tables import Rows
from bot.editions.basic import tables as basic
from bot.editions.bx.turning import TurningByHitDice


class Tables(basic.Tables, frozen=True):
    turning: TurningByHitDice
    charisma: Rows = field(default_factory=list)


TABLES = load(__package__ or "", "tables", Tables, parent=basic.__package__)
