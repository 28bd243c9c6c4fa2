"""Plays one step of the order."""

from msgspec import structs

from bot.combat import marks
from bot.combat.attack.grips import is_attached, keep_hold, let_go
from bot.combat.attack.presences import spread_fear
from bot.combat.attack.routines import forms_of
from bot.combat.battlefield.line import has_just_stood, is_engaged, shortfall
from bot.combat.battlefield.ranks import takes_room
from bot.combat.battlefield.targets import loss_of, pick
from bot.combat.creatures.effects import add_effect, rouse
from bot.combat.creatures.labels import reveal
from bot.combat.events import ActBegun, Acted, StepOpened, StepPlayed, Tone
from bot.combat.fight import Fight
from bot.combat.magic import casting
from bot.combat.round import truce
from bot.combat.round.fallbacks import tell_who_turned
from bot.combat.round.hiding import lurks
from bot.combat.round.lost_targets import blow_instead, give_up_the_magic, keeps_its_magic
from bot.combat.round.moves import move_before_acting, stand_to_move
from bot.combat.ruleset import Action, Lost
from bot.combat.state import ON_THE_WAY, Act, Combatant, Step, Target

_MAGIC_KEPT = "its target is gone"
_FIGHTS_ON = ": fallen, but by the house rule casualties count at the end of the round."


def tone_of(fight: Fight, step: Step) -> Tone:
    return fight.rules.actions[step.acts[-1].action].tone


def is_noticed(fight: Fight, step: Step) -> bool:
    """Whether anyone in it is in sight, or is about to be."""
    actors = ((fight.state.combatants[act.actor], act) for act in step.acts)
    return any(not who.hidden or _shows_itself(fight, who, act) for who, act in actors)


def _shows_itself(fight: Fight, who: Combatant, act: Act) -> bool:
    """An act that is lost before it begins gives nobody away."""
    if not who.hidden or lurks(fight, who) or fight.kept_from_acting(who):
        return False
    return _judge(fight, who, act)[1] in ("", _MAGIC_KEPT)


def play_step(fight: Fight, step: Step) -> None:
    """Who may act, and at whom, is fixed as the step opens: nothing in it stops the rest."""
    fight.changed()
    actors = [fight.state.combatants[act.actor] for act in step.acts]
    acting = zip(actors, step.acts, strict=True)
    if unseen := [who for who, act in acting if who.hidden and _shows_itself(fight, who, act)]:
        reveal(fight, unseen)
        spread_fear(fight, unseen)
    fight.reminded.clear()
    seen = (who for who in actors if not who.hidden)
    if step.title and any(who.owner or not fight.kept_from_acting(who) for who in seen):
        fight.emit(StepOpened("table", step.title, step.count, step.segment))
    tell_who_turned(fight)
    verdicts = [_judge(fight, who, act) for who, act in zip(actors, step.acts, strict=True)]
    fight.pending, fight.opening_hp = [], {who.id: who.hp for who in actors}
    if fight.state.width:
        fight.lined_up = {who.id: who.engaged for who in fight if takes_room(fight, who)}
    judged = list(zip(actors, verdicts, strict=True))
    if fallen := {who.id: who for who, (_, lost) in judged if who.status != "ok" and not lost}:
        fight.tell_of(list(fallen.values()), after=_FIGHTS_ON)
    for who, (act, lost) in judged:
        who.played += (act.part,)
        if not lost and fight.rules.actions[act.action].travels:
            stand_to_move(fight, who)
        if fight.state.entered:
            _guard_entered_dice(fight, who, act)
        if act.part != ON_THE_WAY:
            _play(fight, who, act, lost or _stopped_meanwhile(fight, who))
        elif not (lost or truce.holds_back(fight, who)):
            move_before_acting(fight, who, act)
    fight.dice.kept_back, fight.dice.in_pairs = set(), set()
    gained, fight.pending, fight.opening_hp = fight.pending, None, {}
    fight.lined_up, fight.ranks = {}, None
    while fight.roused:
        rouse(fight, fight.roused.pop(0))
    for who, effect in gained:
        add_effect(fight, who, effect)
    if fight.is_watched:
        fight.emit(StepPlayed("dm" if all(who.hidden for who in actors) else "table"))


