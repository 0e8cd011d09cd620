"""The command `score`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any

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
    show,
    show_json,
    show_table,
    tell,
)
from tilewright._cli.ledger import ledger_text
from tilewright._errors import UsageError

_GAMES_A_TABLE = 200


def score(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Records as JSON or JSON Lines, or sheets of finished boards; - is standard input."
        ),
    ],
    rules: Annotated[
        str | None, typer.Option(metavar="RULES", help="Use these rules in place of each record's.")
    ] = None,
    additions: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="ITEM+...", help="Add variants or parameters to each record's rules."),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show where every point comes from.")] = False,
    as_json: JsonOption = False,
    jobs: JobsOption = 1,
    scheduler: SchedulerOption = None,
    backend: BackendOption = Backend.auto,
) -> None:
    """Score recorded games. A bad record is reported, and the rest are scored.

    Example: tilewright score games.jsonl --with village --explain
    """
    from tilewright._batch.scoring import is_sheet, score_files, scorer_for
    from tilewright._batch.workers import Workers

    scored = refused = 0
    table: list[tuple[str, dict[str, Any]]] = []
    with plain_errors():
        for name in files:
            if name != "-" and (Path(name).is_dir() or not Path(name).exists()):
                raise UsageError(
                    f"{name} is a folder; name the files in it." if Path(name).is_dir() else f"There is no file {name}."
                )
            if is_sheet(name) and rules is None:
                raise UsageError(f"A sheet does not say which game it is of. Add --rules GAME to score {name}.")
        scorer = scorer_for(rules, additions or [], explain, backend.value)
        for found, result in score_files(files, scorer, Workers(jobs, scheduler)):
            where = f"{'standard input' if found.file == '-' else found.file}:{found.line}"
            label = where if result["id"] is None else str(result["id"])
            is_error = result["status"] == "error"
            scored, refused = scored + (not is_error), refused + is_error
            if as_json:
                show_json(result)
                if found.file == "-":
                    sys.stdout.flush()  # a program at the other end may be waiting for it
                continue
            _tell_problems(where if result["id"] is None else f"{where} ({label})", result)
            table.append((label, result))
            if explain or len(table) == _GAMES_A_TABLE:
                _show_games(table)
                table = []
            if explain and not is_error:
                show()
                print(ledger_text(result["ledger"], result["players"]))
                show()
    _show_games(table)
    sys.stdout.flush()
    for game, _ in scorer.additions if scored and rules is None else ():
        if game not in scorer.games_met:
            tell(f"warning: --with names something for {game}, but no record of {game} was scored.")
    if refused or not as_json:
        tell(f"{counted(scored, 'game')} scored, {refused:,} refused.")
    raise typer.Exit(1 if refused else 0)


def _tell_problems(where: str, result: dict[str, Any]) -> None:
    for warning in result.get("warnings", ()):
        tell(f"{where}: warning: {warning}")
    if (error := result.get("error")) and "column" in error:
        tell(error["message"])
    elif error:
        source = error.get("source")
        tell(f"{where}: {error['message']}" + (f" ({short_path(source['file'])}:{source['line']})" if source else ""))


def _show_games(games: list[tuple[str, dict[str, Any]]]) -> None:
    categories = list(dict.fromkeys(name for _, result in games for name in result.get("categories", ())))
    rows: list[list[object]] = []
    for label, result in games:
        if result["status"] == "error":
            rows.append([label, "refused"])
        for seat, player in enumerate(result.get("players", ())):
            head = ["", ""] if seat else [label, result["status"].replace("_", " ")]
            points = [result["categories"][name][seat] if name in result["categories"] else 0 for name in categories]
            rows.append([*head, player, result["scores"][seat], "wins" if seat in result["winners"] else "", *points])
    if rows:
        show_table(["game", "status", "player", "score", "", *categories], rows, [3, *range(5, 5 + len(categories))])
