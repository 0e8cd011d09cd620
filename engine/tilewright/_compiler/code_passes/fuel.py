"""Makes the code pay fuel, so that no rule can work for long without paying.

Work is counted in statements, with every list at its longest. What is sure to be little pays nothing itself, and counts
towards the block or function around it. So most inner loops run at full speed.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from tilewright._compiler.code.shorthand import binary, element
from tilewright._compiler.code.traversal import all_parts, values_of, with_operands, with_parts
from tilewright._compiler.ir import primitives
from tilewright._compiler.ir.vocabulary import GLOBAL_WORDS, WORDS
from tilewright._compiler.lower.locations import Locations
from tilewright._compiler.lower.unit import RuleFunction
from tilewright._errors import Place
from tilewright._kernel.budget import FULL_TANK
from tilewright._kernel.memory import ENDLESS
from tilewright._kernel.sizes import names_in, value_of
from tilewright._program import code
from tilewright._program.code import Body, Statement, Value

_MAX_UNPAID = 4000
_MAX_UNPAID_IN_FLOW = 16_000  # a flow runs about once for each move
# A loop that knows its length pays once, and up to these amounts for branches that it may never take.
_ROUND_IN_ADVANCE, _LOOP_IN_ADVANCE = 500, 60_000
_TRIFLE = 30  # a branch this short is not worth a charge of its own
_VALUES_PER_STATEMENT = 20  # a longer statement counts as several
_CALLS_TO_PYTHON = {"call_host": 1000, **{f"trace_{hook}": 10 for hook in ("term", "aside", "payment", "condition")}}


def add_fuel(functions: list[RuleFunction], sizes: dict[str, int], locations: Locations) -> list[RuleFunction]:
    tables = (vars(primitives), GLOBAL_WORDS, *WORDS.values())
    known = (item for table in tables for item in table.values() if isinstance(item, primitives.Primitive))
    meter = _Meter(
        {item.name: value_of(item.cost, sizes) for item in known if names_in(item.cost) or item.cost > 1}, locations
    )
    for function in functions:
        meter.add(function, _MAX_UNPAID_IN_FLOW if function.is_flow else _MAX_UNPAID)
    return list(meter.functions.values())


@dataclass(slots=True)
class _Account:
    """The fuel of a function, a loop or a branch."""

    allowance: int  # what one run of it may leave unpaid
    place: Place  # the line to blame
    runs: int = 1  # how often it can run in one call of its function
    unpaid: int = 0


class _Meter:
    def __init__(self, kernel_costs: dict[str, int], locations: Locations) -> None:
        self.locations = locations
        self.functions: dict[str, RuleFunction] = {}
        self.unpaid = _CALLS_TO_PYTHON | kernel_costs  # what a call of each function leaves for its caller to pay

    def add(self, rule: RuleFunction, allowance: int) -> None:
        account = _Account(allowance, rule.place)
        body = self.body(rule.function.body, account)
        if account.unpaid > allowance:
            body, account.unpaid = (*self.charge(account.unpaid, rule.place), *body), 0
        self.functions[rule.function.name] = replace(rule, function=replace(rule.function, body=body))
        self.unpaid[rule.function.name] = account.unpaid

    def charge(self, amount: Value | int, place: Place) -> Body:
        fuel, amount = element("fuel"), amount if isinstance(amount, Value) else code.Int(min(amount, FULL_TANK + 1))
        run_dry = code.Raise(code.Int(ENDLESS), code.Int(self.locations.number(place)))
        return code.Assign(fuel, amount, "-"), code.If(((binary(fuel, "<", 0), (run_dry,)),))

    def body(self, body: Body, account: _Account) -> Body:
        metered: list[Statement] = []
        for statement in body:
            parts = all_parts(values_of(statement))
            if any(self.is_costly(part, account) for part in parts):
                statement = with_parts(statement, lambda value: self.with_paying_calls(value, account), tuple)
                parts = all_parts(values_of(statement))
            work = 1 + len(parts) // _VALUES_PER_STATEMENT
            work += sum([self.unpaid.get(part.function, 0) for part in parts if isinstance(part, code.Call)])
            account.unpaid += work
            match statement:
                case code.If():
                    branches = [(condition, self.branch(branch, account)) for condition, branch in statement.branches]
                    metered.append(code.If(tuple(branches), self.branch(statement.otherwise, account)))
                case code.While() | code.ForRange():
                    metered += self.loop(statement, work if isinstance(statement, code.While) else 0, account)
                case _:
                    metered.append(statement)
        return tuple(metered)

    def branch(self, body: Body, outer: _Account) -> Body:
        account = _Account(outer.allowance, outer.place, outer.runs)
        body = self.body(body, account)
        if account.unpaid > _TRIFLE and outer.unpaid + account.unpaid > account.allowance:
            return *self.charge(account.unpaid, account.place), *body
        outer.unpaid += account.unpaid
        return body

    def loop(self, loop: code.While | code.ForRange, work_of_test: int, outer: _Account) -> Body:
        assert loop.rounds is not None
        limit, place, exact = loop.rounds
        rounds = max(limit, 1)
        in_advance = min(_ROUND_IN_ADVANCE, _LOOP_IN_ADVANCE // rounds) if exact else 0
        allowance = max(outer.allowance // rounds, in_advance)
        account = _Account(allowance, place or outer.place, outer.runs * rounds, work_of_test)
        loop = replace(loop, body=self.body(loop.body, account), rounds=None)
        if limit * account.unpaid <= max(outer.allowance, _MAX_UNPAID):
            outer.unpaid += limit * account.unpaid
            return (loop,)
        if exact and account.unpaid <= _MAX_UNPAID:
            return *self.charge(exact * account.unpaid, account.place), loop
        return (replace(loop, body=(*self.charge(account.unpaid, account.place), *loop.body)),)

    def is_costly(self, value: Value, account: _Account) -> bool:
        """Whether it is the call of a rule that costs too much to pay for in each round, if it may not be made."""
        if not (isinstance(value, code.Call) and value.function in self.functions):
            return False
        return self.unpaid[value.function] > max(_TRIFLE, _MAX_UNPAID // account.runs)

    def with_paying_calls(self, value: Value, account: _Account, is_sure: bool = True) -> Value:
        """A costly call that `and`, `or` or `if` may skip goes through a function that pays when it is made."""

        def sure(part: Value) -> Value:
            return self.with_paying_calls(part, account, is_sure)

        def doubtful(part: Value) -> Value:
            return self.with_paying_calls(part, account, is_sure=False)

        match value:
            case code.Logic(operands=[first, *others]):
                return code.Logic(value.operator, (sure(first), *map(doubtful, others)))
            case code.Select():
                return code.Select(sure(value.condition), doubtful(value.then), doubtful(value.otherwise))
            case code.Call() if not is_sure and self.is_costly(value, account):
                return code.Call(self.paying_function(value.function, account.place), tuple(map(sure, value.args)))
        return with_operands(value, sure)

    def paying_function(self, callee: str, place: Place) -> str:
        name = f"{callee}__paid_at_{self.locations.number(place)}"
        if name not in self.functions:
            parameters = self.functions[callee].function.parameters
            function = code.Function(name, parameters, (code.Return(code.Call(callee, parameters)),))
            self.add(RuleFunction(function, place), allowance=0)
        return name
