"""The lab's public functions. The commands `simulate`, `compare` and `sweep` only call these."""

from __future__ import annotations

import logging
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tilewright._api.bots import BotLike, bots_of
from tilewright._api.rules_arguments import FunctionsLike, RulesLike, selection_of
from tilewright._common.arguments import number_within, path_of
from tilewright._common.extras import require_extra
from tilewright._common.text import counted
from tilewright._formats.outputs import Output, check_outputs
from tilewright._lab.game_files import GameFiles
from tilewright._lab.progress import compiling, play_all
from tilewright._lab.reports.results import CompareResult, SimulateResult, SweepResult
from tilewright._lab.seating import BotsLike, Seating, seating_for
from tilewright._lab.simulation import Simulation, purpose_for
from tilewright._runtime.runtime import Runtime, runtime_for
from tilewright._workers.pool import Workers, usable_cores

if TYPE_CHECKING:
    from tilewright._lab.result_types import SweepData
    from tilewright._lab.study import Side
    from tilewright._lab.sweeps import Varied

File = str | os.PathLike[str] | None
MAX_GAMES = 10**12
_MAX_DEFAULT_JOBS = 8
_log = logging.getLogger("tilewright")


def simulate(
    rules: RulesLike,
    *,
    players: int = 2,
    games: int = 1000,
    seed: int | None = None,
    bots: BotsLike = "random",
    csv: File = None,
    records: File = None,
    force: bool = False,
    max_moves: int = 10_000,
    jobs: int = 1,
    scheduler: str | None = None,
    backend: str = "auto",
    functions: FunctionsLike | None = None,
) -> SimulateResult:
    """Play games between bots, and return mean scores and win rates. The keywords are the command's options."""
    games, workers = number_within(games, "games", 1, MAX_GAMES), Workers(jobs, scheduler)
    seating, outputs = (
        seating_for(bots, players, seed, max_moves),
        _outputs("simulate", force, csv=csv, records=records),
    )
    files = GameFiles.of(outputs)
    runtime = runtime_for(selection_of(rules, functions), backend, purpose=purpose_for(seating.bots, files))
    check_outputs(outputs.values(), runtime.program.files)
    runtime.opening(seating.players)  # This compiles the rules once, before each worker would.
    simulation = Simulation(runtime, seating, files)
    summary = simulation.summary(play_all(simulation, games, seating.seed, outputs, workers))
    _warn_of_far_files(outputs.get("records"), files, [runtime])
    if truncated := summary["truncated"]:
        _log.warning(f"{counted(truncated, 'game')} did not end within {max_moves:,} moves; the means leave them out.")
    return SimulateResult(summary)


def compare(
    a: RulesLike,
    b: RulesLike,
    *,
    players: int = 2,
    games: int | None = None,
    seed: int | None = None,
    bots: BotsLike = "greedy",
    weaker: BotLike = "random",
    report: File = None,
    tiles: bool = False,
    csv: File = None,
    records: File = None,
    force: bool = False,
    max_moves: int = 10_000,
    jobs: int | None = None,
    scheduler: str | None = None,
    backend: str = "auto",
    functions: FunctionsLike | None = None,
) -> CompareResult:
    """Play the same seeds under two sets of rules, and say what changes. The keywords are the command's options."""
    _require_lab("compare", report)
    from tilewright._lab.study import Side

    seating = seating_for(bots, players, seed, max_moves)
    outputs = _outputs("compare", force, csv=csv, records=records, report=report)
    with compiling():
        named = {"a": selection_of(a, functions), "b": selection_of(b, functions)}
        sides = tuple(Side(key, runtime_for(rules, backend, purpose="search")) for key, rules in named.items())
    return CompareResult(_study("compare", sides, seating, weaker, games, outputs, jobs, scheduler), tiles)


def sweep(
    rules: RulesLike,
    *,
    vary: Varied | None = None,
    players: int = 2,
    games: int | None = None,
    seed: int | None = None,
    bots: BotsLike = "greedy",
    weaker: BotLike = "random",
    report: File = None,
    tiles: bool = False,
    csv: File = None,
    records: File = None,
    force: bool = False,
    max_moves: int = 10_000,
    jobs: int | None = None,
    scheduler: str | None = None,
    backend: str = "auto",
    functions: FunctionsLike | None = None,
) -> SweepResult:
    """Compare rules with each value of one or two parameters. The keywords are the command's options.

    `vary` is a text such as `"variant.parameter=1..4"`, a list of two, or a dict of values by parameter.
    """
    _require_lab("sweep", report)
    from tilewright._lab.sweeps import sweep_sides

    seating = seating_for(bots, players, seed, max_moves)
    outputs = _outputs("sweep", force, csv=csv, records=records, report=report)
    with compiling():
        sides = sweep_sides(selection_of(rules, functions), vary or (), backend)
    return SweepResult(_study("sweep", sides, seating, weaker, games, outputs, jobs, scheduler), tiles)


def _require_lab(command: str, report: File) -> None:
    require_extra("lab", f"`{command}`", "numpy", "scipy")
    if report:
        require_extra("lab", "--report", "matplotlib", "jinja2")


def _outputs(command: str, force: bool, **files: File) -> dict[str, Output]:
    return {name: Output(path_of(file, name), command, force) for name, file in files.items() if file is not None}


def _study(
    command: str,
    sides: tuple[Side, ...],
    seating: Seating,
    weaker: BotLike,
    games: int | None,
    outputs: dict[str, Output],
    jobs: int | None,
    scheduler: str | None,
) -> SweepData:
    from tilewright._lab.findings import findings_of
    from tilewright._lab.study import Study

    games = None if games is None else number_within(games, "games", 2, MAX_GAMES)
    workers = Workers(min(usable_cores(), _MAX_DEFAULT_JOBS) if jobs is None else jobs, scheduler)
    runtimes = [side.runtime for side in sides]
    check_outputs(outputs.values(), {file for runtime in runtimes for file in runtime.program.files})
    report, files = outputs.pop("report", None), GameFiles.of(outputs)
    with compiling():
        study = Study(sides, seating, bots_of([weaker], beside=seating.bots)[0], files)
        study.prepare()
        if runtimes[0].backend == "python" and games is None:
            _log.warning("In Python this takes many minutes. Install the extra `native`, or give fewer --games.")
        games = games or study.default_games()
    sums = play_all(study, games, seating.seed, outputs, workers)
    findings = findings_of(study, sums)
    _warn_of_far_files(outputs.get("records"), files, runtimes)
    if report:
        try:
            from tilewright._lab.reports.report import report_of

            report.write(report_of(command, study, sums, findings).encode(errors="replace"))
        except KeyboardInterrupt:
            _log.warning("\n".join([*findings["summary"], f"Stopped before the report. The seed was {seating.seed}."]))
            raise
    return findings


def _warn_of_far_files(records: Output | None, files: GameFiles, runtimes: Sequence[Runtime]) -> None:
    """Warn of rules files that the records name, but that `score` will not find beside them."""
    for path in dict.fromkeys(path for runtime in runtimes for path in runtime.selection.paths()):
        if records and files.records_folder and not (path.is_relative_to(files.records_folder) and path.exists()):
            advice = f"To score them, put that file beside {records.path}, or name the rules with --rules."
            _log.warning(f"The records name ./{path.name}. {advice}")
