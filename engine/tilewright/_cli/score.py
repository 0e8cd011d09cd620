"""The command `score`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright._cli.common import (
    Backend,
    BackendOption,
    ForceOption,
    JobsOption,
    JsonOption,
    SchedulerOption,
    plain_errors,
    short_path,
    tell,
)
from tilewright._common.text import counted
from tilewright._errors import UsageError

if TYPE_CHECKING:
    from tilewright._cli.results import ResultWriter
    from tilewright._formats.outputs import Output
    from tilewright._scoring.batch import Scored
    from tilewright._scoring.standings import Standings

_FORMS = {".jsonl": "json", ".json": "json", ".csv": "csv", ".txt": "table"}


def score(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Records, typed games, saves, sheets or folders; - is standard input."),
    ],
    rules: Annotated[
        str | None, typer.Option(metavar="RULES", help="Use these rules in place of each record's.")
    ] = None,
    additions: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="ITEM+...", help="Add variants or parameters to each record's rules."),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show where every point comes from.")] = False,
    standings: Annotated[bool, typer.Option("--standings", help="Show a row for each player, not each game.")] = False,
    as_json: JsonOption = False,
    csv: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write CSV to this file; - is standard output.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this .jsonl, .csv or .txt file.")
    ] = None,
    force: ForceOption = False,
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
    backend: BackendOption = Backend.auto,
) -> None:
    """Score recorded games. A bad record is reported, and the rest are scored.

    Example: tilewright score games.jsonl --with village --explain
    """
    from tilewright._formats.outputs import Output, check_outputs
    from tilewright._scoring.api import scorer_for
    from tilewright._scoring.batch import Batch
    from tilewright._scoring.standings import Standings
    from tilewright._workers.pool import Workers

    with plain_errors(), ExitStack() as stack:
        targets = [
            (form, Output(path, "score", force) if path else None) for form, path in _targets(as_json, csv, output)
        ]
        if explain and (standings or all(form == "csv" for form, _ in targets)):
            raise UsageError("--explain needs the table of games or --json. Leave out --standings and --csv.")
        outputs = [own or Output.standard("score") for _, own in targets]
        scorer = scorer_for(rules, additions, explain, backend.value)
        workers = Workers(jobs, scheduler)
        results = Batch(files, scorer, outputs).results(workers)
        check_outputs(outputs, ())
        writers = [_opened(stack, form, own, bool(additions)) for form, own in targets]
        table = Standings() if standings else None
        counts = _write(results, writers, table, shows_errors=("json", None) in targets and not standings)
    sys.stdout.flush()
    for game in scorer.choice.additions if counts["scored"] and rules is None else ():
        if not counts[f"game {game}"]:
            tell(f"warning: --with names something for {game}, but no record of {game} was scored.")
    for warning in table.warnings() if table else ():
        tell(f"warning: {warning}")
    tell(" ".join(_summary(counts, table, bool(additions))))
    raise typer.Exit(1 if counts["refused"] else 0)


def _targets(as_json: bool, csv: str | None, output: Path | None) -> list[tuple[str, Path | None]]:
    """Return each format that is asked for, with its file, or with None for standard output."""
    from tilewright._formats.inputs import suffix_of

    targets: list[tuple[str, Path | None]] = [] if csv is None else [("csv", None if csv == "-" else Path(csv))]
    if csv and csv.lower().endswith((".xlsx", ".xls", ".ods")):
        raise UsageError(f"--csv writes CSV, so {csv} would not open. Name a .csv file.")
    if output:
        # A pipe or a device is not named for what goes through it.
        by_option = ("json" if as_json else "table") if output.exists() and not output.is_file() else None
        form = _FORMS.get(suffix_of(output.name), by_option)
        if form is None or (as_json and form != "json"):
            raise UsageError(f"-o takes a {'.jsonl' if as_json else '.jsonl, .csv or .txt'} file, not {output}.")
        targets.append((form, output))
    elif as_json or not targets:
        targets.append(("json" if as_json else "table", None))
    if [path for _, path in targets] == [None, None]:
        raise UsageError("Two outputs would go to one place. Give --csv a file of its own.")
    return targets


def _opened(stack: ExitStack, form: str, output: Output | None, with_before: bool) -> ResultWriter:
    from tilewright._cli.results import Csv, JsonLines, Tables

    out = stack.enter_context(output.opened_as_text()) if output else sys.stdout
    if form == "csv":
        from tempfile import TemporaryFile

        return Csv(out, stack.enter_context(TemporaryFile("w+", encoding="utf-8")), with_before)
    return JsonLines(out) if form == "json" else Tables(out)


def _write(
    games: Iterable[Scored], writers: list[ResultWriter], standings: Standings | None, shows_errors: bool
) -> Counter[str]:
    """Hand the results to the writers, and return the counts for the summary."""
    counts: Counter[str] = Counter()
    for game in games:
        result = game.result
        counts["refused" if result["status"] == "error" else "scored"] += 1
        for key in ("totals_only", "before", "winner_changed"):
            counts[key] += bool(result.get(key))
        counts[f"game {result.get('game')}"] += not result.get("totals_only")
        if standings and (objection := standings.add(result, game.file)):
            result["warnings"] = [*result.get("warnings", ()), objection]
        for problem in () if shows_errors else game.problems(short_path):
            tell(problem)
        for writer in () if standings else writers:
            writer.add(game)
    for writer in writers:
        if standings:
            writer.standings(standings.rows())
        else:
            writer.finish()
    return counts


def _summary(counts: Counter[str], standings: Standings | None, has_additions: bool) -> Iterator[str]:
    yield f"{counted(counts['scored'], 'game')} scored, {counts['refused']:,} refused."
    yield from standings.left_out() if standings else ()
    if counts["before"]:
        yield f"The winner changes in {counts['winner_changed']:,} of {counts['before']:,}."
    if has_additions and counts["totals_only"]:
        yield f"--with cannot change the {counts['totals_only']:,} given as totals."
