"""The commands `compare` and `sweep`."""

from __future__ import annotations

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tilewright._cli import playing
from tilewright._cli.common import (
    Backend,
    BackendOption,
    JsonOption,
    RulesArgument,
    SchedulerOption,
    console,
    counted,
    plain_errors,
    show,
    show_json,
    show_table,
    tell,
)
from tilewright._extras import require_extra

if TYPE_CHECKING:
    from tilewright._lab.study import Side
    from tilewright._lab.wording import Grid

_MOST_USUAL_JOBS = 8
GamesOption = Annotated[
    int | None,
    typer.Option(
        min=2, max=playing.MOST_GAMES, metavar="N", help="Games on each side. Default: up to 2000, fewer if slow."
    ),
]
WeakerOption = Annotated[
    str, typer.Option(metavar="BOT", help="Where all seats have one bot: the bot against which its edge is measured.")
]
ReportOption = Annotated[
    Path | None, typer.Option(metavar="FILE.html", help="Write one page with plots and pictures to this file.")
]
TilesOption = Annotated[bool, typer.Option("--tiles", help="Show the table of tiles for each side too.")]
JobsOption = Annotated[
    int | None, typer.Option(min=1, max=60, metavar="N", help="How many processes to use. Default: one a core.")
]


def compare(
    a: Annotated[str, typer.Argument(metavar="RULES_A", help="The rules to start from.")],
    b: Annotated[str, typer.Argument(metavar="RULES_B", help="The changed rules.")],
    players: playing.PlayersOption = 2,
    games: GamesOption = None,
    seed: playing.SeedOption = None,
    bots: playing.BotsOption = "greedy",
    weaker: WeakerOption = "random",
    report: ReportOption = None,
    tiles: TilesOption = False,
    csv: playing.CsvOption = None,
    records: playing.RecordsOption = None,
    max_moves: playing.MaxMovesOption = 10_000,
    as_json: JsonOption = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    backend: BackendOption = Backend.auto,
) -> None:
    """Play the same seeds under two sets of rules, and say what changes.

    Example: tilewright compare carcassonne carcassonne+village --report village.html
    """

    def sides() -> tuple[Side, ...]:
        from tilewright._lab.study import Side
        from tilewright._play.runtime import runtime_for
        from tilewright._selection import select

        named = {"a": select(a), "b": select(b)}
        return tuple(Side(key, runtime_for(rules, backend.value, purpose="search")) for key, rules in named.items())

    command = ["compare", a, b]
    order = _Order(command, players, games, seed, bots, weaker, max_moves, report, csv, records, jobs, scheduler)
    findings = order.carry_out(sides)
    first, second = findings["sides"]
    if as_json:
        rest = {key: value for key, value in findings.items() if key != "sides"}
        metrics = [side.pop("metrics") for side in (first, second)][1]
        show_json(rest | {"metrics": metrics, "a": first, "b": second})
        return
    from tilewright._lab import wording

    show(f"A: {wording.rules_text(first)}\nB: {wording.rules_text(second)}\n{_heading(findings)}\n")
    _show_grid("", wording.metric_grid(second))
    in_b = {row["by"] for row in second["usage"]}
    for name, side in (("A", first), ("B", second)):
        if side is second or not in_b.issuperset(row["by"] for row in side["usage"]):
            _show_grid(f"Rules and actions of {name}, in one game on average", wording.usage_grid(side))
        if tiles:
            _show_grid(f"Tiles of {name}, counted by players", wording.tile_grid(side))
    _show_sentences(findings)


