"""Runs the same rules again as Python, with every term of a payment and every failed condition reported."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple, TypeAlias

from tilewright._data.ledger import Payment, Term
from tilewright._data.places import GamePlace
from tilewright._errors import Place, Problem, Refusal, RulesError, Sentence, refusal_saying, sentence_of
from tilewright._kernel.budget import FULL_TANK
from tilewright._kernel.memory import Fault
from tilewright._program import Origin, Program
from tilewright._program.types import TILE, Type
from tilewright._runtime.backends.machine import State, Unplayable
from tilewright._runtime.backends.python import PythonMachine
from tilewright._runtime.explain.sentences import filled_in, value_in_words
from tilewright._runtime.functions import Functions
from tilewright._runtime.notation import Notation
from tilewright._runtime.places import places_on_boards
from tilewright._runtime.state_reader import StateReader
from tilewright._selection import Selection

# The traced code hands over functions, so that a value is worked out only if and when the tracer wants it.
LazyNumber: TypeAlias = Callable[[], int]
LazyValues: TypeAlias = Callable[[], list[int | list[int]]]
_HOOKS = ("term", "aside", "payment", "condition", "refuse", "miss", "hold", "list_of", "append")


class FailedCondition(NamedTuple):
    """A condition that did not hold, with its sentence filled in."""

    origin: Origin
    sentence: Sentence
    things: list[tuple[Type, int]]  # These are the single values that the sentence names, with their types.
    tile_place: Place | None  # This is where the first tile among them is declared.

    @property
    def refusal(self) -> Refusal:
        """The failure as users get it."""
        return refusal_saying(self.origin.rule, self.sentence, self.origin.place)


class Tracer:
    """Explains payments and refusals. Its program must be compiled for the purpose `trace`."""

    def __init__(self, program: Program, selection: Selection) -> None:
        self.program = program
        self.notation = Notation(program)
        self.machine = PythonMachine(
            program, Functions(self.notation, selection), {f"trace_{name}": getattr(self, name) for name in _HOOKS}
        )
        self._terms: list[Term] = []  # These belong to the value that is being worked out.
        self._payments: list[Payment] = []
        self._arguments: Sequence[str] | None = None  # These are set only while a failure is being looked for.
        self._latest_failure: FailedCondition | None = None
        self._refused_by: FailedCondition | None = None
        self._stop_word = ""
        self._spare_fuel = FULL_TANK

    def run(self, entry: str, state: State, *args: int) -> list[Payment]:
        """Call one of the kernel's entries, and return the payments that were made."""
        self._terms, self._payments, self._spare_fuel = [], [], FULL_TANK
        self.machine.call(entry, state, *args)
        return self._payments

    def play(self, state: State, fiber: int, keys: Sequence[int]) -> list[Payment]:
        """Play a move, and return the payments that it made. No keys stand for the early end of the game."""
        if not keys:
            return self.run("end_early", state)
        self.machine.want(keys)
        return self.run("play_written", state, fiber)

    @contextmanager
    def stopping_at(self, word: str) -> Iterator[None]:
        """Make each step that has this action wait for a move, even if only its default is legal."""
        with self.machine.lock:
            self._stop_word = word
            try:
                yield
            finally:
                self._stop_word = ""

    @contextmanager
    def _looking_for_failures(self, arguments: Sequence[str] = ()) -> Iterator[None]:
        self._arguments, self._latest_failure, self._refused_by = arguments, None, None
        try:
            yield
        finally:
            self._arguments = None

    def why_not(self, state: State, fiber: int, keys: Sequence[int], arguments: Sequence[str]) -> Refusal | None:
        """Return the condition that refuses a move. `arguments` are the move's, as they were written."""
        with self.machine.lock, self._looking_for_failures(arguments):
            self.machine.want(keys)
            self.run("is_legal", list(state), fiber)
            return self._refused_by.refusal if self._refused_by else None

    def why_unplayable(self, players: int, first_zone: int, setup: Sequence[Sequence[int]]) -> RulesError:
        """Return the failing condition of `playable` as a mistake at the row or line of the tile that it is about."""
        with self.machine.lock, self._looking_for_failures():
            state = list(self.program.initial_state)
            with suppress(Unplayable):
                self.run("begin", state, players, len(setup), first_zone)
                for keys in setup:
                    self._refused_by = None
                    self.play(state, 0, keys)
            assert self._latest_failure is not None
            origin, sentence, _, tile_place = self._latest_failure
        place = (tile_place or origin.place).in_column(sentence.first_quoted())
        return RulesError(Problem(str(sentence), place, (origin.place,) if tile_place else (), sentence))

    def answer(self, question: int, state: State) -> int:
        """Return the value of one of the program's `questions`, given its index."""
        return self.machine.call(f"question_{question}", list(state))

    def why_false(self, question: str, state: State) -> FailedCondition | None:
        """Return the condition by which an entry such as `is_consistent` fails, or None if it holds."""
        with self.machine.lock, self._looking_for_failures():
            self._terms, self._payments = [], []
            return None if self.machine.call(question, list(state)) else self._latest_failure

    # The hooks, which the traced code calls. A `number` is an index into the program's notes.

    def aside(self, value: LazyNumber) -> int:
        """Work out a value whose terms are no part of the explanation."""
        result, _ = self._with_terms(value)
        return result

    def term(self, number: int, value: LazyNumber, before: LazyNumber | Literal[0]) -> int:
        """Work out a named term, and note it. `before` gives the value of the term that it replaces or drops."""
        note = self.program.notes[number]
        points, inner = self._with_terms(value)
        term = _term_at(note.origin, int(points))
        if note.instead_of and before:
            term["dropped" if note.dropped else "replaced"] = _term_at(note.instead_of, self._try_out(before))
        if inner:
            term["terms"] = inner
        self._terms.append(term)
        return points

    def payment(
        self, number: int, subjects: LazyValues, player: int, category: int, value: LazyNumber, supposing: int
    ) -> int:
        """Work out a payment, and note it unless the rules are only supposing it."""
        points, terms = self._with_terms(value)
        if not terms or sum(term["points"] or 0 for term in terms) != points:
            whole = _term_at(self.program.notes[number].origin, int(points))
            if terms:
                whole["terms"] = terms
            terms = [whole]
        if not supposing:
            payment: Payment = {
                "player": player - 1,
                "category": self.program.categories[category],
                "points": int(points),
                "terms": terms,
                "places": self._places(number, subjects),
            }
            self._payments.append(payment)
        return points

    def condition(self, holds: int, number: int, holes: LazyValues) -> int:
        """Note a condition that fails. It may be one of several alternatives, so it refuses nothing yet."""
        if not holds and self._arguments is not None and self._refused_by is None:
            self._latest_failure = self._failure(number, holes, "")
        return holds

    def refuse(self) -> None:
        """Note that the move is refused by the condition that failed last."""
        self._refused_by = self._refused_by or self._latest_failure

    def miss(self, index: int, number: int, holes: LazyValues) -> None:
        """Note that the move is refused because one of its arguments is not among the candidates."""
        if self._arguments is not None and self._refused_by is None:
            self._refused_by = self._failure(number, holes, self._arguments[index])

    def hold(self, ask: int) -> bool:
        """Tell whether a step must wait for a move although only its default is legal."""
        return self._stop_word in self.program.asks[ask - 1].actions

    @staticmethod
    def list_of(*values: int | list[int]) -> list[int | list[int]]:
        """Make a Python list, which integer code cannot do by itself."""
        return list(values)

    @staticmethod
    def append(values: list[int], value: int) -> None:
        values.append(value)

    # What the hooks share

    def _with_terms(self, value: LazyNumber) -> tuple[int, list[Term]]:
        outer, self._terms = self._terms, []
        try:
            return value(), self._terms
        finally:
            self._terms = outer

    def _try_out(self, value: LazyNumber) -> int | None:
        """Work out a value without leaving a mark on the game. Return None if that fails or takes too long."""
        state, fuel = self.machine.state, self.machine.arrays["fuel"]
        if self._spare_fuel <= 0:
            return None
        saved = [(array, array[:]) for array in (state, fuel, self.machine.arrays["supposing"])]
        # All such values of one move share one allowance of work, and those within them are not tried out.
        fuel[0], self._spare_fuel = self._spare_fuel - len(state), 0
        try:
            return int(self.aside(value))
        except Fault:
            return None
        finally:
            self._spare_fuel = fuel[0]
            for array, values in saved:
                array[:] = values

    def _places(self, number: int, subjects: LazyValues) -> list[GamePlace]:
        reader = StateReader(self.notation, self.machine.state)
        places: list[GamePlace] = []

        def collect() -> int:
            for kind, value in zip(self.program.notes[number].holes, subjects(), strict=True):
                places.extend(places_on_boards(reader, kind, value) if kind else ())
            return 0

        self._try_out(collect)
        return list({repr(place): place for place in places}.values())

    def _failure(self, number: int, holes: LazyValues, argument: str) -> FailedCondition:
        """Fill in a condition's sentence. A hole that has no type stands for the argument as it was written."""
        note = self.program.notes[number]
        reader = StateReader(self.notation, self.machine.state)
        seat = reader.at("asked", self.machine.arrays["fiber"][0])
        values = list(zip(note.holes, holes(), strict=True))
        words = [value_in_words(reader, kind, value, seat) if kind else sentence_of(argument) for kind, value in values]
        things = [(kind, value) for kind, value in values if kind and isinstance(value, int) and value]
        tile = next((value for kind, value in things if kind == TILE), 0)
        tile_place = self.program.designs[reader.at("tile_design", tile) - 1].place if tile else None
        return FailedCondition(note.origin, filled_in(note.texts, words), things, tile_place)


def _term_at(origin: Origin, points: int | None) -> Term:
    place = origin.place
    return {"rule": origin.rule, "by": origin.module, "file": place.file, "line": place.line, "points": points}
