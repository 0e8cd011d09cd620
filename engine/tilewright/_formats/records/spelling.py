"""Spells out the moves of a typed game, whose lines may leave out action words and name tiles by their edges.

Each line is played in every way that it can be read, and counts only if just one of them is legal.
"""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, NoReturn, cast

from tilewright._api.record_format import MAX_MOVES, TOO_MANY_MOVES
from tilewright._api.records import read_record
from tilewright._data.records import Record
from tilewright._errors import IllegalMove, RecordError, TilewrightError, listing, shortened, suggestion
from tilewright._formats.records.edges import TurnedTile, edges_of, told_apart
from tilewright._formats.records.typed_games import TypedLine
from tilewright._program import Form
from tilewright._program.types import DESIGN, ROTATION, TILE, Type
from tilewright._runtime.notation import Unreadable, split
from tilewright._runtime.record_reader import RecordReader
from tilewright._runtime.runtime import Runtime

_MAX_READINGS = 200
_MAX_DEFAULTS = 20  # To word a refusal, we look past at most so many defaults.


class _Spelling(NamedTuple):
    """The arguments of one move."""

    words: tuple[str, ...]
    end: int  # This is the index of the typed word after them.
    turned_tile: TurnedTile | None  # This is the tile last named by its edges, while its rotation is still to come.
    by_edges: tuple[tuple[str, TurnedTile], ...] = ()


class _Reading(NamedTuple):
    """One way to read a line so far."""

    reader: RecordReader
    turned_tile: TurnedTile | None = None
    moves: tuple[str, ...] = ()
    by_edges: tuple[tuple[str, TurnedTile], ...] = ()
    has_player_moved: bool = False


class _Attempt(NamedTuple):
    """A move that was tried and refused."""

    is_due: bool
    reading: _Reading
    move: str


def spelt_out(record: Record, runtime: Runtime) -> Record:
    """Return the same record with whole moves. An error that is raised carries its line in the file."""
    speller = _Speller(runtime)
    lines, turns = cast("list[TypedLine]", record.get("setup", [])), cast("list[TypedLine]", record["moves"])
    line = None
    try:
        setup = []
        for line in lines:
            setup.append(speller.setup_line(line))
        line = None
        try:
            # A finished board is checked as a whole, and that may blame a setup line too.
            start: Record = {**record, "setup": setup, "moves": []}
            if turns:
                start["ended_early"] = False
            reading = _Reading(read_record(start, runtime))
        except IllegalMove as error:
            line = lines[error.number - 1]
            raise
        moves: list[str] = []
        for line in turns:
            reading = _Reading(reading.reader, reading.turned_tile)
            for seat, part in line.parts:
                reading = speller.only_reading(reading, seat, _words(part))
                moves += reading.moves
                if len(moves) > MAX_MOVES:
                    raise RecordError(TOO_MANY_MOVES)
    except TilewrightError as error:
        error._line = None if line is None else line.number
        raise
    return {**record, "setup": setup, "moves": moves}


def _words(text: str) -> list[str]:
    return re.sub(" ?, ?", ",", " ".join(text.split())).split()


