"""Puts the parts of a rule in order. Load order never matters: `before` and `after` decide, then names.

A part hangs on to what it names: it comes right after its `after`, or else right before its `before`, together with
all that hangs on to it in turn. So the steps of one variant stay together unless the rules say otherwise.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise
from typing import Generic

from tilewright._compiler.compose.report import AlreadyReported
from tilewright._compiler.compose.rulebook import Rulebook
from tilewright._compiler.compose.rules import Rule, RuleType
from tilewright._errors import mistake


class PartOrder(Generic[RuleType]):
    """The parts of some classes that one rule has, in their order. A family is a part with all that hangs on to it."""

    def __init__(self, rulebook: Rulebook, owner: Rule, *classes: type[RuleType]) -> None:
        parts = owner.parts_of(*classes)
        written = [part for part in parts if not part.is_added]
        self._earlier: dict[RuleType, list[RuleType]] = {part: [] for part in parts}
        pairs = list(pairwise(written))
        for first, second in rulebook.orders:
            if first.parent is owner and isinstance(first, classes) and isinstance(second, classes):
                pairs.append((first, second))
        named: dict[RuleType, dict[str, list[RuleType]]] = {part: {"after": [], "before": []} for part in parts}
        for part in parts:
            for position in part.positions:
                with suppress(AlreadyReported):  # The other parts can be checked without the broken one.
                    other = rulebook.resolve_part(position.other, part.visibility, *classes, within=owner)
                    named[part][position.relation.text].append(other)
                    pairs.append((part, other) if position.is_before else (other, part))
        for first, second in pairs:
            self._earlier[second].append(first)
        try:
            possible = _sorted(self._earlier, parts.index)
        except CycleError as error:
            cycle: list[Rule] = error.args[1]
            circle = " before ".join(f"`{part.name}`" for part in cycle)
            message = f"The order in `{owner.title}` goes in a circle: {circle}. Remove a `before` or an `after`."
            raise mistake(message, *(part.place for part in cycle[1:])) from None

        self._hanging: defaultdict[tuple[RuleType | None, str], list[RuleType]] = defaultdict(list)
        for part in parts:
            after, before = (
                sorted((other for other in named[part][side] if other not in self._family(part)), key=possible.index)
                for side in ("after", "before")
            )
            if part.is_added:
                anchor = (after[-1], "after") if after else (before[0], "before") if before else (None, "")
                self._hanging[anchor].append(part)
        # A tie is a pair of families that only their names put in order.
        self.ties: list[tuple[list[RuleType], list[RuleType]]] = []
        for siblings in list(self._hanging.values()):
            self._sort_siblings(siblings)
        preferred = [member for part in (*written, *self._hanging[None, ""]) for member in self._family(part)]
        self.parts = _sorted(self._earlier, preferred.index)

    def _family(self, part: RuleType) -> Iterator[RuleType]:
        for other in self._hanging.get((part, "before"), ()):
            yield from self._family(other)
        yield part
        for other in self._hanging.get((part, "after"), ()):
            yield from self._family(other)

    def _sort_siblings(self, siblings: list[RuleType]) -> None:
        """If any part of one family must precede any of another, the whole family does, where that is possible."""
        families = {part: list(self._family(part)) for part in siblings}

        def precedes(first: RuleType, second: RuleType) -> bool:
            return any(other in families[first] for member in families[second] for other in self._earlier[member])

        earlier = {b: [a for a in siblings if a is not b and precedes(a, b)] for b in siblings}
        try:
            siblings[:] = _sorted(earlier, list(siblings).index)
        except CycleError:
            return  # The rules interleave these families on purpose.
        for part in siblings:
            earlier[part] += [
                further for other in earlier[part] for further in earlier[other] if further not in earlier[part]
            ]
        self.ties += [(families[a], families[b]) for a, b in combinations(siblings, 2) if a not in earlier[b]]


def _sorted(earlier: dict[RuleType, list[RuleType]], preference: Callable[[RuleType], int]) -> list[RuleType]:
    """Return the parts so that each comes after its `earlier` ones, and otherwise by `preference`."""
    sorter = TopologicalSorter(earlier)
    sorter.prepare()
    ready: list[RuleType] = []
    ordered: list[RuleType] = []
    while sorter.is_active():
        ready = sorted([*ready, *sorter.get_ready()], key=preference)
        ordered.append(ready.pop(0))
        sorter.done(ordered[-1])
    return ordered
