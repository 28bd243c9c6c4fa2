"""The database's format. A change of format adds a migration here, and a fixture to the tests."""

import sqlite3
from collections.abc import Callable

from bot.store.format_3 import seat_the_characters

APPLICATION_ID = int.from_bytes(b"RndC")

# SQL, or a function for what SQL cannot reach, such as the inside of a snapshot. It runs in a
# transaction that it must leave open, so it calls neither `commit` nor `executescript`.
Migration = str | Callable[[sqlite3.Connection], None]

# MIGRATIONS[n] takes a database from format n to format n + 1.
MIGRATIONS: tuple[Migration, ...] = (
    """
    CREATE TABLE encounter (
        id INTEGER PRIMARY KEY,
        server TEXT NOT NULL,
        channel TEXT NOT NULL,
        number INTEGER NOT NULL,    -- the highest is the channel's present fight
        revision INTEGER NOT NULL,  -- counts changes and undos alike
        depth INTEGER NOT NULL,     -- the change that the fight stands at
        held BLOB,                  -- events that wait for the DM's next reply
        board TEXT,
        ended_at REAL,
        remind_at REAL,
        deadline REAL,
        UNIQUE (server, channel, number)
    );
    CREATE INDEX encounter_by_ending ON encounter (ended_at) WHERE ended_at IS NOT NULL;
    CREATE INDEX encounter_by_reminder ON encounter (remind_at) WHERE remind_at IS NOT NULL;

    CREATE TABLE change (
        encounter INTEGER NOT NULL REFERENCES encounter ON DELETE CASCADE,
        depth INTEGER NOT NULL,
        round INTEGER NOT NULL,     -- the round in which the change left the fight
        command TEXT NOT NULL,
        events BLOB NOT NULL,
        PRIMARY KEY (encounter, depth)
    );
    CREATE TABLE snapshot (
        encounter INTEGER NOT NULL REFERENCES encounter ON DELETE CASCADE,
        depth INTEGER NOT NULL,
        state BLOB NOT NULL,
        PRIMARY KEY (encounter, depth)
    );
    CREATE TABLE member (
        encounter INTEGER NOT NULL REFERENCES encounter ON DELETE CASCADE,
        user TEXT NOT NULL,
        PRIMARY KEY (encounter, user)
    ) WITHOUT ROWID;
    CREATE INDEX member_by_user ON member (user);

    CREATE TABLE character (
        user TEXT NOT NULL,
        server TEXT NOT NULL,
        key TEXT NOT NULL,
        sheet BLOB NOT NULL,
        PRIMARY KEY (user, server, key)
    );
    CREATE TABLE settings (
        server TEXT NOT NULL,
        channel TEXT NOT NULL,      -- empty for the whole server
        layer BLOB NOT NULL,
        PRIMARY KEY (server, channel)
    );
    CREATE TABLE applied (request TEXT PRIMARY KEY, at REAL NOT NULL) WITHOUT ROWID;
    """,
    # Format 2 adds kinds of event, and fields that have defaults. What is stored stays as it is:
    # the number rises so that an older program refuses a file that it could not read.
    "",
    # Format 3 keeps a character's state on its sheet, and with each snapshot the sheets it changed.
    seat_the_characters,
    # Format 4 adds written saves, and the size of a Hit Die. Both have defaults.
    "",
    # Format 5 adds the library, an edition, and fields for house rules, which have defaults.
    """
    CREATE TABLE library (
        user TEXT NOT NULL,
        server TEXT NOT NULL,
        kind TEXT NOT NULL,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        entry BLOB NOT NULL,
        PRIMARY KEY (user, server, kind, key)
    )
    """,
    # Format 6 adds kinds of event, and fields for play by post, which have defaults. It also
    # notes removals, and clears away what two processes could leave when no write was checked:
    # rows past a fight's last change, and fights with no state, either of which blocked a channel.
    """
    CREATE TABLE departed (
        server TEXT PRIMARY KEY,
        since REAL NOT NULL,        -- the bot's removal, or the last command after it
        silent INTEGER NOT NULL     -- no command has come since, so its deadlines stand still
    ) WITHOUT ROWID;
    DELETE FROM encounter WHERE NOT EXISTS (
        SELECT 1 FROM snapshot s WHERE s.encounter = encounter.id AND s.depth = encounter.depth
    );
    DELETE FROM member WHERE encounter NOT IN (SELECT id FROM encounter);
    DELETE FROM change
    WHERE depth > coalesce((SELECT e.depth FROM encounter e WHERE e.id = change.encounter), -1);
    DELETE FROM snapshot
    WHERE depth > coalesce((SELECT e.depth FROM encounter e WHERE e.id = snapshot.encounter), -1)
    """,
)
FORMAT = len(MIGRATIONS)
