"""Runs the examples that are written in rules files."""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from tilewright._api.game import Game
from tilewright._data.ledger import LedgerEntry
from tilewright._errors import IllegalMove, Place, RulesError, TilewrightError, listing, suggestion
from tilewright._loading.examples import (
    Example,
    Expectation,
    ExpectRefusal,
    ExpectScores,
    ExpectThat,
    ExpectWinners,
    Finish,
    Formula,
    PlayMove,
    Step,
    build_with_questions,
)
from tilewright._runtime.explain.trace import Tracer
from tilewright._runtime.match import Match
from tilewright._runtime.record_reader import RecordReader
from tilewright._runtime.runtime import runtime_for
from tilewright._runtime.state_reader import StateReader
from tilewright._selection import Selection


@dataclass(slots=True)
class Failure:
    """Why an example has failed. If an expectation was not met, the ledger shows the game's payments."""

    place: Place
    message: str
    ledger: list[LedgerEntry] = field(default_factory=list)


class _Unmet(Exception):
    """An expectation is not met."""


class ExampleRunner:
    """Runs examples. The claims of all examples that share their rules are compiled together."""

    def __init__(self, examples: Iterable[Example], backend: str) -> None:
        self._backend = backend
        self._claims: defaultdict[Selection, list[Formula]] = defaultdict(list)
        for example in examples:
            self._claims[example.selection] += [step.claim for step in example.steps if isinstance(step, ExpectThat)]
        self._tracers: dict[Selection, Tracer | None] = {}

    def run(self, example: Example) -> Failure | None:
        place, reader = example.place, None
        try:
            if not any(isinstance(step, Expectation) for step in example.steps):
                raise _Unmet("This example expects nothing. Add a line such as `expect scores 4, 0`.")
            runtime = runtime_for(example.selection, self._backend)
            fewest, most = runtime.program.players
            players = min(max(2, fewest), most) if example.players is None else example.players
            reader = RecordReader(Match(runtime, players, None, example.setup))
            for step in example.steps:
                place = step.place
                self._take(step, reader, example.selection)
        except (_Unmet, TilewrightError) as error:
            problem = error.problems[0] if isinstance(error, RulesError) and len(error.problems) == 1 else None
            if problem and problem.place and not problem.related and _is_in_claim(problem.place, example):
                return Failure(problem.place, problem.message)
            return Failure(place, str(error), _ledger(reader) if isinstance(error, _Unmet) else [])
        return None

    def _take(self, step: Step, reader: RecordReader, selection: Selection) -> None:
        match step:
            case PlayMove():
                reader.read(step.move)
            case Finish():
                reader.end_early()
            case ExpectRefusal():
                _expect_refusal(step, _copy_of(reader))
            case ExpectScores():
                _expect_scores(step, _after_defaults(reader))
            case ExpectWinners():
                winners = sorted(f"p{player + 1}" for player in Game(_after_defaults(reader)).winners)
                _compare("winners", sorted(name.lower() for name in step.winners), winners)
            case ExpectThat():
                self._expect_that(step, _after_defaults(reader), selection)

    def _expect_that(self, step: ExpectThat, match: Match, selection: Selection) -> None:
        claims = self._claims[selection]
        if selection not in self._tracers:
            self._tracers[selection] = None
            with suppress(RulesError):  # The claim with the mistake then fails by itself, and the others still run.
                self._tracers[selection] = _tracer(selection, claims, are_conditions=True)
        shared = self._tracers[selection]
        tracer = shared or _tracer(selection, [step.claim], are_conditions=True)
        if tracer.answer(claims.index(step.claim) if shared else 0, match.state):
            return
        if not step.sides:
            raise _Unmet("This does not hold.")
        tracer = _tracer(selection, step.sides, are_conditions=False)
        state = StateReader(tracer.notation, match.state)
        types = enumerate(tracer.program.questions)
        sides = [state.words(side_type, tracer.answer(index, match.state)) for index, side_type in types]
        raise _Unmet(f"This does not hold: the two sides are {listing(sides)}.")


def _is_in_claim(place: Place, example: Example) -> bool:
    """Say whether a place lies in one of an example's `expect that` lines."""
    claims = (step.claim for step in example.steps if isinstance(step, ExpectThat))
    return any(place.file == at.file and 0 <= place.line - at.line <= text.count("\n") for text, at in claims)


def _tracer(selection: Selection, formulas: Sequence[Formula], are_conditions: bool) -> Tracer:
    return Tracer(build_with_questions(selection, formulas, are_conditions), selection)


def _copy_of(reader: RecordReader) -> RecordReader:
    """An expectation works on a copy of the game, so that it changes nothing for the lines after it."""
    return RecordReader(copy.copy(reader.match), reader.number)


def _after_defaults(reader: RecordReader) -> Match:
    twin = _copy_of(reader)
    twin.take_defaults()
    return twin.match


def _ledger(reader: RecordReader | None) -> list[LedgerEntry]:
    return Game(_after_defaults(reader)).ledger if reader else []


def _expect_scores(step: ExpectScores, match: Match) -> None:
    known = match.runtime.program.categories
    if step.category is None:
        actual = Game(match).scores
    elif step.category in known:
        actual = match.state_reader().points_in(known.index(step.category))
    else:
        raise _Unmet(f"There is no category `{step.category}`.{suggestion(step.category, known)}")
    _compare("scores", list(map(str, step.scores)), list(map(str, actual)))


def _compare(what: str, expected: list[str], actual: list[str]) -> None:
    if expected != actual:
        raise _Unmet(f"Expected the {what} {', '.join(expected)}, but they are {', '.join(actual) or 'nobody yet'}.")


def _expect_refusal(step: ExpectRefusal, reader: RecordReader) -> None:
    try:
        reader.read(step.move)
    except IllegalMove as error:
        if not f".{error.refusal.rule}".endswith(f".{step.rule}"):
            raise _Unmet(f"Expected a refusal by `{step.rule}`, but it is: {error.refusal}") from None
    else:
        raise _Unmet(f"Expected a refusal by `{step.rule}`, but `{step.move}` is legal.")
