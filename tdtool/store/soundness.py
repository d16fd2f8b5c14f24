"""Whether a database is whole. This loads nothing of the model, so it can run while the rest of tdtool loads."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from tdtool.errors import StorageTrouble
from tdtool.store.disk import has_content
from tdtool.store.trouble import TOURNAMENTS, UNREADABLE, cause_of, damaged, trouble_with

LATEST_EVENTS = 3  # an older one's damage is no reason to put today's back: it can be restored by itself
# tdtool makes tables and indexes only. A view or a trigger in a file from elsewhere would be run as we read it.
FOREIGN = "SELECT count(*) FROM sqlite_master WHERE type NOT IN ('table', 'index') OR sql LIKE 'CREATE VIRTUAL%'"
# SQLite does not notice damage within a value. But every record is in the journal as well, and the two must agree.
CONTENT = f"""
    WITH checked AS (
        SELECT event FROM changes GROUP BY event ORDER BY event = 'club' DESC, max(id) DESC
        LIMIT {LATEST_EVENTS} + EXISTS (SELECT 1 FROM changes WHERE event = 'club')
    ),
    journalled AS (
        SELECT event, kind, key, after, max(id) FROM changes JOIN changed_records ON change = id
        WHERE event IN checked GROUP BY event, kind, key
    )
    SELECT EXISTS (SELECT 1 FROM journalled LEFT JOIN records USING (event, kind, key) WHERE after IS NOT body)
"""


def is_sound(path: Path) -> bool:
    """Its structure. Not if it is missing or empty. Raises StorageTrouble if it is locked or out of reach."""
    return not _finds_damage(path)


def has_sound_tournaments(path: Path) -> bool:
    """As `is_sound`, and the records of the club's list and of the events that were changed last."""
    return not _finds_damage(path, CONTENT)


def damage_to_the_rest(data_folder: Path) -> list[str]:
    """A sentence for each other database that is damaged. They hold games and matches, and have no backups."""
    found = []
    for path in sorted(data_folder.glob("*.sqlite")):
        with suppress(OSError, StorageTrouble):
            if not path.name.endswith(TOURNAMENTS) and has_content(path) and not is_sound(path):
                found.append(damaged(path))
    return found


def _finds_damage(path: Path, *queries: str) -> bool:
    try:
        if not has_content(path):
            return True
        with closing(sqlite3.connect(path, timeout=5)) as db:
            if db.execute(FOREIGN).fetchone()[0] or db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return True
            return any(db.execute(query).fetchone()[0] for query in queries)
    except UnicodeDecodeError:  # in what SQLite says of the damage
        return True
    except (OSError, sqlite3.Error) as error:
        if cause_of(path, error) == UNREADABLE:
            return True
        raise trouble_with(path, error) from error
