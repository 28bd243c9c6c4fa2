"""Makes up fights: a DM and players who type whatever comes to mind, legal or not."""

from functools import lru_cache
from pathlib import Path
from random import Random

from msgspec import structs

from bot.combat import commands, engine
from bot.combat.options import described, spelled
from bot.combat.state import Caller
from bot.combat.stats import Sheet
from bot.editions import EDITIONS
from bot.manager import Host
from bot.statblock import read_line
from bot.terminal.parsing import parse_command

SIDES = ("party", "monsters", "cult")
PLAYERS = ("ann", "bob")
CLASSES = ("F1", "F7", "F13", "C1", "C9", "MU2", "MU12", "T6", "Ranger 8", "Elf 4", "F7/T4", "Dr5")
EXTRAS = (
    *("Str 18/76", "Dex 18", "Dex 3", "#AT 3/2", "#AT 3", "D 1-4/1-4/2-8", "D 0", "SZ L", "SZ T"),
    *("ML 2", "ML 7", "ML 12", "MV 0", "MV 24", "MR 50%", "armor plate, shield", "surprises 5"),
    *("surprised 15%", "traits leader, mounted", "traits undead, poison", "traits paralysis"),
    *("traits routines", "traits regenerate 3", "HD 1/2", "HD 9+9", "THAC0 12", "F3"),
)


# Thousands of tests set up their fights with the same few lines, and what is read is frozen.
@lru_cache(1024)
def _command(line):
    return parse_command(line, Path())


@lru_cache(1024)
def _sheet(stats, edition):
    return read_line(stats, EDITIONS[edition])


