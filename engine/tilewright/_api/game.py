"""A game in progress, as programs use it."""

from __future__ import annotations

import copy
import secrets
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from tilewright._common.arguments import whole_number
from tilewright._data.records import RECORD_FORMAT, Record
from tilewright._errors import Refusal, RulesError, UsageError
from tilewright._runtime.match import Match
from tilewright._runtime.notation import Move
from tilewright._version import VERSION

if TYPE_CHECKING:
    from tilewright._api.bots import Bot, BotLike
    from tilewright._data.events import Event
    from tilewright._data.ledger import LedgerEntry
    from tilewright._data.moves import MoveOption
    from tilewright._data.views import View
    from tilewright._runtime.views.events import EventLog


def record_of(match: Match, folder: Path) -> Record:
    """Return the record of a match. Its rules files are named as seen from `folder`, where it is to be stored."""
    if match.dealt is not None:
        raise UsageError("This game was sampled from one with hidden tiles, so it has no record.")
    runtime, history, unfinished = match.runtime, match.in_record_order(), match.unfinished_together()
    rules, players = runtime.name(folder), list(match.names) if match.names else match.players
    moves = [
        (f"p{played.seat}: " if unfinished and played.together == unfinished else "")
        + runtime.notation.move(played.keys)
        for played in history
        if played.keys
    ]
    record: Record = {"format": RECORD_FORMAT, "rules": rules, "players": players, "moves": moves}
    if match.setup:
        setup = [str(runtime.notation.move(keys)) for keys in match.setup_keys]
        record = {"format": RECORD_FORMAT, "rules": rules, "players": players, "setup": setup, "moves": moves}
    if len(moves) < len(history):
        record["ended_early"] = True
    if match.seed is not None:
        record["seed"] = match.seed
    return record | {"rules_hash": runtime.program.rules_hash, "engine": VERSION}


def bot_move(match: Match, bot: Bot, seat: int | None, seed: int) -> Move:
    """Return a bot's move for a seat, or with None for the lowest seat to move."""
    from tilewright._api.bots import choose_move

    return choose_move(match, bot, seat, seed, as_game=Game)


