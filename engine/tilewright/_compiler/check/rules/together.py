"""Checks what no single flow shows: what may happen while all move at once, and which flows a line may `end`."""

from __future__ import annotations

from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import Apply, Expr, Flow
from tilewright._compiler.ir.traversal import descendants
from tilewright._errors import Place, mistake
from tilewright._program.types import PLAYER

_CHANGES_WHAT_IS_SHARED = (
    "While all move at once, each changes only what he `has` and his own secret zones. Carry it out in a later step."
)


def check_together(root: Flow) -> None:
    """Check each `together`. On the way, set `in_fibers` and `private` on what each seat has for itself there."""
    for together in descendants(root):
        if isinstance(together, nodes.Together):
            _check_together(together)


def check_ends(root: Flow) -> None:
    for end in _open_ends(root, {}):
        raise mistake(f"This can be reached while `{end.frame.name}` is not running, so it cannot end it.", end.place)


def _check_together(together: nodes.Together) -> None:
    lines = list(descendants(together.body, skip=(nodes.Suppose, nodes.Upkeep)))
    frames = {line.flow.frame for line in lines if isinstance(line, nodes.RunFlow)}
    for frame in frames:
        frame.in_fibers = True
    for line in lines:
        if place := _changes_what_is_shared(line, frames):
            raise mistake(_CHANGES_WHAT_IS_SHARED, place, together.place)
        if isinstance(line, nodes.Together) or (isinstance(line, nodes.Ask) and line.player is None):
            place = line.place if isinstance(line, nodes.Together) else line.origin.place
            raise mistake("Neither chance nor another `together` can move within `together`.", place, together.place)
        if isinstance(line, nodes.Assign) and line.target.slot.owner == PLAYER:
            line.target.slot.private = True
    jumps = [line for line in descendants(together.body, skip=(nodes.RunFlow,)) if isinstance(line, nodes.GoTo)]
    for exit_place in [jump.place for jump in jumps] + [end.place for end in _open_ends(together.body, {})]:
        raise mistake("This would leave `together` for one player alone. Put it in a flow, and `run` that.", exit_place)


def _changes_what_is_shared(line: nodes.Node, frames: set[nodes.Frame]) -> Place | None:
    if isinstance(line, nodes.Score):
        return line.origin.place
    if isinstance(line, nodes.Assign):
        slot = line.target.slot
        return None if slot.owner == PLAYER or slot.frame in frames else line.target.place
    if isinstance(line, Apply) and not line.primitive.is_pure and line.primitive is not primitives.MOVE_TILE:
        return line.place  # A tile may move, as the kernel checks its zones when it does.
    return None


def _open_ends(part: Flow | Expr, known: dict[Flow, list[nodes.End]]) -> list[nodes.End]:
    """Return the `end` lines in a part that are aimed at a flow around it."""
    ends = []
    for line in descendants(part, skip=(nodes.RunFlow, nodes.Call)):
        if isinstance(line, nodes.End):
            ends.append(line)
        elif isinstance(line, nodes.RunFlow):
            if line.flow not in known:
                known[line.flow] = _open_ends(line.flow, known)
            ends += known[line.flow]
    return [end for end in ends if not (isinstance(part, Flow) and end.frame is part.frame)]
