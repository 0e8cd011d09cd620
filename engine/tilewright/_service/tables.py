"""Holds all games of a service. They are all in the store, and those that were used last are in memory too."""

from __future__ import annotations

import base64
import itertools
import secrets
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from tilewright._api.bots import Bot, bot_named
from tilewright._api.game import record_of
from tilewright._api.records import resumed
from tilewright._runtime.backends import native_support
from tilewright._runtime.match import Match
from tilewright._runtime.runtime import Runtime, runtime_cache
from tilewright._selection import Selection
from tilewright._service.failures import Failure
from tilewright._service.offered_rules import ready
from tilewright._service.store import Store
from tilewright._service.stored_format import FixedPart, Progress
from tilewright._service.table import Caller, Table, token_hash

# So much stays in memory. Compiled rules take up to 10 MB with their bots, which is far more than a game does.
_MAX_GAMES, _MAX_RUNTIMES = 200, 16


class Tables:
    """Finds, adds, changes and removes games. A change counts only once it is in the store."""

    def __init__(self, store: Store, backend: str, max_games: int) -> None:
        # A service runs for long, and strangers choose its rules.
        native_support.compiles_in_child, runtime_cache.most = True, _MAX_RUNTIMES
        self.store = store
        self.backend = "python" if backend == "auto" else backend
        self.bot_backend = backend
        self.max_games = max_games
        self.lock = threading.RLock()
        # A game stays one object while any request holds it, so that its lock keeps them apart.
        self.open: weakref.WeakValueDictionary[str, Table] = weakref.WeakValueDictionary()
        self.latest: dict[Table, Runtime] = {}  # The table that was used last comes last.
        self.listeners: list[Callable[[str], None]] = []  # Each is called with the id of a game that has changed.

    def require_room(self) -> None:
        """Raise a Failure if the store cannot take another game."""
        if self.store.count() >= self.max_games:
            advice = "Its owner can list and remove games with `tilewright games`, or raise --max-games."
            raise Failure("full", f"The server holds its limit of {self.max_games:,} games. {advice}")

    def add(self, match: Match, bots: dict[int, Bot]) -> tuple[Table, list[str]]:
        """Store a new game. Return its table, and the tokens of the host and of each seat."""
        tokens = [secrets.token_urlsafe(18) for _ in range(match.players + 1)]
        hashes, selection = list(map(token_hash, tokens)), match.runtime.selection
        table = Table(secrets.token_hex(12), match, hashes, bots, [0] * len(tokens), self.bot_backend)
        start = record_of(match, Path.cwd()) if match.recorded_draws else None
        table.play_bots(match)
        fixed: FixedPart = {
            "names": list(selection.names),
            "files": list(map(str, selection.files)),
            "settings": [
                (module, name, str(value), isinstance(value, Path)) for module, name, value in selection.settings
            ],
            "sources": {path: base64.b64encode(data).decode() for path, data in match.runtime.loose_files().items()},
            "hashes": hashes,
            "bots": {str(seat): str(bot) for seat, bot in bots.items()},
            "start": start,
            "typed_draws": len(match.recorded_draws),
        }
        with self.lock:
            self.require_room()
            self.store.add(table.name, fixed, _progress(match, table.undos))
            self._keep(table)
        return table, tokens

    def _keep(self, table: Table) -> None:
        """Keep a table in memory, and let go of the ones that have been idle longest."""
        with self.lock:
            self.open[table.name] = table
            self.latest.pop(table, None)
            self.latest[table] = table.match.runtime
            while len(self.latest) > _MAX_GAMES or len(set(self.latest.values())) > _MAX_RUNTIMES:
                del self.latest[next(iter(self.latest))]

    @contextmanager
    def held(self, name: str) -> Iterator[Table]:
        """Lend a game's table while holding its lock."""
        table = self.open.get(name) or self._loaded(name)
        with table.lock:
            if not self.store.has(name):  # `tilewright games` may have removed it.
                raise _no_such_game()
            self._keep(table)
            yield table

    def _loaded(self, name: str) -> Table:
        """Read a game from the store, and start again if another request changes it meanwhile."""
        stored = self.store.get(name) if name.isascii() else None
        if stored is None:
            raise _no_such_game()
        fixed, progress = stored
        match = stored_match(fixed, progress, self.backend)
        bots = {int(seat): bot_named(bot) for seat, bot in fixed["bots"].items()}
        table = Table(name, match, fixed["hashes"], bots, progress["undos"], self.bot_backend)
        with self.lock:
            if name not in self.open and self.store.get(name) == stored:
                self._keep(table)
            current = self.open.get(name)
        return current or self._loaded(name)

    def change(self, table: Table, match: Match, undone_by: Caller | None = None) -> None:
        """Let the bots move in the new match, and make it the game's state."""
        undos = table.undos if undone_by is None else table.undos_after(match, undone_by)
        table.play_bots(match)
        if not self.store.update(table.name, _progress(match, undos)):
            raise _no_such_game()
        table.previous, table.match, table.undos = table.match, match, undos
        self._announce(table)

    def remove(self, table: Table) -> None:
        with self.lock:
            self.store.remove([table.name])
            self.latest.pop(table, None)
        self._announce(table)

    def _announce(self, table: Table) -> None:
        for listener in self.listeners:
            listener(table.name)


def stored_match(fixed: FixedPart, progress: Progress, backend: str) -> Match:
    """Play a stored game again, under the rules files that it was created with."""
    settings = tuple(
        (module, key, Path(value) if is_path else value) for module, key, value, is_path in fixed["settings"]
    )
    selection = Selection(tuple(fixed["names"]), tuple(map(Path, fixed["files"])), settings)
    runtime = ready(selection, backend, {path: base64.b64decode(data) for path, data in fixed["sources"].items()})
    match = resumed(progress["record"], runtime)
    history, order = match.history(), progress.get("order", ())
    if len(order) == len(history) and order:
        match.rewind(
            [history[index]._replace(number=place.number) for index, place in zip(order, history, strict=True)]
        )
    if "start" in fixed:  # After an undo, only the draws of the record that the game started from come again.
        draws = resumed(fixed["start"], runtime).recorded_draws if fixed["start"] else {}
        match.recorded_draws = dict(itertools.islice(draws.items(), fixed["typed_draws"]))
    return match


def _progress(match: Match, undos: list[int]) -> Progress:
    return {
        "record": record_of(match, Path.cwd()),
        "order": _order_of_arrival(match),
        "undos": undos,
        "is_over": not match.fibers(),
        "changed": datetime.now(UTC).isoformat(timespec="seconds"),
    }


def _order_of_arrival(match: Match) -> list[int]:
    """Return each move's index in the record, or an empty list if the moves came in that order.

    A record has the moves of an all-at-once step by seat, but the host's undo takes back the one that came last.
    """
    history, order = match.history(), list[int]()
    for _, step in itertools.groupby(range(len(history)), key=lambda index: history[index].together):
        order += sorted(step, key=lambda index: history[index].fiber)
    arrival = sorted(range(len(order)), key=order.__getitem__)
    return [] if arrival == sorted(arrival) else arrival


def _no_such_game() -> Failure:
    return Failure("unknown", "There is no such game. It may have been deleted, or be on another server.")
