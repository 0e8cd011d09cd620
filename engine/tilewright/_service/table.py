"""Decides for one game who may do what, and what each caller is shown."""

from __future__ import annotations

import contextlib
import copy
import hashlib
import os
import secrets
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tilewright._api.bots import Bot
from tilewright._api.game import bot_move, record_of
from tilewright._data.answers import StateAnswer
from tilewright._data.moves import MoveOption, OfferedAction
from tilewright._data.records import Record
from tilewright._data.views import HIDDEN, View
from tilewright._errors import IllegalMove, seat_name, sentence_of
from tilewright._runtime.match import MAX_IN_A_ROW, Match
from tilewright._runtime.notation import Move
from tilewright._runtime.runtime import mixed_bits
from tilewright._runtime.views.events import EventLog
from tilewright._runtime.views.options import actions_of, options_of
from tilewright._runtime.views.view import view_for
from tilewright._service.bot_runtime import bot_runtime
from tilewright._service.failures import Failure, without_folders
from tilewright._service.undoing import undone_by_host, undone_by_seat

_NOWHERE = Path(os.devnull)  # Seen from here, a record names each loose file by its name alone.


def token_hash(token: str) -> str:
    """Hash a token. Only hashes are stored, so the database lets nobody act for a seat."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def undo_count_in(position: str) -> int:
    """Return how many undos a position that `Table.position` gave comes after."""
    return int(position.partition(".")[0])


class Caller(NamedTuple):
    """Who has sent a request."""

    seat: int  # Seats count from 1. Seat 0 is an onlooker, or the host when acting for no seat.
    is_host: bool = False


@dataclass(eq=False)
class Table:
    """One game with its seats, tokens and bots. Hold `lock` while using it."""

    name: str
    match: Match
    hashes: list[str]  # These are of the host's token, and then of each seat's.
    bots: dict[int, Bot]
    undos: list[int]  # For an onlooker and each seat, this counts how often moves that it knew of were taken back.
    bot_backend: str
    lock: threading.RLock = field(default_factory=threading.RLock)
    event_log: EventLog = field(default_factory=EventLog)
    previous: Match | None = None  # This is the match as it was before the last change.

    def caller(self, token: str | None, player: int | None) -> Caller:
        """Find out who holds a token, and check that they may act for the player."""
        seat = 0 if player is None else player + 1
        if seat > self.match.players:
            raise Failure("invalid", f"There is no player {player}: they count from 0 to {self.match.players - 1}.")
        if token is None:
            if seat:
                raise Failure("token", sentence_of("To act as ", seat_name(seat), ", send that seat's token."))
            return Caller(0)
        given = token_hash(token)
        own = next((index for index, known in enumerate(self.hashes) if secrets.compare_digest(known, given)), None)
        if own is None:
            raise Failure("token", "This token is not one of this game's.")
        if own and seat not in (0, own):
            raise Failure(
                "forbidden", sentence_of("This token is ", seat_name(own), "'s, not ", seat_name(seat), "'s.")
            )
        return Caller(own or seat, not own)

    def position(self, seat: int) -> str:
        """Name the position as a seat knows it. The name stays the same while others make secret moves."""
        before, own = self.match.without_together(seat)
        return f"{self.undos[seat]}.{before.next_number - 1 + len(own)}"

    def require_position(self, caller: Caller, position: str) -> None:
        """Raise a Failure unless the caller may move, and knows the present position."""
        if not caller.seat and not caller.is_host:
            raise Failure("token", "An onlooker cannot move. Send a seat's token.")
        if position != self.position(caller.seat):
            raise Failure("stale", "The game has moved on from that position, perhaps by this very move. Look again.")

    # These methods give what a caller is shown.

    def moves(self, caller: Caller) -> list[MoveOption]:
        """Return the caller's legal moves. Only the host gets those of chance, as their weights tell what is left."""
        seen = self.match.seen_by(caller.seat)
        if seen.is_chance:
            return options_of(seen, 0) if caller.is_host else []
        fiber = seen.fiber_of(caller.seat) if caller.seat else None
        return [] if fiber is None else options_of(seen, fiber)

    def actions(self, caller: Caller) -> list[OfferedAction]:
        """Return the actions of the step at which the caller is asked."""
        seen = self.match.seen_by(caller.seat)
        fiber = seen.fiber_of(caller.seat) if caller.seat and not seen.is_chance else None
        return [] if fiber is None else actions_of(seen, fiber)

    def state(self, caller: Caller, since: int = -1) -> StateAnswer:
        """Return all that the caller is shown, with the events after the move `since`."""
        return {
            "game": self.name,
            "rules": self.match.runtime.name(_NOWHERE),
            "bots": [str(self.bots[seat]) if seat in self.bots else None for seat in range(1, self.match.players + 1)],
            "manual_chance": self.match.seed is None,
            "is_host": caller.is_host,
            "position": self.position(caller.seat),
            "played": self.played(),
            "can_undo": self.can_undo(caller),
            "view": self.view(caller.seat),
            "moves": self.moves(caller),
            "actions": self.actions(caller),
            "events": without_folders(self.event_log.events_for(self.match, caller.seat, since)),
        }

    def view(self, seat: int) -> View:
        return view_for(self.match, seat)

    def played(self) -> int:
        """Return the number of moves that everybody knows to have been made."""
        return self.match.without_together(0)[0].next_number - 1

    def earlier_view(self, seat: int, moves: int) -> View:
        """Return what a seat saw after so many moves."""
        if moves > self.played():
            raise Failure("invalid", f"There have been only {self.played()} moves.")
        history = [played for played in self.match.in_record_order() if played.number <= moves]
        return view_for(self.match.rewound(history), seat)

    def record(self, caller: Caller) -> Record:
        """Return the record. Until the game is over, only the host gets its seed or a record that holds secrets."""
        match, record = self.match, record_of(self.match, _NOWHERE)
        if caller.is_host or not match.fibers():
            return record
        if match.runtime.program.has_secrets or match.unfinished_together() or self._hides_a_move(caller.seat):
            raise Failure("forbidden", "The record holds secrets, so until the game is over only the host gets it.")
        record.pop("seed", None)
        return record

    def _hides_a_move(self, seat: int) -> bool:
        moves = (event for event in self.event_log.events_for(self.match, seat) if event["type"] == "move")
        hidden = any(argument["text"] == HIDDEN for move in moves for argument in move["arguments"])
        return hidden or bool(self.match.setup)

    # These methods work out what a caller does. The table's match stays as it is until the change is stored.

    def can_undo(self, caller: Caller) -> bool:
        if caller.is_host:
            return self.match.history_after_undo(self.bots) is not None
        with contextlib.suppress(Failure):
            return bool(caller.seat and undone_by_seat(self.match, caller.seat, self.previous))
        return False

    def undone(self, caller: Caller) -> Match:
        """Return the match after the caller's undo."""
        if caller.is_host:
            return undone_by_host(self.match, self.bots, caller.seat)
        return undone_by_seat(self.match, caller.seat)

    def mover(self, caller: Caller) -> int | None:
        """Return the seat that the caller moves for, or None for chance."""
        if caller.is_host and self.match.is_chance:
            return None
        if not caller.seat:
            raise Failure("invalid" if caller.is_host else "token", "Send a seat's token, or the host's and `player`.")
        return caller.seat

    def after(self, caller: Caller, move: str) -> Match:
        """Return the match after the caller's move and the draws that follow it."""
        match, seat = copy.copy(self.match), self.mover(caller)
        if refusal := match.seen_by(seat or 0).why_not(move, seat):
            raise IllegalMove(move, 0, refusal)
        match.play(move, seat, match.next_number)
        match.play_chance()
        return match

    def choice(self, match: Match, bot: Bot, seat: int) -> Move:
        """Return the move that a bot chooses for a seat. In a game with a seed, it is the same each time."""
        twin = match.seen_by(seat)
        if bot.name in ("greedy", "mcts"):
            twin.move_to(bot_runtime(match.runtime, self.bot_backend))
        seed = secrets.randbits(48) if match.seed is None else mixed_bits(match.seed) + (twin.next_number << 4) + seat
        return bot_move(twin, bot, seat, seed)

    def play_bots(self, match: Match) -> None:
        """Play the bots' moves in a match until a person is to move."""
        for _ in range(MAX_IN_A_ROW):
            seat = next((seat for seat in map(match.seat_in, match.fibers()) if seat in self.bots), None)
            if seat is None:
                return
            match.play(self.choice(match, self.bots[seat], seat), seat, match.next_number)
            match.play_chance()
        raise Failure("rules", f"The bots made {MAX_IN_A_ROW:,} moves in a row, with no end in sight.")

    def undos_after(self, match: Match, caller: Caller) -> list[int]:
        """Return the undo counts once `match` has replaced the table's.

        A seat's count goes up if it knew of a move that `match` lacks. The caller's always does, which stops a retry.
        """

        def known(own: Match, seat: int) -> list[tuple[int, tuple[int, ...]]]:
            return [(played.fiber, played.keys) for played in own.seen_by(seat).in_record_order()]

        return [
            count + (seat == caller.seat or known(match, seat) != known(self.match, seat))
            for seat, count in enumerate(self.undos)
        ]