class _Speller:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.edges = edges_of(runtime)
        program = runtime.program
        actions = [(action, ask) for ask in program.move_asks for action in ask.actions.values()]
        self.forms = list(dict.fromkeys(action.form for action, _ in actions))
        self.by_chance = {action.form for action, ask in actions if ask.is_chance}
        # A variant's words are always written, so that adding one cannot change what a line means.
        own = [(action, ask) for action, ask in actions if action.arguments and action.origin.module == program.game]
        self.implied = list(dict.fromkeys(action.form for action, _ in own))
        self.optional = {action.form for action, ask in own if any(one.is_default for one in ask.actions.values())}

    def setup_line(self, line: str) -> str:
        word, *words = _words(line)
        action = self.runtime.program.setup_ask.actions.get(word.lower())
        spellings = self.spellings(action.form[1], words, _Spelling((), 0, None)) if action else ()
        whole = list(islice((one for one in spellings if one.end == len(words)), _MAX_READINGS))
        if len(whole) > 1:
            raise self.unclear([(" ".join([word, *one.words]), one.by_edges) for one in whole])
        return " ".join([word, *(whole[0].words if whole else words)])

    def spellings(self, kinds: tuple[Type, ...], words: list[str], so_far: _Spelling) -> Iterator[_Spelling]:
        """Yield the ways in which the next words can be arguments of these types."""
        if not kinds:
            yield so_far
            return
        done, at, turned_tile, by_edges = so_far
        kind, word = kinds[0], words[at] if at < len(words) else ""
        try:
            key = self.runtime.notation.key(kind, word)
        except Unreadable:
            key = None
        options, grid = [], self.runtime.program.grid
        if kind == ROTATION and turned_tile and key is not None:
            options = [_Spelling((*done, str(grid.degrees(turned_tile.turns + key))), at + 1, None, by_edges)]
        elif kind == ROTATION and turned_tile and turned_tile.is_only_way:
            options = [_Spelling((*done, str(grid.degrees(turned_tile.turns))), at, None, by_edges)]
        elif key is not None:
            options = [_Spelling((*done, word), at + 1, None if kind in (TILE, DESIGN) else turned_tile, by_edges)]
        elif kind in (TILE, DESIGN):
            tiles = self.edges.tiles.get(word.upper(), ())
            options = [_Spelling((*done, tile.id), at + 1, tile, (*by_edges, (word, tile))) for tile in tiles]
        for option in options:
            yield from self.spellings(kinds[1:], words, option)

    def next_moves(self, reading: _Reading, words: list[str], at: int) -> Iterator[tuple[Form, _Spelling]]:
        if (word := words[at].lower()) in self.runtime.words:
            starts = [(form, _Spelling((), at + 1, reading.turned_tile)) for form in self.forms if form[0] == word]
        else:
            # Chance after a player's move would be the next turn, which has a line of its own.
            forms = [form for form in self.implied if not (reading.has_player_moved and form in self.by_chance)]
            starts = [(form, _Spelling((), at, reading.turned_tile)) for form in forms]
            if reading.moves and not reading.has_player_moved:
                last, *arguments = reading.moves[-1].split()
                again = [form for form in self.by_chance if form[0] == last and len(form[1]) == len(arguments) > 1]
                starts += [(form, _Spelling(tuple(arguments[:-1]), at, None)) for form in again]
        for form, start in starts:
            for spelling in self.spellings(form[1][len(start.words) :], words, start):
                yield form, spelling

    def only_reading(self, start: _Reading, seat: int, words: list[str]) -> _Reading:
        """Return the one legal reading of some words, or raise an error if there is none or there are several."""
        start = start._replace(moves=(), by_edges=())
        readings = {0: [start]}  # These go by the number of words that they have used.
        while (at := min(readings)) < len(words):
            here, refused = readings.pop(at), []
            is_bare_start = at == 0 and not start.has_player_moved and words[0].lower() not in self.runtime.words
            whole: dict[str, str] = {}
            for reading in here:
                for form, spelling in islice(self.next_moves(reading, words, at), 10 * _MAX_READINGS):
                    if is_bare_start and form in self.optional and spelling.end < len(words):
                        continue  # It would belong to the turn before.
                    is_players = form not in self.by_chance
                    move = " ".join([f"p{seat}:"] * (seat > 0 and is_players) + [form[0], *spelling.words])
                    reader = copy.copy(reading.reader)
                    is_due, is_legal = reader.attempt(move)
                    if is_due and is_bare_start and spelling.end == len(words):
                        whole[form[0]] = move
                    if is_legal:
                        moves, by_edges = (*reading.moves, move), reading.by_edges + spelling.by_edges
                        longer = _Reading(
                            reader, spelling.turned_tile, moves, by_edges, reading.has_player_moved or is_players
                        )
                        readings.setdefault(spelling.end, []).append(longer)
                    elif spelling.end > at:
                        refused.append(_Attempt(is_due, reading, move))
            if len(whole) > 1:  # Here an illegal move must not pass for the other one.
                raise self.unclear([(move, ()) for move in whole.values()])
            if not readings:
                self.refuse(here[0], refused, seat, words[at:])
            if crowded := next((many for many in readings.values() if len(many) > _MAX_READINGS), None):
                raise self.unclear([("; ".join(reading.moves), reading.by_edges) for reading in crowded])
        if len({reading.moves for reading in readings[at]}) > 1:
            raise self.unclear([("; ".join(reading.moves), reading.by_edges) for reading in readings[at]])
        return readings[at][0]

    def unclear(self, readings: list[tuple[str, tuple[tuple[str, TurnedTile], ...]]]) -> RecordError:
        for named in zip(*(by_edges for _, by_edges in readings), strict=False):
            if len(tiles := list(dict.fromkeys(tile for _, tile in named))) > 1:
                choices = listing(told_apart(tiles, self.runtime.program), "or", most=16)
                return RecordError(f"The edges `{named[0][0]}` fit several tiles. Write the id: {choices}.")
        choices = listing((f"`{shortened(text)}`" for text, _ in readings), "or", most=4)
        return RecordError(f"This can be read in several ways. Write the action's word: {choices}.")

    def refuse(self, reading: _Reading, refused: list[_Attempt], seat: int, words: list[str]) -> NoReturn:
        """Let the referee explain the move that was most likely meant."""
        word, move = words[0], " ".join(words)
        due = [attempt for attempt in refused if attempt.is_due]
        passed_over = [one for one in refused if split(one.move).word in self.runtime.passable_words]
        is_written = word.lower() in self.runtime.words
        if likely := due or (refused if is_written else passed_over if reading.has_player_moved else []):
            _, reading, move = likely[0]
        elif unknown := next(filter(self.is_no_tile, words[: 1 + is_written]), None):
            raise RecordError(f"No tile has the edges `{unknown}`. {self.edges.explained()}")
        elif not is_written and not (len(word) > 3 and suggestion(word, self.runtime.words)):
            if form := self.form_due(reading):
                move = " ".join([f"p{seat}:"] * (seat > 0 and form not in self.by_chance) + [form[0]])
                move = " ".join([move, *words[: len(form[1])]])
            elif not reading.reader.match.fibers() or (not reading.has_player_moved and self.ends_by_default(reading)):
                raise RecordError(f"The game is over before `{shortened(move, 40)}`.")
        copy.copy(reading.reader).read(move)
        raise RecordError(
            f"`{shortened(' '.join(words), 40)}` cannot be read here. Give each turn a line of its own, or write "
            "whole moves with `;` between them."
        )

    def is_no_tile(self, word: str) -> bool:
        is_id = word.lower() in self.runtime.notation.keys[TILE]
        return self.edges.could_be(word) and word.upper() not in self.edges.tiles and not is_id

    def ends_by_default(self, reading: _Reading) -> bool:
        reader = copy.copy(reading.reader)
        reader.take_defaults()
        return not reader.match.fibers()

    def form_due(self, reading: _Reading) -> Form | None:
        """Return the form of move whose word was probably left out. A new line passes over what is optional."""
        match = copy.copy(reading.reader.match)
        for _ in range(_MAX_DEFAULTS):
            if (fiber := match.fiber_of(None)) is None:
                break
            forms = [action.form for action in match.ask_in(fiber).actions.values() if action.form in self.implied]
            if (forms and reading.has_player_moved) or not match.take_default(fiber, 0):
                return forms[0] if forms else None
        return None
