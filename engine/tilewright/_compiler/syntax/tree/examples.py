"""The nodes of examples."""

from __future__ import annotations

from tilewright._compiler.syntax.tree.base import Declaration, Integer, Line, Name, Path, RawText, String, node_class
from tilewright._compiler.syntax.tree.expressions import Expression


@node_class
class ExampleLine(Line):
    """Any line of an example."""


@node_class
class Example(Declaration):
    """`example "TITLE"` with its lines."""

    title: String
    lines: tuple[ExampleLine, ...]


@node_class
class Players(ExampleLine):
    """`players COUNT`."""

    count: Integer


@node_class
class WithRules(ExampleLine):
    """`with RULES` adds variants or settings to the rules of an example."""

    rules: RawText


@node_class
class Setup(ExampleLine):
    """`setup LINES` has a text for each source line, in which `;` parts the setup lines."""

    texts: tuple[RawText, ...]


@node_class
class Play(ExampleLine):
    """`play MOVES` has a text for each source line, in which `;` parts the moves."""

    texts: tuple[RawText, ...]


@node_class
class Finish(ExampleLine):
    """`finish`."""


@node_class
class ExpectScores(ExampleLine):
    """`expect scores NUMBERS under CATEGORY`."""

    scores: tuple[Integer, ...]
    category: Name | None


@node_class
class ExpectWinners(ExampleLine):
    """`expect winners PLAYERS`."""

    winners: tuple[Name, ...]


@node_class
class ExpectRefusal(ExampleLine):
    """`expect refusal RULE of MOVE`."""

    rule: Path
    move: RawText


@node_class
class ExpectThat(ExampleLine):
    """`expect that CLAIM`."""

    claim: Expression
