"""The tournament database's migrations. A released one is never edited: a change is a further step."""

from sqlite_utils import Database

from tdtool.store.database import Migration


def create_records_and_journal(db: Database) -> None:
    # The present state: a row for each event, person, section, entry, round and game.
    db.table("records").create(
        {"event": str, "kind": str, "key": str, "body": str},
        pk=("event", "kind", "key"),
        not_null={"event", "kind", "key", "body"},
    )
    # A row for each change. The id of an event's latest change is the event's version.
    db.table("changes").create(
        {
            "id": int,
            "event": str,
            "at": str,
            "name": str,
            "summary": str,
            "request_key": str,
            "undoes": int,
            "backup": str,
        },
        pk="id",
        not_null={"event", "at", "name", "summary", "request_key"},
    )
    db.table("changes").create_index(["request_key"], unique=True)
    db.table("changes").create_index(["event", "id"])
    # What each change did to each record. NULL is a record that did not exist.
    db.table("changed_records").create(
        {"change": int, "kind": str, "key": str, "before": str, "after": str},
        pk=("change", "kind", "key"),
        foreign_keys=[("change", "changes", "id")],
    )


def allow_every_kind_of_event(_db: Database) -> None:
    """Records only gain fields. The new number keeps out an older tdtool, which would drop them when it saves."""


def name_the_deputy(db: Database) -> None:
    """Whose change it was, if not the director's. Records gain registration, prizes and the reports' details."""
    db.table("changes").add_column("deputy", str)


def keep_what_files_bring(_db: Database) -> None:
    """Records gain what an imported file left unknown, and the TRF records that we do not use."""


def keep_second_opinions(db: Database) -> None:
    """The other Dutch engine's pairing of a round. Records gain the choice of engine, and between two pairings."""
    db.table("second_opinions").create(
        {"event": str, "fingerprint": str, "answer": str},
        pk=("event", "fingerprint"),
        not_null={"event", "fingerprint", "answer"},
    )


MIGRATIONS: list[Migration] = [
    create_records_and_journal,
    allow_every_kind_of_event,
    name_the_deputy,
    keep_what_files_bring,
    keep_second_opinions,
]
