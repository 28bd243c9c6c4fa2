"""Cards for /forecast."""

from collections.abc import Iterator
from math import ceil

from bot.combat import limits
from bot.combat.fight import Fight
from bot.combat.forecast.gaps import left_out
from bot.combat.forecast.outlook import Outlook
from bot.combat.forecast.playing import MOST_ROUNDS, at_risk, takes_part
from bot.combat.forecast.tactics import AREA
from bot.combat.text import counted
from bot.views.cards import Card, bold, faint, subhead
from bot.views.chart import bar, row
from bot.views.secrets import Sight

_WIDTH, _MOST_BARS, _MOST_CHARACTERS = 10, 6, 20
_TACTICS = (
    "Tactics, for every side: this round's orders stand. Then each cures a friend who is down to a "
    "quarter, casts its highest spell that could harm a foe in range, turns undead, breathes, or "
    f"shoots while it is clear; or else it attacks. An area catches up to {AREA} foes and no "
    "friend. {running} The routed, the charmed and the long helpless are beaten. The petrified "
    "count as dead, and so do the party's dying, helpless and charmed unless it wins."
)


def progress_card(done: int, wanted: int) -> Card:
    line = f"{row(f'{bar(done, wanted, _WIDTH):<{_WIDTH}}')} {done:,} of {wanted:,} fights played…"
    return Card("Forecast", (line,), "secret")


def forecast_cards(sight: Sight, fight: Fight, outlook: Outlook, wanted: int) -> tuple[Card, ...]:
    lines = [*_wins(sight, fight, outlook), *_deaths(sight, fight, outlook), *_length(outlook)]
    if outlook.fights < wanted:
        lines.append(
            f"⏱ I stopped after {limits.FORECAST_SECONDS} seconds, at {outlook.fights:,} of "
            f"{wanted:,}."
        )
    rolls_morale = fight.state.options["morale"] != "off"
    running = "Morale is rolled, and nobody else runs." if rolls_morale else "Nobody runs."
    caveats = [*map(sight.text, left_out(fight)), faint(_TACTICS.format(running=running))]
    title = f"Forecast · {counted(outlook.fights, 'fight')}"
    return Card(title, tuple(lines), "initiative"), Card("", tuple(caveats), "secret")


def as_json(sight: Sight, fight: Fight, outlook: Outlook) -> dict[str, object]:
    return {
        "fights": outlook.fights,
        "wins": {side: outlook.wins.get(side, 0) for side in _sides(fight)},
        "deaths": {sight.name(who): outlook.deaths.get(who.id, 0) for who in at_risk(fight)},
    }


def _sides(fight: Fight) -> list[str]:
    present = {who.side for who in fight if takes_part(who) and who.standing}
    return [side for side in fight.state.sides if side in present]


def _share(count: int, outlook: Outlook) -> str:
    """Only what never or always happened shows as 0% or 100%."""
    percent = f"{count / outlook.fights:.0%}"
    if 0 < count < outlook.fights:
        percent = {"0%": "<1%", "100%": ">99%"}.get(percent, percent)
    return row(f"{bar(count, outlook.fights, _WIDTH):<{_WIDTH}} {percent:>4}")


def _wins(sight: Sight, fight: Fight, outlook: Outlook) -> Iterator[str]:
    yield subhead("Who wins")
    for side in _sides(fight):
        count = outlook.wins.get(side, 0)
        yield f"{_share(count, outlook)} {bold(side)} ±{ceil(100 * outlook.margin(count))}"
    if outlook.undecided:
        yield f"{_share(outlook.undecided, outlook)} nobody"
        yield faint(f"↳ All fell, or it was not over in {MOST_ROUNDS} rounds.")


def _deaths(sight: Sight, fight: Fight, outlook: Outlook) -> Iterator[str]:
    characters = sorted(at_risk(fight), key=lambda who: -outlook.deaths.get(who.id, 0))
    if not characters:
        return
    yield subhead("Chance of death")
    for who in characters[:_MOST_CHARACTERS]:
        yield f"{_share(outlook.deaths.get(who.id, 0), outlook)} {sight.name(who)}"
    if rest := characters[_MOST_CHARACTERS:]:
        yield faint(f"↳ {len(rest)} more, none of them likelier to die.")
    if len(characters) > 1:
        yield f"{_share(outlook.any_death, outlook)} {bold('at least one')}"


def _length(outlook: Outlook) -> Iterator[str]:
    shortest, usual, longest = outlook.rounds_at((0.05, 0.5, 0.95))
    yield subhead(f"Length: usually {counted(usual, 'round')}")
    size = ceil((longest - shortest + 1) / _MOST_BARS)
    firsts = list(range(shortest, longest + 1, size))
    least, most = min(outlook.lengths), max(outlook.lengths)
    # The outer bars also hold the few that were shorter or longer still.
    for first, after in zip([least, *firsts[1:]], [*firsts[1:], most + 1], strict=True):
        count = sum(times for rounds, times in outlook.lengths.items() if first <= rounds < after)
        span = counted(first, "round") if after == first + 1 else f"{first}–{after - 1} rounds"
        yield f"{_share(count, outlook)} {span}"
