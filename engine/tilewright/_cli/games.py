"""The command `games`."""

from __future__ import annotations

import contextlib
import dataclasses
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright._cli.common import JsonOption, plain_errors, show_json, show_table, tell
from tilewright._common.text import counted
from tilewright._errors import UsageError, shortened

if TYPE_CHECKING:
    from tilewright._service.stored_games import StoredGame


def games(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Only these games.")] = None,
    database: Annotated[Path, typer.Option(metavar="FILE", help="Where games are kept.")] = Path("tilewright.db"),
    finished: Annotated[bool, typer.Option("--finished", help="Only games that are over.")] = False,
    older_than: Annotated[
        float | None, typer.Option(min=0, metavar="DAYS", help="Only games without a move for so many days.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Let --remove take every game.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Remove the games that would be listed.")] = False,
    as_json: JsonOption = False,
) -> None:
    """List or remove the games in a server's database. The server may be running.

    Example: tilewright games --finished --older-than 30 --remove
    """
    from tilewright._service.store import Store
    from tilewright._service.stored_games import stored_game

    with plain_errors():
        is_narrowed = bool(ids) or finished or older_than is not None
        if everything and is_narrowed:
            raise UsageError("--all means every game. Leave it out, or leave out the ids, --finished and --older-than.")
        if remove and not (is_narrowed or everything):
            raise UsageError("Say which games to remove: their ids, --finished, --older-than DAYS or --all.")
        if not database.exists():
            raise UsageError(f"There is no database {database}. Name the server's with --database.")
        with contextlib.closing(Store(database, is_server=False)) as store:
            found = {name: stored_game(store, name) for name in ids or store.names()}
            if missing := [name for name in ids or () if found[name] is None]:
                raise UsageError(f"{database} has no game `{shortened(missing[0], 40)}`. Without ids, all are listed.")
            candidates = [game for game in found.values() if game and (game.status == "finished" or not finished)]
            chosen = [game for game in candidates if older_than is None or game.is_older_than(older_than)]
            if remove:
                # Somebody may have moved meanwhile, and then the game is no longer old or finished.
                if finished or older_than is not None:
                    chosen = [game for game in chosen if stored_game(store, game.id) == game]
                store.remove(game.id for game in chosen)
            total = store.count()
    _show(chosen, as_json)
    if older_than is not None and (undated := sum(game.changed is None for game in candidates)):
        tell(f"Left out {counted(undated, 'game')} of unknown age. Choose by id, --finished or --all.")
    if remove:
        tell(f"Removed {counted(len(chosen), 'game')}.")
    tell(f"{database} holds {counted(total, 'game')}.")


def _show(chosen: list[StoredGame], as_json: bool) -> None:
    def row(game: StoredGame) -> tuple[object, ...]:
        when = f"{datetime.fromisoformat(game.changed).astimezone():%Y-%m-%d %H:%M}" if game.changed else "unknown"
        return game.id, game.rules, ", ".join(game.players), game.moves, game.status.replace("_", " "), when

    if as_json:
        show_json({"games": list(map(dataclasses.asdict, chosen))})
    elif chosen:
        show_table(("id", "rules", "players", "moves", "status", "last move"), map(row, chosen), numeric=[3])
