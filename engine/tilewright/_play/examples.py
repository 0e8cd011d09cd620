"""Runs the examples that are written in rules files."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tilewright._build import checked_rules, compiled
from tilewright._compose.modules import Composition, Declaration
from tilewright._errors import IllegalMove, Place, TilewrightError, listing, mistake, suggestion
from tilewright._play.game import Game
from tilewright._play.match import Match
from tilewright._play.reader import Reader
from tilewright._play.reading import Reading
from tilewright._play.runtime import runtime_for
from tilewright._play.trace import Entry, Tracer
from tilewright._selection import Selection, select
from tilewright._syntax.node import Node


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
    selection = select([m.path if m.path in composition.selection.files else m.name for m in needed])
    for also in line.node[1]:
        if also.kind == "also":
            try:
                selection = selection.adding(select(also[0].text, confined_to=Path(also.place.file).parent))
            except TilewrightError as error:
                raise mistake(str(error), also[0].place) from None
    return Example(line.home.module, line.node[0].text, line.node, selection)


def run_example(example: Example, backend: str) -> Failure | None:
    lines = example.node[1]
    place = example.node.place
    reader = None
    try:
        if not any(line.kind.startswith("expect") for line in lines):
            raise _Unmet("This example expects nothing. Add a line such as `expect scores 4, 0`.")
        runtime = runtime_for(example.selection, backend)
        fewest, most = runtime.program.players
        players = next((line[0].integer() for line in lines if line.kind == "players"), min(max(2, fewest), most))
        setup = [text for line in lines if line.kind == "setup" for text, _ in _texts(line)]
        reader = Reader(Match(runtime, players, None, tuple(setup)))
        for line in lines:
            place = line.place
            if line.kind == "play":
                for text, place in _texts(line):  # noqa: B007 - the place is for a failure
                    reader.read(text)
            elif line.kind == "finish":
                reader.end_early()
            elif line.kind.startswith("expect"):
                twin = Reader(copy.copy(reader.match), reader.number)
                _expect(line, twin, example)
    except (_Unmet, TilewrightError) as error:
        return Failure(place, str(error), _ledger(reader) if isinstance(error, _Unmet) else [])
    return None


def _ledger(reader: Reader | None) -> list[Entry]:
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


def _expect(line: Node, reader: Reader, example: Example) -> None:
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
    elif line.kind == "expect_winners":
        _compare("winners", sorted(name.text.lower() for name in line[0]), sorted(f"p{p + 1}" for p in game.winners))
    else:
        _expect_that(line[0], reader.match, example)


def _compare(what: str, expected: list[str], actual: list[str]) -> None:
    if expected != actual:
        raise _Unmet(f"Expected the {what} {', '.join(expected)}, but they are {', '.join(actual) or 'nobody yet'}.")


def _expect_refusal(rule: str, move: str, reader: Reader) -> None:
    try:
        reader.read(move)
    except IllegalMove as error:
        if not f".{error.refusal.rule}".endswith(f".{rule}"):
            raise _Unmet(f"Expected a refusal by `{rule}`, but it is: {error.refusal}") from None
    else:
        raise _Unmet(f"Expected a refusal by `{rule}`, but `{move}` is legal.")


def _expect_that(claim: Node, match: Match, example: Example) -> None:
    def answers(questions: list[Node]) -> list[tuple[int, str]]:
        program = compiled(checked_rules(example.selection, questions=questions), traced=True)
        tracer, state = Tracer(program), list(match.state)
        values = [tracer.machine.call(f"question_{index}", state) for index in range(len(questions))]
        reading = Reading(tracer.notation, state)
        return [(value, reading.words(kind, value)) for kind, value in zip(program.questions, values, strict=True)]

    ((holds, _),) = answers([Node("not", claim.place, (Node("not", claim.place, (claim,)),))])
    if not holds and claim.kind in ("is_same", "compare"):
        sides = [words for _, words in answers([claim[0], claim[2]])]
        raise _Unmet(f"This does not hold: the two sides are {listing(sides)}.")
    if not holds:
        raise _Unmet("This does not hold.")
