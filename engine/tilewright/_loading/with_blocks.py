"""Checks the `with` blocks that do not count in a selection, by adding the variants that they name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tilewright._compiler.compose.composer import compose
from tilewright._compiler.compose.modules import Composition
from tilewright._compiler.syntax import tree
from tilewright._errors import Problem, RulesError
from tilewright._loading.programs import build
from tilewright._loading.selections import completed
from tilewright._plugins import catalogue
from tilewright._selection import Selection, select

_MAX_COMBINATIONS = 8  # Each of them takes as long to check as the selection itself.


class Findings(NamedTuple):
    """The mistakes within `with` blocks, and a warning for each block that could not be checked."""

    mistakes: list[Problem]
    warnings: list[Problem]


def check_with_blocks(selection: Selection) -> Findings:
    """Check the blocks in the modules that a selection names. Each is checked with as few variants as it needs."""
    base = compose(selection, catalogue(), complete=True)
    named = {name for name, module in base.modules.items() if name in selection.names or module.path in selection.files}
    findings = Findings([], [])
    pending = list(_idle_blocks(base, named))
    seen = {block.place for _, block in pending}
    outcomes: dict[frozenset[str], tuple[Composition | None, tuple[Problem, ...]]] = {}
    for variants, block in pending:  # This list grows by the blocks within blocks.
        if variants not in outcomes and len(outcomes) < _MAX_COMBINATIONS:
            outcomes[variants] = _combined(selection, variants)
        composition, problems = outcomes.get(variants, (None, ()))
        declared = composition.declarations if composition else []
        included = {line.node.place.file for line in declared if line.module in named} - base.files.keys()
        own = [problem for problem in problems if _is_within(problem, block, included)]
        findings.mistakes.extend(own)
        if composition is None and not own:
            advice = f"To check them, add `+{'+'.join([base.game.name, *sorted(variants)])}` to the rules."
            findings.warnings.append(Problem(f"The lines of this block were not checked. {advice}", block.place))
        for more, inner in _idle_blocks(composition, named) if composition else ():
            if inner.place not in seen:
                seen.add(inner.place)
                pending.append((variants | more, inner))
    return findings


def _idle_blocks(composition: Composition, modules: set[str]) -> Iterator[tuple[frozenset[str], tree.With]]:
    """Yield each block that does not count, with the variants that it lacks. Those not installed have a warning."""
    installed = {offer.name for offer in catalogue().offers}
    for line in composition.splices:
        if isinstance(line.node, tree.With) and line.module in modules:
            lacking = frozenset(name.text for name in line.node.modules) - composition.modules.keys()
            if lacking and lacking <= installed:
                yield frozenset(lacking), line.node


def _combined(selection: Selection, variants: frozenset[str]) -> tuple[Composition | None, tuple[Problem, ...]]:
    """Return the composition with further variants, if they can be put together at all, and its mistakes."""
    composition = None
    try:
        wider = completed(selection.adding(select(sorted(variants))))
        composition = compose(wider, catalogue())
        build(wider)
    except RulesError as error:
        return composition, error.problems
    return composition, ()


def _is_within(problem: Problem, block: tree.With, included_files: set[str]) -> bool:
    """Say whether a line of a block, or of a file that it includes, has a part in a mistake."""
    lines = range(block.place.line + 1, block.span.end_line + 1)
    places = [problem.place, *problem.related] if problem.place else []
    return any(at.file in included_files or (at.file == block.place.file and at.line in lines) for at in places)
