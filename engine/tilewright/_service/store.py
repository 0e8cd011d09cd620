"""Keeps games in SQLite, as JSON. A write is on the disk before it returns."""

from __future__ import annotations

import json
import sqlite3
import threading
from pathlib import Path
from typing import Any

from tilewright._errors import UsageError
from tilewright._service.failures import Failure

FORMAT = 1
_APPLICATION = 0x54574447  # tells our files from other SQLite files


class Store:
    def __init__(self, path: Path | None) -> None:
        self.lock = threading.Lock()
        try:
            self.connection = sqlite3.connect(path or ":memory:", 1, isolation_level=None, check_same_thread=False)
            self.open(path)
        except sqlite3.Error as error:
            is_busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            why = "another program is using it" if is_busy else str(error)
            raise UsageError(f"Cannot open the database {path}: {why}. Name another with --database.") from None

    def open(self, path: Path | None) -> None:
        run = self.connection.execute
        run("PRAGMA locking_mode = EXCLUSIVE")  # games are kept in memory too, so nobody else may change them
        (application,), (version,) = (run(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version"))
        is_new = not run("SELECT 1 FROM sqlite_master").fetchone()
        if not is_new and (application != _APPLICATION or version > FORMAT):
            self.connection.close()
            what = "is from a later tilewright. Upgrade" if application == _APPLICATION else "is not ours. Name another"
            raise UsageError(f"The database {path} {what}.")
        run("PRAGMA journal_mode = WAL")
        run("PRAGMA synchronous = FULL")
        self.connection.executescript(f"""
            BEGIN EXCLUSIVE;
            CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, fixed TEXT NOT NULL, progress TEXT NOT NULL);
            PRAGMA application_id = {_APPLICATION};
            PRAGMA user_version = {FORMAT};
            COMMIT;
        """)

    def run(self, statement: str, *values: str) -> Any:
        with self.lock:
            try:
                return self.connection.execute(statement, values).fetchone()
            except sqlite3.Error as error:
                raise Failure("storage", f"The database failed ({error}), so nothing was changed.") from None

    def count(self) -> int:
        return int(self.run("SELECT count(*) FROM games")[0])

    def add(self, name: str, fixed: object, progress: object) -> None:
        self.run("INSERT INTO games VALUES (?, ?, ?)", name, json.dumps(fixed), json.dumps(progress))

    def update(self, name: str, progress: object) -> None:
        self.run("UPDATE games SET progress = ? WHERE id = ?", json.dumps(progress), name)

    def get(self, name: str) -> tuple[Any, Any] | None:
        row = self.run("SELECT fixed, progress FROM games WHERE id = ?", name)
        return (json.loads(row[0]), json.loads(row[1])) if row else None

    def remove(self, name: str) -> None:
        self.run("DELETE FROM games WHERE id = ?", name)

    def close(self) -> None:
        with self.lock:
            self.connection.close()
