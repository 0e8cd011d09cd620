"""A runtime for a sheet of finished boards whose rows describe their own tiles."""

from __future__ import annotations

from tilewright._common.threads import locked_property
from tilewright._loading import build_with_tiles
from tilewright._runtime.explain.trace import Tracer
from tilewright._runtime.runtime import Runtime
from tilewright._spreadsheets.tables import Sheet


class WithOwnTiles(Runtime):
    """The rules of another runtime, with a further tile for each row of a sheet."""

    def __init__(self, rules: Runtime, tiles: Sheet, backend: str) -> None:
        self._program_for = build_with_tiles(rules.selection, rules.program, tiles)
        super().__init__(rules.selection, self._program_for("play"), backend)

    @locked_property
    def tracer(self) -> Tracer:
        return Tracer(self._program_for("trace"), self.selection)
