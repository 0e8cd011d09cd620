"""Checks across flows: what may happen while all move at once, and which flows a line may `end`."""

from __future__ import annotations

from tilewright._check import core
from tilewright._check.core import NOTHING, Expr, Flow, inside
from tilewright._errors import Place, mistake
from tilewright._types import PLAYER

_PLAN_IT = (
    "While all move at once, each changes only what he `has` and his own secret zones. Carry it out in a later step."
)


def check_lanes(root: Flow) -> None:
    for together in inside(root):
        if isinstance(together, core.Together):
            _check_together(together)
    for end in _open_ends(root, {}):
        raise mistake(f"This can be reached while `{end.flow.name}` is not running, so it cannot end it.", end.place)


def _check_together(together: core.Together) -> None:
    lines = list(inside(together.body, skip=(core.Suppose, core.Upkeep)))
    flows = {line.flow for line in lines if isinstance(line, core.Run)}
    for flow in flows:
        flow.in_lanes = True
    for line in lines:
        if place := _changes_what_is_shared(line, flows):
            raise mistake(_PLAN_IT, place, together.place)
        if isinstance(line, core.Together) or (isinstance(line, core.Ask) and line.player is None):
            place = line.place if isinstance(line, core.Together) else line.origin.place
            raise mistake("Neither chance nor another `together` can move within `together`.", place, together.place)
        if isinstance(line, core.Assign) and line.target.slot.owner == PLAYER:
            line.target.slot.private = True
    jumps = [line for line in inside(together.body, skip=(core.Run,)) if isinstance(line, core.GoTo)]
    for exit_place in [jump.place for jump in jumps] + [end.place for end in _open_ends(together.body, {})]:
        raise mistake("This would leave `together` for one player alone. Put it in a flow, and `run` that.", exit_place)


def _changes_what_is_shared(line: Expr, flows: set[Flow]) -> Place | None:
    if isinstance(line, core.Score):
        return line.origin.place
    if isinstance(line, core.Assign):
        slot = line.target.slot
        return None if slot.owner == PLAYER or slot.flow in flows else line.target.place
    if isinstance(line, core.Op) and line.type == NOTHING and not line.code.startswith("move_tile"):
        return line.place  # the kernel checks the zones of a tile that moves
    return None


def _open_ends(part: Flow | Expr, known: dict[Flow, list[core.End]]) -> list[core.End]:
    """The `end` lines in a part that are aimed at a flow around it."""
    ends = []
    for line in inside(part, skip=(core.Run, core.Call)):
        if isinstance(line, core.End):
            ends.append(line)
        elif isinstance(line, core.Run):
            if line.flow not in known:
                known[line.flow] = _open_ends(line.flow, known)
            ends += known[line.flow]
    return [end for end in ends if end.flow is not part]
