"""Puts the parts of a rule in order. Load order never matters: `before` and `after` decide, then names.

A part hangs on to what it names: it comes right after its `after`, or else right before its `before`, together with
all that hangs on to it in turn. So the steps of one variant stay together unless the rules say otherwise.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise

from tilewright._compiler.compose.rulebook import Rule, Rulebook
from tilewright._errors import mistake


class Order:
    def __init__(self, book: Rulebook, owner: Rule, *kinds: str) -> None:
        parts = owner.parts_of(*kinds)  # by module, then by line
        written = [part for part in parts if not part.added]
        self.earlier: dict[Rule, list[Rule]] = {part: [] for part in parts}
        pairs = [*pairwise(written), *((first, second) for first, second, _ in book.orders if first.parent is owner)]
        named: dict[Rule, dict[str, list[Rule]]] = {part: {"after": [], "before": []} for part in parts}
        for part in parts:
            for relation, path in part.positions:
                other = book.find_member(path, part.home, *kinds, within=owner)
                named[part][relation.text].append(other)
                pairs.append((part, other) if relation.text == "before" else (other, part))
        for first, second in pairs:
            self.earlier[second].append(first)
        try:
            possible = _sorted(self.earlier, parts.index)
        except CycleError as error:
            cycle: list[Rule] = error.args[1]
            circle = " before ".join(f"`{part.name}`" for part in cycle)
            message = f"The order in `{owner.title}` goes in a circle: {circle}. Remove a `before` or an `after`."
            raise mistake(message, *(part.node.place for part in cycle[1:])) from None

        self.hanging: defaultdict[tuple[Rule | None, str], list[Rule]] = defaultdict(list)
        for part in parts:
            after, before = (
                sorted((other for other in named[part][side] if other not in self.family(part)), key=possible.index)
                for side in ("after", "before")
            )
            if part.added:
                self.hanging[(after[-1], "after") if after else (before[0], "before") if before else (None, "")].append(
                    part
                )
        # Each pair of families that only their names put in order.
        self.ties: list[tuple[list[Rule], list[Rule]]] = []
        for siblings in list(self.hanging.values()):
            self.settle(siblings)
        preferred = [member for part in (*written, *self.hanging[None, ""]) for member in self.family(part)]
        self.parts = _sorted(self.earlier, preferred.index)

    def family(self, part: Rule) -> Iterator[Rule]:
        """The part with all that hangs on to it, in order."""
        for other in self.hanging.get((part, "before"), ()):
            yield from self.family(other)
        yield part
        for other in self.hanging.get((part, "after"), ()):
            yield from self.family(other)

    def settle(self, siblings: list[Rule]) -> None:
        """If any of one family must precede any of another, the whole family does, where that can be."""
        families = {part: list(self.family(part)) for part in siblings}

        def precedes(first: Rule, second: Rule) -> bool:
            return any(other in families[first] for member in families[second] for other in self.earlier[member])

        earlier = {b: [a for a in siblings if a is not b and precedes(a, b)] for b in siblings}
        try:
            siblings[:] = _sorted(earlier, list(siblings).index)
        except CycleError:
            return  # the rules interleave them on purpose
        for part in siblings:
            earlier[part] += [
                further for other in earlier[part] for further in earlier[other] if further not in earlier[part]
            ]
        self.ties += [(families[a], families[b]) for a, b in combinations(siblings, 2) if a not in earlier[b]]


def _sorted(earlier: dict[Rule, list[Rule]], preference: Callable[[Rule], int]) -> list[Rule]:
    sorter = TopologicalSorter(earlier)
    sorter.prepare()
    ready: list[Rule] = []
    ordered: list[Rule] = []
    while sorter.is_active():
        ready = sorted([*ready, *sorter.get_ready()], key=preference)
        ordered.append(ready.pop(0))
        sorter.done(ordered[-1])
    return ordered
