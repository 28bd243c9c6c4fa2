"""Tells whose data a database holds, without opening it for play or migrating it."""

from contextlib import closing
from pathlib import Path

from bot.store.database import _read_only, check

_TABLES_BY_SERVER = (
    "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c "
    "WHERE m.type = 'table' AND c.name = 'server'"
)


def servers_in(database: Path) -> set[str]:
    if not check(database):
        return set()
    with closing(_read_only(database)) as db:
        return {
            str(server)
            for (table,) in db.execute(_TABLES_BY_SERVER).fetchall()
            for (server,) in db.execute(f'SELECT DISTINCT server FROM "{table}"')
        }