def _guard_entered_dice(fight: Fight, who: Combatant, act: Act) -> None:
    acting = set() if act.part == ON_THE_WAY else {str(who)}
    fight.dice.kept_back = keeping_their_dice(fight) - acting
    fight.dice.in_pairs = acting if fight.rules.actions[act.action].arms else set()


def keeping_their_dice(fight: Fight) -> set[str]:
    """Those who have entered dice for an act to come, which a saving throw must not take. Before
    a declaration, only a lone die can have been meant for something else."""
    if not fight.state.locked:
        return {
            str(who)
            for who in fight
            if who.owner
            and (values := fight.state.entered.get(str(who)))
            and (needs_dice(fight, who) or (not who.declared and len(values) > 1))
        }
    ahead = fight.state.order[fight.state.steps_played :]
    acts = (act for step in ahead for act in step.acts if act.part != ON_THE_WAY)
    actors = ((fight.state.combatants[act.actor], act) for act in acts)
    return {
        str(who)
        for who, act in actors
        if who.owner and act.part not in who.played and needs_dice(fight, who)
    }


def _stopped_meanwhile(fight: Fight, who: Combatant) -> str:
    """The few things that stop an act from within its own step."""
    if truce.holds_back(fight, who):
        return truce.HOLDS
    if not (who.marks and has_just_stood(fight, who)):
        return ""
    return "" if fight.action_of(who).travels or who.action == "stand" else "it had to stand up"


def _play(fight: Fight, who: Combatant, act: Act, lost: str) -> None:
    if fight.is_watched:
        _begin(fight, who, act)
    if lost == _MAGIC_KEPT:
        give_up_the_magic(fight, who, blow := blow_instead(fight, who))
        if blow is None:
            who.lost += (act.part,)
            fight.emit(Acted(fight.audience(who), who.id, act.action, act.part, lost))
            return
        act, lost = Act(who.id, blow.action, act.part, who.aim, blow.using), ""
    action = fight.rules.actions[act.action]
    clings = who.holds and not act.part and _plays_its_holds(fight, who, action)
    if clings:
        lost = ""
    elif not lost:
        try:
            action.play(fight, who, act)
            truce.note_the_deed(fight, who)
        except Lost as why:
            lost = str(why)
    if lost:
        who.lost += (act.part,)
        if action.magic == "spell":
            casting.lose(fight, who, lost)
    if fight.is_watched:
        fight.emit(Acted(fight.audience(who), who.id, act.action, act.part, lost, act.reasons))


def _begin(fight: Fight, who: Combatant, act: Act) -> None:
    """A player's note is for the table. The DM's is not."""
    note = who.orders.note if who.declared and not act.part else ""
    fight.emit(ActBegun(fight.audience(who), who.id, note if who.owner else ""))
    if note and not who.owner:
        fight.whisper(f"{who}: “{note}”", detail=True)


def _plays_its_holds(fight: Fight, who: Combatant, action: Action) -> bool:
    """It keeps its grip unless it moves off. Returns whether that is all that it does."""
    if action.travels:
        let_go(fight, who)
        return False
    keep_hold(fight, who)
    return is_attached(who) and action.arms == "melee"


def _hindrance(fight: Fight, who: Combatant, act: Act) -> str:
    action = fight.rules.actions[act.action]
    # One that has fallen may close to strike its last blow, but it goes nowhere else.
    if (why := fight.unable(who)) and (fight.doing(who).travels or not fight.fights_on(who)):
        return why
    if truce.holds_back(fight, who):
        return truce.HOLDS
    if action.magic == "spell":
        return casting.spoiled(fight, who)
    if who.effects and action.travels and (who.effect("seized") or who.effect("swallowed")):
        return "held fast"
    if who.hidden and fight.action_of(who).braces and not _has_a_foe_near(fight, who):
        return "no foe is in reach"
    if who.disturbed and action.spoiled_by_a_hit:
        return "hit first"
    if action.arms == "fired" and is_engaged(fight, who):
        return "engaged in melee"
    return ""