class Improviser:
    """`lines()` yields (user, line), and reads `state` to see how the fight stands."""

    def __init__(self, edition, seed):
        self.rules, self.seed, self.rng = EDITIONS[edition], seed, Random(f"{edition}{seed}")
        self.catalog, self.state = self.rules.catalog, None

    def play(self, user, line):
        """Applies a line straight to the engine, and returns what happened."""
        command, caller = _command(line), Caller(user)
        if isinstance(command, commands.Start):
            host = Host()
            options = host.options(self.rules, [host.read_rules(self.rules, command.rules)])
            applied = engine.start(self.rules, options, self.seed, command, caller)
        else:
            applied = engine.apply(self.state, command, caller, self.rules, self.sheets(command))
        self.state = applied.encounter
        return [entry.event for entry in applied.entries]

    def sheets(self, command):
        stats = getattr(command, "stats", None)
        sheet = _sheet(stats, self.rules.key) if stats else Sheet()
        if isinstance(command, commands.Add):
            given = {"name": command.name, "count": command.count or 1, "owner": command.owner}
            sheet = structs.replace(sheet, **given)
        return (sheet,)

    def one(self, *choices):
        return self.rng.choice(choices)

    def maybe(self, chance, /, **options):
        return "".join(f" {k}:{v}" for k, v in options.items() if self.rng.random() < chance)

    def lines(self, length):
        yield "dm", self.start()
        for name in ("Ann", "Bob", "Cy")[: self.one(1, 2, 3)]:
            owner = self.one(*PLAYERS)
            yield "dm", f"/add name:{name} side:party owner:{owner} stats:{self.character()}"
        for _ in range(self.one(1, 2, 3)):
            yield "dm", self.monsters()
        if self.rng.random() < 0.2:
            yield "dm", "/edit who:monsters hidden:true"
        if self.one(True, False):
            chance = self.one("party=5/6", "monsters=90%", "party=6/6, monsters=0/6")
            yield (
                "dm",
                "/surprise" + self.maybe(0.6, chance=chance) + self.maybe(0.1, aware="party"),
            )
        for _ in range(length):
            roll = self.rng.random()
            if roll < 0.03:
                yield from self.chase()
            elif roll < 0.25:
                yield self.interruption()
            elif roll < (0.45 if self.state.locked else 0.8):
                yield self.declaration()
            else:
                yield "dm", self.advance()

    def chase(self):
        side = self.one(*SIDES[:2])
        for _ in range(self.one(1, 3)):
            yield "dm", f"/declare who:{side} action:{self.one('flee', 'flee', 'retreat')}"
            yield "dm", "/init skip:true"
            yield "dm", "/resolve"

    def start(self):
        options = described(self.rules.options).values()
        rules = [self.one(*self.rules.presets)] + [
            f"{option.name}={spelled(self.one(*option.values))}"
            for option in options
            if option.values and self.rng.random() < 0.3
        ]
        place = self.maybe(0.5, distance=self.one(0, 5, 10, 30, 90, 400))
        place += self.maybe(0.2, setting="outdoors", max_distance=20)
        place += self.maybe(0.4, width=self.one(3, 5, 10, 20))
        return f"/encounter start edition:{self.rules.key}{place} rules:{', '.join(rules)}"

    def weapon(self):
        usual = self.one("long sword", "spear", "dagger", "long bow", "lance")
        return self.one(usual, self.one(*self.catalog.weapons.items))

    def character(self):
        fields = [self.one(*CLASSES), f"AC {self.rng.randint(-3, 9)}", f"hp {self.one(3, 20, 70)}"]
        fields += [f"weapon {self.weapon()}, {self.weapon()} +1", *self.rng.sample(EXTRAS[:5], 1)]
        return "; ".join(field for field in fields if self.rng.random() < 0.9) or "F1"

    def monsters(self):
        name, line = self.one(*self.catalog.monsters.items.items())
        stats = self.one(line, line, f"{self.one(*EXTRAS)}; {line}", self.character(), "")
        return (
            f"/add name:{name.title()} count:{self.one(1, 1, 2, 5)}"
            + self.maybe(0.3, side=self.one(*SIDES))
            + self.maybe(0.15, hidden="true", alias=self.one("Shape", "Ann"))
            + (f" stats:{stats}" if stats else "")
        )

    def anyone(self):
        return self.one(*self.state.combatants.values() or [None])

    def name(self, who=None):
        who = who or self.anyone()
        if who is None:
            return "Nobody"
        return self.one(*[who.name] * 6, who.stem, who.side, f"{who.name}, Ann")

    def declaration(self):
        who = self.anyone()
        action = self.one(*self.rules.actions, *["attack", "cast", "same"] * 4, "charge", "shoot")
        spell = self.one(*self.catalog.spells.items, "my own spell")
        line = f"/declare who:{self.name(who)} action:{action}"
        if action == "cast":
            line += f" using:{spell}" + self.maybe(0.2, time=self.one(0, 3, 10, 25))
        elif action == "item":
            line += f" using:{self.one('wand', 'potion', 'scroll')} of {spell}"
        else:
            line += self.maybe(0.2, using=self.one(spell, self.weapon(), "long sword, dagger"))
        line += self.maybe(0.7, target=self.name())
        line += self.maybe(0.1, move=self.one(-30, -5, 5, 20), mods=self.condition(), note="hm")
        line += self.maybe(0.1, whisper="Zzwhisper", **{"else": self.name()})
        return (who and self.one(who.owner, None)) or "dm", line

    def condition(self):
        return self.one(*self.catalog.conditions.items)

    def advance(self):
        state = self.state
        if state.locked or (state.phase == "surprise" and self.rng.random() < 0.9):
            dice = f"{self.name()}={self.one(1, 20)} 1"
            return "/resolve" + self.maybe(0.6, step="true") + self.maybe(0.1, rolls=dice)
        return "/init" + self.maybe(0.8, skip="true") + self.maybe(0.3, rolls="3 3")

    def interruption(self):
        one, who = self.one, f"who:{self.name()}"
        edit = one(
            f"side:{one(*SIDES)}",
            f"hidden:{one('true', 'false')}",
            f"alias:{one('Shape', 'none')}",
            f"owner:{one(*PLAYERS, 'none')}",
            f"status:{one('ok', 'dying', 'dead', 'fled', 'surrendered')}",
            f"distance:{one(-20, 0, 10, 200)}",
            f"surprised:{one(0, 1, 3)}",
            f"rank:{one(0, 1, 2, 3)}",
            f"order:{one('first', 'last', 'normal')}",
            f"stats:{one(*EXTRAS, *CLASSES, self.character())}",
        )
        return one(*["dm"] * 9, *PLAYERS), one(
            *[f"/edit {who} {edit}"] * 6,
            *[f"/hp {who} change:{one('-1', '-2d6', '+1d8', '=1', '=0', '-3d6 half')}"] * 2,
            *[f"/effect add {who} name:{self.condition()}" + self.maybe(0.5, rounds=2)] * 3,
            f"/effect remove {who} name:{self.condition()}",
            f"/remove {who}",
            f"/field width:{one(0, 5, 10)}",
            self.monsters(),
            f"/attack {who} target:{self.name()}"
            + self.maybe(0.3, using=self.weapon(), mods=self.condition()),
            f"/save {who} versus:{one('poison', 'breath', 'spell')}"
            + self.maybe(0.5, damage="2d6"),
            f"/morale {who} bonus:{one(0, -3, -40)}",
            f"/reaction {who}",
            f"/enter {who} rolls:{one('1', '4', '20 1', '19 19 3', 'initiative=3')}",
        )
