"""Six against six, in the ways that a table meets them."""

from bot.views.cards import plain

NOVICES = {
    "Ann": "F2; AC 3; hp 16; Str 17; weapon long sword",
    "Bo": "C2; AC 4; hp 12; weapon mace",
    "Cy": "MU2; AC 9; hp 6; weapon dagger",
    "Di": "T2; AC 7; hp 8; Dex 17; weapon short sword",
    "Ed": "F1; AC 4; hp 7; weapon spear",
    "Flo": "F2; AC 5; hp 13; weapon long bow, dagger",
}
VETERANS = {
    "Ann": "F8; AC 0; hp 56; Str 17; weapon long sword +1",
    "Bo": "C7; AC 2; hp 38; weapon mace",
    "Cy": "MU7; AC 6; hp 20; weapon dagger",
    "Di": "T8; AC 4; hp 30; Dex 17; weapon short sword",
    "Ed": "F7; AC 1; hp 48; weapon two-handed sword",
    "Flo": "F6; AC 3; hp 40; weapon long bow, dagger",
}
FOES = {
    "a band": ["Orc count:6"],
    "a warren": ["Hobgoblin count:4", "Ogre", "Shaman stats:C3; AC 7; hp 12; weapon mace"],
    "brutes": [
        "Ogre count:3",
        "Bugbear count:2",
        "Owlbear stats:AC 5; HD 5; #AT 3; D 1-6/1-6/2-12",
    ],
}
MEETINGS = [(NOVICES, "a band"), (NOVICES, "a warren"), (VETERANS, "brutes")]
ORDERS = {"Cy": "cast using:magic missile", "Flo": "shoot"}


def lines_of(message):
    """Every line that is printed, titles too."""
    return [plain(line) for card in message.cards for line in (card.title, *card.lines) if line]


def rounds(table, start, party, foes, most=3):
    """Plays a fight, and yields the public and the private lines of each /init and /resolve."""
    table.start(start, party)(*(f"/add name:{each}" for each in FOES[foes]))
    for _ in range(most):
        standing = [who for who in table.state["combatants"] if who["status"] == "ok"]
        if len({who["side"] for who in standing}) < 2:
            return
        for name in party:
            for order in (ORDERS.get(name, "attack"), "attack"):
                if not table.attempt(f"/declare action:{order}", by=name.lower()).error:
                    break
        replies = [table("/init").reply, table("/resolve").reply]
        yield (
            [line for reply in replies for line in lines_of(reply.public)],
            [line for reply in replies for line in lines_of(reply.private)],
        )
