"""The one scorer. The command, Python and the service all hand it entries, and get results."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, replace

from tilewright._api.records import stale_warning
from tilewright._data.records import Record
from tilewright._data.results import ScoreResult
from tilewright._errors import IllegalMove, RecordError, TilewrightError
from tilewright._formats.entries import Entry
from tilewright._formats.records.typed_games import is_typed
from tilewright._formats.totals import Totals
from tilewright._runtime.notation import split
from tilewright._runtime.runtime import Runtime
from tilewright._scoring.results import refusal_of, result_of, result_of_totals
from tilewright._scoring.rules_choice import Named, Role, RulesChoice
from tilewright._spreadsheets.tables import SheetFile


@dataclass(frozen=True, slots=True)
class Scorer:
    """Scores entries under a choice of rules. With `explain`, each result has a ledger."""

    choice: RulesChoice
    explain: bool = False

    def score(self, entry: Entry) -> ScoreResult:
        """Return an entry's result. Whatever is wrong with the entry becomes a result with the status `error`."""
        if isinstance(entry.content, TilewrightError):
            return refusal_of(entry, entry.content)
        if isinstance(entry.content, Totals):
            return result_of_totals(entry.content)
        own_rules = None
        try:
            runtime = self.runtime(entry, "full")
            if self.choice.rules is None and runtime.program.game not in self.choice.additions:
                own_rules = runtime
            result = self.played(entry, runtime, self.explain) if own_rules else self.played_again(entry, runtime)
        except TilewrightError as error:
            result = refusal_of(entry, error)
        # A change of the rules may be the very reason for a refusal.
        if warning := self.stale_warning(entry, own_rules):
            result["warnings"] = [warning]
        if result.get("game") in self.choice.additions:
            with contextlib.suppress(TilewrightError):  # The game may have moves that only the additions allow.
                before = self.played(entry, self.runtime(entry, "base"))
                result["before"] = {"scores": before["scores"], "winners": before["winners"]}
                result["winner_changed"] = before["winners"] != result["winners"]
        return result

    def runtime(self, entry: Entry, role: Role) -> Runtime:
        """Return the rules that have this role for an entry."""
        is_replaced = role != "own" and self.choice.rules is not None
        return self.choice.runtime(role, "" if is_replaced else own_rules_of(entry), entry.file)

    def played(self, entry: Entry, runtime: Runtime, explain: bool = False) -> ScoreResult:
        """Score a record or a sheet of boards under these rules. A refusal is raised."""
        content = entry.content
        if isinstance(content, SheetFile):
            from tilewright._scoring.positions import score_positions

            return score_positions(content, runtime, explain, self.choice.backend)
        assert isinstance(content, dict)
        return result_of(with_whole_moves(content, runtime), runtime, explain)

    def played_again(self, entry: Entry, runtime: Runtime) -> ScoreResult:
        """Score a game under other rules than its own. They may change its points, but not the game that was played."""
        try:
            result = self.played(entry, runtime, self.explain)
        except IllegalMove as error:
            raise (error if self.own_status(entry) == "error" else _with_cause(error, runtime)) from None
        if result["status"] != "finished" and self.own_status(entry) == "finished":
            raise RecordError(
                "The game is over under its own rules, but these rules change the draws or the end, so it would "
                "go on. To score it as it stands, set `ended_early` to true."
            )
        return result

    def own_status(self, entry: Entry) -> str:
        """Return the status that the game has under its own rules."""
        try:
            return self.played(entry, self.runtime(entry, "own"))["status"]
        except TilewrightError:
            return "error"

    def stale_warning(self, entry: Entry, own_rules: Runtime | None = None) -> str | None:
        """Return a warning if a record's own rules have changed since it was made."""
        if not isinstance(entry.content, dict) or "rules_hash" not in entry.content:
            return None
        try:
            return stale_warning(entry.content, own_rules or self.runtime(entry, "own"))
        except TilewrightError:
            return None  # Other rules may stand in for ones that do not load.

    def packed(self, entries: list[Entry]) -> Scorer:
        """Return a scorer that brings along all rules that these entries need."""
        games: set[tuple[Named, str]] = {("", "")} if self.choice.rules is not None else set()
        for entry in entries:
            with contextlib.suppress(TilewrightError):
                if isinstance(entry.content, dict | SheetFile):
                    games.add((own_rules_of(entry), entry.file))
        return replace(self, choice=self.choice.packed(games))


def own_rules_of(entry: Entry) -> Named:
    """Return the rules that a record or a sheet names, or raise a RecordError if it names none."""
    content = entry.content
    if isinstance(content, SheetFile):
        from tilewright._formats.sheets.totals_sheet import COLUMNS_OF_TOTALS

        if (stated := content.stated_rules()) is None:
            raise RecordError(
                f"This sheet has neither the columns of totals nor rules. {COLUMNS_OF_TOTALS} "
                "A sheet of boards needs its rules: write `rules: GAME` above its header, or add --rules GAME."
            )
        return stated
    assert isinstance(content, dict)
    if not (named := content["rules"]):
        how = "Write a line `rules: GAME` before its moves" if is_typed(content) else "Give it `rules`"
        raise RecordError(f"This game names no rules. {how}, or add --rules GAME.")
    return named if isinstance(named, str) else tuple(named)


def with_whole_moves(record: Record, runtime: Runtime) -> Record:
    """Spell out the short lines of a typed game as moves. Any other record is returned as it is."""
    if not is_typed(record):
        return record
    from tilewright._formats.records.spelling import spelt_out

    return spelt_out(record, runtime)


def _with_cause(error: IllegalMove, runtime: Runtime) -> IllegalMove:
    """Add to a refusal that the record is legal under its own rules."""
    by_chance = {word for ask in runtime.program.move_asks if ask.is_chance for word in ask.actions}
    is_about_draws = split(error.move).word in by_chance or error.refusal.rule == "turn"
    cause = "change the draws or the steps" if is_about_draws else "change what is legal"
    note = f"The record is legal under its own rules, but these rules {cause}, so it cannot be scored again."
    refusal = replace(error.refusal, message=f"{error.refusal.message} {note}", _sentence=None)
    explained = IllegalMove(error.move, error.number, refusal, error._is_setup_line)
    explained._line = error._line
    return explained
