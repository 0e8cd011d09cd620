"""Takes moves back. The host may take back any; a seat only one from which nobody has learnt anything."""

from __future__ import annotations

import copy
from collections.abc import Collection

from tilewright._runtime.match import Match, Played
from tilewright._runtime.views.events import changed
from tilewright._service.failures import Failure


def undone_by_host(match: Match, bots: Collection[int], seat: int) -> Match:
    """Back to before the last move that a person made; within an all-at-once step, that of the seat if it has one."""
    history = match.history()
    if seat not in bots and match.without_together(seat)[1]:
        return undone_by_seat(match, seat)
    own = [
        index
        for index, played in enumerate(history)
        if (played.seat not in bots if played.seat else played.keys and match.seed is None)
    ]
    if not own:
        raise Failure("forbidden", "There is no move to undo.")
    return _with_history(match, history[: own[-1]])


def undone_by_seat(match: Match, seat: int, previous: Match | None = None) -> Match:
    """Whether this is allowed must not depend on what others have secretly done. `previous` may save a replay."""
    history = match.history()
    if together := match.unfinished_together():
        own = [played for played in history if played.together == together and played.seat == seat]
        if own:
            return _with_history(match, [played for played in history if played is not own[-1]])
    elif match.fibers() and history and history[-1].seat == seat and not history[-1].together:
        is_one_move_back = previous is not None and previous.last is history[-1].before
        earlier = previous if previous and is_one_move_back else _with_history(match, history[:-1])
        if not _shows_more(earlier, match):
            return earlier
    raise Failure(
        "forbidden", "You can take your last move back only until a tile is shown or the turn passes. Ask the host."
    )


def _with_history(match: Match, history: list[Played]) -> Match:
    twin = copy.copy(match)
    twin.rewind([played._replace(number=number) for number, played in enumerate(history, 1)])
    return twin


def _shows_more(earlier: Match, later: Match) -> bool:
    before, after = earlier.reading(), later.reading()
    return any(
        after.sees(seat, after.at("tile_zone", tile)) and not before.sees(seat, before.at("tile_zone", tile))
        for tile in changed(before, after, "tile_zone")
        for seat in after.seats()
    )
