"""Loads rules, and starts games with them."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from pathlib import Path

from tilewright._api.game import Game
from tilewright._api.rules_arguments import FunctionsLike, LoadedRules, RulesLike, selection_of
from tilewright._common.arguments import whole_number
from tilewright._errors import UsageError
from tilewright._runtime.match import Match
from tilewright._runtime.runtime import runtime_for


def load(rules: RulesLike, backend: str = "auto", *, functions: FunctionsLike | None = None) -> Rules:
    """Load a game with its variants, and return the compiled rules.

    `rules` is a string such as `GAME+VARIANT+variant.parameter=value+./file.rules`, or a list of such items. An item
    may also be a path, the text of a rules file, or rules that are loaded already. `backend` is `python`, `native`, or
    `auto` for the native one where it is installed. `functions` are Python functions that the rules may declare and
    call.

    Raises RulesError if the rules have a mistake.
    """
    return Rules(runtime_for(selection_of(rules, functions), backend))


class Rules(LoadedRules):
    """A game with its variants, compiled. `tilewright.load` makes one."""

    def __repr__(self) -> str:
        return f"<Rules {self._runtime.name(Path.cwd())} on the {self.backend} back end>"

    @property
    def backend(self) -> str:
        """The back end that runs these rules, which is `python` or `native`."""
        return self._runtime.backend

    def new_game(
        self,
        players: int | Sequence[str] = 2,
        seed: int | None = None,
        *,
        manual_chance: bool = False,
        setup: Sequence[str] = (),
    ) -> Game:
        """Start a game for a number of players, or for players with these names.

        Chance moves by itself, drawing from `seed` or from a random seed. With `manual_chance`, the caller plays the
        moves of chance. `setup` holds lines that build a position before the first move.
        """
        if not _is_texts(setup):
            raise UsageError("`setup` is a list of lines.")
        named = tuple(players) if isinstance(players, Sequence) and _is_texts(players) else None
        count = whole_number(players, "`players`, if it is no list of names,") if named is None else len(named)
        match = Match(self._runtime, count, named, tuple(setup))
        if not manual_chance:
            match.seed = secrets.randbits(48) if seed is None else whole_number(seed, "The seed")
            match.play_chance()
        return Game(match)


def _is_texts(texts: object) -> bool:
    return isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)
