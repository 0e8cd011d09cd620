"""The command `tiles`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tilewright._cli.common import ForceOption, JsonOption, RulesArgument, plain_errors, show_json, show_table, tell
from tilewright._common.text import counted
from tilewright._errors import UsageError
from tilewright._selection import SHEET_SUFFIXES, select


def tiles(
    rules: RulesArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write a sheet (.csv, .tsv, .xlsx) or a picture (.svg, .png)."
        ),
    ] = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show a game's tiles with their ids and edges, write them as a sheet to edit, or draw them.

    Example: tilewright tiles neom -o my-tiles.csv
    """
    from tilewright._formats.outputs import Output, check_outputs
    from tilewright._formats.records.edges import edges_of
    from tilewright._formats.sheets.tile_sheet import fits_a_sheet, sheet_bytes, tile_table
    from tilewright._render.files import PICTURE_SUFFIXES, picture_bytes
    from tilewright._render.tile_sheet import picture_of_tiles
    from tilewright._runtime.runtime import runtime_for

    with plain_errors():
        runtime = runtime_for(select(rules), "python")  # This refuses tiles that the game cannot be played with.
        header, *rows = table = tile_table(runtime.program)
        edges = edges_of(runtime)
        if output is not None:
            suffix = output.suffix.lower()
            if suffix not in (*SHEET_SUFFIXES, *PICTURE_SUFFIXES):
                raise UsageError(
                    "The name of a sheet ends in .csv, .tsv or .xlsx, and that of a picture in .svg or .png."
                )
            is_picture = suffix in PICTURE_SUFFIXES
            if not (is_picture or fits_a_sheet(runtime.program)):
                raise UsageError(
                    "A sheet has no place for what is printed on these tiles' segments. Keep them in rules."
                )
            check_outputs([file := Output(output, "tiles", force=True)], runtime.program.files)
            data = picture_bytes(picture_of_tiles(runtime), suffix) if is_picture else sheet_bytes(table, suffix)
            # Rules and records come to name such a file, so even our own is not replaced unasked.
            if force or file.is_stream or not (file.status and file.status.st_size):
                file.write(data)
                tell(f"{counted(len(rows), 'tile')} written to {output}.")
            elif file.status.st_size == len(data) and output.read_bytes() == data:
                tell(f"{output} exists already, with just these tiles.")
            else:
                raise UsageError(f"{output} exists already. Choose another name, or add --force to replace it.")
        elif as_json:
            printed = [{name: cell for name, cell in zip(header, row, strict=True) if cell != ""} for row in rows]
            show_json([{"id": tile["id"], "edges": edges.of_tile[str(tile["id"])], **tile} for tile in printed])
        else:
            lines = [[row[0], edges.of_tile[str(row[0])], row[1], _printed(header, row)] for row in rows]
            show_table(["id", "edges", "name", "printed"], lines)
            tell(edges.explained())


def _printed(header: list[str | int], row: list[str | int]) -> str:
    cells = zip(header[2:], row[2:], strict=True)
    return "; ".join(str(cell) if name == "effect" else f"{name} {cell}" for name, cell in cells if cell != "")
