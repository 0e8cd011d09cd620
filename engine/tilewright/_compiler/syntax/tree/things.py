"""The nodes that declare what a game is made of: parameters, boards, zones, kinds, tiles, figures and state."""

from __future__ import annotations

from dataclasses import field

from tilewright._compiler.syntax.tree.base import (
    Declaration,
    Integer,
    Line,
    Name,
    Node,
    Path,
    RawText,
    String,
    Word,
    node_class,
)
from tilewright._compiler.syntax.tree.broken import BrokenLine
from tilewright._compiler.syntax.tree.expressions import Expression, When


@node_class
class Between(Node):
    """`from LEAST to MOST` limits a parameter."""

    least: Integer
    most: Integer


@node_class
class OneOf(Node):
    """`one of A, B, C` limits a parameter."""

    options: tuple[Word, ...]


@node_class
class Parameter(Declaration):
    """`parameter NAME = DEFAULT`. A default in double quotes is the path of a file."""

    name: Name
    default: Integer | Name | String
    allowed: Between | OneOf | None
    description: String | None


@node_class
class Preset(Declaration):
    """`parameter MODULE.NAME = VALUE` sets another module's parameter."""

    module: Name
    name: Name
    value: Integer | Name | String


@node_class
class Coordinate(Node):
    """A number or a parameter in the bounds of a board, with or without a minus sign."""

    is_negative: bool
    size: Integer | Name


@node_class
class Unbounded(Node):
    """`unbounded` is the extent of a board that has no rim."""


@node_class
class Bounds(Node):
    """`from WEST,NORTH to EAST,SOUTH` is the extent of a board."""

    west: Coordinate
    north: Coordinate
    east: Coordinate
    south: Coordinate


@node_class
class Board(Declaration):
    """`board NAME for each player: EXTENT, tiles rotate`."""

    name: Name
    is_per_player: bool
    extent: Bounds | Unbounded
    tiles_rotate: bool


@node_class
class ReplaceBoard(Declaration):
    """`replace board NAME: EXTENT`."""

    name: Name
    extent: Bounds | Unbounded


@node_class
class Zone(Declaration):
    """`zone NAME of figures for each player, seen by WHOM`."""

    name: Name
    holds_figures: bool
    is_per_player: bool
    seen_by: Name


@node_class
class Trait(Word):
    """A trait of a kind of segment, such as `on sides`."""


@node_class
class Segment(Declaration):
    """`segment NAME: TRAITS`."""

    name: Name
    traits: tuple[Trait, ...]


@node_class
class Words(Node):
    """A printed value such as `red + blue`, or the sides that a segment reaches. It may be empty."""

    items: tuple[Word, ...]


@node_class
class Fact(Node):
    """`NAME VALUE` states a fact after `with`."""

    name: Name
    value: Words


@node_class
class Figure(Declaration):
    """`figure NAME, COUNT each, with FACTS`, or the same with `shared`."""

    name: Name
    count: Integer
    is_shared: bool
    facts: tuple[Fact, ...]


@node_class
class Kinds(Declaration):
    """`kinds of TYPE with FACTS: NAMES`."""

    type: Name
    facts: tuple[Fact, ...]
    names: tuple[Name, ...]


@node_class
class Mark(Line):
    """`NAME WORDS borders SIDES with FACTS` is a segment or a fact of a tile. Only the checker can tell which."""

    name: Name
    words: Words
    borders: Words | None
    facts: tuple[Fact, ...]


@node_class
class Cell(Node):
    """A cell in a sheet's row that holds segments or a fact of the row's tile."""

    column: Name
    content: RawText


@node_class
class TilePart(Line):
    """`add RULE: FORMULA` within a tile. `text` is its source on one line, as a sheet holds it."""

    rule: Path
    value: Expression
    when: When | None
    sentence: String | None
    text: str = field(default="", kw_only=True)
    fingerprint: str = field(default="", kw_only=True)


@node_class
class Tile(Declaration):
    """`tile ID "TITLE", COUNT copies:` with its face, or a row of a sheet of tiles."""

    name: Name
    title: String | None
    count: Integer | None
    face: tuple[Mark | Cell | TilePart | BrokenLine, ...]

    @property
    def parts(self) -> list[TilePart]:
        return [item for item in self.face if isinstance(item, TilePart)]


@node_class
class CompoundType(Node):
    """`list of ITEM` or `choice of ITEM`. Any other type is just a name."""

    container: Name
    item: Name | CompoundType


TypeExpression = Name | CompoundType


@node_class
class Field(Node):
    """`NAME(INDEX): TYPE = VALUE` declares one piece of state or one fact. All but the name may be left out."""

    name: Name
    index: Name | None
    type: TypeExpression | None
    value: Expression | None


@node_class
class Has(Declaration):
    """`each OWNER has FIELDS` declares state."""

    owner: Name
    fields: tuple[Field, ...]


@node_class
class Shows(Declaration):
    """`each OWNER shows FIELDS` declares printed facts."""

    owner: Name
    fields: tuple[Field, ...]


@node_class
class Categories(Declaration):
    """`categories NAMES`."""

    names: tuple[Name, ...]
