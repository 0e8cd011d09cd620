"""The nodes of the lines that do something, and of the clauses of an action."""

from __future__ import annotations

from tilewright._compiler.syntax.tree.base import Keyword, Line, Name, Node, Path, String, node_class
from tilewright._compiler.syntax.tree.expressions import Expression, Generator, When


@node_class
class Statement(Line):
    """Any line of an effect, a step, a handler or an action."""


Block = tuple[Statement, ...]


@node_class
class Do(Statement):
    """The call of an effect, on a line of its own."""

    effect: Expression


@node_class
class Assign(Statement):
    """`TARGET = VALUE`, and likewise `+=` and `-=`."""

    target: Expression
    operator: Keyword
    value: Expression


@node_class
class Let(Statement):
    """`let NAME = VALUE`."""

    name: Name
    value: Expression


@node_class
class Insert(Statement):
    """`include ITEMS among TARGET`."""

    items: Expression
    target: Expression


@node_class
class Move(Statement):
    """`move THINGS to ZONE`."""

    things: Expression
    zone: Expression


@node_class
class Put(Statement):
    """`put TILE at CELL turned ROTATION`."""

    tile: Expression
    cell: Expression
    rotation: Expression | None


@node_class
class Stand(Statement):
    """`stand FIGURE on SPOT`."""

    figure: Expression
    spot: Expression


@node_class
class SendHome(Statement):
    """`send FIGURES home`."""

    figures: Expression


@node_class
class Scores(Statement):
    """`PLAYER scores POINTS under CATEGORY`."""

    player: Expression
    points: Expression
    category: Name | None


@node_class
class Pays(Statement):
    """`PLAYER pays POINTS under CATEGORY`."""

    player: Expression
    points: Expression
    category: Name | None


@node_class
class Announce(Statement):
    """`announce EVENT(ARGUMENTS)`."""

    event: Path
    arguments: tuple[Expression, ...]


@node_class
class If(Statement):
    """`if CONDITION:` with its block. What follows `else` is a block, or the `If` of an `else if`."""

    condition: Expression
    then: Block
    otherwise: Block | If | None


@node_class
class For(Statement):
    """`for GENERATOR:` with its block."""

    generator: Generator
    body: Block


@node_class
class While(Statement):
    """`while CONDITION:` with its block."""

    condition: Expression
    body: Block


@node_class
class Run(Statement):
    """`run FLOW(ARGUMENTS)`."""

    flow: Path
    arguments: tuple[Expression, ...]


@node_class
class Ask(Statement):
    """`ask PLAYER`. There is no player in `ask chance`."""

    player: Expression | None = None


@node_class
class GoTo(Statement):
    """`go to STEP`."""

    step: Path


@node_class
class Again(Statement):
    """`again`."""


@node_class
class End(Statement):
    """`end FLOW`."""

    flow: Path


@node_class
class Together(Statement):
    """`together for GENERATOR:` with its block."""

    generator: Generator
    body: Block


@node_class
class Chance(Statement):
    """`chance WORD(GENERATOR):` with its block."""

    word: Name
    generator: Generator
    body: Block


@node_class
class Choice(Node):
    """`choose NAME in DOMAIN where CONDITION`, or `choose NAME freely from DOMAIN`."""

    name: Name
    domain: Expression
    where: Expression | None
    is_free: bool = False


@node_class
class Choose(Statement):
    """A choice as a clause of an action, with the sentence that refuses a wrong argument."""

    choice: Choice
    sentence: String | None


@node_class
class Require(Statement):
    """`require NAME: CONDITION when ... "SENTENCE"` is a clause of an action."""

    name: Name | None
    condition: Expression
    when: When | None
    sentence: String | None


@node_class
class Price(Statement):
    """`price POINTS under CATEGORY` is a clause of an action."""

    points: Expression
    category: Name | None
