"""Puts the parts of a rule in order. Load order never matters: `before` and `after` decide, then names."""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from tilewright._compose.rulebook import Rule, Rulebook
from tilewright._errors import mistake


class Order:
    def __init__(self, book: Rulebook, owner: Rule, *kinds: str) -> None:
        parts = owner.parts_of(*kinds)
        written = [part for part in parts if not part.added]
        self.earlier: dict[Rule, list[Rule]] = {part: [] for part in parts}
        for first, second in pairwise(written):
            self.earlier[second].append(first)
        for first, second, _ in book.orders:
            if first.parent is owner:
                self.earlier[second].append(first)

        # A part stays close to what it names: right after its `after`, or else right before its `before`.
        self.anchors: dict[Rule, dict[str, list[Rule]]] = {part: {"before": [], "after": []} for part in parts}
        for part in parts:
            for relation, path in part.positions:
                other = book.find_member(path, part.home, *kinds, within=owner)
                self.anchors[part][relation.text].append(other)
                first, second = (part, other) if relation.text == "before" else (other, part)
                self.earlier[second].append(first)
        self.ranks: dict[Rule, tuple[int, ...]] = {part: (index, 0) for index, part in enumerate(written)}
        self.modules = list(book.composition.modules)
        self.parts = self.sort(owner)

    def rank(self, part: Rule) -> tuple[int, ...]:
        if part not in self.ranks:
            self.ranks[part] = (len(self.earlier), 0)
            if after := self.anchors[part]["after"]:
                self.ranks[part] = (*max(map(self.rank, after))[:-1], 1, 0)
            elif before := self.anchors[part]["before"]:
                self.ranks[part] = (*min(map(self.rank, before))[:-1], -1, 0)
        return self.ranks[part]

    def sort(self, owner: Rule) -> list[Rule]:
        sorter = TopologicalSorter(self.earlier)
        try:
            sorter.prepare()
        except CycleError as error:
            cycle: list[Rule] = error.args[1]
            circle = " before ".join(f"`{part.name}`" for part in cycle)
            message = f"The order in `{owner.title}` goes in a circle: {circle}. Remove a `before` or an `after`."
            raise mistake(message, *(part.node.place for part in cycle[1:])) from None
        keys = {p: (self.rank(p), self.modules.index(p.home.module), owner.parts.index(p)) for p in self.earlier}
        ready: list[Rule] = []
        ordered: list[Rule] = []
        while sorter.is_active():
            ready = sorted([*ready, *sorter.get_ready()], key=keys.__getitem__)
            ordered.append(ready.pop(0))
            sorter.done(ordered[-1])
        return ordered

    def is_settled(self, first: Rule, second: Rule) -> bool:
        """Whether the rules, and not just the names, put `first` before `second`."""
        pending = [second]
        seen: set[Rule] = set()
        while pending:
            fresh = set(self.earlier[pending.pop()]) - seen
            seen |= fresh
            pending += fresh
        return first in seen or self.rank(first) != self.rank(second)
