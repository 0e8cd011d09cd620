"""Takes moves back. The host may take back any move, and a seat only one from which nobody has learnt anything."""

from __future__ import annotations

from collections.abc import Collection

from tilewright._runtime.match import Match, Played
from tilewright._runtime.views.changes import reveals_a_tile
from tilewright._service.failures import Failure


def undone_by_host(match: Match, bots: Collection[int], seat: int) -> Match:
    """Return a copy from before the last move that a person made.

    If the host acts for a seat that has moved in an unfinished all-at-once step, that seat's move is taken back.
    """
    if seat not in bots and match.without_together(seat)[1]:
        return undone_by_seat(match, seat)
    history = match.history_after_undo(bots)
    if history is None:
        raise Failure("forbidden", "There is no move to undo.")
    return _with_history(match, history)


def undone_by_seat(match: Match, seat: int, previous: Match | None = None) -> Match:
    """Return a copy without the seat's last move, or raise a Failure.

    Whether this is allowed must not depend on what others have secretly done. `previous` is the match before the last
    change, which may save a replay.
    """
    history = match.history()
    if together := match.unfinished_together():
        own = [played for played in history if played.together == together and played.seat == seat]
        if own:
            return _with_history(match, [played for played in history if played is not own[-1]])
    elif match.fibers() and history and history[-1].seat == seat and not history[-1].together:
        is_one_move_back = previous is not None and previous.last is history[-1].before
        earlier = previous if previous and is_one_move_back else _with_history(match, history[:-1])
        if not reveals_a_tile(earlier.state_reader(), match.state_reader()):
            return earlier
    raise Failure(
        "forbidden", "You can take your last move back only until a tile is shown or the turn passes. Ask the host."
    )


def _with_history(match: Match, history: list[Played]) -> Match:
    return match.rewound(played._replace(number=number) for number, played in enumerate(history, 1))
