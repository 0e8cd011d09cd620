"""The nodes of the IR. Everything that a rule says is an expression; a line that does something has the type EFFECT.

Nodes are compared by identity and may be shared. Once the checker is done, none is changed: a pass makes new ones.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from tilewright._compiler.ir.primitives import EFFECT, Primitive
from tilewright._errors import Place
from tilewright._program import Origin
from tilewright._program.sources import CounterKind
from tilewright._program.types import TRUTH, Type


@dataclass(eq=False, slots=True)
class Node:
    """Whatever a pass can look into."""


@dataclass(eq=False, slots=True)
class Expr(Node):
    type: Type


# State


@dataclass(eq=False, slots=True)
class Frame:
    """A flow's part of the game's state. No flow runs within itself, so one frame for each is enough."""

    name: str
    place: Place
    parameters: list[Slot] = field(default_factory=list)
    state: list[Slot] = field(default_factory=list)
    in_fibers: bool = False  # the flow runs once for each seat while all move at once, so each seat has a frame


@dataclass(eq=False, slots=True)
class Slot:
    """A variable in the game's state. It belongs to the game, to a frame, or to each thing of the type `owner`."""

    name: str
    type: Type
    origin: Origin
    owner: Type | None = None
    frame: Frame | None = None
    initial: int = 0
    index: Type | None = None  # the slot has a value for each thing of this type
    private: bool = False  # it changes while all move at once, so only its owner may look at it then


@dataclass(eq=False, slots=True)
class Read(Expr):
    """The value of a slot."""

    slot: Slot
    owner: Expr | None
    place: Place
    index: Expr | None = None


# Values


@dataclass(eq=False, slots=True)
class Const(Expr):
    value: int


@dataclass(eq=False, slots=True)
class ParameterValue(Expr):
    """A parameter. The code reads it from a table, so that another value needs no new code."""

    index: int
    value: int


@dataclass(eq=False, slots=True)
class FactOf(Expr):
    """A fact that is printed on a design, a segment or a kind. It is a single value or a list, read from a table."""

    table: str
    thing: Expr
    place: Place


@dataclass(eq=False, slots=True)
class Local(Expr):
    """A variable. The node that binds it and those that read it share this object."""

    present: bool = False  # it is never none


@dataclass(eq=False, slots=True)
class Apply(Expr):
    """The use of a primitive. It gives a single value or a list, or has an effect."""

    primitive: Primitive
    args: tuple[Expr, ...] = ()
    place: Place | None = None  # the line to blame; a primitive that can fail needs one


@dataclass(eq=False, slots=True)
class Logic(Expr):
    """`and` or `or`. It stops at the first operand that decides it."""

    operator: Literal["and", "or"]
    operands: tuple[Expr, ...]


@dataclass(eq=False, slots=True)
class Sum(Expr):
    """The parts of a `value`, added up. Only the total must stay within the range of numbers."""

    parts: tuple[Expr, ...]
    place: Place


@dataclass(eq=False, slots=True)
class Routine(Node):
    """A formula, an effect or an event, with its parameters."""

    name: str
    parameters: tuple[Local, ...]
    body: Expr
    place: Place | None = None
    is_test: bool = False


@dataclass(eq=False, slots=True)
class Call(Expr):
    routine: Routine
    args: tuple[Expr, ...]


@dataclass(eq=False, slots=True)
class HostCall(Expr):
    """The call of a plugin's Python function."""

    origin: Origin
    args: tuple[Expr, ...]


@dataclass(eq=False, slots=True)
class If(Expr):
    """One of two values, lists or effects."""

    condition: Expr
    then: Expr
    otherwise: Expr


Reduction = Literal["any", "count", "sum", "first", "last", "least", "greatest", "item"]


@dataclass(eq=False, slots=True)
class Reduce(Expr):
    """A single value that is made from a list."""

    how: Reduction
    items: Expr
    place: Place
    index: Expr | None = None  # for `item`; it counts from 1


@dataclass(eq=False, slots=True)
class Suppose(Expr):
    """The answer to a question after an effect, which is then undone."""

    effect: Expr
    question: Expr
    place: Place


@dataclass(eq=False, slots=True)
class Conflict(Expr):
    """Stops the game, because two replacements apply at once."""

    message: str
    places: tuple[Place, Place]


# Markers. They change no result: a pass turns each into tracing or counting, or erases it.


@dataclass(eq=False, slots=True)
class Term(Expr):
    """Marks a named part of a number. With `instead_of`, a variant has put it in another's place."""

    value: Expr
    origin: Origin
    instead_of: Term | None = None
    dropped: bool = False


@dataclass(eq=False, slots=True)
class Sentence(Node):
    """Text, then a value, then text, and so on. A value of None stands for the argument as the player wrote it."""

    origin: Origin
    texts: tuple[str, ...]
    values: tuple[Expr | None, ...] = ()


@dataclass(eq=False, slots=True)
class Condition(Expr):
    """Marks a truth with the sentence that says why it does not hold."""

    holds: Expr
    sentence: Sentence


@dataclass(eq=False, slots=True)
class Applies(Expr):
    """Marks the condition under which a variant's line applies."""

    kind: CounterKind
    origin: Origin
    condition: Expr


