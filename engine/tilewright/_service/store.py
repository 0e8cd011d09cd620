"""Keeps games in SQLite, as JSON. A write is in the database's own file, and on the disk, before it returns."""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from tilewright._errors import UsageError
from tilewright._service.failures import Failure
from tilewright._service.stored_format import FixedPart, Progress

FORMAT = 1
_APPLICATION = 0x54574447  # This number tells our files from other SQLite files.
_PRIVATE = 0o600
_TIMEOUT_SECONDS = 5  # The server and `tilewright games` wait so long for each other's writes.
_IN_USE = "another program is using it. Stop that, or name another with --database"


class Store:
    """The database of games. Without a path, it is kept in memory."""

    def __init__(self, path: Path | None, *, is_server: bool = True) -> None:
        """Open the file. Only one server may have it, as that keeps games in memory too; others may list and remove."""
        self.lock = threading.Lock()
        file = None if path is None or str(path) == ":memory:" else Path(os.path.realpath(path))
        with contextlib.ExitStack() as self.resources:
            try:
                self._open(file, is_server)
            except (sqlite3.Error, OSError) as error:
                raise UsageError(f"Cannot open the database {path}: {_reason(error)}.") from None
            self.resources = self.resources.pop_all()

    def _open(self, file: Path | None, is_server: bool) -> None:
        if file and not file.exists():
            file.touch(_PRIVATE)  # SQLite gives its journal the same mode.
        if file and not file.is_file():
            raise OSError("it is no plain file")
        self.connection = sqlite3.connect(
            file or ":memory:", timeout=_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
        )
        self.resources.callback(self.connection.close)
        run = self.connection.execute
        (application,), (version,) = (run(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version"))
        is_new = not run("SELECT count(*) FROM sqlite_master").fetchone()[0]
        if not is_new and (application != _APPLICATION or version > FORMAT):
            what = "is from a later tilewright. Upgrade" if application == _APPLICATION else "is not ours. Name another"
            raise UsageError(f"The database {file} {what}.")
        if file:
            _make_private(file)
        if file and is_server:
            from filelock import FileLock

            self.resources.enter_context(FileLock(f"{file}.lock", timeout=1, mode=_PRIVATE, thread_local=False))
        # With a write-ahead log, the latest games would be in a second file, and a copy of this one would lack them.
        run("PRAGMA journal_mode = DELETE")
        run("PRAGMA synchronous = EXTRA")
        run("PRAGMA secure_delete = ON")
        if is_new:
            self.connection.executescript(f"""
                BEGIN EXCLUSIVE;
                CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, fixed TEXT NOT NULL, progress TEXT NOT NULL);
                PRAGMA application_id = {_APPLICATION};
                PRAGMA user_version = {FORMAT};
                COMMIT;
            """)

    @contextlib.contextmanager
    def connected(self) -> Iterator[sqlite3.Connection]:
        """Lend the connection. A transaction that is begun on it is committed at the end, or else rolled back."""
        try:
            with self.lock, self.connection:
                yield self.connection
        except sqlite3.Error as error:
            raise Failure("storage", f"The database failed ({error}), so nothing was changed.") from None

    def run(self, statement: str, *values: str) -> list[tuple[str, ...]]:
        """Run one SQL statement, and return its rows."""
        with self.connected() as connection:
            return connection.execute(statement, values).fetchall()

    def count(self) -> int:
        return int(self.run("SELECT count(*) FROM games")[0][0])

    def names(self) -> list[str]:
        """Return the ids of all games, the oldest first."""
        return [name for (name,) in self.run("SELECT id FROM games ORDER BY rowid")]

    def has(self, name: str) -> bool:
        return bool(self.run("SELECT 1 FROM games WHERE id = ?", name))

    def add(self, name: str, fixed: FixedPart, progress: Progress) -> None:
        self.run("INSERT INTO games VALUES (?, ?, ?)", name, json.dumps(fixed), json.dumps(progress))

    def update(self, name: str, progress: Progress) -> bool:
        """Write a game's progress, and tell whether the game was still there."""
        with self.connected() as connection:
            cursor = connection.execute("UPDATE games SET progress = ? WHERE id = ?", (json.dumps(progress), name))
            return cursor.rowcount > 0

    def get(self, name: str) -> tuple[FixedPart, Progress] | None:
        rows = self.run("SELECT fixed, progress FROM games WHERE id = ?", name)
        return (json.loads(rows[0][0]), json.loads(rows[0][1])) if rows else None

    def remove(self, names: Iterable[str]) -> None:
        with self.connected() as connection:
            connection.execute("BEGIN IMMEDIATE")
            connection.executemany("DELETE FROM games WHERE id = ?", ((name,) for name in names))

    def close(self) -> None:
        with self.lock:
            self.resources.close()


def _make_private(file: Path) -> None:
    """Keep other users out of the database, as its seeds and records tell what the players may not know."""
    for suffix in ("", "-journal", "-wal", "-shm"):
        with contextlib.suppress(FileNotFoundError):
            part = Path(f"{file}{suffix}")
            try:
                if part.stat().st_mode & 0o077:
                    part.chmod(part.stat().st_mode & _PRIVATE)
            except PermissionError:
                raise UsageError(
                    f"Others can read the games' secrets in {part}, and only its owner can change that. "
                    "Make a copy of your own, and name that with --database."
                ) from None


def _reason(error: Exception) -> str:
    if isinstance(error, TimeoutError) or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return _IN_USE
    return f"{getattr(error, 'strerror', None) or error}. Name another with --database"
