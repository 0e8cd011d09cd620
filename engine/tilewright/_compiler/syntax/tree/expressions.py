"""The nodes of formulas."""

from __future__ import annotations

from tilewright._compiler.syntax.tree.base import Keyword, Name, Node, node_class


@node_class
class Expression(Node):
    """Any formula."""


@node_class
class When(Node):
    """`when CONDITION` limits the line that it stands in."""

    condition: Expression


@node_class
class Binding(Node):
    """`NAME in DOMAIN` names each element of a list in turn."""

    name: Name
    domain: Expression


@node_class
class Best(Node):
    """`with greatest KEY` and `with least KEY` keep the elements whose key is the most extreme."""

    extreme: Keyword
    key: Expression


@node_class
class Generator(Node):
    """`a in A, b in B where CONDITION with greatest KEY` goes through one list or several."""

    bindings: tuple[Binding, ...]
    where: Expression | None
    best: Best | None


@node_class
class NumberLiteral(Expression):
    """A whole number without a sign."""

    value: int


@node_class
class TruthLiteral(Expression):
    """`yes` or `no`."""

    value: bool


@node_class
class NoneLiteral(Expression):
    """`none`."""


@node_class
class ListLiteral(Expression):
    """`[a, b, c]`."""

    items: tuple[Expression, ...]


@node_class
class Reference(Expression):
    """`NAME` or `NAME(ARGUMENTS)`."""

    name: Name
    arguments: tuple[Expression, ...]


@node_class
class Member(Expression):
    """`OWNER.NAME` or `OWNER.NAME(ARGUMENTS)`."""

    owner: Expression
    name: Name
    arguments: tuple[Expression, ...]


@node_class
class Index(Expression):
    """`LIST[INDEX]`."""

    items: Expression
    index: Expression


@node_class
class AllKinds(Expression):
    """`kinds of TYPE`."""

    type: Name


@node_class
class Range(Expression):
    """`FIRST to LAST`."""

    first: Expression
    last: Expression


@node_class
class Arithmetic(Expression):
    """`LEFT + RIGHT`, and likewise `-`, `*`, `/`, `mod` and `except`."""

    left: Expression
    operator: Keyword
    right: Expression


@node_class
class Negative(Expression):
    """`-OPERAND`."""

    operand: Expression


@node_class
class Comparison(Expression):
    """`LEFT == RIGHT`, and likewise `!=`, `<`, `<=`, `>` and `>=`."""

    left: Expression
    operator: Keyword
    right: Expression


@node_class
class IsTest(Expression):
    """Any formula that starts with `SUBJECT is` or `SUBJECT is not`."""

    subject: Expression
    operator: Keyword

    @property
    def is_negated(self) -> bool:
        return self.operator.text == "is not"


@node_class
class IsSame(IsTest):
    """`SUBJECT is OTHER`."""

    other: Expression


@node_class
class IsIn(IsTest):
    """`SUBJECT is in LIST`."""

    items: Expression


@node_class
class IsEmpty(IsTest):
    """`SUBJECT is empty`."""


@node_class
class IsA(IsTest):
    """`SUBJECT is a KIND`."""

    kind_name: Name


@node_class
class Exists(Expression):
    """`SUBJECT exists`."""

    subject: Expression


@node_class
class Not(Expression):
    """`not OPERAND`."""

    operand: Expression


@node_class
class And(Expression):
    """`LEFT and RIGHT`."""

    left: Expression
    right: Expression


@node_class
class Or(Expression):
    """`LEFT or RIGHT`."""

    left: Expression
    right: Expression


@node_class
class Conditional(Expression):
    """`THEN if CONDITION else OTHERWISE`."""

    then: Expression
    condition: Expression
    otherwise: Expression


@node_class
class Comprehension(Expression):
    """`ELEMENT for GENERATOR`."""

    element: Expression
    generator: Generator


@node_class
class Reduction(Expression):
    """`count LIST` or `sum of ELEMENT for GENERATOR`, and likewise `distinct`, `first`, `least` and so on."""

    reducer: Keyword
    operand: Expression
    generator: Generator | None = None


@node_class
class Some(Expression):
    """`some GENERATOR`."""

    generator: Generator


@node_class
class No(Expression):
    """`no GENERATOR`."""

    generator: Generator


@node_class
class Every(Expression):
    """`every GENERATOR has CONDITION`."""

    generator: Generator
    condition: Expression


@node_class
class Filter(Expression):
    """`NAME in LIST where CONDITION` is a generator of one binding that stands for its elements."""

    generator: Generator


@node_class
class Reached(Expression):
    """`NAME reached from START by STEP`."""

    name: Name
    start: Expression
    step: Expression


@node_class
class Suppose(Expression):
    """`suppose EFFECT: QUESTION`."""

    effect: Expression
    question: Expression
