"""The same seed and commands give the same fight as they did in each release."""

from tests.released import seeded
from tests.released.pins import as_pinned, each_pinned


@each_pinned("fights")
def test_a_seeded_fight_has_the_same_dice_and_outcomes(name, released, tmp_path):
    text = (seeded.SCRIPTS / f"{name}.txt").read_text(encoding="utf-8")
    if drawing := released["export"]["options"].get("drawing"):  # see corrected.json
        text = text.replace("rules:", f"rules:drawing={drawing}, ")
    (script := tmp_path / "script.txt").write_text(text, encoding="utf-8")
    assert as_pinned(seeded.outcome(name, script), released) == released
