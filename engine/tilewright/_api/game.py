"""A game in progress, as programs use it."""

from __future__ import annotations

import copy
import secrets
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tilewright._common.arguments import whole_number
from tilewright._errors import Refusal, RulesError, UsageError
from tilewright._runtime.match import Match
from tilewright._runtime.notation import Move
from tilewright._runtime.runtime import mixed_bits
from tilewright._version import VERSION

if TYPE_CHECKING:
    from tilewright._api.bots import BotLike
    from tilewright._runtime.views.events import Chronicle

RECORD_FORMAT = 1


def record_of(match: Match, folder: Path) -> dict[str, Any]:
    """The record as it is to be stored in `folder`."""
    if match.dealt is not None:
        raise UsageError("This game was sampled from one with hidden tiles, so it has no record.")
    runtime, history, unfinished = match.runtime, match.in_record_order(), match.unfinished_together()
    record: dict[str, Any] = {
        "format": RECORD_FORMAT,
        "rules": runtime.name(folder),
        "players": list(match.names) if match.names else match.players,
    }
    if match.setup:
        record["setup"] = [str(runtime.notation.move(keys)) for keys in match.setup_keys]
    record["moves"] = [
        (f"p{played.seat}: " if unfinished and played.together == unfinished else "")
        + runtime.notation.move(played.keys)
        for played in history
        if played.keys
    ]
    if len(record["moves"]) < len(history):
        record["ended_early"] = True
    if match.seed is not None:
        record["seed"] = match.seed
    return record | {"rules_hash": runtime.program.rules_hash, "engine": VERSION}


class Game:
    """The referee of one game. `Rules.new_game` and `tilewright.replay` make one. Players count from 0.

    It knows everything: only `view`, `legal_moves`, `why_not` and `sample`, each for p, are safe to show to p.
    """

    _chronicle: Chronicle | None = None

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
        if player is None:
            return None
        if not 0 <= whole_number(player, "A player") < self._match.players:
            raise UsageError(f"There is no player {player}: they count from 0 to {self._match.players - 1}.")
        return int(player) + 1

    @property
    def is_over(self) -> bool:
        return self._match.fiber_of(None) is None

    @property
    def is_chance(self) -> bool:
        """Whether chance is to move, which happens only with `manual_chance`."""
        return self._match.is_chance

    @property
    def to_move(self) -> tuple[int, ...]:
        """The players who may move; nobody for chance and at the end."""
        match = self._match
        return () if match.is_chance else tuple(match.seat_in(fiber) - 1 for fiber in match.fibers())

    @property
    def scores(self) -> list[int]:
        return self._match.reading().by_seat("score")

    @property
    def winners(self) -> list[int]:
        """Nobody until the game is over."""
        return [player for player, won in enumerate(self._match.reading().by_seat("is_winner")) if won]

    @property
    def ledger(self) -> list[dict[str, Any]]:
        """Every payment with its terms. It is worked out anew, in Python, each time it is asked for."""
        from tilewright._runtime.explain.ledger import ledger_of

        return ledger_of(self._match)

    def legal_moves(self, player: int | None = None) -> list[Move]:
        """The moves of a player; without one, those of the lowest seat to move, or of chance."""
        match = self._match
        fiber = match.fiber_of(None if player is None else self._seat(player))
        if fiber is None:
            return []
        return match.listed(fiber) if match.seat_in(fiber) else [move for move, _ in self.chance_moves()]

    def chance_moves(self) -> list[tuple[Move, int]]:
        """Chance's moves, each with its weight: in how many equally likely ways it can come."""
        return sorted(Counter(self._match.listed(0)).items()) if self._match.is_chance else []

    def options(self, player: int | None = None) -> list[dict[str, Any]]:
        """The legal moves as data, ready for JSON: each with its text, action, typed arguments and label."""
        from tilewright._runtime.views.options import options_of

        fiber = self._match.fiber_of(self._seat(player))
        return [] if fiber is None else options_of(self._match.seen_by(fiber), fiber)

    def events(self, player: int | None, since: int | None = None) -> list[dict[str, Any]]:
        """What the moves after the first `since` did, as far as a player, or with None an onlooker, may know."""
        from tilewright._runtime.views.events import Chronicle

        self._chronicle = self._chronicle or Chronicle()
        since = -1 if since is None else whole_number(since, "`since`")
        return copy.deepcopy(self._chronicle.seen_by(self._match, self._seat(player) or 0, since))

    def why_not(self, move: Move | str, player: int | None = None) -> Refusal | None:
        """None if the move is legal."""
        return self._match.why_not(_text(move), self._seat(player))

    def play(self, move: Move | str, player: int | None = None) -> None:
        """Play a move. If it is illegal (IllegalMove) or a rule fails (RulesError), the game is unchanged."""
        match = self._match
        before = match.next_number
        match.play(_text(move), None if player is None else self._seat(player), before)
        try:
            match.play_chance()
        except RulesError:
            match.rewind([played for played in match.history() if played.number < before])
            raise

    def bot_move(self, bot: BotLike = "greedy", player: int | None = None, seed: int | None = None) -> Move:
        """The move that a bot would make for a player, from what he can see. It is not played."""
        from tilewright._api.bots import bot_move, bots_of

        seed = secrets.randbits(48) if seed is None else whole_number(seed, "The seed")
        return bot_move(self._match, bots_of([bot])[0], self._seat(player), seed)

    def undo(self) -> None:
        """Go back to before the last player's move. With `manual_chance`, a chance move counts as a move."""
        match = self._match
        history = match.history()
        own = [index for index, played in enumerate(history) if played.seat or (played.keys and match.seed is None)]
        if not own:
            raise UsageError("There is no move to undo.")
        match.rewind(history[: own[-1]])

    def clone(self) -> Game:
        """An independent copy, which will have the same draws."""
        return Game(self._match.__copy__())

    def record(self) -> dict[str, Any]:
        """The game so far as a record, ready for JSON."""
        return record_of(self._match, Path.cwd())

    def view(self, player: int | None) -> dict[str, Any]:
        """What a player, or with None an onlooker, can see; ready for JSON."""
        from tilewright._runtime.views.view import view_for

        return view_for(self._match, self._seat(player) or 0)

    def picture(self, player: int | None = None) -> str:
        """What a player, or with None an onlooker, can see; as SVG text."""
        from tilewright._render.position import picture_of_view

        return picture_of_view(self._match.runtime, self.view(player))

    def _repr_svg_(self) -> str:
        return self.picture()

    def sample(self, player: int, seed: int) -> Game:
        """A game that looks the same to the player, with all that is hidden from him, and the draws, dealt anew."""
        seat, seed = self._seat(whole_number(player, "A player")) or 0, whole_number(seed, "The seed")
        match, own = self._match.without_together(seat)
        if match.runtime.program.sizes["HAS_SECRETS"]:
            with match.runtime.machine.lock:
                match.call("deal_anew", seat, mixed_bits(seed))
            match.dealt, match.setup, match.setup_keys = tuple(match.state), (), ()
            match.rewind([])
        match.repeat(own)
        match.typed_draws = {}
        match.seed = None if match.is_chance else seed  # drawing now would make it look different
        return Game(match)


def _text(move: object) -> str:
    if not isinstance(move, str):
        raise UsageError(f"A move is a Move or its text, not {move!r}.")
    return move
