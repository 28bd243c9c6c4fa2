"""Reads the pins: a folder for each release, written by `scripts/pin_release.py`."""

import json
from pathlib import Path

import pytest


def each_pinned(kind):
    """Runs a test for every entry of that kind in every release, as `name` and `released`."""
    entries = [
        pytest.param(name, corrected(path, name, released), id=f"{path.parent.name}-{name}")
        for path in sorted(Path(__file__).parent.glob(f"*/{kind}.json"))
        for name, released in json.loads(path.read_text(encoding="utf-8")).items()
    ]
    assert entries, f"no release has pinned its {kind}"
    return pytest.mark.parametrize(("name", "released"), entries)


def corrected(pins, name, released):
    """A pin never changes. The rows of its log that the release had wrong are listed beside it.

    Where a correction would change every later die, `options` turn that rule off instead.
    """
    file = pins.with_name("corrected.json")
    corrections = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
    for row, right in corrections.get(pins.stem, {}).get(name, {}).items():
        if row == "options":
            released["export"]["options"] |= right
            continue
        log = released["export"]["log"]
        log[int(row)] = right if "type" in right else log[int(row)] | right
    return released


def as_pinned(actual, pinned):
    """`actual`, less the keys that were added after the pin, so that the two compare equal."""
    if isinstance(actual, dict) and isinstance(pinned, dict):
        return {key: as_pinned(actual[key], pinned[key]) for key in pinned if key in actual}
    if isinstance(actual, list) and isinstance(pinned, list) and len(actual) == len(pinned):
        return [as_pinned(*pair) for pair in zip(actual, pinned, strict=True)]
    return actual
