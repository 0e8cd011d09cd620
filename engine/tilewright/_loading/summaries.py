"""Says what a rules file says about itself, without composing it with anything."""

from __future__ import annotations

from pathlib import Path
from typing import NotRequired, TypedDict

from tilewright._compiler.compose.files import read_lone_module
from tilewright._compiler.compose.modules import ModuleKind, kind_of
from tilewright._compiler.compose.sentences import with_values
from tilewright._compiler.syntax import tree
from tilewright._data.offers import ParameterInfo, ParameterType


class ModuleSummary(TypedDict):
    """A game, a variant or a library, as `tilewright list --json` shows it. Only a game has `players`."""

    name: str
    kind: ModuleKind
    game: str
    description: str
    needs: list[str]
    uses: list[str]
    conflicts: list[str]
    parameters: list[ParameterInfo]
    file: str
    players: NotRequired[list[int]]


def summary_of(path: Path) -> ModuleSummary:
    module = read_lone_module(path)
    parameters = list(map(_parameter, module.top_level(tree.Parameter)))
    description = " ".join(line.sentence.text for line in module.top_level(tree.Description))
    summary: ModuleSummary = {
        "name": module.name,
        "kind": kind_of(module.header),
        "game": module.game.text,
        "description": with_values(description, {parameter["name"]: parameter["default"] for parameter in parameters}),
        "needs": [name.text for name in module.related(tree.Needs)],
        "uses": [name.text for name in module.related(tree.Uses)],
        "conflicts": [name.text for name in module.related(tree.Conflicts)],
        "parameters": parameters,
        "file": str(path),
    }
    if isinstance(module.header, tree.GameHeader):
        summary["players"] = list(module.header.players)
    return summary


def _parameter(node: tree.Parameter) -> ParameterInfo:
    parameter: ParameterInfo = {
        "name": node.name.text,
        "type": _type_of(node),
        "default": node.default.text,
        "description": node.description.text if node.description else "",
    }
    if isinstance(node.allowed, tree.OneOf):
        parameter["options"] = [option.text for option in node.allowed.options]
    elif isinstance(node.allowed, tree.Between):
        parameter["least"], parameter["most"] = node.allowed.least.value, node.allowed.most.value
    return parameter


def _type_of(node: tree.Parameter) -> ParameterType:
    if isinstance(node.default, tree.String):
        return "file"
    if isinstance(node.default, tree.Integer):
        return "number"
    return "name" if isinstance(node.allowed, tree.OneOf) else "truth"
