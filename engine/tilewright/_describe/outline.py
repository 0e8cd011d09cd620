"""Checked rules as plain data: every name, where it stands, and who changed it."""

from __future__ import annotations

import re
import textwrap
from typing import Any

from tilewright._common.text import decode
from tilewright._compiler.check.checker import Checked
from tilewright._compiler.compose.modules import Declaration, Module
from tilewright._compiler.compose.order import Order
from tilewright._compiler.compose.rulebook import Change, Rule
from tilewright._compiler.compose.summary import filled_in
from tilewright._compiler.syntax.node import Node

Entry = dict[str, Any]
_THINGS = ("board", "zone", "segment", "kinds", "has", "shows")
_ORDERED = {"flow": ("step",), "event": ("handler",), "action": ("choose", "let", "require", "price")}
_HAVE_BLOCKS = ("value", "set", "test", "effect", "flow", "step", "handler", "action", "tile", "replace_effect")


def outline_of(checked: Checked) -> Entry:
    return _Outliner(checked).outline()


class _Outliner:
    def __init__(self, checked: Checked) -> None:
        self.checked = checked
        self.book = checked.world.book
        self.composition = checked.world.composition
        self.lines: dict[str, list[str]] = {}

    def outline(self) -> Entry:
        counts = {design.name: design.count for design in self.checked.designs}
        pieces = self.book.of_kind("tile")
        return {
            "game": self.composition.game.name,
            "modules": [self.module(module) for module in self.composition.modules.values()],
            "things": [self.cited(line.node, line.home.module) for line in self.composition.of_kind(*_THINGS)],
            "tiles": [{"name": rule.name, "by": rule.home.module, "count": counts[rule.name]} for rule in pieces],
            "rules": [
                self.rule(rule)
                for rule in self.book.rules
                if rule.kind not in ("tile", "every") or rule.drops or any(part.replacements for part in rule.parts)
            ],
            "precedence": [
                self.cited(line.node, line.home.module) for line in self.composition.of_kind("prefer", "order")
            ],
        }

    def module(self, module: Module) -> Entry:
        parameters = [parameter for parameter in self.checked.parameters if parameter.module == module.name]
        values = {parameter.name: parameter.value for parameter in parameters}

        def sentences(kind: str) -> list[str]:
            own: list[Declaration] = [
                line for line in self.composition.of_kind(kind) if line.home.module == module.name
            ]
            return [filled_in(line.node[0].text, values) for line in own if line.node not in self.checked.idle_readings]

        return {
            "name": module.name,
            "kind": module.header.kind,
            "file": str(module.path),
            "description": " ".join(sentences("description")),
            "readings": sentences("reading"),
            "parameters": [
                {"name": p.name, "value": p.value, "default": p.default, "description": p.description}
                for p in parameters
            ],
        }

    def rule(self, rule: Rule) -> Entry:
        kinds = _ORDERED.get(rule.kind)
        parts = [*Order(self.book, rule, *kinds).parts, *rule.parts_of("default")] if kinds else rule.parts
        shown = [p for p in parts if p.kind != "let" and (p.kind not in ("default", "count") or p.replacements)]
        changes = [self.change("replaced", c) for c in rule.replacements] + [
            self.change("dropped", c) for c in rule.drops
        ]
        entry = {"name": rule.title, "kind": rule.kind, **self.cited(rule.node, rule.home.module)}
        if rule is self.book.upkeep:
            entry |= {"text": "event upkeep", "comment": "After every move and step."}
        elif rule is self.book.scored:
            entry |= {"text": "event scored(player, points)", "comment": "After every payment; a price is negative."}
        elif self.book.every_tile in (rule, rule.parent):
            entry |= {"text": "every tile", "comment": ""}
        return entry | {"changes": changes, "parts": [self.rule(part) for part in shown]}

    def change(self, how: str, change: Change) -> Entry:
        return {"how": how, **self.cited(change.line.node, change.line.home.module)}

    def cited(self, node: Node, module: str) -> Entry:
        """A declaration's own words, without any block, and the comment above it."""
        place = node.place
        entry = {"by": module, "file": place.file, "line": place.line}
        if place.cell or node.kind == "tile_part":
            return entry | {"text": node.text or place.text, "comment": ""}
        if place.file not in self.lines:
            self.lines[place.file] = decode(self.composition.files[place.file]).split("\n")
        lines = self.lines[place.file]
        own = [lines[place.line - 1]]
        above: list[str] = []
        for line in [] if node.kind in _HAVE_BLOCKS else lines[place.line :]:
            if _depth(line) <= _depth(own[0]) or not line.strip():
                break
            own.append(line)
        for line in reversed(lines[: place.line - 1]):
            if not line.lstrip().startswith("#"):
                break
            above.insert(0, line.strip("# \t"))
        return entry | {
            "text": re.sub(r"\s*\n\s*", " ", textwrap.dedent("\n".join(own))).strip(),
            "comment": " ".join(above),
        }


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())
