"""Makes up commands, with good and bad values for every option. A new option needs a value here
unless it is a switch, a number or a choice."""

from bot.combat.options import described, spelled
from bot.commands import COMMANDS, fields_of
from bot.editions import EDITIONS
from bot.views.secrets import Sight
from tests.combat.improviser import EXTRAS, SIDES, Improviser

DM, ANN, BOB, ADMIN, STRANGER = USERS = ("101", "102", "103", "104", "105")
ROLE = "900"  # the DM has it
SECRET = r"zzhush[a-z]{3}q"  # too long to turn up by chance in the bytes of a picture

_BAD_TEXT = (
    *(" ", "nobody", "0", "-1", "1d0", "9" * 30, "=", ",", "a=b=c", "1-", "½", "٣", "İß", "🐉"),
    *("@everyone", "**_`", "<@101>", "\x01\x02 2", "a\nb", "{0}%s", "'; --", "all", "none"),
)
_DICE = ("1d20+3", "3d6x10", "4d6kh3", "6#3d6", "2-in-6", "d%", "2-8", "1d6/0", "100d100")
_CHARACTERS = ("Ann", "Bo", "Cy", "Éowyn of the *Mark*")
_MONSTERS = ("orc", "ghoul", "wight", "troll", "skeleton", "Grue")
_SPELLS = ("sleep", "magic missile", "cure light wounds", "hold person", "web", "Frost Dart")
_GEAR = ("potion of healing", "potion of healing", "torch")
_CLASSES = ("fighter", "cleric", "magic-user", "thief")
_BLOCKS = (
    "Goblins (3): AC 6; MV 6; HD 1-1; hp 4, 3, 5; #AT 1; D 1-6",
    "Ghoul: AC 6; HD 2; #AT 3; D 1-3/1-3/1-6; SA paralysis\n\nOgre: AC 5; HD 4+1; D 1-10",
    "Orcs (2): hp 4, 5",
)
# Chances of being given, for the options that would otherwise crowd out ordinary play.
_CHANCES = {"who": 0.7, "target": 0.7, "skip": 0.7, "stats": 0.5, "file": 0.95, "rules": 0.8}
_CHANCES |= {"fights": 1, "rolls": 0.12, "owner": 0.1, "status": 0.1, "away": 0.1, "role": 0.5}


