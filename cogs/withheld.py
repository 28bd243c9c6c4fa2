"""News for the table that could not be posted, until its DM presses the button that shows it."""

from msgspec import structs

from bot.manager import Post
from bot.views.cards import Message

SHOW = "show:"  # begins that button's id
_MOST = 1000


class Withheld:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[Message, Post | None]] = {}

    def keep(self, token: str, shown: Message, post: Post | None = None) -> bool:
        """Returns whether it needs a button. A board shares that of the news before it."""
        earlier = self._kept.get(token)
        if earlier:
            shown = structs.replace(shown, cards=earlier[0].cards + shown.cards)
        self._kept[token] = shown, post
        if len(self._kept) > _MOST:
            del self._kept[next(iter(self._kept))]
        return earlier is None

    def take(self, token: str) -> Message | None:
        kept = self._kept.pop(token, None)
        return kept and kept[0]

    def drop_what_is_undone(self, undo: Post) -> None:
        self._kept = {
            token: (shown, post)
            for token, (shown, post) in self._kept.items()
            if not (post and post.encounter == undo.encounter and undo.undoes in post.changes)
        }
