"""Starts the real program, with heavy work that a test can hold still wherever it is running.

The next call of a function takes the file `hold-NAME`, renames it `held`, and waits until that is
gone. The file gives the seconds of processor time that the call then seems to have cost.
"""

import sys
import threading
import time
from pathlib import Path

from tests.loopback.launch import point_at_the_stand_in

_thread = threading.local()


def make_holdable(owner, name):
    work = getattr(owner, name)

    def held(*arguments, **options):
        if (wish := Path(f"hold-{name}")).exists():
            _thread.seconds = getattr(_thread, "seconds", 0) + float(wish.read_text())
            mark = wish.rename("held")
            while mark.exists():
                time.sleep(0.01)
        return work(*arguments, **options)

    setattr(owner, name, held)


if __name__ == "__main__":
    from bot.cli import main
    from bot.combat import engine
    from bot.combat.handlers import rounds
    from bot.manager import arrivals, pictures, reading, replies
    from bot.views import board, export, why
    from bot.views.panel import Panel

    for owner, name in (
        (reading, "odds_card"),
        (engine, "apply"),
        (replies, "to_a_change"),
        (replies, "to_an_undo"),
        (rounds, "resolve"),
        (why, "why"),
        (board, "details"),
        (export, "as_file"),
        (pictures, "picture_card"),
        (arrivals, "read_paste"),
        (Panel, "actions"),
    ):
        make_holdable(owner, name)
    engine.HANDLERS[engine.commands.ResolveUnattended] = rounds.resolve
    thread_time = time.thread_time
    time.thread_time = lambda: thread_time() + getattr(_thread, "seconds", 0)
    point_at_the_stand_in()
    sys.exit(main())
