"""Numbers the asks and their actions, and writes the functions by which the kernel reaches their moves."""

from __future__ import annotations

from typing import NamedTuple

from tilewright import _program
from tilewright._compiler.code.shorthand import binary
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import PASS, Action, Apply, Choose, Const, Expr
from tilewright._compiler.ir.primitives import CHOSEN_ARGUMENT, COMPARISONS, EFFECT
from tilewright._compiler.lower.bindings import Bindings
from tilewright._compiler.lower.builder import Builder
from tilewright._compiler.lower.effects import Effects
from tilewright._compiler.lower.moves import BITS, ROW, SALT, STOP, MoveFunctions
from tilewright._program import code
from tilewright._program.types import NUMBER, TRUTH, Type


class _Dispatcher(NamedTuple):
    """A function of `_kernel/rules.py` that takes the number of an ask or an action, and calls that one's own."""

    name: str
    parameters: tuple[code.Var, ...]
    cases: dict[int, code.Call]
    otherwise: int = 0


class Asks:
    """Collects the functions of every ask, and at the end writes the dispatchers that lead to them."""

    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self.unit = effects.unit
        self.listers = _Dispatcher("list_moves", (STOP,), {})
        self.candidate_listers = _Dispatcher("list_candidates", (STOP,), {})
        self.verifiers = _Dispatcher("is_candidate_legal", (ROW,), {}, otherwise=1)
        self.guessers = _Dispatcher("guess_move", (BITS,), {})
        self.draws = _Dispatcher("draw_move", (SALT,), {})
        self.finders = _Dispatcher("find_move", (), {})

    def add(self, ask: nodes.Ask, bindings: Bindings) -> tuple[int, Expr]:
        """Return the ask's number, and the effect that carries out whichever move was chosen."""
        unit, functions = self.unit, MoveFunctions(self.effects, bindings)
        actions = dict(enumerate(ask.actions, len(unit.actions) + 1))
        offered = {}
        for number, action in actions.items():
            arguments = tuple((choice.name, choice.variable.type) for choice in action.arguments)
            offered[action.word] = _program.Action(number, action.word, arguments, action.is_default, action.origin)
            with unit.lowering(action.origin.rule):
                self.finders.cases[number] = functions.finder(number, action)
                if action.deferred:
                    self.verifiers.cases[number] = functions.verifier(action)
        unit.actions += offered.values()
        unit.asks.append(_program.Ask(ask.origin, offered, ask.player is None))
        if len(unit.asks) > 1:  # the first is the setup, whose lines are never listed
            with unit.lowering(ask.origin.rule):
                self.add_listers(len(unit.asks), actions, functions, is_chance=ask.player is None)
        return len(unit.asks), _carrying_out(actions)

    def add_listers(self, ask: int, actions: dict[int, Action], functions: MoveFunctions, is_chance: bool) -> None:
        self.listers.cases[ask] = self.candidate_listers.cases[ask] = functions.lister(actions, is_chance)
        if is_chance:
            self.draws.cases[ask] = functions.draw_function(actions)
        if any(action.deferred for action in actions.values()):
            self.candidate_listers.cases[ask] = functions.lister(actions, is_chance, candidates=True)
        for number, action in actions.items():
            if action.is_guessed:
                self.guessers.cases[ask] = functions.guesser(number, action)

    def write_dispatchers(self) -> None:
        which = code.Var("which")
        for each in (self.listers, self.candidate_listers, self.verifiers, self.guessers, self.draws, self.finders):
            out = Builder(self.unit)
            for number, case in each.cases.items():
                with out.if_(binary(which, "==", number)):
                    out.return_(case)
            out.return_(each.otherwise)
            out.finish(each.name, which, *each.parameters)


def _chosen(index: int, kind: Type) -> Expr:
    """The chosen move is a row of numbers: its action, then its arguments."""
    return Apply(kind, CHOSEN_ARGUMENT, (Const(NUMBER, index),))


def _carrying_out(actions: dict[int, Action]) -> Expr:
    effect: Expr = PASS
    for number, action in reversed(actions.items()):
        lets: list[Expr] = []
        for clause in action.clauses:
            if isinstance(clause, Choose):
                argument = _chosen(action.arguments.index(clause) + 1, clause.variable.type)
                lets.append(nodes.Let(EFFECT, clause.variable, argument, action.origin.place))
            elif isinstance(clause, nodes.Let):
                lets.append(clause)
        body = nodes.Block(EFFECT, (*lets, action.effect))
        is_chosen = Apply(TRUTH, COMPARISONS["=="], (_chosen(0, NUMBER), Const(NUMBER, number)))
        effect = body if effect is PASS else nodes.If(EFFECT, is_chosen, body, effect)
    return effect
