"""Makes an outline of checked rules: every name, where it stands, and who has changed it."""

from __future__ import annotations

from collections.abc import Sequence

from tilewright._common.text import decode
from tilewright._compiler.check.checker import CheckResult, check
from tilewright._compiler.compose import rules
from tilewright._compiler.compose.composer import compose
from tilewright._compiler.compose.modules import Module, kind_of
from tilewright._compiler.compose.order import PartOrder
from tilewright._compiler.compose.sentences import with_values
from tilewright._compiler.syntax import tree
from tilewright._describe.entries import ChangeEntry, Citation, ModuleEntry, Outline, RuleEntry
from tilewright._plugins import catalogue
from tilewright._selection import Selection

_THINGS = (tree.Board, tree.Zone, tree.Segment, tree.Kinds, tree.Has, tree.Shows)
_HAVE_BLOCKS = (
    *(tree.Value, tree.Set, tree.Test, tree.Effect, tree.Flow, tree.Step),
    *(tree.Handler, tree.Action, tree.Tile, tree.ReplaceBlock),
)


def outline_of(selection: Selection) -> tuple[Outline, list[str]]:
    """Return the outline of some rules, and the paths of all files that it is made from."""
    composition = compose(selection, catalogue())
    return _Outliner(check(composition)).outline(), list(composition.files)


class _Outliner:
    def __init__(self, result: CheckResult) -> None:
        self.checked = result.require_checked()
        self.inapplicable_readings = result.inapplicable_readings
        self.rulebook = result.rulebook
        self.composition = result.rulebook.composition
        self.lines = {path: decode(self.composition.files[path]).split("\n") for path in self.composition.trees}

    def outline(self) -> Outline:
        tiles = zip(self.rulebook.all_of(rules.TileRule), self.checked.designs, strict=True)
        return {
            "game": self.checked.game,
            "modules": [self.module(module) for module in self.composition.modules.values()],
            "things": self.citations(*_THINGS),
            "tiles": [{"name": rule.name, "by": rule.module, "count": design.count} for rule, design in tiles],
            "rules": [self.rule(rule) for rule in self.rulebook.rules if _is_shown(rule)],
            "precedence": self.citations(tree.Prefer, tree.Order),
        }

    def module(self, module: Module) -> ModuleEntry:
        parameters = [parameter for parameter in self.checked.parameters if parameter.module == module.name]
        values = {parameter.name: parameter.value for parameter in parameters}

        def sentences(cls: type[tree.Description | tree.Reading]) -> list[str]:
            own = (line.node for line in self.composition.all_of(cls) if line.module == module.name)
            return [with_values(node.sentence.text, values) for node in own if node not in self.inapplicable_readings]

        return {
            "name": module.name,
            "kind": kind_of(module.header),
            "file": str(module.path),
            "description": " ".join(sentences(tree.Description)),
            "readings": sentences(tree.Reading),
            "parameters": [
                {"name": p.name, "value": p.value, "default": p.default, "description": p.description}
                for p in parameters
            ],
        }

    def rule(self, rule: rules.Rule) -> RuleEntry:
        citation = self.cite(rule.node, rule.module)
        if rule is self.rulebook.upkeep:
            citation["text"], citation["comment"] = "event upkeep", "After every move and step."
        elif rule is self.rulebook.scored:
            citation["text"] = "event scored(player, points)"
            citation["comment"] = "After every payment; a price is negative."
        elif self.rulebook.every_tile in (rule, rule.parent):
            citation["text"], citation["comment"] = "every tile", ""
        elif rule.parent and (rule.place.file, rule.place.line) == (rule.parent.place.file, rule.parent.place.line):
            citation["comment"] = _comment_above(rule.parent.node)
        changes: list[ChangeEntry] = [{"how": "replaced", **self.cite(c.node, c.module)} for c in rule.replacements]
        changes += [{"how": "dropped", **self.cite(drop.node, drop.module)} for drop in rule.drops]
        parts = [self.rule(part) for part in self.parts_in_order(rule) if _is_shown(part)]
        return {"name": rule.title, "kind": rule.label, **citation, "changes": changes, "parts": parts}

    def parts_in_order(self, rule: rules.Rule) -> Sequence[rules.Rule]:
        if isinstance(rule, rules.FlowRule | rules.EventRule):
            return PartOrder(self.rulebook, rule, rules.BlockRule).parts
        if isinstance(rule, rules.ActionRule):
            return [
                *PartOrder[rules.Rule](self.rulebook, rule, *rules.CLAUSES).parts,
                *rule.parts_of(rules.DefaultPart),
            ]
        return rule.parts

    def citations(self, *classes: type[tree.Declaration]) -> list[Citation]:
        return [self.cite(line.node, line.module) for line in self.composition.all_of(*classes)]

    def cite(self, node: tree.Node, module: str) -> Citation:
        place = node.place
        if isinstance(node, tree.TilePart):
            text, comment = node.text, ""
        elif place.cell:
            text, comment = place.text, ""
        else:
            last = place.line if isinstance(node, _HAVE_BLOCKS) else node.span.end_line
            lines = self.lines[place.file][place.line - 1 : last]
            text, comment = " ".join(line.strip() for line in lines if line.strip()), _comment_above(node)
        return {"by": module, "file": place.file, "line": place.line, "text": text, "comment": comment}


def _is_shown(rule: rules.Rule) -> bool:
    """Tiles, counts and defaults are many, so they are shown only where a variant has changed them."""
    if isinstance(rule, rules.TileRule | rules.EveryTileRule):
        return bool(rule.drops) or any(part.replacements for part in rule.parts)
    if isinstance(rule, rules.CountPart | rules.DefaultPart):
        return bool(rule.replacements)
    return not isinstance(rule, rules.LetClause)


def _comment_above(node: tree.Node) -> str:
    """Return the comments right above a node. One that an empty line sets apart is about more than this node."""
    by_line = {comment.span.start.line: comment.text for comment in node.comments}
    first = node.place.line
    while first - 1 in by_line:
        first -= 1
    return " ".join(by_line[line].strip("# \t") for line in range(first, node.place.line))
