"""The label store: one SQLite file, which holds every label as soon as it is saved.

It has a rollback journal and not a write-ahead log, so that a copy of the file alone is whole.
"""

import json
import sqlite3
import threading
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from underway.errors import InputError, UnderwayError

SCHEMA_VERSION = 1
DEFAULT_TEST_SHARE = 0.2
_APPLICATION_ID = 0x556E5779
_WAIT_SECONDS = 10  # for another process's write
_ADVICE = {
    "SQLITE_BUSY": "Another program is using it. Try again when that has finished.",
    "SQLITE_READONLY": "It is read-only. Allow writing, and start underway label again.",
    "SQLITE_READONLY_DIRECTORY": "Its folder is read-only. Allow writing there.",
    "SQLITE_READONLY_DBMOVED": "It was moved, replaced or deleted. Put it back, or start"
    " underway label again on the file as it is now.",
}
_SCHEMA = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE articles (id INTEGER PRIMARY KEY, test INTEGER NOT NULL,
        title TEXT, date TEXT, source TEXT, sentences TEXT NOT NULL, text TEXT NOT NULL)""",
    """CREATE TABLE sentences (id INTEGER PRIMARY KEY, test INTEGER NOT NULL,
        article INTEGER NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL)""",
    "CREATE VIRTUAL TABLE articles_search USING fts5(text, content='', columnsize=0)",
    "CREATE VIRTUAL TABLE sentences_search USING fts5(text, content='', columnsize=0)",
    "CREATE INDEX articles_by_share ON articles (test)",
    "CREATE INDEX sentences_by_share ON sentences (test)",
    """CREATE TABLE labels (id INTEGER PRIMARY KEY, token TEXT UNIQUE, task TEXT NOT NULL,
        item INTEGER NOT NULL, name TEXT NOT NULL, answer TEXT, settles INTEGER NOT NULL,
        undone INTEGER NOT NULL DEFAULT 0, saved TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
)


class Store:
    """`test_share` and `seed` are fixed when the store is made. Threads may share it."""

    def __init__(self, path: Path, *, test_share: float | None = None, seed: int = 0) -> None:
        self.path = path
        self._lock = threading.RLock()
        try:
            self._database = sqlite3.connect(
                path, _WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._open(DEFAULT_TEST_SHARE if test_share is None else test_share, seed)
        except sqlite3.OperationalError as error:
            raise InputError(f"{path}: it can't be opened as a label store ({error}).") from None
        except sqlite3.DatabaseError:
            raise InputError(f"{path}: it is not a label store, or it is damaged.") from None
        self.test_share: float = self.setting("test_share")
        self.seed: int = self.setting("seed")
        if test_share not in (None, self.test_share):
            raise InputError(f"{path}: its test share is {self.test_share}, and can't be changed.")

    def _open(self, test_share: float, seed: int) -> None:
        application, version, tables = self._database.execute(
            """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
            FROM pragma_application_id, pragma_user_version"""
        ).fetchone()
        if tables and application != _APPLICATION_ID:
            raise InputError(f"{self.path}: it is another program's database, not a label store.")
        if version > SCHEMA_VERSION:
            raise InputError(f"{self.path}: a newer underway made this store. Upgrade to use it.")
        # EXTRA also syncs the journal's removal, and fullfsync is what macOS needs for that.
        self._database.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
        if not tables:
            with self.writing() as database:
                database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
                for statement in _SCHEMA:
                    database.execute(statement)
                self.remember(id=uuid.uuid4().hex, test_share=test_share, seed=seed)

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def setting(self, name: str) -> Any:
        rows = self.read("SELECT value FROM settings WHERE name = ?", [name])
        return json.loads(rows[0][0]) if rows else None

    def remember(self, **settings: object) -> None:
        rows = [(name, json.dumps(value)) for name, value in settings.items()]
        with self.writing() as database:
            database.executemany("REPLACE INTO settings VALUES (?, ?)", rows)

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        with self._lock, self._explained("read"):
            return self._database.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All that is written within is on disk afterwards, or none of it. It may be nested."""
        with self._lock, self._explained("written"):
            if self._database.in_transaction:
                yield self._database
                return
            with self._database:
                self._database.execute("BEGIN IMMEDIATE")
                yield self._database

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            advice = _ADVICE.get(getattr(error, "sqlite_errorname", ""), f"SQLite says: {error}.")
            raise UnderwayError(f"{self.path}: it can't be {verb}. {advice}") from error
