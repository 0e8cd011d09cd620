"""Works out the hash by which a record can tell whether its rules have changed."""

from __future__ import annotations

from collections.abc import Iterable

from tilewright._common import cache
from tilewright._compiler.compose.modules import Composition
from tilewright._compiler.syntax import tree
from tilewright._program import Parameter

# These lines, like comments, can change without any played game changing.
_OUTSIDE_PLAY = (
    *(tree.Description, tree.Reading, tree.Example),
    *(tree.PositionColumns, tree.PositionChecks, tree.Tie, tree.OutOfTurn),
)


def rules_hash(composition: Composition, parameters: Iterable[Parameter]) -> str:
    """Stored records carry this hash, so it must stay the same for the same rules."""
    settings = [(p.module, p.name, p.value) for p in parameters if p.value != p.default and not p.is_file]
    nodes = (line.node for line in composition.declarations)
    return cache.digest([node.fingerprint for node in nodes if not isinstance(node, _OUTSIDE_PLAY)], settings)[:16]
