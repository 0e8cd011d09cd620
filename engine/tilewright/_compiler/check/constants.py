"""Works out the formulas that are fixed before a game starts, such as a tile's count."""

from __future__ import annotations

from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import Expr
from tilewright._errors import Place, mistake
from tilewright._kernel.memory import DIVISION_BY_ZERO, Fault
from tilewright._program.types import LARGEST_NUMBER

_TOO_LARGE = f"This is too large. Numbers go up to {LARGEST_NUMBER}."


class ConstantFolder:
    """Evaluates formulas that are made of numbers and parameters alone."""

    def __init__(self) -> None:
        # Rules can use each other exponentially often, so each node is worked out only once.
        self._known: dict[Expr, int] = {}

    def value_of(self, value: Expr, place: Place, subject: str) -> int:
        """Return the value. If it depends on the game, the mistake is at `place` and starts with `subject`."""
        if value not in self._known:
            self._known[value] = self._evaluate(value, place, subject)
        return self._known[value]

    def _evaluate(self, value: Expr, place: Place, subject: str) -> int:
        match value:
            case nodes.Const() | nodes.ParameterValue():
                return value.value
            case nodes.Apply() if value.primitive.folds:
                try:
                    return value.primitive.evaluate([self.value_of(arg, place, subject) for arg in value.args])
                except Fault as fault:
                    message = "This divides by zero." if fault.args[0] == DIVISION_BY_ZERO else _TOO_LARGE
                    raise mistake(message, value.place or place) from None
            case nodes.Logic():
                truths = (self.value_of(operand, place, subject) for operand in value.operands)
                return int(all(truths) if value.operator == "and" else any(truths))
            case nodes.Sum():
                if abs(total := sum([self.value_of(part, place, subject) for part in value.parts])) > LARGEST_NUMBER:
                    raise mistake(_TOO_LARGE, value.place)
                return total
            case nodes.Applies():
                return self.value_of(value.condition, place, subject)
            case nodes.If():
                chosen = value.then if self.value_of(value.condition, place, subject) else value.otherwise
                return self.value_of(chosen, place, subject)
            case nodes.Term() | nodes.Added():
                return self.value_of(value.value, place, subject)
            case nodes.Call(args=()):
                return self.value_of(value.routine.body, place, subject)
            case nodes.Call():
                advice = f"so it cannot call `{value.routine.name}` with arguments. Write the formula here."
                raise mistake(f"{subject} is fixed before the game starts, {advice}", place)
            case nodes.Conflict():
                raise mistake(value.message, *value.places)
        raise mistake(f"{subject} is fixed before the game starts, so it may use only numbers and parameters.", place)