class Game:
    """One game in progress, and its referee. `Rules.new_game` and `tilewright.replay` make one.

    Players count from 0. A game knows everything, so only `view`, `legal_moves`, `options`, `events`, `why_not`,
    `picture` and `sample`, each called for a player, are safe to show to that player.
    """

    _event_log: EventLog | None = None

    def __init__(self, match: Match) -> None:
        self._match = match

    def __reduce__(self) -> tuple[object, ...]:
        return Game, (self._match,)

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"at move {self._match.next_number}"
        return f"<Game of {self._match.runtime.program.game}, {stage}, scores {self.scores}>"

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, _: object) -> Game:
        return self.clone()

    def _seat(self, player: int | None) -> int | None:
        """Turn a player, counted from 0, into a seat, counted from 1."""
        if player is None:
            return None
        if not 0 <= whole_number(player, "A player") < self._match.players:
            raise UsageError(f"There is no player {player}: they count from 0 to {self._match.players - 1}.")
        return int(player) + 1

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._match.fiber_of(None) is None

    @property
    def is_chance(self) -> bool:
        """Whether chance is to move, which happens only with `manual_chance`."""
        return self._match.is_chance

    @property
    def to_move(self) -> tuple[int, ...]:
        """The players who may move now. It is empty when chance is to move, and when the game is over."""
        match = self._match
        return () if match.is_chance else tuple(match.seat_in(fiber) - 1 for fiber in match.fibers())

    @property
    def scores(self) -> list[int]:
        """The points of each player so far."""
        return self._match.state_reader().scores()

    @property
    def winners(self) -> list[int]:
        """The players who won. It is empty until the game is over."""
        return self._match.winners()

    @property
    def ledger(self) -> list[LedgerEntry]:
        """Every payment so far, with the terms that make it up.

        The game is played again in Python each time, so keep this out of loops.
        """
        from tilewright._runtime.views.ledger import ledger_of

        return ledger_of(self._match)

    def legal_moves(self, player: int | None = None) -> list[Move]:
        """Return the legal moves of a player, which are none if that player is not to move.

        Without a player, return those of the lowest seat that is to move, or those of chance.
        """
        match = self._match
        fiber = match.fiber_of(None if player is None else self._seat(player))
        if fiber is None:
            return []
        return match.list_moves(fiber) if match.seat_in(fiber) else [move for move, _ in self.chance_moves()]

    def chance_moves(self) -> list[tuple[Move, int]]:
        """Return the moves of chance, each with the number of equally likely ways in which it can come.

        The list is empty unless chance is to move.
        """
        return sorted(Counter(self._match.list_moves(0)).items()) if self._match.is_chance else []

    def options(self, player: int | None = None) -> list[MoveOption]:
        """Return the same moves as `legal_moves`, as data that is ready for JSON.

        Each has its text, its action, its typed arguments and a label for people.
        """
        from tilewright._runtime.views.options import options_of

        fiber = self._match.fiber_of(self._seat(player))
        return [] if fiber is None else options_of(self._match.seen_by(fiber), fiber)

    def events(self, player: int | None, since: int | None = None) -> list[Event]:
        """Return what the moves did, as far as a player may know. The player None is an onlooker.

        With `since`, the events of the set-up and of the first so many moves are left out.
        """
        from tilewright._runtime.views.events import EventLog

        self._event_log = self._event_log or EventLog()
        since = -1 if since is None else whole_number(since, "`since`")
        return copy.deepcopy(self._event_log.events_for(self._match, self._seat(player) or 0, since))

    def why_not(self, move: Move | str, player: int | None = None) -> Refusal | None:
        """Return why a move would be refused, or None if it is legal. Nothing is played."""
        return self._match.why_not(_text(move), self._seat(player))

    def play(self, move: Move | str, player: int | None = None) -> None:
        """Play a move for a player, or for the lowest seat that is to move. Chance's moves follow by themselves.

        Raises IllegalMove if the move is refused, and RulesError if a rule fails. The game is then unchanged.
        """
        match = self._match
        before = match.next_number
        match.play(_text(move), None if player is None else self._seat(player), before)
        try:
            match.play_chance()
        except RulesError:
            match.rewind([played for played in match.history() if played.number < before])
            raise

    def bot_move(self, bot: BotLike = "greedy", player: int | None = None, seed: int | None = None) -> Move:
        """Return the move that a bot would make, knowing only what the player can see. The move is not played.

        `bot` is a name such as `random`, `greedy` or `mcts:200`, or a function. The same `seed` gives the same choice.
        """
        from tilewright._api.bots import bots_of

        seed = secrets.randbits(48) if seed is None else whole_number(seed, "The seed")
        return bot_move(self._match, bots_of([bot])[0], self._seat(player), seed)

    def undo(self) -> None:
        """Go back to before the last move of a player. The same draws will come again.

        With `manual_chance`, a chance move counts as a move. Raises a ValueError if there is nothing to undo.
        """
        history = self._match.history_after_undo()
        if history is None:
            raise UsageError("There is no move to undo.")
        self._match.rewind(history)

    def clone(self) -> Game:
        """Return an independent copy, which will have the same draws."""
        return Game(self._match.__copy__())

    def record(self) -> Record:
        """Return the game so far as a record that is ready for JSON. `tilewright.replay` goes on from it."""
        return record_of(self._match, Path.cwd())

    def view(self, player: int | None) -> View:
        """Return what a player can see, as data that is ready for JSON. The player None is an onlooker."""
        from tilewright._runtime.views.view import view_for

        return view_for(self._match, self._seat(player) or 0)

    def picture(self, player: int | None = None) -> str:
        """Draw what a player can see, and return it as SVG text. The player None is an onlooker."""
        from tilewright._render.position import picture_of_view

        return picture_of_view(self._match.runtime, self.view(player))

    def _repr_svg_(self) -> str:
        return self.picture()

    def sample(self, player: int, seed: int) -> Game:
        """Return a game that looks the same to a player, with all hidden tiles and all draws dealt anew from `seed`.

        A bot can search in such a game without learning any secret.
        """
        seat, seed = self._seat(whole_number(player, "A player")) or 0, whole_number(seed, "The seed")
        return Game(self._match.sampled(seat, seed))


def _text(move: object) -> str:
    if not isinstance(move, str):
        raise UsageError(f"A move is a Move or its text, not {move!r}.")
    return move
