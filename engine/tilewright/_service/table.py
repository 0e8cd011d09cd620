"""One game with its seats: who may do what, and what each is shown."""

from __future__ import annotations

import contextlib
import copy
import hashlib
import os
import secrets
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from tilewright._api.bots import Bot, bot_move
from tilewright._api.game import Game, record_of
from tilewright._errors import IllegalMove
from tilewright._runtime.match import MAX_IN_A_ROW, Match
from tilewright._runtime.notation import Move
from tilewright._runtime.runtime import mixed_bits
from tilewright._runtime.views.events import Chronicle
from tilewright._runtime.views.options import actions_of, options_of
from tilewright._service.bot_runtime import bot_runtime
from tilewright._service.failures import Failure, without_folders
from tilewright._service.undoing import undone_by_host, undone_by_seat

Entry = dict[str, Any]
_NOWHERE = Path(os.devnull)  # so that a record names each loose file by its name alone


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Caller(NamedTuple):
    seat: int  # from 1; 0 is an onlooker, or the host in no seat
    is_host: bool = False


@dataclass(eq=False)
class Table:
    name: str
    match: Match
    hashes: list[str]  # of the host's token, then of each seat's
    bots: dict[int, Bot]
    undos: list[int]  # for an onlooker and each seat: how often moves that it knew of were taken back
    bot_backend: str
    lock: threading.RLock = field(default_factory=threading.RLock)
    chronicle: Chronicle = field(default_factory=Chronicle)
    previous: Match | None = None  # before the last change

    def caller(self, token: str | None, player: int | None) -> Caller:
        seat = 0 if player is None else player + 1
        if seat > self.match.players:
            raise Failure("invalid", f"There is no player {player}: they count from 0 to {self.match.players - 1}.")
        if token is None:
            if seat:
                raise Failure("token", f"To act as p{seat}, send that seat's token.")
            return Caller(0)
        given = token_hash(token)
        own = next((index for index, known in enumerate(self.hashes) if secrets.compare_digest(known, given)), None)
        if own is None:
            raise Failure("token", "This token is not one of this game's.")
        if own and seat not in (0, own):
            raise Failure("forbidden", f"This token is p{own}'s, not p{seat}'s.")
        return Caller(own or seat, not own)

    def position(self, seat: int) -> str:
        """It stays the same while others make moves that are secret to this seat."""
        before, own = self.match.without_together(seat)
        return f"{self.undos[seat]}.{before.next_number - 1 + len(own)}"

    def require_position(self, caller: Caller, position: str) -> None:
        if not caller.seat and not caller.is_host:
            raise Failure("token", "An onlooker cannot move. Send a seat's token.")
        if position != self.position(caller.seat):
            raise Failure("stale", "The game has moved on from that position, perhaps by this very move. Look again.")

    # What a caller is shown

    def moves(self, caller: Caller) -> list[Entry]:
        """The weights of chance tell what is left, so they are the host's alone."""
        seen = self.match.seen_by(caller.seat)
        if seen.is_chance:
            return options_of(seen, 0) if caller.is_host else []
        fiber = seen.fiber_of(caller.seat) if caller.seat else None
        return [] if fiber is None else options_of(seen, fiber)

    def actions(self, caller: Caller) -> list[Entry]:
        seen = self.match.seen_by(caller.seat)
        fiber = seen.fiber_of(caller.seat) if caller.seat and not seen.is_chance else None
        return [] if fiber is None else actions_of(seen, fiber)

    def state(self, caller: Caller, since: int = -1) -> Entry:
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
            "events": without_folders(self.chronicle.seen_by(self.match, caller.seat, since)),
        }

    def view(self, seat: int) -> Entry:
        return _view(self.match, seat)

    def played(self) -> int:
        """The number of moves that all know to have been made."""
        return self.match.without_together(0)[0].next_number - 1

    def earlier_view(self, seat: int, moves: int) -> Entry:
        if moves > self.played():
            raise Failure("invalid", f"There have been only {self.played()} moves.")
        twin = copy.copy(self.match)
        history = self.match.in_record_order()
        twin.rewind([played for played in history if played.number <= moves])
        return _view(twin, seat)

    def record(self, caller: Caller) -> Entry:
        match, record = self.match, record_of(self.match, _NOWHERE)
        if caller.is_host or not match.fibers():
            return record
        if match.runtime.program.sizes["HAS_SECRETS"] or match.unfinished_together() or self.hides_a_move(caller.seat):
            raise Failure("forbidden", "The record holds secrets, so until the game is over only the host gets it.")
        return {key: value for key, value in record.items() if key != "seed"}

    def hides_a_move(self, seat: int) -> bool:
        events = self.chronicle.seen_by(self.match, seat)
        hidden = any(argument["text"] == "?" for event in events for argument in event.get("arguments", ()))
        return hidden or bool(self.match.setup)

    # What a caller does. Each gives a new match, which counts only when it is stored.

    def can_undo(self, caller: Caller) -> bool:
        if caller.is_host:
            return any(p.seat not in self.bots if p.seat else self.match.seed is None for p in self.match.history())
        with contextlib.suppress(Failure):
            return bool(caller.seat and undone_by_seat(self.match, caller.seat, self.previous))
        return False

    def undone(self, caller: Caller) -> Match:
        if caller.is_host:
            return undone_by_host(self.match, self.bots, caller.seat)
        return undone_by_seat(self.match, caller.seat)

    def mover(self, caller: Caller) -> int | None:
        """The seat to name in a move. None is chance."""
        if caller.is_host and self.match.is_chance:
            return None
        if not caller.seat:
            raise Failure("invalid" if caller.is_host else "token", "Send a seat's token, or the host's and `player`.")
        return caller.seat

    def after(self, caller: Caller, move: str) -> Match:
        match, seat = copy.copy(self.match), self.mover(caller)
        if refusal := match.seen_by(seat or 0).why_not(move, seat):
            raise IllegalMove(move, 0, refusal)
        match.play(move, seat, match.next_number)
        match.play_chance()
        return match

    def choice(self, match: Match, bot: Bot, seat: int) -> Move:
        twin = match.seen_by(seat)
        if bot.name in ("greedy", "mcts"):
            twin.runtime = bot_runtime(match.runtime, self.bot_backend)
            twin.state, twin.before_together = twin.runtime.machine.state_from(twin.state), None
        seed = secrets.randbits(48) if match.seed is None else mixed_bits(match.seed) + (twin.next_number << 4) + seat
        return bot_move(twin, bot, seat, seed)

    def with_bots_moved(self, match: Match) -> Match:
        for _ in range(MAX_IN_A_ROW):
            seat = next((seat for seat in map(match.seat_in, match.fibers()) if seat in self.bots), None)
            if seat is None:
                return match
            match.play(self.choice(match, self.bots[seat], seat), seat, match.next_number)
            match.play_chance()
        raise Failure("rules", f"The bots made {MAX_IN_A_ROW:,} moves in a row, with no end in sight.")

    def undos_after(self, match: Match, caller: Caller) -> list[int]:
        """A seat's count goes up if it knew of a move that `match` lacks; the caller's always, to stop a retry."""

        def known(own: Match, seat: int) -> list[tuple[int, tuple[int, ...]]]:
            return [(played.fiber, played.keys) for played in own.seen_by(seat).in_record_order()]

        return [
            count + (seat == caller.seat or known(match, seat) != known(self.match, seat))
            for seat, count in enumerate(self.undos)
        ]


def _view(match: Match, seat: int) -> Entry:
    return Game(match).view(seat - 1 if seat else None)
