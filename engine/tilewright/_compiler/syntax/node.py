"""The syntax tree. A node's kind is the name of its rule or terminal in grammar/rules.lark."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from tilewright._errors import Place


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    kind: str
    place: Place
    children: tuple[Node, ...] = ()
    text: str = ""  # of a word, a number, a string without its quotes, a sheet's cell or a tile's effect

    def __bool__(self) -> bool:
        """An optional part that was left out is false, and has no children."""
        return self is not ABSENT

    def __iter__(self) -> Iterator[Node]:
        return iter(self.children)

    def __len__(self) -> int:
        return len(self.children)

    def __getitem__(self, index: int) -> Node:
        return self.children[index]

    def spelling(self) -> str:
        """The same for two nodes that are written alike."""
        return f"{self.kind}:{self.text}({','.join(child.spelling() for child in self)})"

    def dotted(self) -> str:
        return ".".join(child.text for child in self)

    def literal(self) -> str:
        return str(self.integer()) if self.kind == "signed" else self.text

    def integer(self) -> int:
        if self.kind == "signed":
            return -self[1].integer() if self[0] else self[1].integer()
        return int(self.text)


ABSENT = Node("absent", Place("", 0))
