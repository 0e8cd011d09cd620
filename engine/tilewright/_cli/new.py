"""The command `new` writes a variant to start from."""

from __future__ import annotations

import keyword
import os
import re
from pathlib import Path
from typing import Annotated

import typer

from tilewright._cli.common import ForceOption, plain_errors, show
from tilewright._common.extras import pip_command
from tilewright._common.text import decode
from tilewright._errors import UsageError, listing, suggestion
from tilewright._version import VERSION

# A game can offer a better start, as starter.rules beside its own file.
_STARTER = """\
variant starter for {game}
  "At the end, every player gets {{bonus}} more."

  parameter bonus = 1  "What each player gets."

  # `tilewright describe {game}` shows the names that you can add to, replace and drop.
  step gift in ending:
    for player in seats: player scores bonus under starter

  example "everyone gets the bonus"
    players {players}
    finish
    expect scores {ones} under starter
"""
_PYPROJECT = """\
[build-system]
requires = ["setuptools>=77"]
build-backend = "setuptools.build_meta"

[project]
name = "tilewright-{dashed}"
version = "0.1.0"
description = "A variant of {game} for tilewright"
dependencies = ["tilewright>={version}"]

[project.entry-points.tilewright]
{name} = "tilewright_{name}"

[tool.setuptools]
packages = ["tilewright_{name}"]

[tool.setuptools.package-data]
"*" = ["*.rules"]
"""
_MODULE = """\
from pathlib import Path

import tilewright


@tilewright.hookimpl
def tilewright_rules() -> list[Path]:
    return [Path(__file__).with_name("{name}.rules")]
"""


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The variant's name: small letters, digits and _.")],
    game: Annotated[str, typer.Option("--for", metavar="GAME", help="The game that it changes.")],
    package: Annotated[bool, typer.Option("--package", help="Make it a plugin that pip can install.")] = False,
    force: ForceOption = False,
) -> None:
    """Write a variant to start from, with an example that passes.

    Example: tilewright new big_cities --for carcassonne
    """
    from tilewright._formats.outputs import Output, check_outputs

    with plain_errors():
        if not re.fullmatch(r"[a-z]([a-z0-9_]{0,58}[a-z0-9])?", name) or keyword.iskeyword(name):
            raise UsageError(f"`{name}` cannot be a variant's name. Use small letters, digits and _, as in `my_rule`.")
        rules = _starter(name, game.lower())
        fields = {"name": name, "dashed": name.replace("_", "-"), "game": game.lower(), "version": VERSION}
        home = Path(f"tilewright-{fields['dashed']}" if package else f"{name}.rules")
        path = home / f"tilewright_{name}" / f"{name}.rules" if package else home
        files = {path: rules}
        if package:
            files[home / "pyproject.toml"] = _PYPROJECT.format(**fields)
            files[path.with_name("__init__.py")] = _MODULE.format(**fields)
        if os.path.lexists(home) and not force:
            raise UsageError(f"{home} exists already. Choose another name, or add --force to replace it.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"Cannot write {error.filename}: {error.strerror}.") from None
        check_outputs(outputs := [Output(file, "new", force) for file in files], ())
        for output in outputs:
            output.write(files[output.path].encode())
    show(f"Wrote {path}. Edit it, then run:\n  tilewright test ./{path.as_posix()}")
    if package:
        show(f"  {pip_command('-e', f'./{home}')}")
    show(f"  tilewright simulate {game.lower()}+{name if package else f'./{path}'}")


def _starter(name: str, game: str) -> str:
    from tilewright._loading.summaries import summary_of
    from tilewright._plugins import catalogue

    games = catalogue().games()
    offer = catalogue().named(game, game) if game in games else None
    if offer is None:
        raise UsageError(f"There is no game `{game}`.{suggestion(game, games) or f' There are: {listing(games)}.'}")
    if name in games or catalogue().named(name, game):
        raise UsageError(f"`{name}` is installed already. Choose another name.")
    own = offer.path.with_name("starter.rules")
    players = summary_of(offer.path)["players"][0]
    generic = _STARTER.format(game=game, players=players, ones=", ".join("1" * players))
    return re.sub(r"\bstarter\b", name, decode(own.read_bytes()) if own.is_file() else generic)
