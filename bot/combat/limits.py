"""Sizes past which a command is refused."""

COMBATANTS = 500
JOINED = 40  # characters of one player in one fight, with those since removed
REMOVED = 1000  # after which a fight takes in nobody new
SIDES = 8
NAME = 64
TRAIT = 160
NOTE = 500
STAT_LINE = 2000
PASTE = 50_000
PASTE_BYTES = 4 * PASTE + 4
UNDO = 100
CHARACTERS = 100
EFFECTS = 30
MEMORISED = 100
GEAR = 60
BLOWS = 20
TYPED_DICE = 100
NUMBER = 100_000
EXPERIENCE = 99_999_999
LIBRARY = {"monster": 1000, "spell": 500, "prep": 300}  # for a user on a server
FORECAST_FIGHTS = 1000
FORECAST_SECONDS = 20
FORECASTS_AT_ONCE = 4
HEAVY_SECONDS = 10  # of the processor's time, for a user in a minute
HEAVY_IN_HAND = 5  # a user's heavy commands: one running, and the rest waiting