def sweep(
    rules: RulesArgument,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="VARIANT.PARAMETER=VALUES", help="Values such as 1,2,5 or 1..4. Give it once or twice."),
    ] = None,
    players: playing.PlayersOption = 2,
    games: GamesOption = None,
    seed: playing.SeedOption = None,
    bots: playing.BotsOption = "greedy",
    weaker: WeakerOption = "random",
    report: ReportOption = None,
    tiles: TilesOption = False,
    csv: playing.CsvOption = None,
    records: playing.RecordsOption = None,
    max_moves: playing.MaxMovesOption = 10_000,
    as_json: JsonOption = False,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    backend: BackendOption = Backend.auto,
) -> None:
    """Compare RULES with each value of one or two parameters. Without --vary, study RULES and its tiles alone.

    Example: tilewright sweep carcassonne --vary village.knight_points=0..4 --vary village.farmer_points=1,3
    """

    def sides() -> tuple[Side, ...]:
        from tilewright._lab.sweeps import sweep_sides
        from tilewright._selection import select

        return sweep_sides(select(rules), vary or [], backend.value)

    command = ["sweep", rules, *(part for values in vary or () for part in ("--vary", values))]
    order = _Order(command, players, games, seed, bots, weaker, max_moves, report, csv, records, jobs, scheduler)
    findings = order.carry_out(sides)
    if as_json:
        show_json(findings)
        return
    from tilewright._lab import wording

    first, *others = findings["sides"]
    show(f"{wording.rules_text(first)}\n{_heading(findings)}\n")
    if others:
        title = "Differences from the first row, with 95% intervals; * marks a change"
        _show_grid(title, wording.sweep_grid(findings["sides"]))
        if (grid := wording.focus_grid(findings)).rows:
            _show_grid("The rules that vary, in one game on average", grid)
    else:
        _show_grid("", wording.mean_grid(first))
        _show_grid("Rules and actions, in one game on average", wording.usage_grid(first))
    for side in findings["sides"] if tiles or not others else ():
        _show_grid(f"Tiles of {wording.side_title(side)}, counted by players", wording.tile_grid(side))
    _show_sentences(findings)


@dataclass(frozen=True, slots=True)
class _Order:
    command: list[str]
    players: int
    games: int | None
    seed: int | None
    bots: str
    weaker: str
    max_moves: int
    report: Path | None
    csv: Path | None
    records: Path | None
    jobs: int | None
    scheduler: str | None

    def carry_out(self, load_sides: Callable[[], tuple[Side, ...]]) -> dict[str, Any]:
        with plain_errors():
            require_extra("lab", f"`{self.command[0]}`", "numpy", "scipy")
            if self.report:
                require_extra("lab", "--report", "matplotlib", "jinja2")
            return self.findings(load_sides)

    def findings(self, load_sides: Callable[[], tuple[Side, ...]]) -> dict[str, Any]:
        from tilewright._lab.findings import findings_of
        from tilewright._lab.game_files import GameFiles
        from tilewright._lab.study import Study
        from tilewright._lab.wording import summary_of, warnings_of
        from tilewright._play.bots import bot_named
        from tilewright._workers.pool import Workers, usable_cores

        seating = playing.seating_for(self.bots, self.players, self.seed, self.max_moves)
        files, weaker = GameFiles(self.csv, self.records), bot_named(self.weaker)
        with console(stderr=True).status("compiling the rules"):
            study = Study(load_sides(), seating, weaker, files)
            selections = [side.runtime.selection for side in study.sides]
            playing.require_distinct([self.csv, self.records, self.report], selections)
            study.prepare()
            if study.sides[0].runtime.backend == "python" and self.games is None:
                tell("In Python this takes many minutes. Install the extra `native`, or give fewer --games.")
            games = self.games or study.usual_games()
        workers = Workers(self.jobs or min(usable_cores(), _MOST_USUAL_JOBS), self.scheduler)
        sums = playing.play_all(study, games, seating.seed, files, workers)
        findings = findings_of(study, sums)
        findings |= {"summary": summary_of(findings), "warnings": warnings_of(findings, self.max_moves)}
        playing.tell_of_far_files(files, selections)
        if self.report:
            try:
                from tilewright._lab.report import write_report

                write_report(self.report, self.command, study, sums, findings)
            except KeyboardInterrupt:
                tell("\n".join([*findings["summary"], f"Stopped before the report. The seed was {seating.seed}."]))
                raise
        return findings


def _heading(findings: dict[str, Any]) -> str:
    bots = ", ".join(dict.fromkeys(findings["bots"]))
    each = " on each side" if len(findings["sides"]) > 1 else ""
    players = counted(findings["players"], "player")
    return f"{counted(findings['games'], 'game')}{each}, {players} ({bots}), seed {findings['seed']}"


def _show_grid(title: str, grid: Grid) -> None:
    if title:
        show(title)
    show_table(*grid)
    show()


def _show_sentences(findings: dict[str, Any]) -> None:
    for sentence in [*findings["summary"], *(f"Warning: {warning}" for warning in findings["warnings"])]:
        show(textwrap.fill(sentence, min(console().width, 120), subsequent_indent="  ", break_on_hyphens=False))