class Whims(Improviser):
    """`state` is the fight of the channel in which `user` is about to type."""

    def __init__(self, edition, seed):
        super().__init__(edition, seed)
        self.user, self.secrets = DM, 0

    def chance(self, of):
        return self.rng.random() < of

    def secret(self):
        """A word that has not been used before, and that matches SECRET."""
        self.secrets += 1
        return "Zzhush" + "".join(chr(97 + self.secrets // 26**at % 26) for at in range(3)) + "q"

    def options(self, command, wanted=()):
        """By the names that users type. Those that are `wanted` are given for certain."""
        fields = fields_of(command)
        usual = min(0.4, 1.5 / max(1, len(fields)))
        given = {
            name: self.good(command.path, field)
            for name, field in fields.items()
            if field.required or name in wanted or self.chance(_CHANCES.get(name, usual))
        }
        self._make_them_agree(command.path, given)
        if given and self.chance(0.12):
            name = self.one(*given)
            given[name] = self.bad(fields[name])
        return given

    def _make_them_agree(self, path, given):
        if path == "config set":
            option = self.one(*described(self.rules.options).values())
            given |= {"option": option.name, "value": spelled(self.one(*option.values or [2]))}
        elif path == "declare" and given["action"] in ("cast", "item"):
            spell = self.one(*_SPELLS, self.one(*self.catalog.spells.items))
            given["using"] = spell if given["action"] == "cast" else f"wand of {spell}"
        elif path == "add" and (given.get("hidden") or given.get("alias")):
            given |= {"name": self.secret(), "like": self.one(*_MONSTERS)}
            given.pop("owner", None)
        elif path == "encounter start" and "same" not in given:
            given.setdefault("edition", self.rules.key)

    def bad(self, field):
        option = field.option
        if field.type is bool:
            return self.one(True, False)
        if field.type is int:
            return self.one(option.least - 1, option.least, option.most + 1, 0, -1, 2**53)
        if option.kind in ("user", "role"):  # Discord gives nothing but an id
            return "999" if option.kind == "user" else "901"
        return self.one(*_BAD_TEXT, "W" * min(option.longest, 5000), "_" * (option.longest + 1))

    def good(self, path, field):
        if field.type is bool:
            return self.chance(0.8)
        if field.choices:
            return self.one(*field.choices)
        if field.option.kind == "user":
            return self.one(*USERS)
        if field.type is int:
            numbers = _NUMBERS.get(field.name, (0, 1, 1, 2, 3))
            return min(max(self.one(*numbers), field.option.least), field.option.most)
        family = path.split()[0]
        for key in (f"{path} {field.name}", f"{family} {field.name}", field.name):
            if values := _TEXTS.get(key):
                return values(self) if callable(values) else self.one(*values)
        raise AssertionError(f"Give /{path} {field.name}: some values in {__file__}.")

    def seen(self):
        """The names that this user can know, and so would type."""
        if self.state is None:
            return []
        sight = Sight(self.state, dm=self.user in self.state.dms)
        return [(who, sight.name(who), sight.kind(who)) for who in sight.combatants]

    def someone(self, *, own=False):
        seen = self.seen()
        mine = [each for each in seen if own and each[0].owner == self.user]
        if not seen:
            return "Ann"
        who, name, kind = self.one(*mine or seen)
        return self.one(*[name] * 6, kind, who.side, f"{name}, {self.one(*seen)[1]}")

    def effect(self):
        held = [effect.name for who, *_ in self.seen() for effect in who.effects]
        return self.one(*held, *held, self.condition())

    def house_rules(self):
        rules = [self.one(*self.rules.presets)] + [
            f"{option.name}={spelled(self.one(*option.values))}"
            for option in described(self.rules.options).values()
            if option.values and option.name != "pictures" and self.chance(0.1)
        ]
        by_post = ["advance=when_ready", "deadline_hours=1"] * self.chance(0.4)
        return ", ".join(rules + by_post)

    def character_name(self):
        usual = {ANN: "Ann", BOB: "Bo"}.get(self.user, "Cy")
        return self.one(*[usual] * 8, *_CHARACTERS)

    def sheet(self):
        return f"{self.one('F3', 'C5', 'MU5', 'T4')}; AC 4; hp {self.one(6, 30)}; weapon mace"

    def answer(self, blank):
        """What is written in a form."""
        if blank.name == "whisper":
            return self.secret()
        good = {"target": self.someone(), "else": self.someone(), "move": "10 ft", "mods": "+2"}
        return self.one(*[good.get(blank.name, "Hm."), blank.filled] * 4, self.one(*_BAD_TEXT))


_NUMBERS = {
    "distance": (0, 10, 30, 90),
    "max_distance": (20, 100),
    "width": (0, 5, 10, 20),
    "move": (-30, -5, 5, 20),
    "bonus": (-40, -2, 3),
    "count": (1, 2, 3, 12),
    "hp": (4, 20, 50),
    "dexterity": (3, 12, 18),
    "xp": (10, 3000, 40_000),
    "gp": (10, 3000, 40_000),
    "fights": (1,),
}
# By a command's path or first word and the option's name, or else by the name alone.
_TEXTS = {
    "who": lambda whims: whims.someone(own=True),
    "target": Whims.someone,
    "else": Whims.someone,
    "whisper": Whims.secret,
    "note": ("Hm.", "*" * 150),
    "action": lambda whims: whims.one(
        whims.one(*whims.rules.actions), "attack", whims.one("attack", "cast", "same")
    ),
    "using": Whims.weapon,
    "weapon": Whims.weapon,
    "mods": ("+2", "rear", "-1, prone"),
    "rolls": ("1", "4", "7", "3 5", "20 1", "14 5", "initiative=3", "party=4, monsters=2"),
    "stats": lambda whims: whims.one(whims.sheet(), whims.character(), whims.one(*EXTRAS)),
    "side": SIDES,
    "aware": SIDES,
    "chance": ("party=5/6", "monsters=90%", "party=6/6, monsters=0/6"),
    "alias": ("Shape", "Ann", "Big _thing_"),
    "edit alias": ("Shape", "none"),
    "like": _MONSTERS,
    "appearing": ("1d4", "2-5"),
    "change": ("-1", "-2d6", "+1d8", "=1", "=0", "full", "-3d6 half", "-2d6 fire"),
    "versus": ("poison", "breath", "spell"),
    "damage": ("2d6", "6d6 fire"),
    "dice": _DICE,
    "spell": ("cure light wounds", "cure light wounds", *_SPELLS),
    "item": _GEAR,
    "gear": ("3 potion of healing, 6 torch", "20 arrows, 2 potion of healing"),
    "memorised": ("cure light wounds x2", "sleep, magic missile"),
    "class": _CLASSES,
    "character level class": ("fighter", "fighter", "cleric"),
    "apply who": lambda whims: whims.one("Bo", "Bo", whims.someone()),
    "use target": ("Ann", "Ann", "party"),
    **dict.fromkeys(("use rolls", "cast rolls", "character level rolls"), ("1", "4", "3 4")),
    "strength": ("9", "16", "18/76"),
    "edition": lambda whims: whims.one(*[whims.rules.key] * 8, *EDITIONS),
    "rules": Whims.house_rules,
    "option": ("morale",),
    "value": ("off",),
    "role": (ROLE,),
    "topic": lambda whims: whims.one(
        whims.one(*COMMANDS), whims.one(*whims.rules.actions), whims.condition(), "rules", "orc"
    ),
    "prep": ("Crypt",),
    "prep name": ("Crypt", "Crypt", "Gate"),
    "encounter name": ("The Moathouse", "# [x](y)"),
    "join name": Whims.character_name,
    "join stats": Whims.sheet,
    "character name": Whims.character_name,
    "character paste file": ("Ann\nFighter 3; AC 4; hp 20; Str 16", "Bo, C5: AC 2; hp 24"),
    "file": _BLOCKS,
    "add name": lambda whims: whims.one(*_MONSTERS, whims.one(*whims.catalog.monsters.items)),
    "monster name": ("Grue", "Grue", "orc"),
    "spell name": ("Frost Dart", "Frost Dart", "sleep"),
    "spell stats": ("level 1; time 2; 2d6 fire; save half", "level 3; 1d6 cold"),
    "effect add name": Whims.condition,
    "effect remove name": Whims.effect,
    "config preset name": lambda whims: whims.one(*whims.rules.presets),
}
