"""Chooses the rules for each game of a batch: its own or others in their place, and what is added to them."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from tilewright._errors import TilewrightError, mistake
from tilewright._loading import build, completed, split_by_game
from tilewright._plugins import catalogue
from tilewright._runtime.runtime import Runtime, chosen_backend, runtime_for
from tilewright._selection import Selection, select

# These are rules as a record names them.
Named = str | tuple[str, ...]
# This finds such rules, given the file that the record came from.
Finder = Callable[[Named, str], Selection]
# `own` are the rules that a game names. `base` are those that stand in for them, or else the same. `full` are the base
# rules with the additions.
Role = Literal["own", "base", "full"]
_MAX_KEPT = 64


def beside_the_file(named: Named, file: str) -> Selection:
    """Find the rules that a record names. Any files among them must lie in the record's own folder."""
    return select(named, confined_to=Path.cwd() if file in ("", "-") else Path(file).parent)


class RulesChoice:
    """Loads and caches the rules of a batch. Making one raises RulesError if `rules` or `add` do not load."""

    def __init__(self, rules: Selection | None, add: Selection, backend: str, find: Finder = beside_the_file) -> None:
        if backend != "auto":  # Finding out what `auto` means loads LLVM, which totals do not need.
            chosen_backend(backend)
        self.rules = rules
        self.additions = split_by_game(add)
        self.functions = Selection(functions=add.functions)
        self.backend = backend
        self.find = find
        # Rules that do not load are kept too, as thousands of records may name them.
        self.loaded: dict[tuple[Role, Named, str], Runtime | TilewrightError] = {}
        self.files_read = set(map(str, add.paths()))
        if rules is not None:
            game = self.runtime("full").program.game
            if other := next((other for other in self.additions if other != game), None):
                raise mistake(f"--with names something for {other}, but --rules is for {game}.")
            return
        for game, selection in self.additions.items():
            if game in catalogue().games():  # A record may also bring a game of its own along.
                self.files_read.update(build(completed(selection.adding(select(game)))).files)

    def runtime(self, role: Role, named: Named = "", file: str = "") -> Runtime:
        """Return the rules in a role for a game that names `named` and comes from `file`."""
        key = self.key(role, named, file)
        if key not in self.loaded:
            if len(self.loaded) >= _MAX_KEPT:
                del self.loaded[next(iter(self.loaded))]
            self.loaded[key] = self.load(role, named, file)
        if isinstance(found := self.loaded[key], TilewrightError):
            raise copy.copy(found)  # The same error would gather a traceback that grows with the batch.
        return found

    def key(self, role: Role, named: Named, file: str) -> tuple[Role, Named, str]:
        """Return the key in the cache, which is the same wherever the rules must come out the same."""
        role = "base" if role == "full" and not self.additions else role
        if role != "own" and self.rules is not None:
            return role, "", ""
        # Only the folder matters, and there may be a file for each game.
        return "own" if role == "base" else role, named, file[: max(file.rfind("/"), file.rfind("\\")) + 1]

    def load(self, role: Role, named: Named, file: str) -> Runtime | TilewrightError:
        """Load the rules in a role. An error is returned, not raised, so that it can be cached."""
        try:
            selection = self.find(named, file) if role == "own" or self.rules is None else self.rules
            selection = selection.adding(self.functions)
            self.files_read.update(map(str, selection.paths()))
            if role == "full" and self.additions:
                game = next(iter(split_by_game(selection)), "")
                selection = selection.adding(self.additions.get(game, Selection()))
            runtime = runtime_for(selection, self.backend)
        except TilewrightError as error:
            return error
        self.files_read.update(runtime.program.files)
        return runtime

    def packed(self, games: set[tuple[Named, str]]) -> RulesChoice:
        """Return a copy that holds all that these games need, for a worker with no access to their files."""
        twin = copy.copy(self)
        twin.loaded, twin.files_read = {}, set()
        roles: tuple[Role, ...] = ("own", "base", "full")
        for named, file in games:
            for role in roles:
                with contextlib.suppress(TilewrightError):
                    self.runtime(role, named, file)
                twin.loaded[self.key(role, named, file)] = self.loaded[self.key(role, named, file)]
        return twin