def _has_a_foe_near(fight: Fight, who: Combatant) -> bool:
    return any(not shortfall(fight, who, foe) for foe in fight.foes(who))


def _judge(fight: Fight, who: Combatant, act: Act) -> tuple[Act, str]:
    """The act with its target as it now stands, and why it is lost, if it is."""
    if _trades_blows(fight, who, act):
        return act, ""
    if why := _hindrance(fight, who, act):
        return act, why
    # A move on the way to an attack is judged by that attack's target.
    arms, action = fight.action_of(who).arms, fight.rules.actions[act.action]
    if action.magic and keeps_its_magic(fight, who):
        return act, _MAGIC_KEPT
    if not arms or action.braces:
        return act, casting.target_gone(fight, who) if action.magic else ""
    target, wanted = fight.get(act.target), who.orders.target
    # The bot's own pick may have changed sides since.
    meant = target and (wanted.includes(target) if wanted else target.side != who.side)
    if who.effects and (gullet := who.effect("swallowed")) and fight.get(gullet.source):
        return structs.replace(act, target=gullet.source), "" if arms == "melee" else "swallowed"
    there = target and (fight.attackable if wanted.named else fight.targetable)(target)
    # One that goes down before a blow meant for it standing is not struck where it lies.
    if there and target and (meant or act.receives) and not _fell_meanwhile(fight, who, target):
        return act, ""
    other = None if wanted.named else pick(fight, who, wanted, clear_shot=arms != "melee")
    if other is None and wanted and fight.options.lost_target == "retarget":
        other = pick(fight, who, Target(), clear_shot=arms != "melee")
        if other and arms == "melee" and shortfall(fight, who, other):
            other = None
    if other:
        return structs.replace(act, target=other.id), ""
    if act.part == ON_THE_WAY and who.orders.move:
        return act, ""
    gone = act.target is not None and wanted.named is not None
    return act, loss_of(fight.state.anyone(act.target or 0)) if gone else "no foe is left"


def _trades_blows(fight: Fight, who: Combatant, act: Act) -> bool:
    """The usual case: it attacks the foe whom the bot picked, and neither is hindered."""
    state, target = fight.state, fight.get(act.target)
    if target is None or act.action != "attack" or state.truce or state.phase != "resolve":
        return False
    is_able = who.status == "ok" and not (who.effects or who.surprised or who.hidden or who.away)
    is_meant = who.action == "attack" and not who.orders.target and target.side != who.side
    return is_able and is_meant and not target.effects and fight.targetable(target)


def _fell_meanwhile(fight: Fight, who: Combatant, target: Combatant) -> bool:
    """Only fire and acid are still worth spending on it."""
    down = target.effect("down") if target.effects else None
    if down is None or down.since < fight.state.round:
        return False
    return forms_of(fight, who)[0].damage_type not in ("fire", "acid")


def needs_dice(fight: Fight, who: Combatant) -> bool:
    """Whether it has declared something for which it rolls."""
    if not who.declared:
        return False
    action = fight.action_of(who)
    return bool(
        (action.arms and not action.slays) or action.turns_undead or casting.rolls(fight, who)
    )


def _lacks_real_dice(fight: Fight, who: Combatant) -> bool:
    if not (who.own_dice and who.owner) or fight.dice.waiting(who):
        return False
    return needs_dice(fight, who) and who.marked(marks.SILENT) != fight.now


def owes_dice(fight: Fight, who: Combatant) -> bool:
    """Whether the round will stop for its real dice, as far as the table can tell."""
    if not _lacks_real_dice(fight, who) or fight.kept_from_acting(who):
        return False
    parts = {act.part for s in fight.state.table_order for act in s.acts if act.actor == who.id}
    return bool(parts - {ON_THE_WAY, *who.played})


def awaits_dice(fight: Fight, step: Step) -> list[Combatant]:
    """Those in the step who roll real dice, and have not entered them."""
    waiting = {}
    for act in step.acts:
        who = fight.state.combatants[act.actor]
        rolls = act.part != ON_THE_WAY and _lacks_real_dice(fight, who)
        if rolls and not _judge(fight, who, act)[1]:
            waiting[who.id] = who
    return list(waiting.values())
