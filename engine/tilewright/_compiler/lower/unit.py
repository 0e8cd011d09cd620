"""The unit of compilation: the functions that lowering has written so far, and what they refer to."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tilewright._compiler.ir.analysis import Analysis
from tilewright._compiler.lower.locations import Locations
from tilewright._compiler.lower.memory import Memory
from tilewright._errors import Place, mistake
from tilewright._program import Action, Ask, HostFunction, Program, code

_MAX_STATEMENTS = 50_000
_MAX_FORMULAS = 500_000  # each counts as often as it is written out
_MAX_NAME_LENGTH = 60


@dataclass(frozen=True, slots=True)
class RuleFunction:
    """A function that was made from the rules, with what the later passes need to know of it."""

    function: code.Function
    place: Place  # the line to blame if its fuel runs out
    is_flow: bool = False
    restores_state: bool = False  # it changes the state, and then puts it back


def _stem_of(rule: str) -> str:
    """Only the plain letters and digits of a rule's name get into code."""
    return "rule_" + "_".join(re.findall("[a-z0-9]+", rule.lower()))[:_MAX_NAME_LENGTH].rstrip("_")


def is_function_of(rule: str, function_name: str) -> bool:
    return function_name.partition("__")[0] == _stem_of(rule)


class Unit:
    """Holds what all parts of the lowering share: the functions, the memory, and the numbering of asks and actions."""

    def __init__(self, program: Program, place: Place) -> None:
        self.sizes = program.sizes
        self.analysis = Analysis(program.sizes["MAX_COPIES"])
        self.locations = Locations(place)
        self.memory = Memory(program, self.locations)
        self.functions: list[RuleFunction] = []  # each comes after those that it calls
        self.actions: list[Action] = []
        self.asks: list[Ask] = []
        self.host_functions: list[HostFunction] = []
        self.supposes = 0
        self._rule = "game"
        self._names: Counter[str] = Counter()
        self._variables = self._statements = self._formulas = 0

    @contextmanager
    def lowering(self, rule: str) -> Iterator[None]:
        """Meanwhile, new functions are named after this rule."""
        outer, self._rule = self._rule, rule
        yield
        self._rule = outer

    def function_name(self, job: str = "") -> str:
        """Return a new name, such as `rule_city_value__sum`."""
        name = f"{_stem_of(self._rule)}__{job}" if job else _stem_of(self._rule)
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name}__{self._names[name]}"

    def new_variable(self, name: str) -> code.Var:
        self._variables += 1
        return code.Var(name, self._variables)

    def count_work(self, statements: int = 0, formulas: int = 0) -> None:
        self._statements += statements
        self._formulas += formulas
        if self._statements > _MAX_STATEMENTS or self._formulas > _MAX_FORMULAS:
            raise mistake("These rules are too large to compile. Use fewer lists made of lists.", self.locations.latest)
