"""The public functions that score games from Python."""

from __future__ import annotations

import logging
import os
from collections import deque
from collections.abc import Iterator
from itertools import islice

from tilewright._api.rules_arguments import FunctionsLike, RulesLike, additions_of, selection_of
from tilewright._data.annotations import ForeignJson
from tilewright._data.records import Record, TotalsRecord
from tilewright._data.results import Row, ScoreResult, Standing
from tilewright._display.blocks import Block
from tilewright._errors import UsageError
from tilewright._formats.entries import Entry, content_of
from tilewright._scoring.batch import Batch, Scored
from tilewright._scoring.results import MissingPoints, rows_of
from tilewright._scoring.rules_choice import RulesChoice
from tilewright._scoring.scorer import Scorer
from tilewright._scoring.standings import Standings
from tilewright._workers.pool import Workers

_GAMES_SHOWN = 30
_log = logging.getLogger("tilewright")


def scorer_for(
    rules: RulesLike | None, add: RulesLike | None, explain: bool, backend: str, functions: FunctionsLike | None = None
) -> Scorer:
    """Make a scorer from the arguments that `score` and the command share."""
    base = None if rules is None else selection_of(rules, functions)
    return Scorer(RulesChoice(base, additions_of(add, functions), backend), explain)


def score(
    record: Record | TotalsRecord | ForeignJson,
    *,
    rules: RulesLike | None = None,
    add: RulesLike | None = None,
    explain: bool = False,
    backend: str = "auto",
    functions: FunctionsLike | None = None,
) -> ScoreResult:
    """Score one record, and return the result that `tilewright score --json` prints.

    `rules` stand in for the record's own rules, as with `--rules`. `add` adds variants or parameters to them, as with
    `--with`. With `explain`, the result has a `ledger`. `backend` and `functions` are as for `load`.

    A bad record raises nothing, but gives the status `error`. If `rules` or `add` do not load, RulesError is raised.
    """
    return scorer_for(rules, add, explain, backend, functions).score(Entry("", 0, content_of(record)))


def score_files(
    *paths: str | os.PathLike[str],
    rules: RulesLike | None = None,
    add: RulesLike | None = None,
    explain: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    backend: str = "auto",
    functions: FunctionsLike | None = None,
) -> ScoreResults:
    """Score the games in files and folders, and return an iterator of the results that `score --json` prints.

    `jobs` is the number of processes to use, and `scheduler` is the address of a Dask cluster. The other keywords are
    as for `score`.

    Games are read and scored as they are asked for. A missing file, or rules that do not load, raise at once.
    """
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise UsageError("Give each file or folder as an argument of its own, as in `score_files(*paths)`.")
    scorer = scorer_for(rules, add, explain, backend, functions)
    workers = Workers(jobs, scheduler)
    return ScoreResults(Batch([os.fspath(path) for path in paths], scorer).results(workers))


class ScoreResults(Iterator[ScoreResult]):
    """The iterator that `score_files` returns.

    Iterating, `rows` and `standings` each use the results up. Showing them in a notebook does not.
    """

    def __init__(self, rest: Iterator[Scored]) -> None:
        self._rest = rest
        self._shown: deque[Scored] = deque()

    def _next(self) -> Scored | None:
        return self._shown.popleft() if self._shown else next(self._rest, None)

    def __next__(self) -> ScoreResult:
        if (found := self._next()) is None:
            raise StopIteration
        return found.result

    def rows(self) -> list[Row]:
        """Return a dict for each player of each game, with the columns of `score --csv`, for `pandas.DataFrame`."""
        missing, rows = MissingPoints(), list[Row]()
        for found in iter(self._next, None):
            missing.note(found.result)
            rows += rows_of(*found)
        return list(map(missing.filled_in, rows))

    def standings(self) -> list[Standing]:
        """Return the lines of `score --standings --json`. Whatever they leave out is logged as a warning."""
        standings = Standings()
        for found in iter(self._next, None):
            objection = standings.add(found.result, found.file)
            if error := found.result.get("error"):
                objection = f"{error['message']} The standings leave it out."
            for warning in filter(None, (*found.result.get("warnings", ()), objection)):
                _log.warning(f"{found.where}: {warning}")
        for warning in (*standings.warnings(), *standings.left_out()):
            _log.warning(warning)
        return standings.rows()

    def _repr_html_(self) -> str:
        from tilewright._display.notebook import html_of
        from tilewright._scoring.text_tables import games_table

        self._shown.extend(islice(self._rest, _GAMES_SHOWN + 1 - len(self._shown)))
        games = list(self._shown)[:_GAMES_SHOWN]
        blocks: list[Block] = [games_table(games)] if games else ["There are no results left."]
        blocks += [problem for game in games for problem in game.problems()]
        if len(self._shown) > _GAMES_SHOWN:
            blocks.append(f"These are the first {_GAMES_SHOWN} games. `pandas.DataFrame(results.rows())` has all.")
        return html_of(blocks)
