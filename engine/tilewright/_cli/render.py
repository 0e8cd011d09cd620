"""The command `render`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tilewright._cli.common import Backend, BackendOption, ForceOption, plain_errors, tell
from tilewright._errors import IllegalMove, RecordError, RulesError, TilewrightError, UsageError, listing, shortened

_AS_SETUP = "Write its position as a record's `setup`."


def render(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Records, typed games or a save; - is standard input.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The picture: .svg or .png.")],
    game: Annotated[
        str | None, typer.Option(metavar="N|ID", help="Which record of several: its id, or its position from 1.")
    ] = None,
    move: Annotated[int | None, typer.Option(min=0, metavar="N", help="Show the position after N moves.")] = None,
    player: Annotated[
        str | None, typer.Option(metavar="SEAT", help="Show what this player sees, such as p2 or a name.")
    ] = None,
    rules: Annotated[
        str | None, typer.Option(metavar="RULES", help="Use these rules in place of the record's.")
    ] = None,
    additions: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="ITEM+...", help="Add variants or parameters to the record's rules."),
    ] = None,
    force: ForceOption = False,
    backend: BackendOption = Backend.auto,
) -> None:
    """Draw the position of a recorded game, as an onlooker or one player sees it.

    Example: tilewright render games.jsonl --game 2 --move 40 -o game.svg
    """
    from tilewright._formats.outputs import STANDARD_INPUT, Output, check_outputs, protect
    from tilewright._render.files import PICTURE_SUFFIXES, picture_bytes
    from tilewright._render.position import picture_of_match
    from tilewright._scoring.api import scorer_for
    from tilewright._scoring.one_game import chosen_entry, match_after

    with plain_errors():
        if output.suffix.lower() not in PICTURE_SUFFIXES:
            raise UsageError(f"The name of a picture ends in .svg or .png, and {output} does not.")
        _require_file(file)
        scorer, target = scorer_for(rules, additions, False, backend.value), Output(output, "render", force)
        check_outputs([target], [STANDARD_INPUT if file == "-" else file, *scorer.choice.files_read])
        entry = chosen_entry(file, game)
        if not isinstance(entry.content, dict | TilewrightError):
            raise UsageError(f"{file} is a sheet or has only totals, and only records can be drawn. {_AS_SETUP}")
        try:
            if isinstance(entry.content, TilewrightError):
                raise entry.content
            runtime = scorer.runtime(entry, "full")
            match = match_after(entry.content, runtime, move)
        except (RecordError, IllegalMove, RulesError) as error:
            tell(f"{'standard input' if file == '-' else file}:{error._line or entry.line}: {error}")
            raise typer.Exit(1) from None
        if (added := scorer.choice.additions) and runtime.program.game not in added:
            raise UsageError(
                f"--with names something for {listing(added)}, but this is a game of {runtime.program.game}."
            )
        picture = picture_of_match(match, None if player is None else _player(player, match.player_names()))
        if stale := scorer.stale_warning(entry):
            tell(f"warning: {stale}")
        protect(scorer.choice.files_read, [target])
        target.write(picture_bytes(picture, output.suffix.lower()))
        tell(f"Picture written to {output}.")


def _require_file(file: str) -> None:
    if file != "-" and Path(file).is_dir():
        raise UsageError(f"{file} is a folder; name a file in it.")
    if file != "-" and not Path(file).exists():
        raise UsageError(f"There is no file {file}.")


def _player(wanted: str, names: list[str]) -> int:
    seats = [f"p{seat}" for seat in range(1, len(names) + 1)]
    for spellings in (seats, [name.casefold() for name in names], [seat[1:] for seat in seats]):
        if wanted.casefold() in spellings:
            return spellings.index(wanted.casefold())
    choices = listing(dict.fromkeys([*seats, *names]), "or", most=24)
    raise UsageError(f"This game has no player `{shortened(wanted, 40)}`. Write {choices}.")
