"""The process that plays a forecast. It reads one Job, and writes the Outlook so far as a line of
JSON every second, and once more when it is done."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from random import Random

import msgspec

from bot.combat.forecast.outlook import Outlook
from bot.combat.forecast.playing import Forecaster
from bot.combat.state import Encounter
from bot.editions import rules_for

REPORT_SECONDS = 1.0
_LOWEST_PRIORITY = 19


class Job(msgspec.Struct, frozen=True):
    """`state` is from `as_it_stands`."""

    state: Encounter
    fights: int
    seed: int
    seconds: float


def outlooks(job: Job) -> Iterator[Outlook]:
    forecaster = Forecaster(job.state, rules_for(job.state))
    seeds, outlook = Random(job.seed), Outlook()
    reported = time.monotonic()
    deadline = reported + job.seconds
    while outlook.fights < job.fights:
        ending = forecaster.play(seeds.getrandbits(63), lambda: time.monotonic() > deadline)
        if ending is None:
            break
        outlook.count(ending)
        if time.monotonic() - reported >= REPORT_SECONDS:
            reported = time.monotonic()
            yield outlook
    yield outlook


def main() -> None:
    # Ctrl-C reaches every process at the console, and the bot finishes what it has in hand.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_LOWEST_PRIORITY)  # the tables come first
    for outlook in outlooks(msgspec.json.decode(sys.stdin.buffer.read(), type=Job)):
        sys.stdout.buffer.write(msgspec.json.encode(outlook) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
