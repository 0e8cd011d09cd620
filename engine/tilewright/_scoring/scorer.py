"""Scores a batch of records, under their own rules or under others."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from tilewright._build import build, completed, split_by_game
from tilewright._errors import IllegalMove, RecordError, RulesError, TilewrightError, mistake
from tilewright._formats.files import Found, checked, parse_record, records_in
from tilewright._formats.typed_games import is_typed
from tilewright._host import catalogue
from tilewright._play.notation import split
from tilewright._play.record_format import checked_record
from tilewright._play.records import Record, Result, failure, result_of, stale_warning, with_warning
from tilewright._play.runtime import Runtime, chosen_backend, runtime_for
from tilewright._play.totals import is_totals, totals_result
from tilewright._selection import SHEET_SUFFIXES, Selection, items_of, select
from tilewright._workers.pool import Workers, in_chunks

NO_RULES_IN_SHEET = "A sheet of boards needs its rules. Write `rules: GAME` above its header, or add --rules GAME."
_CHUNK = 64
_CLUSTER_CHUNK = 500
_Named = str | tuple[str, ...]
_Key = tuple[bool, bool, _Named, str]  # whether they are the record's own, whether added to, their name, the file


@dataclass(frozen=True, slots=True)
class Scorer:
    rules: Selection | None  # in place of each record's own
    additions: tuple[tuple[str, Selection], ...]  # for the records of each game
    explain: bool
    backend: str
    games_met: set[str] = field(default_factory=set, compare=False)
    # On a cluster, the rules that the records name come along.
    packed: dict[_Key, Runtime | RulesError] = field(default_factory=dict, compare=False)

    def score_chunk(self, chunk: list[Found]) -> tuple[list[tuple[Found, Result]], set[str]]:
        return [(found._replace(text=""), self.score(found)) for found in chunk], self.games_met

    def score(self, found: Found) -> Result:
        result = self.attempt(found)
        if self.additions and result.get("game") in dict(self.additions) and not result.get("totals_only"):
            before = self.without_additions().attempt(found)
            if before["status"] != "error":  # it may have moves that only the additions allow
                result["before"] = {key: before[key] for key in ("scores", "winners")}
                result["winner_changed"] = before["winners"] != result["winners"]
        return result

    def attempt(self, found: Found) -> Result:
        record = None
        try:
            if is_whole_sheet(found):
                return self.score_sheet(Path(found.file))
            record = parse_record(found)
            if is_totals(record):
                return totals_result(record)
            if self.rules and isinstance(record, dict):
                record.setdefault("rules", "")
            return self.result(checked(record, found), found.file)
        except TilewrightError as error:
            result = failure(record, error)
            result["error"] |= {"file": found.file, "line": error._line or found.line}
            place = error.problems[0].place if isinstance(error, RulesError) else None
            if is_sheet(found.file) and place and place.cell:
                result["error"] |= {"line": place.line, "column": place.cell}
            return result

    def score_sheet(self, path: Path) -> Result:
        from tilewright._scoring.positions import rules_of_sheet, score_positions

        named = "" if self.rules else rules_of_sheet(path)
        if named is None:
            raise RecordError(NO_RULES_IN_SHEET)
        runtime = _runtime(self, named, "-" if self.rules else str(path))
        if isinstance(runtime, RulesError):
            raise RulesError(*runtime.problems)
        self.games_met.add(runtime.program.game)
        return score_positions(path, runtime.selection, self.explain, self.backend)

    def result(self, record: Record, file: str) -> Result:
        runtime = self.packed.get(self.key(record, file)) or _runtime(self, _named(record), file)
        if isinstance(runtime, RulesError):
            raise RulesError(*runtime.problems)
        self.games_met.add(runtime.program.game)
        if self.rules is None and runtime.program.game not in dict(self.additions):
            return with_warning(self.played(record, runtime), stale_warning(record, runtime))

        own_rules = self.with_own_rules()
        try:
            result = self.played(record, runtime)
        except IllegalMove as error:
            if own_rules.status(record, file) == "error":
                raise
            by_chance = {word for ask in runtime.program.asks[1:] if ask.is_chance for word in ask.actions}
            is_about_draws = split(error.move).word in by_chance or error.refusal.rule == "turn"
            cause = "change the draws or the steps" if is_about_draws else "change what is legal"
            note = f"The record is legal under its own rules, but these rules {cause}, so it cannot be scored again."
            refusal = replace(error.refusal, message=f"{error.refusal.message} {note}")
            explained = IllegalMove(error.move, error.number, refusal, error._what)
            explained._line = error._line
            raise explained from None
        if result["status"] != "finished" and own_rules.status(record, file) == "finished":
            raise RecordError(
                "The game is over under its own rules, but these rules change the draws or the end, so it would "
                "go on. To score it as it stands, set `ended_early` to true."
            )
        return result

    def played(self, record: Record, runtime: Runtime) -> Result:
        if is_typed(record):
            from tilewright._formats.spelling import spelt_out

            record = spelt_out(record, runtime)
        return result_of(record, runtime, self.explain)

    def with_own_rules(self) -> Scorer:
        return Scorer(None, (), False, self.backend, packed=self.packed)

    def without_additions(self) -> Scorer:
        return Scorer(self.rules, (), False, self.backend, packed=self.packed)

    def key(self, record: Record, file: str) -> _Key:
        return self.rules is None, bool(self.additions), _named(record), file

    def packed_for(self, chunk: list[Found]) -> tuple[Scorer, list[Found | tuple[Found, Result]]]:
        """All that a worker with no access to these files needs. Sheets are scored here."""
        packed = {}
        for found in chunk:
            with contextlib.suppress(TilewrightError):
                record = self.record_in(found)
                for scorer in (self, self.without_additions(), self.with_own_rules()):
                    packed[scorer.key(record, found.file)] = _runtime(scorer, _named(record), found.file)
        work = [(found, self.score(found)) if is_whole_sheet(found) else found for found in chunk]
        return replace(self, packed=packed), work

    def record_in(self, found: Found) -> Record:
        record = parse_record(found)
        return checked_record({"rules": ""} | record if self.rules and isinstance(record, dict) else record)

    def status(self, record: Record, file: str) -> str:
        try:
            return str(self.result(record, file)["status"])
        except TilewrightError:
            return "error"


def _named(record: Record) -> _Named:
    return record["rules"] if isinstance(record["rules"], str) else tuple(record["rules"])


def _score_packed(
    task: tuple[Scorer, list[Found | tuple[Found, Result]]],
) -> tuple[list[tuple[Found, Result]], set[str]]:
    scorer, work = task
    scored = [(item._replace(text=""), scorer.score(item)) if isinstance(item, Found) else item for item in work]
    return scored, scorer.games_met


@functools.lru_cache(maxsize=64)
def _runtime(scorer: Scorer, named: _Named, file: str) -> Runtime | RulesError:
    """Rules that do not load are remembered too, as thousands of records may name them."""
    try:
        selection = scorer.rules or select(named, confined_to=Path.cwd() if file == "-" else Path(file).parent)
        if scorer.additions:
            game = next(iter(split_by_game(selection)), "")
            selection = selection.adding(dict(scorer.additions).get(game, Selection()))
        return runtime_for(selection, scorer.backend)
    except RulesError as error:
        return error


def is_sheet(name: str) -> bool:
    return name.lower().endswith(SHEET_SUFFIXES)


def is_whole_sheet(found: Found) -> bool:
    """Whether it stands for a sheet of boards, which is one game."""
    return not found.text and not found.problem and is_sheet(found.file)


def _in_sheet(name: str) -> list[Found]:
    from tilewright._formats.totals_sheet import totals_in_sheet

    return totals_in_sheet(name) or [Found(name, 1, "")]


def score_files(names: Iterable[str], scorer: Scorer, workers: Workers) -> Iterator[tuple[Found, Result]]:
    _runtime.cache_clear()
    records = (found for name in names for found in (_in_sheet(name) if is_sheet(name) else records_in(name)))
    if workers.scheduler:
        scored = workers.map(_score_packed, map(scorer.packed_for, in_chunks(records, _CLUSTER_CHUNK)))
    else:
        scored = workers.map(scorer.score_chunk, in_chunks(records, 1 if workers.jobs == 1 else _CHUNK))
    for results, games in scored:
        scorer.games_met.update(games)
        yield from results


def scorer_for(rules: str | None, additions: list[str], explain: bool, backend: str) -> Scorer:
    """Raises RulesError if the rules that were asked for do not load."""
    chosen_backend(backend)
    base = select(rules) if rules is not None else None
    by_game = split_by_game(select([item for text in additions for item in items_of(text)]))
    scorer = Scorer(base, tuple(by_game.items()), explain, backend)
    if base is not None:
        if isinstance(runtime := _runtime(scorer, "", "-"), RulesError):
            raise runtime
        if other := next((game for game in by_game if game != runtime.program.game), None):
            raise mistake(f"--with names something for {other}, but --rules is for {runtime.program.game}.")
    else:
        for game, selection in by_game.items():
            if game in catalogue().games():  # a record may bring a game of its own along
                build(completed(selection.adding(select(game))))
    return scorer
