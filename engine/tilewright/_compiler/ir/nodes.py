"""The typed core that the checker produces and the lowering reads. Effects are expressions of the type NOTHING."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tilewright._errors import Place
from tilewright._program import Origin
from tilewright._program.types import TRUTH, Type

NOTHING = Type("effect")


@dataclass(eq=False, slots=True)
class Expr:
    type: Type


# State


@dataclass(eq=False, slots=True)
class Slot:
    """A variable in the game's state: of the game, of a flow, or of each thing of the type `owner`."""

    name: str
    type: Type
    origin: Origin
    owner: Type | None = None
    flow: Flow | None = None
    initial: int = 0
    index: Type | None = None  # it has a value for each of these
    private: bool = False  # changed while all move at once, so that only its owner may look then


@dataclass(eq=False, slots=True)
class Read(Expr):
    slot: Slot
    owner: Expr | None
    place: Place
    index: Expr | None = None


# Single values


@dataclass(eq=False, slots=True)
class Const(Expr):
    value: int


@dataclass(eq=False, slots=True)
class Local(Expr):
    """A variable: the node that binds it and those that read it share this object."""

    present: bool = False  # never none


@dataclass(eq=False, slots=True)
class Op(Expr):
    """Kernel code, with `{0}`, `{1}` for the arguments and `{site}` for the source line."""

    code: str
    args: tuple[Expr, ...] = ()
    place: Place | None = None
    fold: Callable[..., int] | None = None  # gives its value at load time


@dataclass(eq=False, slots=True)
class Routine:
    """A formula, an effect or an event."""

    parameters: list[Local]
    body: Expr
    is_test: bool = False
    place: Place | None = None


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
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(eq=False, slots=True)
class Reduce(Expr):
    how: str  # any, count, sum, first, last, least, greatest or item
    items: Expr
    place: Place
    index: Expr | None = None  # of the item, from 1


@dataclass(eq=False, slots=True)
class Suppose(Expr):
    effect: Expr
    question: Expr
    place: Place


@dataclass(eq=False, slots=True)
class Conflict(Expr):
    """Two replacements apply at once."""

    message: str
    places: tuple[Place, Place]


# What explanations are made of


@dataclass(eq=False, slots=True)
class Term(Expr):
    """A named part of a number; with `instead_of`, one that a variant has put in another's place."""

    value: Expr
    origin: Origin
    instead_of: Term | None = None
    dropped: bool = False


@dataclass(eq=False, slots=True)
class Sentence:
    """Text, then a value, then text, and so on. A value of None is the argument as the player wrote it."""

    origin: Origin
    texts: tuple[str, ...]
    values: tuple[Expr | None, ...] = ()


@dataclass(eq=False, slots=True)
class Condition(Expr):
    holds: Expr
    sentence: Sentence


# Lists. They never hold none.


@dataclass(frozen=True, slots=True)
class Walk:
    """How the kernel goes through a list. `{i}` runs from `first` along `step` to 0, or else up to `stop`."""

    first: str
    step: str = ""
    stop: str = ""
    through: str = ""  # what `{i}` stands for in the element, if not for itself
    element: str = "{i}"
    keep: str = ""  # may use `{x}`, the element
    only_if: str = ""  # a quick test without which the list is empty
    unique: bool = True
    count: str = ""
    any: str = ""
    contains: str = ""
    rounds: str = ""  # how many it takes at most, if that is known at its start and is not `count`
    most: int | str = ""  # rounds, ever: a number or a size; or else as many as there are things of the elements' type


@dataclass(eq=False, slots=True)
class Source(Expr):
    walk: Walk
    args: tuple[Expr, ...]
    place: Place


@dataclass(eq=False, slots=True)
class Listed(Expr):
    items: tuple[Expr, ...]


@dataclass(eq=False, slots=True)
class Joined(Expr):
    lists: tuple[Expr, ...]


@dataclass(eq=False, slots=True)
class Each(Expr):
    """The lists that `body` gives for each element of `domain`, joined."""

    variable: Local
    domain: Expr
    body: Expr


@dataclass(eq=False, slots=True)
class Distinct(Expr):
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
    player: Expr
    points: Expr
    category: int
    origin: Origin
    announcement: Routine | None  # the event `scored`


@dataclass(eq=False, slots=True)
class Upkeep(Expr):
    routine: Routine


# The order of play


@dataclass(eq=False, slots=True)
class Flow:
    name: str
    place: Place
    parameters: list[Slot] = field(default_factory=list)
    state: list[Slot] = field(default_factory=list)
    steps: list[Expr] = field(default_factory=list)
    in_fibers: bool = False  # runs once for each seat while all move at once


@dataclass(eq=False, slots=True)
class Run(Expr):
    flow: Flow
    args: tuple[Expr, ...]
    place: Place


@dataclass(eq=False, slots=True)
class GoTo(Expr):
    step: int
    place: Place


@dataclass(eq=False, slots=True)
class End(Expr):
    flow: Flow
    place: Place


@dataclass(eq=False, slots=True)
class Together(Expr):
    variable: Local
    players: Expr
    body: Expr
    place: Place


@dataclass(eq=False, slots=True)
class Choose(Expr):
    """An argument of an action. A free one is taken as written; its `domain` is the board, for a cell."""

    name: str
    variable: Local
    domain: Expr
    sentence: Sentence
    free: bool = False


@dataclass(eq=False, slots=True)
class Action:
    word: str
    origin: Origin
    clauses: list[Expr]  # each a Choose, a Let, or a truth that must hold
    effect: Expr
    is_default: bool


@dataclass(eq=False, slots=True)
class Ask(Expr):
    player: Expr | None  # None for chance
    actions: list[Action]
    origin: Origin


YES = Const(TRUTH, 1)
NO = Const(TRUTH, 0)
PASS = Block(NOTHING, ())


def inside(thing: object, skip: tuple[type, ...] = (), seen: set[int] | None = None) -> Iterator[Expr]:
    """Every expression in `thing` and in the routines and flows that it uses, but for those within `skip`."""
    seen = set() if seen is None else seen
    if id(thing) in seen:
        return
    if isinstance(thing, Expr):
        yield thing
    if isinstance(thing, list | tuple):
        for item in thing:
            yield from inside(item, skip, seen)
    elif isinstance(thing, Expr | Routine | Flow | Action) and not isinstance(thing, (End, *skip)):
        seen.add(id(thing))
        for name in thing.__dataclass_fields__:
            yield from inside(getattr(thing, name), skip, seen)
