"""The shape of tables.toml."""

from msgspec import field

from bot.combat.catalog import Datum, load
from bot.combat.fight import Fight
from bot.combat.tables import ClassTables, LevelAs, Race, Rows, TurningTable, score_row


class Tables(Datum, frozen=True):
    abilities: Rows
    monsters: Rows
    fighter_attacks: Rows
    evasion: list[tuple[int, Rows]]
    reactions: list[tuple[int, str]]
    classes: ClassTables
    turning: TurningTable
    regeneration_delays: dict[str, int] = field(default_factory=dict)
    borrowed_spells: dict[str, dict[str, LevelAs]] = field(default_factory=dict)
    races: dict[str, Race] = field(default_factory=dict)
    highest_needed: int | None = None  # where the attack matrix stops, before any modifier
    strength_when_thrown: bool = True  # it adds to the damage
    wisdom_saves: tuple[str, ...] = ("spell",)
    lancers: tuple[str, ...] = ("fighter", "paladin", "knight", "dwarf", "elf")  # all, if empty
    quickness: Rows | None = None  # Dexterity on a die of one's own, if not as `abilities`
    quick_races: dict[str, int] = field(default_factory=dict)  # likewise added to that die
    slow_missiles: tuple[str, ...] = ()  # they lose initiative as a two-handed sword does
    slow_to_cast_with: tuple[str, ...] = ("staff",)


FIGHTERS = ("fighter", "paladin", "knight")
TABLES = load(__package__ or "", "tables", Tables)


def tables_of(fight: Fight) -> Tables:
    """Those of the fight's ruleset, which may be a variant with figures of its own."""
    return fight.rules.tables if isinstance(fight.rules.tables, Tables) else TABLES


def modifier(score: int | None, tables: Tables = TABLES) -> int:
    return score_row(tables.abilities, score)[0]
