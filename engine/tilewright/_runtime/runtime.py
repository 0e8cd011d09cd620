"""One set of compiled rules on one back end, shared by all its games."""

from __future__ import annotations

import functools
import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from tilewright._common.recently_used import RecentlyUsed
from tilewright._common.threads import lock_for, locked_property
from tilewright._errors import RulesError, UsageError, mistake
from tilewright._loading import build, is_current
from tilewright._plugins import catalogue
from tilewright._program import Program, Purpose
from tilewright._program.types import ZONE
from tilewright._runtime.backends.machine import Machine, State, Unplayable
from tilewright._runtime.backends.native_support import why_not_native
from tilewright._runtime.functions import Functions
from tilewright._runtime.notation import Notation
from tilewright._runtime.script import Script
from tilewright._selection import Selection

if TYPE_CHECKING:
    from tilewright._runtime.explain.trace import Tracer

BACKENDS = ("auto", "python", "native")
runtime_cache: RecentlyUsed[tuple[Selection, str, Purpose], Runtime] = RecentlyUsed(128)


def seed_bits(seed: int) -> int:
    """Turn any whole number into the 62 bits that the kernel takes. A number that fits stays as it is."""
    return seed if 0 <= seed < 1 << 62 else mixed_bits(seed)


def mixed_bits(seed: int) -> int:
    """Hash a whole number to 62 bits."""
    return int.from_bytes(hashlib.blake2s(b"%x" % seed, digest_size=8).digest()) >> 2


@functools.cache
def chosen_backend(backend: str) -> str:
    """Return `python` or `native` for a back end's name, which may be `auto`. Raise if it cannot be had."""
    if backend not in BACKENDS:
        raise UsageError(f"There is no back end {backend!r}. Choose auto, python or native.")
    if backend == "python":
        return "python"
    obstacle = why_not_native()
    if obstacle and backend == "native":
        raise mistake(obstacle)
    return "python" if obstacle else "native"


def runtime_for(
    selection: Selection, backend: str, sources: Mapping[str, bytes] | None = None, purpose: Purpose = "play"
) -> Runtime:
    """Return the runtime of some rules, compiling them unless they are cached and their files are unchanged.

    `sources` stand in for the files' contents. Any thread may call; it waits only for one that compiles the same rules.
    """
    key = (selection, chosen_backend(backend), purpose)
    with lock_for(key):
        runtime = runtime_cache.get(key)
        if runtime is None or not is_current(runtime.program, selection, sources):
            runtime = Runtime(selection, build(selection, purpose, sources), key[1])
            if runtime.program.has_playable and purpose != "count":
                runtime.require_playable()
        runtime_cache.use(key, runtime)
    return runtime


class Runtime:
    """A program on one back end, with the tables and caches that all its games share."""

    def __init__(self, selection: Selection, program: Program, backend: str) -> None:
        self.selection = selection
        self.program = program
        self.backend = backend
        self.notation = Notation(program)
        self.script = Script(self.notation)
        self.words = {word for ask in program.move_asks for word in ask.actions}
        self.defaults: dict[str, list[int]] = {}
        for action in program.actions:
            if action.is_default:
                self.defaults.setdefault(action.word, []).append(action.number)
        with_default = [ask for ask in program.asks if any(action.is_default for action in ask.actions.values())]
        # The engine passes over the step of such a move if only the default is legal there.
        self.passable_words = {word for ask in with_default for word in ask.actions}
        self.first_zone = next((z.number for z in program.zones if z.type == ZONE and not z.per_player), 0)
        # These offsets into a state are read at every move.
        self.waiting_at, self.asked = program.offset("waiting_at"), program.offset("asked")
        self.openings: dict[tuple[int, int], State] = {}
        # These are the keys of moves that were played before, by the step of fiber 0 and the move's text.
        self.known_moves: dict[tuple[int, str], tuple[int, ...]] = {}
        self._by_purpose: dict[Purpose, Runtime] = {}

    def __reduce__(self) -> tuple[object, ...]:
        # The rules' text goes along, so that a game means the same wherever and whenever it is unpickled.
        backend = "auto" if self.backend == "native" else self.backend
        return runtime_for, (self.selection, backend, self.program.files, self.program.purpose)

    @locked_property
    def machine(self) -> Machine:
        """The loaded program, which is made on first use."""
        if self.backend == "native":
            from tilewright._runtime.backends.native import NativeMachine

            return NativeMachine(self.program, Functions(self.notation, self.selection))
        from tilewright._runtime.backends.python import PythonMachine

        return PythonMachine(self.program, Functions(self.notation, self.selection))

    @locked_property
    def initial_state(self) -> State:
        """The state before the game has begun. Copy it before changing it."""
        return self.machine.state_from(self.program.initial_state)

    @locked_property
    def tracer(self) -> Tracer:
        """The same rules compiled to explain themselves, which happens on first use."""
        from tilewright._runtime.explain.trace import Tracer

        return Tracer(build(self.selection, "trace", self.program.files), self.selection)

    def compiled_for(self, purpose: Purpose) -> Runtime:
        """Return the same rules, compiled for another purpose."""
        if purpose == self.program.purpose:
            return self
        if purpose not in self._by_purpose:
            self._by_purpose[purpose] = runtime_for(self.selection, self.backend, self.program.files, purpose)
        return self._by_purpose[purpose]

    def name(self, folder: Path) -> str | list[str]:
        """Return the rules as a record in this folder names them."""
        loose_game = self.program.game not in self.selection.names
        return self.selection.written(None if loose_game and self.selection.files else self.program.game, folder)

    def loose_files(self) -> dict[str, bytes]:
        """Return the contents of those of its files that no plugin has installed, by their paths."""
        installed = {offer.path.parent for offer in catalogue().offers}
        return {path: data for path, data in self.program.files.items() if installed.isdisjoint(Path(path).parents)}

    def require_playable(self) -> None:
        """Raise RulesError if the game cannot start with any number of players."""
        errors = []
        for players in range(self.program.players[0], self.program.players[1] + 1):
            try:
                self.opening(players)
                return
            except RulesError as error:
                errors.append(error)
        raise errors[0]

    def opening(self, players: int, setup_lines: int = 0) -> State:
        """Return a new state that waits for the game's first move or setup line."""
        state = self.openings.get((players, setup_lines))
        if state is None:
            fewest, most = self.program.players
            if not fewest <= players <= most:
                allowed = f"{fewest} to {most}" if fewest < most else f"{most}"
                raise UsageError(f"{self.program.game} is for {allowed} players, not {players}.")
            state = self.initial_state[:]
            try:
                with self.machine.lock:
                    self.machine.call("begin", state, players, setup_lines, self.first_zone)
            except Unplayable:
                raise self.tracer.why_unplayable(players, self.first_zone, ()) from None
            if not setup_lines:
                self.openings[players, setup_lines] = state
        return state[:]
