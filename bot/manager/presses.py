"""Turns a button or a menu pick into the command that it stands for."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from bot.combat import engine
from bot.combat.commands import (
    Add,
    Apply,
    ApplyByButton,
    Award,
    Command,
    Declare,
    Edit,
    Init,
    MoraleCheck,
    PrepAdd,
    Resolve,
    ResolveByButton,
    Start,
    Surprise,
)
from bot.combat.fight import Fight
from bot.combat.handlers.rounds import Undeclared
from bot.combat.magic.declared import rule_for
from bot.combat.party.experience import unawarded
from bot.combat.round.declarations import SAME
from bot.combat.round.repeating import allowed
from bot.combat.round.upkeep import phase_title
from bot.combat.state import Combatant, Declaration
from bot.combat.text import GROUP, Refusal, listed, reference
from bot.commands import Undo, Why
from bot.manager import arrivals, fights, reading
from bot.manager.requests import Press, Reply
from bot.manager.visit import Visit
from bot.views.buttons import waves
from bot.views.cards import Message, message
from bot.views.choices import MORE, NO_TARGET, fingerprint, usable
from bot.views.panel import Panel

_COMMANDS: dict[str, Command] = {
    "surprise": Surprise(),
    "init": Init(),
    "skip": Init(skip=True),
    "step": Resolve(step=True),
    "resolve": ResolveByButton(),
    "onward": ResolveByButton(),
    "rollfor": ResolveByButton(roll_for=True),
}
_FOR_THE_DM = {verb: type(command) for verb, command in _COMMANDS.items()}
_FOR_THE_DM |= {"undo": Undo, "morale": MoraleCheck, "apply": Apply, "award": Award, "book": Add}
_FOR_THE_DM |= {"wave": PrepAdd}
_NOBODY = "You have nobody here who can act now. /status shows why, and /join brings someone in."
_OUT_OF_DATE = "That menu is out of date. Press Declare again."


async def press(visit: Visit, command: Press) -> Reply:
    _, verb, stamp, *arguments = [*command.token.split(":"), "", "", ""]
    if verb in _FOR_THE_DM:
        engine.check_rights(visit.record.state, _FOR_THE_DM[verb], visit.caller)
    if stamp != visit.moment.stamp(verb):
        cause = (
            "The fight has changed since that button was shown"
            if verb == "undo"
            else "That button's moment has passed"
        )
        raise Refusal(
            f"{cause}, so nothing was done. Now: {phase_title(visit.fight)}. /status has fresh "
            "buttons."
        )
    fight = visit.fight
    if verb == "resolve" and fight.in_surprise and (silent := fight.owing()):
        raise Undeclared(f"Still to declare: {listed(silent)}. Wait, or go on without them.")
    if verb in _COMMANDS:
        return await fights.play(visit, _COMMANDS[verb])
    if verb == "undo":
        return await fights.undo(visit, Undo())
    if verb == "why":
        return await reading.why(visit, Why())
    if verb == "award":
        if (worth := unawarded(fight)) and str(worth) != arguments[0]:
            raise Refusal("The fight has changed since that button was shown. Use /award.")
        return await fights.play(visit, Award())
    if verb == "next":
        return await _next_fight(visit)
    engine.check_running(visit.record.state)
    if verb == "morale":
        due = [who for who in fight if str(who.group) == arguments[0] and who.morale_due]
        if not due:
            raise Refusal("That check has been made, or is no longer due. /morale rolls another.")
        return await fights.play(visit, MoraleCheck(_referring_to(due)))
    if verb == "apply":
        return await fights.play(visit, _answer(fight, *arguments[:3]))
    if verb == "book":
        return await arrivals.fill_in(visit, *arguments[:2])
    if verb == "wave":
        return await fights.play(
            visit, Edit(_referring_to(_wave(fight, *arguments[:2])), hidden=False)
        )
    if verb == "same":
        return await _same(visit)
    return await _Taps(visit, command.values).tap(verb, arguments)


async def _next_fight(visit: Visit) -> Reply:
    """Only for the DM, since whoever starts a fight becomes its DM."""
    if not visit.by_dm:
        raise Refusal(
            "That button is the DM's. To run the next fight yourself, use /encounter start "
            "same:true."
        )
    return await fights.start(visit, Start(same=True))


def _referring_to(combatants: Iterable[Combatant]) -> str:
    return ",".join(map(str, combatants))


def _wave(fight: Fight, group: str, kind: str) -> list[Combatant]:
    """With no group, all who lie hidden. An undo can give a group's number to another kind."""
    waiting = [
        who
        for members in waves(fight.state)
        for who in members
        if not group or (str(who.group), fingerprint(who.stem)) == (group, kind)
    ]
    if not waiting:
        raise Refusal("They are hidden no longer. /status shows who is.")
    return waiting


def _answer(fight: Fight, answer: str, first: str, topic: str) -> ApplyByButton:
    """A button stands for the open questions on that topic whose first victim has that id."""
    on_topic = (each for each in fight.state.questions if each.topic == topic)
    asked = (each.about for each in on_topic if str(each.about[0]) == first)
    about = [who for id in next(asked, ()) if (who := fight.get(id))]
    if not about:
        raise Refusal("That has been answered, or the round has gone on. /save and /edit remain.")
    return ApplyByButton(_referring_to(about), "no" if answer == "no" else "yes", topic=topic)


