"""The command `score`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tilewright._cli.common import (
    Backend,
    BackendOption,
    JobsOption,
    JsonOption,
    SchedulerOption,
    counted,
    plain_errors,
    short_path,
    tell,
)
from tilewright._errors import UsageError

if TYPE_CHECKING:
    from tilewright._cli.results import Form
    from tilewright._formats.files import Found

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
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
    backend: BackendOption = Backend.auto,
) -> None:
    """Score recorded games. A bad record is reported, and the rest are scored.

    Example: tilewright score games.jsonl --with village --explain
    """
    from tilewright._scoring.scorer import score_files, scorer_for
    from tilewright._workers.pool import Workers

    with plain_errors(), ExitStack() as stack:
        targets = _targets(as_json, csv, output)
        if explain and (standings or all(form == "csv" for form, _ in targets)):
            raise UsageError("--explain needs the table of games or --json. Leave out --standings and --csv.")
        names = _inputs(files, rules, additions or [], [path for _, path in targets if path])
        scorer = scorer_for(rules, additions or [], explain, backend.value)
        forms = [_opened(stack, form, path, bool(additions)) for form, path in targets]
        results = score_files(names, scorer, Workers(jobs, scheduler))
        counts = _write(results, forms, standings, shows_errors=("json", None) in targets and not standings)
    sys.stdout.flush()
    for game, _ in scorer.additions if counts["scored"] and rules is None else ():
        if game not in scorer.games_met:
            tell(f"warning: --with names something for {game}, but no record of {game} was scored.")
    tell(_summary(counts, standings, bool(additions)))
    raise typer.Exit(1 if counts["refused"] else 0)


def _targets(as_json: bool, csv: str | None, output: Path | None) -> list[tuple[str, Path | None]]:
    """Each form that is asked for, and its file unless it goes to standard output."""
    targets: list[tuple[str, Path | None]] = [] if csv is None else [("csv", None if csv == "-" else Path(csv))]
    if csv and csv.lower().endswith((".xlsx", ".xls", ".ods")):
        raise UsageError(f"--csv writes CSV, so {csv} would not open. Name a .csv file.")
    if output:
        form = _FORMS.get(Path(output.name.lower().removesuffix(".gz")).suffix)
        if form is None or (as_json and form != "json"):
            raise UsageError(f"-o takes a {'.jsonl' if as_json else '.jsonl, .csv or .txt'} file, not {output}.")
        targets.append((form, output))
    elif as_json or not targets:
        targets.append(("json" if as_json else "table", None))
    if len({path and path.resolve() for _, path in targets}) < len(targets):
        raise UsageError("Two outputs would go to one place. Give --csv a file of its own.")
    return targets


def _inputs(files: list[str], rules: str | None, additions: list[str], outputs: list[Path]) -> list[str]:
    from tilewright._formats.folders import needs_no_rules, with_folders_opened
    from tilewright._scoring.scorer import NO_RULES_IN_SHEET, is_sheet

    files, passed_over = with_folders_opened(files, rules, additions, outputs)
    for note in passed_over:
        tell(note)
    for name in files:
        if name != "-" and not Path(name).exists():
            raise UsageError(f"There is no file {name}.")
        if name != "-" and any(path.exists() and path.samefile(name) for path in outputs):
            raise UsageError(f"{name} is to be scored, so the results cannot go there. Name another file.")
        if is_sheet(name) and rules is None and not needs_no_rules(Path(name)):
            raise UsageError(f"{name}: {NO_RULES_IN_SHEET}")
    return files


def _opened(stack: ExitStack, form: str, path: Path | None, with_before: bool) -> Form:
    from tilewright._cli.results import Csv, JsonLines, Tables
    from tilewright._formats.files import written_whole

    out = stack.enter_context(written_whole(path)) if path else sys.stdout
    if form == "csv":
        from tempfile import TemporaryFile

        return Csv(out, stack.enter_context(TemporaryFile("w+", encoding="utf-8")), with_before)
    return JsonLines(out) if form == "json" else Tables(out)


def _write(
    results: Iterable[tuple[Found, dict[str, Any]]], forms: list[Form], by_player: bool, shows_errors: bool
) -> Counter[str]:
    from tilewright._cli.results import where
    from tilewright._scoring.standings import Standings, is_unnamed

    counts: Counter[str] = Counter()
    standings = Standings()
    for found, result in results:
        counts["refused" if result["status"] == "error" else "scored"] += 1
        counts.update(key for key in ("totals_only", "before", "winner_changed") if result.get(key))
        counts[result["status"]] += 1
        if by_player and result["status"] == "finished":
            if is_unnamed(result):
                counts["unnamed"] += 1
            elif objection := standings.add(result):
                result["warnings"] = [*result.get("warnings", ()), f"{objection}, so the standings leave it out."]
        if not shows_errors:
            _tell_problems(where(found) + ("" if result["id"] is None else f" ({result['id']})"), result)
        for form in () if by_player else forms:
            form.add(found, result)
    for form in forms:
        if by_player:
            form.standings(standings.rows())
        else:
            form.finish()
    return counts


def _summary(counts: Counter[str], by_player: bool, has_additions: bool) -> str:
    sentences = [f"{counted(counts['scored'], 'game')} scored, {counts['refused']:,} refused."]
    if by_player and counts["in_progress"]:
        sentences.append(f"The standings leave out {counted(counts['in_progress'], 'unfinished game')}.")
    if counts["unnamed"]:
        sentences.append(f"The standings leave out {counted(counts['unnamed'], 'game')} without names.")
    if counts["before"]:
        sentences.append(f"The winner changes in {counts['winner_changed']:,} of {counts['before']:,}.")
    if has_additions and counts["totals_only"]:
        sentences.append(f"--with cannot change the {counts['totals_only']:,} given as totals.")
    return " ".join(sentences)


def _tell_problems(where: str, result: dict[str, Any]) -> None:
    for warning in result.get("warnings", ()):
        tell(f"{where}: warning: {warning}")
    if (error := result.get("error")) and "column" in error:
        tell(error["message"])
    elif error:
        source = error.get("source")
        tell(f"{where}: {error['message']}" + (f" ({short_path(source['file'])}:{source['line']})" if source else ""))
