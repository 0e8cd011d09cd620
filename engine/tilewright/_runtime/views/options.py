"""Moves as data, for front ends: the action, typed arguments that say where they are, and a label."""

from __future__ import annotations

import copy
import operator
from collections.abc import Sequence
from typing import Any

from tilewright._errors import RulesError
from tilewright._kernel.board.cells import BOARD_SHIFT
from tilewright._program import Action
from tilewright._program.types import CELL, NUMBER, PLAYER, ROTATION, SEGMENT, TERRAIN, TILE, TRUTH, Type
from tilewright._runtime.match import Match
from tilewright._runtime.state_reader import StateReader
from tilewright._runtime.views.places import place_of, place_of_tile

Entry = dict[str, Any]
_NAMED_TYPES = (CELL, NUMBER, PLAYER, ROTATION, SEGMENT, TILE, TRUTH)


def move_data(reading: StateReader, keys: Sequence[int], values: Sequence[int]) -> Entry:
    """`keys` are as the move is written, and `values` the things that they stand for."""
    action = reading.program.actions[keys[0] - 1]
    arguments = [
        {"name": name, **_argument(reading, kind, key, value)}
        for (name, kind), key, value in zip(action.arguments, keys[1:], values[1:], strict=False)
    ]
    return {"text": str(reading.notation.move(tuple(keys))), "action": action.word, "arguments": arguments}


def _argument(reading: StateReader, kind: Type, key: int, value: int) -> Entry:
    text = reading.notation.text(kind, key)
    if kind not in _NAMED_TYPES:
        return {"type": "name", "text": text, "value": text}
    head = {"type": kind.name, "text": text}
    if kind == SEGMENT:
        terrain = reading.words(TERRAIN, reading.at("segment_kind", value))
        return head | {"value": text, "kind": terrain} | place_of_tile(reading, reading.at("segment_tile", value))
    head["value"] = reading.data(kind, value, None)
    if kind == CELL:
        return head | place_of(reading, value >> BOARD_SHIFT, value)
    return head | place_of_tile(reading, value) if kind == TILE else head


def labelled(move: Entry, names: Sequence[str]) -> Entry:
    phrases = (_phrase(argument, names) for argument in move["arguments"])
    return move | {"label": " ".join([move["action"].replace("_", " ").capitalize(), *filter(None, phrases)])}


def _phrase(argument: Entry, names: Sequence[str]) -> str:
    text = str(argument["text"])
    match argument["type"]:
        case "cell":
            return f"at {text}"
        case "rotation":
            return f"turned {text}\u00b0" if argument["value"] else ""
        case "segment":
            kind = str(argument["kind"])
            return f"on the {kind.replace('_', ' ')}" + ("" if text == kind else f" ({text})")
        case "player":
            return names[operator.index(argument["value"])]
    return "a hidden tile" if text == "?" else text.replace("_", " ")


def actions_of(match: Match, fiber: int) -> list[Entry]:
    """All that the step offers, whether or not it is legal now."""
    return [
        {
            "action": action.word,
            "by": action.origin.module,
            "arguments": [
                {"name": name, "type": kind.name if kind in _NAMED_TYPES else "name"} for name, kind in action.arguments
            ],
        }
        for action in match.ask_in(fiber).actions.values()
    ]


def options_of(match: Match, fiber: int) -> list[Entry]:
    """In the order of `legal_moves`. `match` must hold no move that is a secret to the mover."""
    machine, width, reading = match.runtime.machine, match.runtime.notation.row, match.reading()
    with machine.lock:
        size = len(match.listed(fiber)) * width
        keys, values = machine.read("written", 0, size), machine.read("moves", 0, size)
    seat, names = match.seat_in(fiber), match.player_names()
    options: dict[str, Entry] = {}
    laid: dict[tuple[int, ...], str | None] = {}
    for row in range(0, size, width):
        own_keys, own_values = tuple(keys[row : row + width]), values[row : row + width]
        action = match.runtime.program.actions[own_keys[0] - 1]
        move: Entry = labelled(move_data(reading, own_keys, own_values), names) | {"is_default": action.is_default}
        move = options.setdefault(move["text"], move)
        if not seat:
            move["weight"] = move.get("weight", 0) + 1
        elif cells := [
            value for (_, kind), value in zip(action.arguments, own_values[1:], strict=False) if kind == CELL
        ]:
            what = _apart_from_where(action, own_keys)
            if what not in laid:
                laid[what] = _tile_laid(match, fiber, own_keys, cells[-1])
            move |= {"lays": laid[what]} if laid[what] else {}
    return list(options.values()) if seat else sorted(options.values(), key=lambda move: move["text"])


def _apart_from_where(action: Action, keys: tuple[int, ...]) -> tuple[int, ...]:
    kinds = (kind for _, kind in action.arguments)
    return keys[0], *(key for kind, key in zip(kinds, keys[1:], strict=False) if kind not in (CELL, ROTATION))


def _tile_laid(match: Match, fiber: int, keys: tuple[int, ...], cell: int) -> str | None:
    """Found by trying the move. Rules that lay the tile in a later step note it in a variable first."""
    seat, trial = match.seat_in(fiber), copy.copy(match)
    try:
        if match.runtime.program.sizes["HAS_SECRETS"]:
            with match.runtime.machine.lock:
                trial.call("deal_anew", seat, 0)
        before = StateReader(match.runtime.notation, trial.state[:])
        trial.apply(fiber, keys, trial.next_number)
    except RulesError:
        return None
    after = trial.reading()
    arrived = [tile for tile in after.tiles_in(cell >> BOARD_SHIFT) if after.at("tile_cell", tile) == cell]
    noted = [
        after.at(variable.array, seat)
        for variable in after.program.variables
        if (variable.type, variable.owner, variable.index) == (TILE, PLAYER, None)
        and after.at(variable.array, seat) != before.at(variable.array, seat)
    ]
    for tile in arrived + noted:
        if tile and before.at("tile_cell", tile) != cell and before.sees(seat, before.at("tile_zone", tile)):
            return before.words(TILE, tile)
    return None
