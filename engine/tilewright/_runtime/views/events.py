"""Finds what each move did by playing the game again under the tracer, and tells each seat what it may know."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tilewright._data.events import CounterEvent, Event, FigureEvent, MoveEvent, TilesEvent
from tilewright._data.ledger import Payment
from tilewright._data.moves import MoveArgument
from tilewright._data.places import GamePlace
from tilewright._data.views import HIDDEN
from tilewright._program.types import FIGURE_KIND, NUMBER, PLAYER, TILE
from tilewright._runtime.match import Match, Played
from tilewright._runtime.places import place_of, place_of_tile, player_in
from tilewright._runtime.state_reader import StateReader
from tilewright._runtime.views.changes import changed_rows
from tilewright._runtime.views.ledger import traced_opening
from tilewright._runtime.views.options import arguments_of, label_of
from tilewright._runtime.views.view import shown_name

_EVERYONE = -1  # This mask has the bit of every seat.


class _LoggedEvent(NamedTuple):
    """An event with nothing hidden. Each of its tiles or arguments has a mask with a bit for each seat that saw it."""

    event: Event
    viewers: Sequence[int] = ()


class EventLog:
    """The events of one game. It remembers them, and so plays only the moves that are new to it."""

    def __init__(self) -> None:
        self._moves: list[tuple[int, tuple[int, ...]]] = []
        self._state: list[int] | None = None
        self._events: list[_LoggedEvent] = []

    def events_for(self, match: Match, seat: int, since: int = -1) -> list[Event]:
        """Return the events after the move `since`, as a seat may know them. They share their parts with the log.

        An all-at-once step has no events until it is over.
        """
        self._catch_up(match.without_together(0)[0])
        names = match.player_names()
        return [_as_seen_by(seat, logged, names) for logged in self._events if logged.event["move"] > since]

    def _catch_up(self, match: Match) -> None:
        history, tracer = match.in_record_order(), match.runtime.tracer
        moves = [(played.fiber, played.keys) for played in history]
        with tracer.machine.lock:
            state, self._state = self._state, None  # The state is of no use if a rule fails on the way.
            if state is None or moves[: len(self._moves)] != self._moves:
                state, payments = traced_opening(match)
                self._moves, self._events = [], _score_events(0, payments)
            for together, step in groupby(history[len(self._moves) :], key=lambda played: played.together):
                for group in [list(step)] if together else ([played] for played in step):
                    self._events += _play(match, state, group)
        self._moves, self._state = moves, state


def _play(match: Match, state: list[int], group: list[Played]) -> list[_LoggedEvent]:
    """Play one move, or all the moves of an all-at-once step, and return the events."""
    tracer, notation = match.runtime.tracer, match.runtime.notation
    before, after = StateReader(notation, state[:]), StateReader(notation, state)
    moves: list[tuple[MoveEvent, Sequence[int]]] = []
    payments: list[Payment] = []
    for played in group:
        if played.keys:
            tracer.machine.want(played.keys)
            tracer.run("is_legal", state, played.fiber)
            values = tracer.machine.read("moves", 0, notation.row)
            moves.append((_move_event(after, played, values, match.player_names()), values))
        payments += tracer.play(state, played.fiber, played.keys)

    number = group[-1].number
    events = [_LoggedEvent(move, _argument_viewers(before, after, move, values)) for move, values in moves]
    events += _tile_events(number, before, after)
    events += map(_LoggedEvent, _figure_events(number, before, after))
    events += map(_LoggedEvent, _counter_events(number, before, after))
    events += _score_events(number, payments)
    if after.is_over():
        events.append(_LoggedEvent({"move": number, "type": "end", "winners": after.winners()}))
    return events


def _move_event(reader: StateReader, played: Played, values: Sequence[int], names: Sequence[str]) -> MoveEvent:
    action, arguments = reader.program.actions[played.keys[0] - 1].word, arguments_of(reader, played.keys, values)
    return {
        "move": played.number,
        "type": "move",
        "player": player_in(played.seat),
        "text": str(reader.notation.move(played.keys)),
        "action": action,
        "arguments": arguments,
        "label": label_of(action, arguments, names),
    }


def _argument_viewers(before: StateReader, after: StateReader, move: MoveEvent, values: Sequence[int]) -> list[int]:
    return [
        _viewers(before, after, value if argument["type"] == "tile" else after.tile_of_segment(value))
        if argument["type"] in ("tile", "segment")
        else _EVERYONE
        for argument, value in zip(move["arguments"], values[1:], strict=False)
    ]


def _viewers(before: StateReader, after: StateReader, tile: int) -> int:
    """Return a mask of the seats that can see the zone which a tile came from, or the one which it went to."""
    zones = before.at("tile_zone", tile), after.at("tile_zone", tile)
    return sum(1 << seat for seat in (0, *after.seats()) if any(after.sees(seat, zone) for zone in zones))


def _tile_events(number: int, before: StateReader, after: StateReader) -> Iterator[_LoggedEvent]:
    """The tiles are grouped and ordered by their places alone, as their own order would tell which they are."""

    def path(tile: int) -> tuple[int, ...]:
        return tuple(reader.at(array, tile) for array in ("tile_zone", "tile_cell") for reader in (before, after))

    moved = sorted(changed_rows(before, after, "tile_zone", "tile_cell", "tile_rotation"), key=path)
    for _, group in groupby(moved, key=path):
        tiles = list(group)
        source, target = place_of_tile(before, tiles[0]), place_of_tile(after, tiles[0])
        if "cell" in target:
            target["rotation"] = after.program.grid.degrees(after.at("tile_rotation", tiles[0]))
        ids = [after.words(TILE, tile) for tile in tiles]
        event: TilesEvent = {"move": number, "type": "tiles", "tiles": ids, "from": source, "to": target}
        yield _LoggedEvent(event, [_viewers(before, after, tile) for tile in tiles])


def _figure_events(number: int, before: StateReader, after: StateReader) -> Iterator[FigureEvent]:
    for figure in changed_rows(before, after, "figure_zone", "figure_tile", "figure_segment"):
        yield {
            "move": number,
            "type": "figure",
            "figure": figure - 1,
            "kind": after.words(FIGURE_KIND, after.at("figure_kind", figure)),
            "owner": player_in(after.at("figure_owner", figure)),
            "from": _place_of_figure(before, figure),
            "to": _place_of_figure(after, figure),
        }


def _place_of_figure(reader: StateReader, figure: int) -> GamePlace | None:
    if not (zone := reader.at("figure_zone", figure)):
        return None
    place = place_of(reader, zone, reader.at("tile_cell", reader.at("figure_tile", figure)))
    if segment := reader.at("figure_segment", figure):
        place["spot"] = reader.spot(segment)
    return place


def _counter_events(number: int, before: StateReader, after: StateReader) -> Iterator[CounterEvent]:
    for variable in after.program.variables:
        is_counter = variable.type == NUMBER and variable.owner in (None, PLAYER) and not variable.index
        if is_counter and variable.name and not variable.resume_point:
            for row in changed_rows(before, after, variable.array):
                yield {
                    "move": number,
                    "type": "counter",
                    "name": shown_name(after.program, variable),
                    "player": row - 1 if variable.owner else None,
                    "from": before.at(variable.array, row),
                    "to": after.at(variable.array, row),
                }


def _score_events(number: int, payments: list[Payment]) -> list[_LoggedEvent]:
    return [_LoggedEvent({"move": number, "type": "score", **payment}) for payment in payments]


def _as_seen_by(seat: int, logged: _LoggedEvent, names: Sequence[str]) -> Event:
    event, is_seen = logged.event, [mask >> seat & 1 for mask in logged.viewers]
    if event["type"] == "tiles":
        tiles = (tile if seen else HIDDEN for tile, seen in zip(event["tiles"], is_seen, strict=True))
        return event | {"tiles": sorted(tiles)}
    if event["type"] == "move" and not all(is_seen):
        arguments = [own if seen else _hidden(own) for own, seen in zip(event["arguments"], is_seen, strict=True)]
        text = " ".join([event["action"], *(argument["text"] for argument in arguments)])
        return event | {"text": text, "arguments": arguments, "label": label_of(event["action"], arguments, names)}
    return event


def _hidden(argument: MoveArgument) -> MoveArgument:
    """Hide which tile or segment an argument is. No other type of argument can be a secret."""
    if argument["type"] == "segment":
        return argument | {"text": HIDDEN, "value": HIDDEN, "kind": HIDDEN}
    assert argument["type"] == "tile"
    return argument | {"text": HIDDEN, "value": HIDDEN}
