"""Plays a save under our rules, which finds its discarded tiles and checks whose turn each one is."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Iterable, Sequence

import tilewright
from tilewright import IllegalMove, Record, RecordError

from .draws import STEPS_SINCE, drawn_in_vain
from .names import LAKE, OUR_ID, RIVER, TILES
from .options import Options, options_of
from .players import players_of
from .save import SaveObject, read_save, version_of
from .turns import Turn, turns_of


def record_of(data: bytes) -> Record:
    """Turn the bytes of a save into a record, or raise a RecordError."""
    save = read_save(data)
    options, players = options_of(save), players_of(save)
    table = _replayed(save, options, len(players))
    record: Record = {"format": 1, "rules": table.rules, "players": players, "moves": table.moves}
    if table.is_cut_off() and not table.game.is_over:
        record["ended_early"] = True
    return record


def _replayed(save: SaveObject, options: Options, players: int) -> _Table:
    turns = turns_of(save, options)
    steps = version_of(save) >= STEPS_SINCE
    # A game that an older version began keeps that version's number when a newer one plays on.
    for way in [True] if steps else [False, True]:
        if (drawn := drawn_in_vain(options, turns, save.get("initialRandom"), way)) is not None:
            # The numbers may have fitted by luck, so a failure here is not the one to report.
            with contextlib.suppress(RecordError):
                return _with_draws(options, players, turns, drawn)
    return _without_draws(options, players, turns)


def _with_draws(options: Options, players: int, turns: Sequence[Turn], drawn: list[list[str]]) -> _Table:
    """Replay a save whose random numbers tell which tiles were discarded."""
    *discards, to_come = drawn
    table = _Table(options, players, turns, any(tile in TILES[RIVER] for tiles in discards for tile in tiles))
    for turn, tiles in zip(turns, discards, strict=True):
        if not all(map(table.discard, tiles)):
            raise RecordError("The random numbers lead to a tile that has a place, but was not laid.")
        table.take(turn)
    table.draw_on(to_come)
    return table


def _without_draws(options: Options, players: int, turns: Sequence[Turn]) -> _Table:
    """Replay a save, discarding only what is certain. A tile that had no place earlier may still be in the bag."""
    missing = _never_laid(options, turns)
    skipped = [] if LAKE in missing else [tile for tile in missing.elements() if tile in TILES[RIVER]]
    table = _Table(options, players, turns, bool(skipped))
    for turn in turns:
        for tile in skipped:
            table.discard(tile)
        table.take(turn)
    table.draw_on([])
    return table


def _never_laid(options: Options, turns: Sequence[Turn]) -> Counter[str]:
    return Counter(options.bag) - Counter(turn.tile for turn in turns)


class _Table:
    """A game that takes a save's turns and discards, and keeps the moves for its record."""

    def __init__(self, options: Options, players: int, turns: Sequence[Turn], looks_ahead: bool) -> None:
        self.rules = "+".join(options.rules + ["river_look_ahead"] * looks_ahead)
        # Compiling natively would not pay for so few moves.
        self.game = tilewright.load(self.rules, backend="python").new_game(players, manual_chance=True)
        self.missing = _never_laid(options, turns)
        self.last_draw = options.last_draw
        self.moves: list[str] = []
        self.draws = 0

    def is_cut_off(self) -> bool:
        """Tell whether the annotation `endTurn` has ended the game."""
        return not self.game.to_move and self.last_draw is not None and self.draws >= self.last_draw

    def draw(self, tile: str) -> None:
        move = f"draw {OUR_ID[tile]}"
        self.game.play(move)
        self.moves.append(move)
        self.draws += 1

    def can_discard(self, tile: str) -> bool:
        move = f"draw {OUR_ID[tile]}"
        if not self.missing[tile] or self.is_cut_off() or move not in self.game.legal_moves():
            return False
        twin = self.game.clone()
        twin.play(move)
        return not twin.to_move

    def discard(self, tile: str) -> bool:
        """Draw a tile if it was never laid and has no place now, and tell whether that was so."""
        if not self.can_discard(tile):
            return False
        self.missing[tile] -= 1
        self.draw(tile)
        return True

    def draw_on(self, to_come: Iterable[str]) -> None:
        """Discard tiles until one has a place. If no tile that is left has one, their order does not matter."""
        if all(map(self.discard, to_come)) and all(map(self.can_discard, left := list(self.missing.elements()))):
            for tile in left:
                self.discard(tile)

    def take(self, turn: Turn) -> None:
        """Play a turn, or raise a RecordError that says which message of the save is at fault."""
        try:
            self._take(turn)
        except (IllegalMove, RecordError) as error:
            reason = error.refusal if isinstance(error, IllegalMove) else error
            raise RecordError(
                f"Message {turn.message} of the replay, the turn with `{turn.tile}` at {turn.cell}: {reason}"
            ) from None

    def _take(self, turn: Turn) -> None:
        if self.is_cut_off():
            raise RecordError("The game has ended before it, by the annotation `endTurn`.")
        self.draw(turn.tile)
        if not self.game.to_move:
            raise RecordError("That tile has no legal place.")
        if turn.player not in (None, mover := self.game.to_move[0]):
            raise RecordError(f"The save gives it to player {turn.player}, counting from 0, but {mover} is to move.")
        # Until a turn is confirmed it can be taken back and scores nothing, so it is only checked.
        game, moves = (self.game, self.moves) if turn.is_committed else (self.game.clone(), [])
        moves.append(f"place {turn.cell} {turn.rotation}")
        game.play(moves[-1])
        if turn.figure or game.to_move:
            moves.append(turn.figure or "pass")
            game.play(moves[-1])
