"""Runs the examples that are written in rules files."""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tilewright._api.game import Game
from tilewright._compiler.compose.modules import Composition, Declaration
from tilewright._compiler.syntax.node import Node
from tilewright._errors import IllegalMove, Place, RulesError, TilewrightError, listing, mistake, suggestion
from tilewright._loading import checked_rules, compiled
from tilewright._runtime.explain.trace import Entry, Tracer
from tilewright._runtime.match import Match
from tilewright._runtime.record_reader import RecordReader
from tilewright._runtime.runtime import runtime_for
from tilewright._runtime.state_reader import StateReader
from tilewright._selection import Selection, select


@dataclass(frozen=True, slots=True)
class Example:
    module: str
    title: str
    node: Node
    selection: Selection  # its own module and what that needs, whatever else is being tested


@dataclass(slots=True)
class Failure:
    place: Place
    message: str
    ledger: list[Entry] = field(default_factory=list)


class _Unmet(Exception):
    pass


def examples_of(composition: Composition) -> list[Example]:
    """Those of the modules that were named, and of what these use."""
    selection, modules = composition.selection, composition.modules
    named = {*selection.names, *(module for module, _, _ in selection.settings)}
    named |= {name for name, module in modules.items() if module.path in selection.files}
    while more := {used.text for name in named for used in modules[name].named_by("uses")} - named:
        named |= more
    return [_example(line, composition) for line in composition.of_kind("example") if line.home.module in named]


def _example(line: Declaration, composition: Composition) -> Example:
    needed = [composition.modules[name] for name in line.home.visible]
    selection = select([module.item for module in needed])
    # A file that a parameter brings in may hold the very examples.
    files = [s for s in composition.selection.settings if s[0] in line.home.visible and isinstance(s[2], Path)]
    selection = selection.adding(Selection(settings=tuple(files)))
    for also in line.node[1]:
        if also.kind == "also":
            try:
                selection = selection.adding(select(also[0].text, confined_to=Path(also.place.file).parent))
            except TilewrightError as error:
                raise mistake(str(error), also[0].place) from None
    return Example(line.home.module, line.node[0].text, line.node, selection)


class Examiner:
    """Runs examples. The claims of all that share their rules are compiled together."""

    def __init__(self, examples: Iterable[Example], backend: str) -> None:
        self.backend = backend
        self.claims: defaultdict[Selection, list[Node]] = defaultdict(list)
        for example in examples:
            self.claims[example.selection] += [line[0] for line in example.node[1] if line.kind == "expect_that"]
        self.tracers: dict[Selection, Tracer | None] = {}

    def run(self, example: Example) -> Failure | None:
        lines = example.node[1]
        place = example.node.place
        reader = None
        try:
            if not any(line.kind.startswith("expect") for line in lines):
                raise _Unmet("This example expects nothing. Add a line such as `expect scores 4, 0`.")
            runtime = runtime_for(example.selection, self.backend)
            fewest, most = runtime.program.players
            players = next((line[0].integer() for line in lines if line.kind == "players"), min(max(2, fewest), most))
            setup = [text for line in lines if line.kind == "setup" for text, _ in _texts(line)]
            reader = RecordReader(Match(runtime, players, None, tuple(setup)))
            for line in lines:
                place = line.place
                if line.kind == "play":
                    for text, place in _texts(line):  # noqa: B007 - the place is for a failure
                        reader.read(text)
                elif line.kind == "finish":
                    reader.end_early()
                elif line.kind.startswith("expect"):
                    twin = RecordReader(copy.copy(reader.match), reader.number)
                    if line.kind == "expect_that":
                        twin.take_defaults()
                        self.expect_that(line[0], twin.match, example.selection)
                    else:
                        _expect(line, twin)
        except (_Unmet, TilewrightError) as error:
            return Failure(place, str(error), _ledger(reader) if isinstance(error, _Unmet) else [])
        return None

    def expect_that(self, claim: Node, match: Match, selection: Selection) -> None:
        claims = self.claims[selection]
        if selection not in self.tracers:
            self.tracers[selection] = None
            with suppress(RulesError):  # the claim with the mistake will fail by itself
                self.tracers[selection] = _asking(selection, list(map(_as_truth, claims)))
        shared = self.tracers[selection]
        tracer, number = (shared, claims.index(claim)) if shared else (_asking(selection, [_as_truth(claim)]), 0)
        state = list(match.state)
        if tracer.machine.call(f"question_{number}", state):
            return
        if claim.kind not in ("is_same", "compare"):
            raise _Unmet("This does not hold.")
        tracer = _asking(selection, [claim[0], claim[2]])
        reading = StateReader(tracer.notation, state)
        sides = [
            reading.words(kind, tracer.machine.call(f"question_{n}", state))
            for n, kind in enumerate(tracer.program.questions)
        ]
        raise _Unmet(f"This does not hold: the two sides are {listing(sides)}.")


def _asking(selection: Selection, questions: list[Node]) -> Tracer:
    return Tracer(compiled(checked_rules(selection, questions=questions), "trace"), selection)


def _as_truth(claim: Node) -> Node:
    return Node("and", claim.place, (claim,))


def _ledger(reader: RecordReader | None) -> list[Entry]:
    if reader is None:
        return []
    reader.take_defaults()
    return Game(reader.match).ledger


def _texts(line: Node) -> Iterator[tuple[str, Place]]:
    for written in line[0]:
        place, column = written.place, written.place.column
        for text in written.text.split(";"):
            if text.strip():
                yield text.strip(), Place(place.file, place.line, column + len(text) - len(text.lstrip()), place.text)
            column += len(text) + 1


def _expect(line: Node, reader: RecordReader) -> None:
    if line.kind == "expect_refusal":
        _expect_refusal(line[0].dotted(), line[1].text, reader)
        return
    reader.take_defaults()
    game = Game(reader.match)
    if line.kind == "expect_scores":
        known = reader.match.runtime.program.categories
        if line[1] and line[1].text not in known:
            raise _Unmet(f"There is no category `{line[1].text}`.{suggestion(line[1].text, known)}")
        actual = reader.match.reading().by_seat("category_score", known.index(line[1].text)) if line[1] else game.scores
        _compare("scores", [str(number.integer()) for number in line[0]], list(map(str, actual)))
    else:
        _compare("winners", sorted(name.text.lower() for name in line[0]), sorted(f"p{p + 1}" for p in game.winners))


def _compare(what: str, expected: list[str], actual: list[str]) -> None:
    if expected != actual:
        raise _Unmet(f"Expected the {what} {', '.join(expected)}, but they are {', '.join(actual) or 'nobody yet'}.")


def _expect_refusal(rule: str, move: str, reader: RecordReader) -> None:
    try:
        reader.read(move)
    except IllegalMove as error:
        if not f".{error.refusal.rule}".endswith(f".{rule}"):
            raise _Unmet(f"Expected a refusal by `{rule}`, but it is: {error.refusal}") from None
    else:
        raise _Unmet(f"Expected a refusal by `{rule}`, but `{move}` is legal.")
