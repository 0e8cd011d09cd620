"""Collects mistakes, so that one run shows them all."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tilewright._compiler.compose.missing import Missing
from tilewright._compiler.syntax import tree
from tilewright._errors import Place, Problem, RulesError, in_line_order, mistake

_MAX_MISTAKES = 100


class AlreadyReported(Exception):
    """Something that this line uses has a mistake of its own."""


class TooManyMistakes(RulesError):
    """Looking for more mistakes would only take long."""


class Report:
    """The mistakes and the warnings of one compilation."""

    def __init__(self) -> None:
        self.problems: dict[Problem, None] = {}  # This is a set that keeps its order.
        self.warnings: list[Problem] = []
        self.missing = Missing()

    def add(self, problems: Iterable[Problem]) -> None:
        self.problems.update(dict.fromkeys(problems))

    def warn(self, message: str, place: Place, *related: Place) -> None:
        self.warnings.append(Problem(message, place, related))

    @contextmanager
    def collecting(self, declaration: tree.Node | None = None, module: str = "") -> Iterator[None]:
        """Note a mistake that the block raises, and go on after the block.

        If the block enters a `declaration` of `module` and fails, the names that it declares count as missing.
        """
        try:
            yield
        except TooManyMistakes:
            raise
        except (RulesError, AlreadyReported) as error:
            if declaration is not None:
                self.missing.add_failed(declaration, module)
            self.add(error.problems if isinstance(error, RulesError) else ())
            if len(self.problems) >= _MAX_MISTAKES:
                raise TooManyMistakes(*in_line_order(self.problems)) from None

    def unknown(self, name: tree.Word, message: str) -> Exception:
        """Return what to raise for an unknown name. It is no mistake if a broken declaration may declare it."""
        return AlreadyReported() if self.missing.has_name(name.text) else mistake(message, name.place)

    def raise_if_any(self) -> None:
        if self.problems:
            raise RulesError(*in_line_order(self.problems))
