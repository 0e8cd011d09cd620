"""The command `render`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tilewright._cli.common import Backend, BackendOption, plain_errors, tell
from tilewright._errors import IllegalMove, RecordError, RulesError, UsageError, listing, shortened
from tilewright._selection import SHEET_SUFFIXES, items_of, select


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
    backend: BackendOption = Backend.auto,
) -> None:
    """Draw the position of a recorded game, as an onlooker or one player sees it.

    Example: tilewright render games.jsonl --game 2 --move 40 -o game.svg
    """
    from tilewright._formats.files import checked, parse_record
    from tilewright._formats.one_record import chosen_record, folder_of, match_after, with_additions
    from tilewright._formats.picture_files import PICTURE_SUFFIXES, write_picture
    from tilewright._pictures.position import picture_of_match
    from tilewright._play.records import stale_warning
    from tilewright._play.runtime import chosen_backend, runtime_for

    with plain_errors():
        if output.suffix.lower() not in PICTURE_SUFFIXES:
            raise UsageError(f"The name of a picture ends in .svg or .png, and {output} does not.")
        _require_records(file)
        chosen_backend(backend.value)
        added = select([item for text in additions or () for item in items_of(text)])
        found = chosen_record(file, game)
        try:
            record = parse_record(found)
            if rules is not None and isinstance(record, dict):
                record.setdefault("rules", "")
            record = checked(record, found)
            named = select(record["rules"], confined_to=folder_of(file)) if rules is None else select(rules)
            runtime = runtime_for(with_additions(named, added) if additions else named, backend.value)
            match = match_after(record, runtime, move)
        except (RecordError, IllegalMove, RulesError) as error:
            if isinstance(error, RulesError) and (rules is not None or additions):
                raise  # the options may be to blame, not the record
            tell(f"{'standard input' if file == '-' else file}:{error._line or found.line}: {error}")
            raise typer.Exit(1) from None
        picture = picture_of_match(match, None if player is None else _player(player, match.player_names()))
        stale = stale_warning(record, runtime) if rules is None and not additions else None
        for warning in filter(None, (stale, write_picture(picture, output))):
            tell(f"warning: {warning}")
        tell(f"Picture written to {output}.")


def _require_records(file: str) -> None:
    if file != "-" and Path(file).is_dir():
        raise UsageError(f"{file} is a folder; name a file in it.")
    if file != "-" and not Path(file).exists():
        raise UsageError(f"There is no file {file}.")
    if file.lower().endswith(SHEET_SUFFIXES):
        raise UsageError(f"{file} is a sheet, and only records can be drawn. Write its position as a record's `setup`.")


def _player(wanted: str, names: list[str]) -> int:
    seats = [f"p{seat}" for seat in range(1, len(names) + 1)]
    for spellings in (seats, [name.casefold() for name in names], [seat[1:] for seat in seats]):
        if wanted.casefold() in spellings:
            return spellings.index(wanted.casefold())
    choices = listing(dict.fromkeys([*seats, *names]), "or", most=24)
    raise UsageError(f"This game has no player `{shortened(wanted, 40)}`. Write {choices}.")
