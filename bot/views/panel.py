"""The private menus with which a declaration is made in a few taps."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from bot.combat import spells
from bot.combat.arms import carried, suits, weapon_of
from bot.combat.declarations import describe, settle, standing_order
from bot.combat.fight import Fight
from bot.combat.state import Combatant, Declaration
from bot.combat.text import Refusal
from bot.combat.turning import turning_level
from bot.views.buttons import Moment
from bot.views.cards import Card, Choice, Menu, Message, bold, faint
from bot.views.secrets import Sight

PAGE = 25
MORE = "more"
NO_TARGET = "-"
AIMED = ("cast", "item", "ability", "breath")
_MOST_GROUP_MENUS = 4


def fingerprint(name: str) -> str:
    """Stands for a weapon, spell or side in a token, where the name itself might not fit."""
    return f"{crc32(name.encode()):x}" if name else ""


def paged(
    prompt: str, token: str, choices: Sequence[Choice], page: int = 0, several: bool = False
) -> Menu:
    """The last entry of a full page turns to the next, and the last page back to the first."""
    if len(choices) > PAGE:
        pages = -(-len(choices) // (PAGE - 1))
        page %= pages
        turn = Choice(f"More… (page {page + 1} of {pages})", f"{MORE}{page + 1}")
        choices = [*choices[page * (PAGE - 1) : (page + 1) * (PAGE - 1)], turn]
    return Menu(prompt, token, tuple(choices), several)


def usable(fight: Fight, who: Combatant) -> list[str]:
    """Everything that a menu may offer it to use."""
    own = [*map(str, who.stats.weapons), *who.stats.spells]
    return list(dict.fromkeys([*own, *fight.rules.catalog.spells.items, *spells.ITEM_KINDS]))


def legal_deeds(fight: Fight, who: Combatant) -> Iterator[tuple[str, str]]:
    """Each action that it may declare now, with each weapon that suits it."""
    for name, action in fight.rules.actions.items():
        arms = [""]
        if action.arms and not action.bare_handed:
            fitting = [
                str(a) for a in carried(who) if suits(weapon_of(fight.rules, a), action.arms)
            ]
            arms = fitting[:3] or ([""] if action.arms == "melee" and name != "set" else [])
        if name == "turn" and turning_level(who) < 1:
            continue
        if name == "cast" and who.stats.classes and not who.stats.is_caster:
            continue
        for using in arms if name in ("attack", "shoot", "throw") else arms[:1]:
            trial = next(iter(fight.rules.catalog.spells.items)) if name == "cast" else using
            try:
                settle(fight, who, Declaration(name, using=trial))
            except Refusal:
                continue
            yield name, using if name in ("attack", "shoot", "throw") else ""


class Panel:
    """`key` names whom it is for: `c7` is a combatant, and `g7` a group."""

    def __init__(self, moment: Moment, sight: Sight, fight: Fight) -> None:
        self.moment, self.sight, self.fight = moment, sight, fight

    def subjects(self) -> dict[str, list[Combatant]]:
        """Those whom the caller may declare for: groups first, and then whoever has yet to."""
        fight = self.fight
        able = [who for who in self.sight.combatants if not fight.unable(who)]
        own = sorted(
            (w for w in able if w.owner == fight.caller.id), key=lambda w: bool(w.declared)
        )
        found = {f"c{who.id}": [who] for who in own}
        if fight.by_dm:
            for who in sorted(able, key=lambda who: who.hidden):
                if not who.owner:
                    found.setdefault(f"g{who.group}", []).append(who)
            alone = (w for w in able if w.owner or len(found[f"g{w.group}"]) > 1)
            found |= {f"c{who.id}": [who] for who in alone}
        return found

    def title(self, key: str) -> str:
        id = int(key[1:])
        return self.sight.group_name(id) if key[0] == "g" else self.sight.name(id)

    def ask(self, key: str, question: str, *menus: Menu) -> Message:
        return Message((Card("", (f"{bold(self.title(key))}: {question}",), "declare"),), menus)

    def actions(self, key: str, page: int = 0, who_page: int = 0) -> Message:
        subjects, token = self.subjects(), self.moment.token
        who = subjects[key][0]
        choices = [Choice("Same as last round", "same:")] if who.last_declared else []
        for name, using in legal_deeds(self.fight, who):
            label = (
                f"{name.capitalize()} with {using}"
                if using
                else f"{name.capitalize()} · {self.fight.rules.actions[name].summary}"
            )
            choices.append(Choice(label, f"{name}:{fingerprint(using)}"))
        menus = [paged("Choose an action", token("act", key), list(dict.fromkeys(choices)), page)]
        if len(subjects) > 1:
            others = [Choice(self.title(other), other) for other in subjects]
            menus.append(paged("Or declare for someone else", token("who"), others, who_page))
        return self.ask(key, "what do you do?", *menus)

    def powers(self, key: str, action: str, page: int = 0) -> Message:
        who, known = self.subjects()[key][0], self.fight.rules.catalog.spells
        own = [name for name in who.stats.spells if known.find(name)]
        names = (
            spells.ITEM_KINDS
            if action == "item"
            else list(dict.fromkeys(own)) or sorted(known.items)
        )
        choices = [Choice(name, fingerprint(name)) for name in names]
        what = "spell" if action == "cast" else "item"
        return self.ask(
            key,
            f"which {what}?",
            paged(f"Choose the {what}", self.moment.token("use", key, action), choices, page),
        )

    def targets(self, key: str, action: str, using: str, page: int = 0) -> Message:
        sight, fight, who = self.sight, self.fight, self.subjects()[key][0]
        rule = spells.rule_for(fight, who, Declaration(action, using=using))
        friendly, armed = (
            rule is not None and rule.aim == "friend",
            fight.rules.actions[action].arms,
        )
        there = [
            w
            for w in sight.combatants
            if not w.hidden and (w.standing or (friendly and w.status == "dying"))
        ]
        there = sorted(
            (w for w in there if not armed or w.side != who.side),
            key=lambda w: (w.side == who.side) != friendly,
        )
        area = not armed and (rule is None or rule.aim == "area")
        choices = [Choice("The nearest foe" if armed else "No target", NO_TARGET)]
        if area:
            choices += [
                Choice(f"All of {side}", f"s{fingerprint(side)}")
                for side in dict.fromkeys(w.side for w in there)
            ]
        crowds = dict.fromkeys(w.group for w in there if len(sight.groups[w.group]) > 1)
        choices += [Choice(sight.group_name(group), f"g{group}") for group in crowds]
        choices += [Choice(sight.name(each), f"c{each.id}") for each in there]
        token = self.moment.token("aim", key, action, fingerprint(using))
        return self.ask(
            key,
            f"{action}{f' ({using})' * bool(using)}. Who is the target?",
            paged("Choose the target", token, choices, page, area),
        )

    def standing_orders(self, *, with_menus: bool = True) -> Message:
        """What the DM's groups will do, each with a menu that changes it in one pick."""
        groups = {key: members for key, members in self.subjects().items() if key[0] == "g"}
        lines: list[str] = []
        menus: list[Menu] = []
        for key, members in groups.items():
            who = members[0]
            order = "hidden, and doing nothing"
            if who.declared or not who.hidden:
                order = self.sight.text(
                    describe(self.fight, who.declared or standing_order(self.fight, who))
                )
            lines.append(f"{bold(self.title(key))}: {order}")
            if with_menus and len(menus) < _MOST_GROUP_MENUS:
                choices = list(dict.fromkeys(self.whole_orders(who)))[:PAGE]
                menus.append(
                    Menu(
                        f"New order for {self.title(key)}",
                        self.moment.token("order", key),
                        tuple(choices),
                    )
                )
        if not lines:
            return Message()
        hint = faint("These stand unless you /declare otherwise.")
        return Message((Card("Your orders", (*lines, hint), "secret"),), tuple(menus))

    def whole_orders(self, who: Combatant) -> Iterator[Choice]:
        """Orders that need no further question. An area is named outright: a whole side."""
        known = self.fight.rules.catalog.spells
        foes = next((foe.side for foe in self.fight.foes(who)), who.side)
        for name in who.stats.spells[:8]:
            if rule := known.find(name):
                side = who.side if rule.helps else foes
                aim = f"s{fingerprint(side)}" if rule.aim == "area" else NO_TARGET
                yield Choice(
                    f"Cast {name}{f' on {side}' * (rule.aim == 'area')}",
                    f"cast:{fingerprint(name)}:{aim}",
                )
        for action, using in legal_deeds(self.fight, who):
            if action not in (*AIMED, "other", "bind"):
                yield Choice(
                    f"{action.capitalize()}{f' with {using}' * bool(using)}",
                    f"{action}:{fingerprint(using)}:{NO_TARGET}",
                )
