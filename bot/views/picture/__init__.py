"""The picture of a fight. `tokens` and `timeline` decide, through a Sight, what it shows, and
`painting` only draws that."""

from collections.abc import Callable, Sequence

from bot.combat.events import Entry
from bot.combat.state import Combatant
from bot.views.cards import Card, Picture
from bot.views.picture.legend import alt_text, legend
from bot.views.picture.scene import Scene
from bot.views.picture.timeline import timeline_of
from bot.views.picture.tokens import lay_out
from bot.views.secrets import Sight


def scene_of(sight: Sight, log: Sequence[Entry], rank_of: Callable[[Combatant], int]) -> Scene:
    """`log` holds this round and the last."""
    rows, links = lay_out(sight, rank_of)
    numbers = {id: token.number for row in rows for token in row.tokens for id in token.members}
    return Scene(tuple(sight.sides), rows, links, timeline_of(sight, log, numbers))


def picture_card(sight: Sight, scene: Scene) -> Card:
    """The picture with its legend. It takes a while, so call it off the event loop."""
    from bot.views.picture.painting import paint  # Pillow is slow to load, and seldom needed

    picture = Picture("field.png", paint(scene), alt_text(sight, scene))
    return Card("", tuple(legend(sight, scene)), "setup", picture)
