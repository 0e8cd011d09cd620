"""The command `describe` shows the combined rules."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from tilewright._cli.authoring import with_its_game
from tilewright._cli.common import (
    ForceOption,
    JsonOption,
    RulesArgument,
    plain_errors,
    short_path,
    show,
    show_json,
    tell,
)
from tilewright._errors import UsageError
from tilewright._selection import select


def describe(
    rules: RulesArgument,
    html: Annotated[bool, typer.Option("--html", help="A handout to print for the table.")] = False,
    as_json: JsonOption = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the handout here.")
    ] = None,
    force: ForceOption = False,
) -> None:
    """Show the combined rules: every name that a variant can refer to, and who added, replaced or dropped what.

    Example: tilewright describe carcassonne+inns+village
    """
    from tilewright._describe.handout import as_html
    from tilewright._describe.outline import outline_of
    from tilewright._describe.text import as_text
    from tilewright._formats.outputs import Output, check_outputs

    with plain_errors():
        if (html and as_json) or (output and not html):
            raise UsageError("Choose --html or --json; --output goes with --html.")
        outline, inputs = outline_of(with_its_game(select(rules)))
        if output:
            check_outputs([file := Output(output, "describe", force)], inputs)
            file.write(as_html(outline, rules).encode(errors="backslashreplace"))
            tell(f"The handout is in {output}.")
        elif html:  # It is written in ASCII, so that no console's code page can garble it.
            sys.stdout.write(as_html(outline, rules).encode("ascii", "xmlcharrefreplace").decode() + "\n")
        elif as_json:
            show_json(outline)
        else:
            show(as_text(outline, short_path))
