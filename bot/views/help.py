"""/help: what to do next, and what a command, action or option means."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from bot.combat.catalog import Condition
from bot.combat.commands import Command
from bot.combat.options import RuleOption, departures, described, spelled
from bot.combat.ruleset import Ruleset
from bot.combat.state import OptionValue
from bot.combat.text import fold, listed
from bot.combat.traits import REGISTER, Entry, parse
from bot.combat.traits.register import SECTIONS
from bot.combat.traits.remarks import is_offered
from bot.combat.traits.terms import RESULTS
from bot.commands import COMMANDS, fields_of, usage
from bot.views.cards import Card, bold, faint, subhead
from bot.views.spells import spell_lines

_SUBJECTS = {
    "dice": (
        "d20, d%, 3d6+2, 3d6x10, (1d4+1)*10, and 2d6/2, which rounds down.",
        "4d6kh3 keeps the highest three; kl, dl and dh work alike. 1d6! explodes, and 4d6r1 "
        "rerolls ones.",
        "6#3d6 rolls six times. 1d20+2>=15, 2-in-6 and 15% say whether they succeed.",
        "A range is read as the books print it: 2-8 is 2d4. Words after the dice are a label.",
        "1d20; 1d8 makes two rolls. 1d4-1 min 1 has a least total. 1d20 adv, 4d6 drop lowest and "
        "most of what other bots take work too.",
    ),
    "stats": (
        "A stat line is what modules print. Fields come in any order, and all are optional:",
        "F7; AC 2; hp 44; Str 18/76; Dex 16; weapon long sword +1, long bow; armor plate, shield",
        "AC 4; HD 6+6; hp 31, 28; #AT 3; D 5-8/5-8/2-12; MV 12; SZ L; ML 14; THAC0 13; Save F6",
        "MU5; spells sleep, web; race elf; surprises 3; surprised 1; traits undead, leader",
        "C2; XP 1800; hp 7/12; memorised bless, cure light wounds x2; gear 20 bullets, 2 oil",
        "AC is the final figure. A written D or THAC0 includes every bonus.",
    ),
    "between": (
        "When a fight ends, the party goes on. /party shows it, and /hp, /save, /effect and /edit "
        "still work.",
        "Players: /cast a cure, /use a potion, /character level, and /character set memorised: "
        "for the day's spells. /edit away:true sits an absent player out.",
        "The DM: /time passes turns, /rest heals and brings spells back, and /award shares out "
        "experience.",
        "Only what a stat line lists under memorised and gear is counted.",
    ),
    "library": (
        "What you save is yours alone, and counts in the fights that you run on this server.",
        "/monster save name:Bog Ghoul like:ghoul stats:HD 3 keeps a monster for /add.",
        "/prep save keeps a fight's foes for /encounter start prep:. The hidden wait for a button.",
        "/spell save keeps a spell. Its stats: are fields between semicolons:",
        "level 2 · cleric · time 3 · area · one foe · one friend · self · touch · range 60",
        "2d6 fire · 1d6 per level · max level 10 · heal 1d8 · kills · flees · ends blind",
        "blind 1d4 rounds · hasted 1 turn per level · save half · save negates vs wand -2",
        "1d4 creatures · up to 4 HD · not undead · only persons · note, and what you must apply",
    ),
    "ambush": (
        "/add them with hidden:true, and /surprise. The table learns only that it is surprised.",
        "The hidden need an order before each /resolve. They stay hidden while they wait or move.",
    ),
    "ranks": (
        "/encounter start width:10, or /field width:10, gives the place ranks. /field shows them.",
        "Only the front rank strikes or is struck in melee. Spears and pole arms reach from the "
        "second.",
        "/edit rank: sets the marching order. Otherwise it is the order of joining, casters last.",
    ),
    "chases": (
        "Declare flee to run, and pursue to follow. The DM's combatants follow by themselves.",
        "Each round ends with the gap. A pursuer who comes within reach engages, and one who is "
        "not gaining gives up in the end.",
    ),
    "rolls": (
        "To use real dice, type them in rolls:. Any that you leave out are rolled, and ✎ "
        "marks yours.",
        "/surprise and /init take a die for each side: rolls:4 2, or rolls:party=4, monsters=2.",
        "/resolve takes each roll in turn, the d20 and after a hit the bare damage: "
        "rolls:Ann=14 5.",
        "With /character set own_dice:true, the round waits for your /enter. You may enter ahead: "
        "the d20 and the damage for each attack, and rolls:initiative=4 before /init.",
    ),
    "post": (
        "To play by post, start with rules:advance=when_ready, deadline_hours=24, silent=repeat.",
        "Each round then plays itself when the last declaration is in or time is up, and pings "
        "whoever is next. It stops for what the DM must apply.",
        "/declare takes else:, whom to turn on if the target is gone, and whisper:, for the DM.",
    ),
}
_OTHER_WORDS = {"width": "ranks", "rank": "ranks", "chase": "chases", "hidden": "ambush"}
_OTHER_WORDS |= {
    "house rules": "rules",
    "house": "rules",
    "play by post": "post",
    "ac": "stats",
    "thac0": "stats",
}
_ROUND = (
    f"{bold('1.')} The DM: /encounter start, then /add or /paste monsters. Players: /join.",
    f"{bold('2.')} The DM: /surprise, if there is a chance of it.",
    f"{bold('3.')} Each round, players /declare. The DM rolls /init, and then /resolve.",
    f"{bold('4.')} /why explains the order, /undo takes a change back, and /encounter end ends it.",
)
_FIGURES = (
    "Damage: 2d6 fire · 20 damage · current hit points · full hit points",
    f"A result: {' · '.join([*RESULTS, 'saps 1d6'])}",
    "Its length: 2d4 rounds · 8 turns",
    "The save: +2 · vs wand · no save · save half · save negates",
    "Whom: not elves · up to 3 hd · 25%",
    "Which blow: first · last · blow 2 · on 20",
    "How often: 3 a day · every 3 rounds",
)
_LISTS = ("commands", "actions", "modifiers", "options", "spells", "weapons", "monsters", "traits")


def topics(rules: Ruleset) -> list[str]:
    traits = [name for name, entry in REGISTER.items() if is_offered(entry, rules.own_traits)]
    variants = [*described(rules.options), *rules.presets]
    return [*_LISTS, "rules", "presets", *_SUBJECTS, *COMMANDS, *rules.actions, *variants, *traits]


def overview(rules: Ruleset, next_move: str) -> tuple[Card, ...]:
    more = faint(
        "/help topic: takes any command, action or option, or "
        f"{listed([*_LISTS, 'rules', 'presets', *_SUBJECTS], 'or')}."
    )
    return (
        Card("What to do next", (next_move,), "declare"),
        Card(f"A fight in {rules.title}", (*_ROUND, more)),
    )


def explain(topic: str, rules: Ruleset, chosen: Mapping[str, OptionValue]) -> tuple[Card, ...]:
    """A word may be a command, an action and an option at once, and then all are explained. One
    that this edition does not know gets no cards."""
    word, options = fold(topic.lstrip("/")), described(rules.options)
    cards = [_command(c) for path, c in COMMANDS.items() if word in (fold(path), path.split()[0])]
    if word in rules.actions:
        cards.append(Card(f"The action {word}", (f"{rules.actions[word].summary}.",), "melee"))
    for name, option in options.items():
        if word in (fold(name), *fold(name).split(), *map(fold, option.values)):
            cards.append(Card(f"The option {name}", tuple(_option(option, chosen[name])), "magic"))
    cards += [_preset(rules, name) for name in rules.presets if word in (fold(name), "presets")]
    if (subject := _OTHER_WORDS.get(word, word)) in _SUBJECTS:
        cards.append(Card(subject.capitalize(), tuple(_subject(subject, rules))))
    if subject in ("rules", "options"):
        cards.append(rules_card(rules, chosen))
    if word in _LISTS:
        cards.append(
            Card(f"{word.capitalize()} in {rules.title}", tuple(_listing(word, rules, chosen)))
        )
    if not cards and (condition := rules.catalog.conditions.find(topic)):
        cards.append(Card("", (_condition(condition, rules),)))
    if spell := rules.catalog.spellbook.find(topic):
        cards.append(
            Card(
                f"The spell {spell.name}",
                tuple(spell_lines(rules, spell)),
                "magic",
            )
        )
    trait = REGISTER.get(word) or REGISTER.get(parse(word).name)
    if trait and is_offered(trait, rules.own_traits):
        cards.append(Card(f"The trait {trait.name}", _trait([trait])))
    return tuple(cards)


def is_about_the_rules(topic: str) -> bool:
    return _OTHER_WORDS.get(fold(topic), fold(topic)) == "rules"


def rules_card(
    rules: Ruleset, chosen: Mapping[str, OptionValue], title: str = "The rules here"
) -> Card:
    known = described(rules.options)
    lines = [
        f"{name} = {bold(spelled(value))}: {known[name].meaning(value)}."
        for name, value in departures(rules.options, chosen).items()
    ]
    lines = (
        ["These differ from its defaults:", *lines] if lines else ["Every rule is at its default."]
    )
    return Card(f"{title}: {rules.title}", tuple(lines), "magic")


def _subject(subject: str, rules: Ruleset) -> Iterator[str]:
    scale = rules.scale
    for line in _SUBJECTS[subject]:
        line = line.replace("THAC0 13", f"THAC0 {scale.attack(13)}")
        yield scale.reworded(line).replace("THAC0", scale.to_hit)
    if subject == "stats" and scale.ascends:
        yield f"Here AC counts up from {scale.unarmoured}. DAC and THAC0 give descending figures."
    elif subject == "stats":
        yield "AAC and AB give ascending figures. The option armor_class has all of them count up."


def _preset(rules: Ruleset, name: str) -> Card:
    changes = [f"{key} = {bold(spelled(value))}" for key, value in rules.presets[name].items()]
    use = faint(f"Choose it with /config preset, or for one fight with rules:{name}.")
    lines = changes or ["Every option at its default."]
    return Card(f"The preset {name}", (*lines, use), "magic")


def _command(command: type[Command]) -> Card:
    who = {"dm": " For the DM.", "dm or admin": " For the DM or an admin.", "admin": " For admins."}
    options = (f"{bold(field.name)}: {field.option.help}" for field in fields_of(command).values())
    return Card(
        f"/{command.path}",
        (f"{command.__doc__}{who.get(command.access, '')}", faint(usage(command)), *options),
    )


def _option(option: RuleOption, value: OptionValue) -> Iterator[str]:
    yield f"{option.help}."
    choice = (
        f"Choose from {listed(option.values, 'or')}" if option.values else f"It is {option.allowed}"
    )
    yield f"Now {bold(spelled(value))}. {choice}."


def option_lines(rules: Ruleset, chosen: Mapping[str, OptionValue]) -> Iterator[str]:
    for name, option in described(rules.options).items():
        others = [value for value in option.values if value != spelled(chosen[name])]
        yield f"{name} = {bold(spelled(chosen[name]))}" + (
            f" (or {', '.join(others)})" if others else ""
        )
        yield faint(option.help)


def _listing(subject: str, rules: Ruleset, chosen: Mapping[str, OptionValue]) -> Iterator[str]:
    catalog = rules.catalog
    if subject == "commands":
        yield from (f"{bold(f'/{path}')} {command.__doc__}" for path, command in COMMANDS.items())
    elif subject == "actions":
        yield from (f"{bold(name)}: {action.summary}" for name, action in rules.actions.items())
    elif subject == "modifiers":
        yield "Give them in mods: for one declaration, or keep them on with /effect add."
        yield from (_condition(each, rules) for _, each in sorted(catalog.conditions.items.items()))
    elif subject == "traits":
        yield from _traits(rules)
    elif subject == "spells":
        yield f"These are played: {', '.join(sorted(catalog.spells.items))}."
        yield faint(
            f"I know {len(catalog.spellbook.items)} in all, by level and casting time, and tell "
            "the DM what to apply. /help topic: takes any spell's name."
        )
    elif subject == "options":
        yield from option_lines(rules, chosen)
    else:
        yield ", ".join(sorted(getattr(catalog, subject).items))


def _traits(rules: Ruleset) -> Iterator[str]:
    yield rules.scale.reworded("Give them in a stat line: AC 6; HD 2; traits undead, poison +2")
    for heading, entries in SECTIONS.items():
        yield subhead(heading)
        offered = (entry for entry in entries if is_offered(entry, rules.own_traits))
        for _, alike in groupby(offered, key=lambda entry: entry.help):
            yield from _trait(list(alike))
    yield subhead("The figures of an attack, in any order")
    yield from _FIGURES


def _trait(alike: Sequence[Entry]) -> tuple[str, str]:
    examples = (example for entry in alike for example in entry.examples)
    return " · ".join(examples), faint(f"{alike[0].help}.")


def _condition(each: Condition, rules: Ruleset) -> str:
    numbers = {"to hit": each.attack or each.aura, "damage": each.damage, "to be hit": each.defence}
    ac = -each.ac if rules.scale.ascends else each.ac
    numbers |= {"AC": ac, "saves": each.saves, "initiative": each.initiative}
    facts = [f"{value:+} {name}" for name, value in numbers.items() if value]
    words = {"idle": "cannot act", "helpless": "is hit automatically", "mute": "cannot cast"}
    words |= {"no shield": "no shield counts", "no dexterity": "no Dexterity counts"}
    words |= {"against gazes": "only against a gaze", "ends on a wound": "a wound ends it"}
    facts += each.traits
    facts += [text for tag, text in words.items() if tag in each.tags]
    return bold(each.name) + (f": {', '.join(facts)}" if facts else "")
