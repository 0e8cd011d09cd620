"""The nodes that declare named rules, and those by which variants change them."""

from __future__ import annotations

from tilewright._compiler.syntax.tree.base import Declaration, Keyword, Line, Name, Node, Path, String, node_class
from tilewright._compiler.syntax.tree.broken import BrokenLine
from tilewright._compiler.syntax.tree.expressions import Expression, When
from tilewright._compiler.syntax.tree.statements import Block, Choice, Let
from tilewright._compiler.syntax.tree.things import TypeExpression


@node_class
class RuleParameter(Node):
    """`NAME: TYPE` is a parameter of a rule. Without a type, it is named after one."""

    name: Name
    type: TypeExpression | None


@node_class
class ParameterList(Node):
    """The parameters of a rule or a handler, in their brackets."""

    items: tuple[RuleParameter, ...]


@node_class
class Signature(Declaration):
    """Any declaration that starts with a name and may have parameters."""

    name: Name
    parameters: ParameterList | None


@node_class
class Define(Signature):
    """`define NAME(PARAMETERS) = FORMULA`."""

    body: Expression


@node_class
class Function(Signature):
    """`function NAME(PARAMETERS) gives TYPE` declares a plugin's Python function."""

    result: Name


@node_class
class Part(Line):
    """`NAME: FORMULA when ... "SENTENCE"` is a part of a value, a set or a test."""

    name: Name
    value: Expression
    when: When | None
    sentence: String | None


@node_class
class Value(Signature):
    """`value NAME(PARAMETERS):` with its parts."""

    parts: tuple[Part | BrokenLine, ...]


@node_class
class Test(Signature):
    """`test NAME(PARAMETERS):` with its parts."""

    parts: tuple[Part | BrokenLine, ...]


@node_class
class Set(Signature):
    """`set NAME(PARAMETERS) of TYPE:` with its parts."""

    element_type: Name
    parts: tuple[Part | BrokenLine, ...]


@node_class
class Effect(Signature):
    """`to NAME(PARAMETERS):` with its block."""

    body: Block


@node_class
class Event(Signature):
    """`event NAME(PARAMETERS)`."""


@node_class
class Position(Node):
    """`before OTHER` or `after OTHER` says where a part goes among its siblings."""

    relation: Keyword
    other: Path

    @property
    def is_before(self) -> bool:
        return self.relation.text == "before"


@node_class
class Handler(Declaration):
    """`on EVENT(PARAMETERS) as NAME, POSITIONS when ...:` with its block."""

    event: Path
    parameters: ParameterList | None
    name: Name | None
    positions: tuple[Position, ...]
    when: When | None
    body: Block


@node_class
class Step(Declaration):
    """`step NAME in FLOW, POSITIONS when ...:` with its block. Within a flow's own block it names no flow."""

    name: Name
    flow: Path | None
    positions: tuple[Position, ...]
    when: When | None
    body: Block


@node_class
class Flow(Signature):
    """`flow NAME(PARAMETERS):` with its steps."""

    steps: tuple[Step | BrokenLine, ...]


@node_class
class Action(Declaration):
    """`action NAME at STEPS, default, written WORD:` with its block, which starts with the clauses."""

    name: Name
    steps: tuple[Path, ...]
    is_default: bool
    word: Name | None
    body: Block


@node_class
class Add(Declaration):
    """`add RULE.NAME, POSITIONS: FORMULA when ... "SENTENCE"`, or `add ACTION: choose ...`."""

    path: Path
    positions: tuple[Position, ...]
    value: Expression | Choice
    when: When | None
    sentence: String | None


@node_class
class ReplaceFormula(Declaration):
    """`replace PATH with FORMULA when ... "SENTENCE"`."""

    path: Path
    body: Expression
    when: When | None
    sentence: String | None


@node_class
class ReplaceBlock(Declaration):
    """`replace PATH when ...:` with its block."""

    path: Path
    when: When | None
    body: Block


@node_class
class Drop(Declaration):
    """`drop PATH when ... "SENTENCE"`."""

    path: Path
    when: When | None
    sentence: String | None


@node_class
class Prefer(Declaration):
    """`prefer WINNER over LOSER for PATH`."""

    winner: Name
    loser: Name
    path: Path | None


@node_class
class Order(Declaration):
    """`order FIRST before SECOND`."""

    first: Path
    second: Path


@node_class
class PositionChecks(Declaration):
    """`check positions:` with its parts and `let` lines."""

    lines: tuple[Part | Let | BrokenLine, ...]


@node_class
class Tie(Declaration):
    """`tie CHECKS to RULES`."""

    checks: tuple[Path, ...]
    rules: tuple[Path, ...]


@node_class
class OutOfTurn(Declaration):
    """`out of turn at STEPS when ... "SENTENCE"`."""

    steps: tuple[Path, ...]
    when: When
    sentence: String
