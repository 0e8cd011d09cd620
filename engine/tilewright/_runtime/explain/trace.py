"""Explanations. They come from running the same rules as Python, with every term and failed condition reported."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from tilewright._errors import Place, Refusal, RulesError, mistake
from tilewright._kernel.arithmetic import FULL_TANK
from tilewright._kernel.memory import Fault
from tilewright._program import Origin, Program
from tilewright._program.types import TILE, Type
from tilewright._runtime.backends.machine import State, Unplayable
from tilewright._runtime.backends.python import PythonMachine
from tilewright._runtime.functions import Functions
from tilewright._runtime.notation import Notation
from tilewright._runtime.state_reader import StateReader
from tilewright._runtime.views.places import places_on_boards
from tilewright._selection import Selection

Entry = dict[str, Any]
Holes = Callable[[], list[Any]]


def cited(origin: Origin, points: int | None) -> Entry:
    place = origin.place
    return {"rule": origin.rule, "by": origin.module, "file": place.file, "line": place.line, "points": points}


class Tracer:
    def __init__(self, program: Program, selection: Selection) -> None:
        self.program = program
        self.notation = Notation(program)
        hooks = ("term", "aside", "payment", "condition", "refuse", "miss", "hold")
        self.machine = PythonMachine(
            program, Functions(self.notation, selection), {f"trace_{name}": getattr(self, name) for name in hooks}
        )
        self.terms: list[Entry] = []  # those of the value being worked out
        self.payments: list[Entry] = []
        self.arguments: Sequence[str] | None = None  # as written, while a refusal is being looked for
        self.latest: Refusal | None = None
        self.refusal: Refusal | None = None
        self.blamed: list[Place] = []
        self.named: list[tuple[Type, int]] = []  # in the latest sentence
        self.held_word = ""
        self.spare_fuel = FULL_TANK

    def run(self, entry: str, state: State, *args: int) -> list[Entry]:
        """Call the kernel, and return the payments that were made."""
        self.terms, self.payments, self.spare_fuel = [], [], FULL_TANK
        self.machine.call(entry, state, *args)
        return self.payments

    def play(self, state: State, fiber: int, keys: Sequence[int]) -> list[Entry]:
        self.machine.want(keys)
        return self.run("play_written", state, fiber)

    @contextmanager
    def holding(self, word: str) -> Iterator[None]:
        """Meanwhile a step that has this action waits, even if only its default is legal."""
        with self.machine.lock:
            self.held_word = word
            try:
                yield
            finally:
                self.held_word = ""

    def why_not(self, state: State, fiber: int, keys: Sequence[int], arguments: Sequence[str]) -> Refusal | None:
        with self.machine.lock:
            self.arguments, self.latest, self.refusal = arguments, None, None
            try:
                self.machine.want(keys)
                self.run("is_legal", list(state), fiber)
            finally:
                self.arguments = None
            return self.refusal

    def why_unplayable(self, players: int, first_zone: int, setup: Sequence[Sequence[int]]) -> RulesError:
        """The sentence of the failing condition, at the row or line of the tile that it is about."""
        with self.machine.lock:
            state = list(self.program.initial_state)
            self.arguments, self.latest, self.refusal = (), None, None
            try:
                with suppress(Unplayable):
                    self.run("begin", state, players, len(setup), first_zone)
                    for keys in setup:
                        self.refusal = None
                        self.play(state, 0, keys)
            finally:
                self.arguments = None
            assert self.latest is not None
            first, *others = self.blamed
            return mistake(self.latest.message, first.blamed_by(self.latest.message), *others)

    def why_false(self, question: str, state: State) -> tuple[Refusal, list[tuple[Type, int]]] | None:
        """The condition by which a question such as `is_consistent` fails, and the things that its sentence names."""
        with self.machine.lock:
            self.arguments, self.latest, self.refusal = (), None, None
            try:
                self.terms, self.payments = [], []
                holds = self.machine.call(question, list(state))
            finally:
                self.arguments = None
            return None if holds or self.latest is None else (self.latest, self.named)

    # What the traced code calls

    @contextmanager
    def collecting(self) -> Iterator[list[Entry]]:
        outer, self.terms = self.terms, []
        try:
            yield self.terms
        finally:
            self.terms = outer

    def aside(self, value: Callable[[], int]) -> int:
        outer, self.terms = self.terms, []
        try:
            return value()
        finally:
            self.terms = outer

    def term(self, number: int, value: Callable[[], int], before: Callable[[], int] | None) -> int:
        note = self.program.notes[number]
        with self.collecting() as inner:
            points = value()
        term = cited(note.origin, int(points))
        if note.instead_of and before:
            term["dropped" if note.dropped else "replaced"] = cited(note.instead_of, self.would_be(before))
        if inner:
            term["terms"] = inner
        self.terms.append(term)
        return points

    def would_be(self, value: Callable[[], int]) -> int | None:
        """What a replaced term would have come to. Asking must leave no mark on the game, even if it fails."""
        scope = self.machine.scope
        if self.spare_fuel <= 0:
            return None
        kept = {name: scope[name][:] for name in ("state", "fuel", "supposing")}
        # All such questions of a move share one tank, and those within them are not asked.
        scope["fuel"][0], self.spare_fuel = self.spare_fuel - len(scope["state"]), 0
        try:
            return int(self.aside(value))
        except Fault:
            return None
        finally:
            self.spare_fuel = scope["fuel"][0]
            for name, values in kept.items():
                scope[name][:] = values

    def payment(
        self, number: int, subjects: Holes, player: int, category: int, value: Callable[[], int], supposing: int
    ) -> int:
        with self.collecting() as terms:
            points = value()
        if not terms or sum(term["points"] for term in terms) != points:
            terms = [cited(self.program.notes[number].origin, int(points)) | ({"terms": terms} if terms else {})]
        if not supposing:
            head = {"player": player - 1, "category": self.program.categories[category], "points": int(points)}
            self.payments.append(head | {"terms": terms, "places": self.places(number, subjects)})
        return points

    def places(self, number: int, subjects: Holes) -> list[Entry]:
        reading = StateReader(self.notation, self.machine.scope["state"])
        places: list[Entry] = []

        def look() -> int:
            for kind, value in zip(self.program.notes[number].holes, subjects(), strict=True):
                places.extend(places_on_boards(reading, kind, value) if kind else ())
            return 0

        self.would_be(look)
        return list({repr(place): place for place in places}.values())

    def condition(self, holds: int, number: int, holes: Holes) -> int:
        if not holds and self.arguments is not None and self.refusal is None:
            self.latest = self.worded(number, holes, "")
        return holds

    def hold(self, ask: int) -> bool:
        return self.held_word in self.program.asks[ask - 1].actions

    def refuse(self) -> None:
        self.refusal = self.refusal or self.latest

    def miss(self, index: int, number: int, holes: Holes) -> None:
        if self.arguments is not None and self.refusal is None:
            self.refusal = self.worded(number, holes, self.arguments[index])

    def worded(self, number: int, holes: Holes, argument: str) -> Refusal:
        note = self.program.notes[number]
        reading = StateReader(self.notation, self.machine.scope["state"])
        seat = reading.at("asked", self.machine.scope["fiber"][0])
        values = list(zip(note.holes, holes(), strict=True))
        words = [reading.words(kind, value, seat) if kind else argument for kind, value in values]
        self.named = [(kind, value) for kind, value in values if kind and isinstance(value, int) and value]
        tiles = [value for kind, value in values if kind == TILE and value]
        self.blamed = [
            *(self.program.design_places[reading.at("tile_design", t) - 1] for t in tiles[:1]),
            note.origin.place,
        ]
        message = "".join(text + word for text, word in zip(note.texts, [*words, ""], strict=True))
        return Refusal(note.origin.rule, message, note.origin.place.file, note.origin.place.line)
