"""Describes moves as data for front ends: the action, typed arguments that say where they are, and a label."""

from __future__ import annotations

import copy
from collections.abc import Sequence

from tilewright._data.moves import ArgumentPlace, ArgumentType, MoveArgument, MoveOption, OfferedAction
from tilewright._data.places import GamePlace
from tilewright._data.views import HIDDEN
from tilewright._errors import RulesError
from tilewright._program import Action
from tilewright._program.types import CELL, NUMBER, PLAYER, ROTATION, SEGMENT, TERRAIN, TILE, TRUTH, Type
from tilewright._runtime.match import Match
from tilewright._runtime.places import place_of_cell, place_of_tile
from tilewright._runtime.state_reader import StateReader

# An argument of any other type is a `name`.
_ARGUMENT_TYPES: dict[Type, ArgumentType] = {
    CELL: "cell",
    NUMBER: "number",
    PLAYER: "player",
    ROTATION: "rotation",
    SEGMENT: "segment",
    TILE: "tile",
    TRUTH: "truth",
}


def arguments_of(reader: StateReader, keys: Sequence[int], values: Sequence[int]) -> list[MoveArgument]:
    """Describe a move's arguments. `keys` are the move as it is written, and `values` the things that they mean."""
    action = reader.program.actions[keys[0] - 1]
    return [
        _argument(reader, name, kind, key, value)
        for (name, kind), key, value in zip(action.arguments, keys[1:], values[1:], strict=False)
    ]


def _argument(reader: StateReader, name: str, kind: Type, key: int, value: int) -> MoveArgument:
    text, grid = reader.notation.text(kind, key), reader.program.grid
    match _ARGUMENT_TYPES.get(kind, "name"):
        case "cell":
            place = _argument_place(place_of_cell(reader, value))
            return {"name": name, "type": "cell", "text": text, "value": list(grid.coordinates(value)), **place}
        case "segment":
            terrain = reader.words(TERRAIN, reader.at("segment_kind", value))
            place = _argument_place(place_of_tile(reader, reader.tile_of_segment(value)))
            return {"name": name, "type": "segment", "text": text, "value": text, "kind": terrain, **place}
        case "tile":
            place = _argument_place(place_of_tile(reader, value))
            return {"name": name, "type": "tile", "text": text, "value": text, **place}
        case "rotation":
            return {"name": name, "type": "rotation", "text": text, "value": grid.degrees(value)}
        case "player":
            return {"name": name, "type": "player", "text": text, "value": value - 1}
        case "number":
            return {"name": name, "type": "number", "text": text, "value": value}
        case "truth":
            return {"name": name, "type": "truth", "text": text, "value": bool(value)}
        case "name":
            return {"name": name, "type": "name", "text": text, "value": text}


def _argument_place(place: GamePlace) -> ArgumentPlace:
    """Keep those keys of a place that an argument has."""
    kept: ArgumentPlace = {"place": place["place"], "owner": place["owner"]}
    if "cell" in place:
        kept["cell"] = place["cell"]
    return kept


def label_of(action: str, arguments: Sequence[MoveArgument], names: Sequence[str]) -> str:
    """Put a move into a few words for a player. `moveWords` in the table's scripts does the same with tiles' names."""
    phrases = (_phrase(argument, names) for argument in arguments)
    return " ".join([action.replace("_", " ").capitalize(), *filter(None, phrases)])


def _phrase(argument: MoveArgument, names: Sequence[str]) -> str:
    text = argument["text"]
    match argument["type"]:
        case "cell":
            return f"at {text}"
        case "rotation":
            return f"turned {text}\u00b0" if argument["value"] else ""
        case "segment":
            kind = argument["kind"]
            return f"on the {kind.replace('_', ' ')}" + ("" if text == kind else f" ({text})")
        case "player":
            return names[argument["value"]]
    return "a hidden tile" if text == HIDDEN else text.replace("_", " ")


def actions_of(match: Match, fiber: int) -> list[OfferedAction]:
    """Return all actions that the step offers, whether or not they are legal now."""
    return [
        {
            "action": action.word,
            "by": action.origin.module,
            "arguments": [{"name": name, "type": _ARGUMENT_TYPES.get(kind, "name")} for name, kind in action.arguments],
        }
        for action in match.ask_in(fiber).actions.values()
    ]


def options_of(match: Match, fiber: int) -> list[MoveOption]:
    """Return the legal moves in the order of `legal_moves`. The match must hold no move that the mover may not know."""
    machine, width, reader = match.runtime.machine, match.runtime.notation.row, match.state_reader()
    with machine.lock:
        size = len(match.list_moves(fiber)) * width
        all_keys, all_values = machine.read("written", 0, size), machine.read("moves", 0, size)
    seat, names = match.seat_in(fiber), match.player_names()
    options: dict[str, MoveOption] = {}
    laid_tiles: dict[tuple[int, ...], str | None] = {}
    for row in range(0, size, width):
        keys, values = tuple(all_keys[row : row + width]), all_values[row : row + width]
        action, text = reader.program.actions[keys[0] - 1], str(reader.notation.move(keys))
        if text not in options:
            arguments = arguments_of(reader, keys, values)
            options[text] = {
                "text": text,
                "action": action.word,
                "arguments": arguments,
                "label": label_of(action.word, arguments, names),
                "is_default": action.is_default,
            }
        option = options[text]
        if not seat:
            option["weight"] = option.get("weight", 0) + 1
        elif cells := [value for (_, kind), value in zip(action.arguments, values[1:], strict=False) if kind == CELL]:
            # Moves that differ only in cell and rotation lay the same tile, so one trial does for all of them.
            group = _keys_without_position(action, keys)
            if group not in laid_tiles:
                laid_tiles[group] = _tile_laid(match, fiber, keys, cells[-1])
            if tile := laid_tiles[group]:
                option["lays"] = tile
    return list(options.values()) if seat else sorted(options.values(), key=lambda option: option["text"])


def _keys_without_position(action: Action, keys: tuple[int, ...]) -> tuple[int, ...]:
    kinds = (kind for _, kind in action.arguments)
    return keys[0], *(key for kind, key in zip(kinds, keys[1:], strict=False) if kind not in (CELL, ROTATION))


def _tile_laid(match: Match, fiber: int, keys: tuple[int, ...], cell: int) -> str | None:
    """Try a move on a copy, and return the id of the tile that it lays on the cell.

    Rules that lay the tile in a later step first note it in a variable of the player, so those count too.
    """
    seat, trial, program = match.seat_in(fiber), copy.copy(match), match.runtime.program
    try:
        if program.has_secrets:
            trial.deal_anew(seat, 0)
        before = StateReader(match.runtime.notation, trial.state[:])
        trial.apply(fiber, keys, trial.next_number)
    except RulesError:
        return None
    after = trial.state_reader()
    arrived = [tile for tile in after.tiles_in(program.grid.board_of(cell)) if after.at("tile_cell", tile) == cell]
    noted = [
        after.at(variable.array, seat)
        for variable in program.variables
        if (variable.type, variable.owner, variable.index) == (TILE, PLAYER, None)
        and after.at(variable.array, seat) != before.at(variable.array, seat)
    ]
    for tile in arrived + noted:
        if tile and before.at("tile_cell", tile) != cell and before.sees_tile(seat, tile):
            return before.words(TILE, tile)
    return None
