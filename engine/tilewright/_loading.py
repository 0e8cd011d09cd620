"""From a selection to a Program, through the cache where possible."""

from __future__ import annotations

import pickle
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tilewright._common import cache
from tilewright._errors import mistake, within_depth
from tilewright._plugins import catalogue
from tilewright._program import Program, Purpose
from tilewright._selection import Selection, select

if TYPE_CHECKING:
    from tilewright._compiler.check.checker import Checked
    from tilewright._compiler.compose.modules import Composition
    from tilewright._compiler.syntax.node import Node

# These lines, like comments, can change without any played game changing.
_OUTSIDE_PLAY = ("description", "reading", "example", "position_columns", "position_checks", "tie", "out_of_turn")


def checked_rules(
    selection: Selection,
    sources: Mapping[str, bytes] | None = None,
    questions: Sequence[Node] = (),
    more_tiles: Sequence[Node] = (),
) -> Checked:
    from tilewright._compiler.check.checker import check
    from tilewright._compiler.compose.modules import Declaration, Visibility, compose

    with within_depth():
        composition = compose(selection, catalogue(), sources=sources)
        home = Visibility(composition.game.name, frozenset(composition.modules))
        composition.declarations += [Declaration(tile, home) for tile in more_tiles]
        return check(composition, questions)


def compiled(checked: Checked, purpose: Purpose) -> Program:
    from tilewright._compiler.emit.program import compile_program

    with within_depth():
        program = compile_program(checked, purpose)
    settings = [(p.module, p.name, p.value) for p in program.parameters if p.value != p.default and not p.is_file]
    lines = (line.node for line in checked.world.composition.declarations)
    meant = [node.spelling() for node in lines if node.kind not in _OUTSIDE_PLAY]
    program.rules_hash = cache.digest(meant, settings)[:16]
    return program


def build(selection: Selection, purpose: Purpose = "play", sources: Mapping[str, bytes] | None = None) -> Program:
    """With `sources`, the files are taken as they were when these were read, whatever the disk holds now."""
    key = cache.digest(
        "program", cache.engine_stamp(), selection, purpose, catalogue().offers, sorted(catalogue().functions)
    )
    if (entry := cache.read(key)) is not None:
        program: Program = pickle.loads(entry)
        if is_current(program, selection, sources):
            return program
    program = compiled(checked_rules(selection, sources), purpose)
    cache.write(key, pickle.dumps(program))
    return program


def is_current(program: Program, selection: Selection, sources: Mapping[str, bytes] | None = None) -> bool:
    """Whether its files are still as they were read, in `sources`, in the selection or else on the disk."""
    sources = {**selection.sources(), **(sources or {})}
    try:
        return all(
            sources[path] == data
            if path in sources
            else Path(path).stat().st_size == len(data) and Path(path).read_bytes() == data
            for path, data in program.files.items()
        )
    except OSError:
        return False


def composed(selection: Selection) -> Composition:
    """The files of a selection, with its game and prerequisites brought in if it does not name them."""
    from tilewright._compiler.compose.modules import compose

    with within_depth():
        return compose(selection, catalogue(), complete=True)


def completed(selection: Selection) -> Selection:
    return selection.adding(select([module.item for module in composed(selection).modules.values()]))


def split_by_game(selection: Selection) -> dict[str, Selection]:
    """The items of a selection, by the game that each is for."""
    games: dict[str, list[str]] = {}
    parts: dict[str, Selection] = {}

    def add(game: str, part: Selection) -> None:
        shared = Selection(texts=selection.texts, functions=selection.functions)
        parts[game] = parts.get(game, shared).adding(part)

    for path in selection.files:
        from tilewright._compiler.compose.modules import Composition, read_module

        module = read_module(Composition({}, selection, selection.sources()), path)
        games[module.name] = [module.game]
        add(module.game, Selection(files=(path,)))
    items = [(name, Selection(names=(name,))) for name in selection.names]
    for name, part in items + [(setting[0], Selection(settings=(setting,))) for setting in selection.settings]:
        found = games.get(name) or [offer.game for offer in catalogue().offers if offer.name == name]
        if not found:
            raise mistake(catalogue().why_unknown(name, None, games))
        for game in found:
            add(game, part)
    return parts
