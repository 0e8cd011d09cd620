"""Plays a save under our rules, which finds its discarded tiles and checks whose turn each one is."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import tilewright
from tilewright import IllegalMove, RecordError

from .draws import drawn_in_vain
from .names import LAKE, OUR_ID, RIVER, TILES
from .options import Options, options_of
from .save import part, read_save, unsupported
from .turns import Turn, turns_of

_MOST_PLAYERS = 6
_MOST_GUESSED = 12  # with more tiles missing, a game is not over


def record_of(data: bytes) -> dict[str, Any]:
    save = read_save(data)
    options = options_of(save)
    players = [part(player, "name", str, "") or f"p{n}" for n, player in enumerate(part(save, "players", list), 1)]
    if not 1 <= len(players) <= _MOST_PLAYERS:
        raise unsupported(f"{len(players)} `players`, not 1 to {_MOST_PLAYERS}")
    turns = turns_of(save, options)
    missing = Counter(options.bag) - Counter(turn.tile for turn in turns)
    skipped = [tile for tile in missing.elements() if tile in TILES[RIVER] and LAKE not in missing]
    rules = "+".join(options.rules + ["river_look_ahead"] * bool(skipped))

    def played(discards: Sequence[Sequence[str]]) -> _Table:
        return _Table(rules, len(players), options, turns, missing, discards)

    table = _with_discards(played, drawn_in_vain(options, turns, save.get("initialRandom")), missing, len(turns))
    table = table or played([skipped] * (len(turns) + 1))
    ending = {"ended_early": True} if table.is_cut_off() and not table.game.is_over else {}
    return {"format": 1, "rules": rules, "players": players, "moves": table.moves, **ending}


def _with_discards(
    played: Callable[[list[list[str]]], _Table], drawn: list[list[str]] | None, missing: Counter[str], turns: int
) -> _Table | None:
    """None if nothing is known of them. A failure here may be a wrong guess, so it is not the one to report."""
    if drawn is not None and (discarded := Counter(tile for tiles in drawn[:-1] for tile in tiles)) <= missing:
        with contextlib.suppress(RecordError):
            table = played(drawn)
            if discarded <= missing - table.missing:  # or else the numbers fitted by luck
                return table
    if missing.total() <= _MOST_GUESSED:
        # Without the draws, the game counts as over if each missing tile had no place at some time.
        with contextlib.suppress(RecordError):
            if (table := played([list(missing.elements())] * (turns + 1))).game.is_over:
                return table
    return None


class _Table:
    """Plays the turns. Before each, and after the last, it discards those of the suspects that have no place."""

    def __init__(
        self,
        rules: str,
        players: int,
        options: Options,
        turns: Sequence[Turn],
        missing: Counter[str],
        suspects: Sequence[Sequence[str]],
    ) -> None:
        # Compiling natively would not pay for so few moves.
        self.game = tilewright.load(rules, backend="python").new_game(players, manual_chance=True)
        self.missing = missing.copy()
        self.last_draw = options.last_draw
        self.moves: list[str] = []
        self.draws = 0
        self.is_between_turns = True
        for turn, tiles in zip(turns, suspects, strict=False):
            for tile in tiles:
                self.discard(tile)
            try:
                self.take(turn)
            except (IllegalMove, RecordError) as error:
                reason = error.refusal if isinstance(error, IllegalMove) else error
                raise RecordError(
                    f"Message {turn.message} of the replay, the turn with `{turn.tile}` at {turn.cell}: {reason}"
                ) from None
        for tile in suspects[-1] if self.is_between_turns else ():
            if self.is_cut_off() or (self.missing[tile] and not self.discard(tile)):
                break

    def is_cut_off(self) -> bool:
        return self.is_between_turns and self.last_draw is not None and self.draws >= self.last_draw

    def play(self, move: str) -> None:
        self.game.play(move)
        self.moves.append(move)
        self.draws += move.startswith("draw")

    def discard(self, tile: str) -> bool:
        move = f"draw {OUR_ID[tile]}"
        if not self.missing[tile] or move not in self.game.legal_moves():
            return False
        twin = self.game.clone()
        twin.play(move)
        if twin.to_move:
            return False
        self.missing[tile] -= 1
        self.play(move)
        return True

    def take(self, turn: Turn) -> None:
        if self.is_cut_off():
            raise RecordError("The game has ended before it, by the annotation `endTurn`.")
        self.play(f"draw {OUR_ID[turn.tile]}")
        if not self.game.to_move:
            raise RecordError("That tile has no legal place.")
        if turn.player not in (None, mover := self.game.to_move[0]):
            raise RecordError(f"The save gives it to player {turn.player}, counting from 0, but {mover} is to move.")
        self.play(f"place {turn.cell} {turn.rotation}")
        if turn.figure:
            self.play(turn.figure)
        elif turn.is_committed and self.game.to_move:
            self.play("pass")
        self.is_between_turns = turn.is_committed
