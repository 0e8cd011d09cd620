"""What each move did, found by playing the game again under the tracer, and what of that a seat may know."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from tilewright._program.types import FIGURE_KIND, NUMBER, PLAYER, ROTATION, TILE
from tilewright._runtime.explain.ledger import opening_of
from tilewright._runtime.match import Match, Played
from tilewright._runtime.state_reader import StateReader
from tilewright._runtime.views.options import labelled, move_data
from tilewright._runtime.views.places import place_of, place_of_tile

Entry = dict[str, Any]


class _Secret(NamedTuple):
    """A tile's id, and a bit for each seat that saw it before or after."""

    tile: str
    viewers: int

    def to(self, seat: int) -> str:
        return self.tile if self.viewers >> seat & 1 else "?"


class Chronicle:
    """It follows one game, and plays only the moves that are new to it."""

    def __init__(self) -> None:
        self.moves: list[tuple[int, tuple[int, ...]]] = []
        self.state: list[int] | None = None
        self.events: list[Entry] = []

    def seen_by(self, match: Match, seat: int, since: int = -1) -> list[Entry]:
        """Those after the move `since`. An all-at-once step has none until it is over."""
        self.follow(match.without_together(0)[0])
        names = match.player_names()
        return [_filtered(event, seat, names) for event in self.events if event["move"] > since]

    def follow(self, match: Match) -> None:
        history, tracer = match.in_record_order(), match.runtime.tracer
        moves = [(played.fiber, played.keys) for played in history]
        with tracer.machine.lock:
            state, self.state = self.state, None  # it is of no use if a rule fails on the way
            if state is None or moves[: len(self.moves)] != self.moves:
                state, payments = opening_of(match)
                self.moves, self.events = [], [{"move": 0, "type": "score", **payment} for payment in payments]
            for together, step in groupby(history[len(self.moves) :], key=lambda played: played.together):
                for block in [list(step)] if together else ([played] for played in step):
                    self.events += _events_of(match, state, block)
        self.moves, self.state = moves, state


def _events_of(match: Match, state: list[int], block: list[Played]) -> list[Entry]:
    """Of one move, or of all the moves of an all-at-once step."""
    tracer, notation = match.runtime.tracer, match.runtime.notation
    before, after = StateReader(notation, state[:]), StateReader(notation, state)
    moves, payments = [], []
    for played in block:
        if played.keys:
            tracer.machine.want(played.keys)
            tracer.run("is_legal", state, played.fiber)
            values = tracer.machine.read("moves", 0, notation.row)
            moves.append((played, values, move_data(after, played.keys, values)))
        payments += tracer.play(state, played.fiber, played.keys) if played.keys else tracer.run("end_early", state)

    events = []
    for played, values, move in moves:
        for argument, value in zip(move["arguments"], values[1:], strict=False):
            if argument["type"] in ("tile", "segment"):
                tile = value if argument["type"] == "tile" else after.at("segment_tile", value)
                argument["secret"] = _secret(before, after, tile)
        events.append(
            {"move": played.number, "type": "move", "player": played.seat - 1 if played.seat else None, **move}
        )
    changes = [*_tiles(before, after), *_figures(before, after), *_counters(before, after)]
    changes += ({"type": "score", **payment} for payment in payments)
    if after.at("is_over"):
        changes.append({"type": "end", "winners": [seat for seat, won in enumerate(after.by_seat("is_winner")) if won]})
    return events + [{"move": block[-1].number, **change} for change in changes]


def _secret(before: StateReader, after: StateReader, tile: int) -> _Secret:
    zones = before.at("tile_zone", tile), after.at("tile_zone", tile)
    seats = (seat for seat in (0, *after.seats()) if any(after.sees(seat, zone) for zone in zones))
    return _Secret(after.words(TILE, tile), sum(1 << seat for seat in seats))


def changed(before: StateReader, after: StateReader, *arrays: str) -> list[int]:
    """The rows in which any of these arrays differ."""
    rows: set[int] = set()
    for array in arrays:
        _, start, length = after.program.arrays[array]
        old, new = before.state[start : start + length], after.state[start : start + length]
        rows.update(() if old == new else (row for row in range(length) if old[row] != new[row]))
    return sorted(rows)


def _tiles(before: StateReader, after: StateReader) -> Iterator[Entry]:
    """Grouped and ordered by places alone, as the tiles' own order would tell which they are."""

    def whereabouts(tile: int) -> tuple[int, ...]:
        return tuple(reading.at(array, tile) for array in ("tile_zone", "tile_cell") for reading in (before, after))

    moved = sorted(changed(before, after, "tile_zone", "tile_cell", "tile_rotation"), key=whereabouts)
    for _, group in groupby(moved, key=whereabouts):
        tiles = list(group)
        source, target = (place_of_tile(reading, tiles[0]) for reading in (before, after))
        if "cell" in target:
            target["rotation"] = after.data(ROTATION, after.at("tile_rotation", tiles[0]), None)
        yield {"type": "tiles", "tiles": [_secret(before, after, t) for t in tiles], "from": source, "to": target}


def _figures(before: StateReader, after: StateReader) -> Iterator[Entry]:
    def standing(reading: StateReader, figure: int) -> Entry | None:
        zone, tile, segment = (reading.at(f"figure_{name}", figure) for name in ("zone", "tile", "segment"))
        spot = {"spot": reading.spot(segment)} if segment else {}
        return place_of(reading, zone, reading.at("tile_cell", tile)) | spot if zone else None

    for figure in changed(before, after, "figure_zone", "figure_tile", "figure_segment"):
        yield {
            "type": "figure",
            "figure": figure - 1,
            "kind": after.words(FIGURE_KIND, after.at("figure_kind", figure)),
            "owner": after.data(PLAYER, after.at("figure_owner", figure), None),
            "from": standing(before, figure),
            "to": standing(after, figure),
        }


def _counters(before: StateReader, after: StateReader) -> Iterator[Entry]:
    for variable in after.program.variables:
        is_counter = variable.type == NUMBER and variable.owner in (None, PLAYER) and not variable.index
        if is_counter and variable.name and not variable.resume_point:
            name = variable.name if variable.module == after.program.game else f"{variable.module}.{variable.name}"
            for row in changed(before, after, variable.array):
                values = {"from": before.at(variable.array, row), "to": after.at(variable.array, row)}
                yield {"type": "counter", "name": name, "player": row - 1 if variable.owner else None, **values}


def _filtered(event: Entry, seat: int, names: Sequence[str]) -> Entry:
    if event["type"] == "tiles":
        return event | {"tiles": sorted(secret.to(seat) for secret in event["tiles"])}
    if event["type"] != "move":
        return dict(event)
    arguments = [_argument_for(argument, seat) for argument in event["arguments"]]
    text = " ".join([event["action"], *(argument["text"] for argument in arguments)])
    return labelled(event | {"text": text, "arguments": arguments}, names)


def _argument_for(argument: Entry, seat: int) -> Entry:
    shown = {key: value for key, value in argument.items() if key != "secret"}
    if "secret" in argument and argument["secret"].to(seat) == "?":
        return shown | dict.fromkeys(shown.keys() & {"text", "value", "kind"}, "?")
    return shown
