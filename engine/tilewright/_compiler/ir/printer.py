"""Prints the IR for people to read: each routine and flow as an indented tree, then the primitives that they use."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import MISSING, dataclass, fields

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Flow, Local, Node, Routine
from tilewright._compiler.ir.primitives import Primitive
from tilewright._compiler.ir.traversal import descendants
from tilewright._errors import Place
from tilewright._kernel.sizes import names_in
from tilewright._program import Origin
from tilewright._program.types import NUMBER, Type

_WIDTH = 100


def as_text(root: Node, name: str = "") -> str:
    """With a `name`, only the routines and flows of that name are printed."""
    definitions = [node for node in descendants(root) if isinstance(node, Routine | Flow)]
    chosen = [node for node in definitions if name in ("", _name_of(node))]
    within = (part for node in chosen for part in _own_parts(node))
    used = {part.primitive.name: part.primitive for part in within if isinstance(part, nodes.Apply)}
    sections = ["\n".join(_Printer().definition(node)) for node in chosen]
    return "\n\n".join([*sections, "\n".join(describe(used[key]) for key in sorted(used))]).strip()


def describe(primitive: Primitive) -> str:
    """Return one line with the primitive's types, purity, cost, and what it reads and writes."""
    footprint = primitive.footprint
    facts = ["pure" if primitive.is_pure else "has effects"]
    if not primitive.result.is_list:
        facts.append(f"costs {' '.join(names_in(primitive.cost)) or primitive.cost}")
    facts += ["can fail"] * footprint.can_fail
    for verb, arrays in (("reads", footprint.reads), ("writes", footprint.writes)):
        facts += [f"{verb} {' '.join(sorted(arrays))}"] * bool(arrays)
    signature = f"{primitive.name}({', '.join(map(str, primitive.parameters))}): {primitive.result}"
    return f"primitive {signature}; {'; '.join(facts)}"


def _name_of(definition: Routine | Flow) -> str:
    return definition.name if isinstance(definition, Routine) else definition.frame.name


def _own_parts(definition: Routine | Flow) -> Iterator[Node]:
    for part in [definition.body] if isinstance(definition, Routine) else definition.steps:
        yield from descendants(part, skip=(Routine, Flow))


@dataclass(frozen=True, slots=True)
class _Tree:
    """A head with its operands. It is printed on one line if it fits, and otherwise with a line for each operand."""

    head: str
    operands: tuple[_Tree, ...] = ()

    def on_one_line(self) -> str:
        return f"{self.head}({', '.join(tree.on_one_line() for tree in self.operands)})" if self.operands else self.head

    def lines(self, indent: str) -> Iterator[str]:
        if len(line := indent + self.on_one_line()) <= _WIDTH or not self.operands:
            yield line
        else:
            yield f"{indent}{self.head}:"
            for operand in self.operands:
                yield from operand.lines(indent + "  ")


class _Printer:
    def __init__(self) -> None:
        self.names: dict[Local, str] = {}
        self.counts: Counter[str] = Counter()

    def definition(self, node: Routine | Flow) -> Iterator[str]:
        if isinstance(node, Routine):
            yield f"routine {node.name}({', '.join(map(self.variable, node.parameters))}): {node.body.type}"
            yield from self.tree(node.body).lines("  ")
        else:
            yield f"flow {node.frame.name}({', '.join(slot.name for slot in node.frame.parameters)})"
            for index, step in enumerate(node.steps):
                yield from _Tree(f"step {index}", (self.tree(step),)).lines("  ")

    def variable(self, local: Local) -> str:
        """A variable goes by its type and a number."""
        if local not in self.names:
            stem = local.type.element.name + "s" * local.type.is_list
            self.counts[stem] += 1
            self.names[local] = f"{stem}{self.counts[stem]}"
        return self.names[local]

    def tree(self, item: object) -> _Tree:
        match item:
            case Local():
                return _Tree(self.variable(item))
            case nodes.Const():
                return _Tree(str(item.value) if item.type == NUMBER else f"{item.type}#{item.value}")
            case nodes.Apply():
                return _Tree(item.primitive.name, tuple(map(self.tree, (*item.primitive.constants, *item.args))))
            case nodes.Call():
                return _Tree(f"call {item.routine.name}", tuple(map(self.tree, item.args)))
            case nodes.Sentence():
                return _Tree(repr("{}".join(item.texts)), tuple(self.tree(value) for value in item.values if value))
            case Routine() | Flow():
                return _Tree(_name_of(item))
            case nodes.Slot() | nodes.Frame():
                return _Tree(item.name)
            case Origin():
                return _Tree(f"{item.rule} by {item.module}")
            case Node():
                return _Tree(type(item).__name__, tuple(self.operands(item)))
        return _Tree(str(item))

    def operands(self, node: Node) -> Iterator[_Tree]:
        """A field that has a default is shown under its name, and only if it differs from that."""
        for field in fields(node):
            value = getattr(node, field.name)
            if value is None or value is field.default or isinstance(value, Type | Place):
                continue
            if isinstance(value, tuple):
                yield from (self.tree(item) for item in value if not isinstance(item, Place))
            else:
                yield self.tree(value) if field.default is MISSING else _Tree(field.name, (self.tree(value),))
