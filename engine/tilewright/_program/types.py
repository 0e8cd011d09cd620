"""The types of the rules language. Every value but a list is one integer, and 0 stands for none."""

from __future__ import annotations

from typing import NamedTuple


class Type(NamedTuple):
    """A type of the rules language. It is a tuple, as a view compares types thousands of times."""

    name: str
    item: Type | None = None  # This is what a list holds, or what a choice is between.
    module: str = ""  # For a type that `kinds of` declares, this is the game or variant that declares it.

    def __str__(self) -> str:
        return f"{self.name} of {self.item}" if self.item else self.name

    @property
    def is_list(self) -> bool:
        return self.name == "list" and self.item is not None

    @property
    def is_choice(self) -> bool:
        return self.name == "choice" and self.item is not None

    @property
    def element(self) -> Type:
        """The type of a list's elements. Any other type is its own element."""
        return self.item if self.item and self.is_list else self

    @property
    def may_be_none(self) -> bool:
        return not self.is_list and self not in (NUMBER, TRUTH, ROTATION)

    def phrase(self) -> str:
        """Return the type's name with its article, for messages."""
        if self in (TRUTH, NONE):
            return "yes or no" if self == TRUTH else "none"
        return f"an {self}" if self.name[0] in "aeiou" else f"a {self}"


def list_of(item: Type) -> Type:
    return Type("list", item)


def choice_of(item: Type) -> Type:
    return Type("choice", item)


NUMBER = Type("number")
TRUTH = Type("truth")
PLAYER = Type("player")
TILE = Type("tile")
DESIGN = Type("design")
SEGMENT = Type("segment")
FEATURE = Type("feature")
TERRAIN = Type("terrain")
FIGURE = Type("figure")
FIGURE_KIND = Type("figure_kind")
CELL = Type("cell")
SIDE = Type("side")
ROTATION = Type("rotation")
BOARD = Type("board")
ZONE = Type("zone")
FIGURE_ZONE = Type("figure_zone")
NONE = Type("none")

BUILT_IN = {
    kind.name: kind
    for kind in (
        *(NUMBER, TRUTH, PLAYER, TILE, DESIGN, SEGMENT, FEATURE, TERRAIN),
        *(FIGURE, FIGURE_KIND, CELL, SIDE, ROTATION, BOARD, ZONE, FIGURE_ZONE),
    )
}

LARGEST_NUMBER = 2**31 - 1