@dataclass(eq=False, slots=True)
class Changed(Expr):
    """Marks an effect in which a variant's line has a part. The effect tests that line's condition by itself."""

    applies: Applies
    effect: Expr


@dataclass(eq=False, slots=True)
class Added(Expr):
    """Marks a part or a condition that a variant adds. It makes a difference whenever it is not `neutral`."""

    origin: Origin
    value: Expr
    neutral: Expr


# What the tracing pass puts in their place


@dataclass(eq=False, slots=True)
class Hook(Expr):
    """The call of a method of the tracer. An argument that is a list arrives as a Python list."""

    name: str
    args: tuple[Expr, ...] = ()


@dataclass(eq=False, slots=True)
class Lazy(Expr):
    """An argument that a hook gets as a function, to work out when it wants to."""

    value: Expr


# Lists. They never hold none.


@dataclass(eq=False, slots=True)
class Listed(Expr):
    """The list of these values, without those that are none."""

    items: tuple[Expr, ...]


@dataclass(eq=False, slots=True)
class Joined(Expr):
    """The elements of several lists, one list after the other."""

    lists: tuple[Expr, ...]


@dataclass(eq=False, slots=True)
class Each(Expr):
    """The lists that `body` gives for each element of `domain`, joined."""

    variable: Local
    domain: Expr
    body: Expr


@dataclass(eq=False, slots=True)
class Distinct(Expr):
    """The list with each element only where it first occurs."""

    items: Expr
    place: Place


@dataclass(eq=False, slots=True)
class Best(Expr):
    """The elements with the greatest key."""

    variable: Local
    domain: Expr
    key: Expr
    place: Place


@dataclass(eq=False, slots=True)
class Reach(Expr):
    """The elements of `start`, and all that any number of steps lead to from there."""

    variable: Local
    start: Expr
    step: Expr
    place: Place


# Effects


@dataclass(eq=False, slots=True)
class Block(Expr):
    effects: tuple[Expr, ...]


@dataclass(eq=False, slots=True)
class Let(Expr):
    """Binds a variable for the rest of its block."""

    variable: Local
    value: Expr
    place: Place


@dataclass(eq=False, slots=True)
class Assign(Expr):
    target: Read
    value: Expr


@dataclass(eq=False, slots=True)
class For(Expr):
    """Runs its body for each element that the domain had at the start."""

    variable: Local
    domain: Expr
    body: Expr
    place: Place


@dataclass(eq=False, slots=True)
class While(Expr):
    condition: Expr
    body: Expr
    place: Place


@dataclass(eq=False, slots=True)
class Score(Expr):
    """Gives a player points, or takes them away."""

    player: Expr
    points: Expr
    category: int
    origin: Origin
    announcement: Routine | None  # the event `scored`, if anything reacts to it


@dataclass(eq=False, slots=True)
class Upkeep(Expr):
    """Announces the event `upkeep`, except while all move at once."""

    routine: Routine


# The order of play


@dataclass(eq=False, slots=True)
class Flow(Node):
    """Steps that run one after the other, and can wait for moves."""

    frame: Frame
    steps: list[Expr] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class RunFlow(Expr):
    flow: Flow
    args: tuple[Expr, ...]
    place: Place


@dataclass(eq=False, slots=True)
class GoTo(Expr):
    step: int  # an index into the steps of its flow
    place: Place


@dataclass(eq=False, slots=True)
class End(Expr):
    """Ends the flow with this frame, and those that run within it."""

    frame: Frame
    place: Place


@dataclass(eq=False, slots=True)
class Together(Expr):
    """Runs its body for several players at once, each in his own fiber."""

    variable: Local
    players: Expr
    body: Expr
    place: Place


YES = Const(TRUTH, 1)
NO = Const(TRUTH, 0)
PASS = Block(EFFECT, ())


@dataclass(eq=False, slots=True)
class Choose(Expr):
    """An argument of an action."""

    name: str
    variable: Local
    domain: Expr
    sentence: Sentence | None  # says that what the player wrote is not in the domain
    free: bool = False  # the argument is taken as written; for a cell, `domain` is then its board
    on_miss: Expr = PASS  # runs when no element of the domain has led to the written move


@dataclass(eq=False, slots=True)
class Action(Node):
    word: str
    origin: Origin
    clauses: tuple[Expr, ...]  # each is a Choose, a Let, or a truth that must hold
    effect: Expr
    is_default: bool
    # Passes fill in the rest.
    on_refusal: Expr = PASS  # runs when a written move fails a condition
    deferred: int = 0  # a random pick tries this many of the last clauses only on the move that it has picked
    is_guessed: bool = False  # a random pick tries some random moves before it lists all

    @property
    def arguments(self) -> list[Choose]:
        return [clause for clause in self.clauses if isinstance(clause, Choose)]


@dataclass(eq=False, slots=True)
class Ask(Expr):
    """Waits for one of the actions, and carries it out."""

    player: Expr | None  # None stands for chance
    actions: tuple[Action, ...]
    origin: Origin
    is_held: Routine | None = None  # given the ask's number, says whether to wait even if only a default is legal


@dataclass(eq=False, slots=True)
class Game(Node):
    """All that is compiled: the flow that runs the whole game, and the questions that Python may ask of a state."""

    root: Flow
    ending: int  # the step of the root at which a game that is ended early goes on
    questions: tuple[Routine, ...] = ()