async def _same(visit: Visit) -> Reply:
    fight = visit.fight
    own = [w for w in fight if w.owner == visit.caller.id and not w.hidden and not fight.unable(w)]
    if not own and visit.by_dm:
        raise Refusal(
            "Your monsters keep their orders by themselves. Press Roll initiative when ready."
        )
    if not own:
        raise Refusal(_NOBODY)
    repeating = _able_to(fight, own, Declaration(SAME))
    chosen = [who for who in repeating if not who.declared] or repeating
    reply = await fights.play(visit, Declare(SAME, _referring_to(chosen)))
    return _with_next_panel(visit, reply)


def _able_to(fight: Fight, members: list[Combatant], declaration: Declaration) -> list[Combatant]:
    """If none is, then all of them, so that the engine says why not."""
    return [who for who in members if allowed(fight, who, declaration)] or members


def _with_next_panel(visit: Visit, reply: Reply) -> Reply:
    """A player's henchman comes up next, so that it costs no tap to choose."""
    owing = [who for who in visit.fight.owing() if who.owner == visit.caller.id]
    if not owing:
        return reply
    panel = Panel(visit.moment, visit.sight, visit.fight).actions(f"c{owing[0].id}")
    return structs.replace(
        reply, private=Message(reply.private.cards + panel.cards, panel.controls)
    )


class _Taps:
    """The Declare panel. Each token carries the choices made so far."""

    def __init__(self, visit: Visit, values: Sequence[str]) -> None:
        self.visit, self.values = visit, values
        self.panel = Panel(visit.moment, visit.sight, visit.fight)
        self.subjects = self.panel.subjects
        turned = (value.removeprefix(MORE) for value in values if value.startswith(MORE))
        self.page = next((int(page) for page in turned if page.isdecimal()), 0)
        self.picked = values[0] if values else ""

    async def tap(self, verb: str, arguments: Sequence[str]) -> Reply:
        if self.visit.record.state.locked and not self.visit.by_dm:
            raise Refusal(
                "Initiative is rolled, so declarations are locked. Ask the DM to change yours."
            )
        if not self.subjects:
            raise Refusal(_NOBODY)
        key = next(iter(self.subjects))
        if verb == "declare":
            return Reply(private=self.panel.actions(key))
        key = (key if self.page else self.picked) if verb == "who" else arguments[0]
        if key not in self.subjects:
            raise Refusal(_OUT_OF_DATE)
        if verb == "who":
            return self.show(self.panel.actions(key, who_page=self.page))
        if verb == "act" and self.page:
            return self.show(self.panel.actions(key, self.page))
        if verb in ("act", "order"):
            action, using, aim = [*self.picked.split(":"), "", ""][:3]
            return await self.go_on(key, action, using, [aim] if aim else [], panel=verb == "act")
        if verb == "use" and self.page:
            return self.show(self.panel.powers(key, arguments[1], self.page))
        if verb == "use":
            return await self.go_on(key, arguments[1], self.picked, [])
        return await self.go_on(key, arguments[1], arguments[2], [] if self.page else self.values)

    def show(self, panel: Message) -> Reply:
        return Reply(private=panel, replaces_panel=True)

    async def go_on(
        self, key: str, action: str, chosen: str, aims: Sequence[str], *, panel: bool = True
    ) -> Reply:
        """Asks the next question, or declares if there is none."""
        fight, who = self.panel.fight, self.subjects[key][0]
        using = next(
            (name for name in ["", *usable(fight, who)] if fingerprint(name) == chosen), None
        )
        if using is None or action not in (*fight.rules.actions, SAME):
            raise Refusal(_OUT_OF_DATE)
        kind = fight.rules.actions.get(action)  # None for `same`
        if kind and kind.used_up and not using:
            return self.show(self.panel.powers(key, action))
        rule = rule_for(fight, who, Declaration(action, using=using))
        aimed = kind and (kind.magic or kind.arms)
        if aimed and not aims and not (rule and rule.aim == "self"):
            return self.show(self.panel.targets(key, action, using, self.page))
        target = ",".join(self.reference(aim) for aim in aims if aim != NO_TARGET)
        able = _able_to(fight, self.subjects[key], Declaration(action, using=using))
        declared = Declare(action, _referring_to(able), target or None, using or None)
        reply = await fights.play(self.visit, declared)
        if not panel:
            return reply
        reply = _with_next_panel(self.visit, reply)
        private = reply.private or message("", ["✓ Declared."], "declare")
        return structs.replace(reply, private=private, replaces_panel=True)

    def reference(self, aim: str) -> str:
        if (found := self.panel.aims().get(aim)) is None:
            raise Refusal("That target is no longer here. Press Declare again.")
        _, members = found
        if aim[0] == "c":
            return _referring_to(members)
        return ",".join(dict.fromkeys(reference(GROUP, who.group) for who in members))
