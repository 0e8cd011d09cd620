"""Lowers the actions of an `ask` three ways: to list its moves, to find a written one, and to draw one by lot."""

from __future__ import annotations

from collections.abc import Callable
from hashlib import blake2s

from tilewright import _program
from tilewright._check import core
from tilewright._check.core import NOTHING, PASS, Action, Ask, Choose, Expr, Op
from tilewright._kernel import moves
from tilewright._lower.effects import Effects
from tilewright._lower.formulas import Env, is_unique
from tilewright._lower.unit import Writer
from tilewright._types import CELL, ROTATION, SEGMENT, TILE, TRUTH, Type

_NOTATIONS = {TILE: moves.BY_DESIGN, CELL: moves.BY_POSITION, ROTATION: moves.BY_TURNS, SEGMENT: moves.BY_SPOT}
_MATCHES = {
    moves.BY_DESIGN: "tile_design[{0}] == {1}",
    moves.BY_POSITION: "{0} & POSITION_MASK == {1}",
    moves.PLAIN: "{0} == {1}",
}


def notation_of(kind: Type) -> int:
    return _NOTATIONS.get(kind, moves.PLAIN)


def luck_of(name: str) -> int:
    """An odd key of 30 bits for drawing lots. It depends on the name alone, so that variants agree on it."""
    return int.from_bytes(blake2s(name.encode(), digest_size=4).digest()) >> 2 | 1


def choices(action: Action) -> list[Choose]:
    return [clause for clause in action.clauses if isinstance(clause, Choose)]


class Asks:
    def __init__(self, effects: Effects) -> None:
        self.effects = effects
        self.formulas = effects.formulas
        self.unit = effects.unit
        self.listers: dict[int, str] = {}
        self.drawers: dict[int, str] = {}
        self.finders: dict[int, str] = {}

    def add(self, ask: Ask, env: Env) -> tuple[int, Expr]:
        """Returns the ask's number, and the effect that carries out whichever move was chosen."""
        program = self.unit.program
        numbered = dict(enumerate(ask.actions, len(program.actions) + 1))
        for number, action in numbered.items():
            arguments = tuple((choice.name, choice.variable.type) for choice in choices(action))
            program.actions.append(_program.Action(number, action.word, arguments, action.is_default, action.origin))
            self.finders[number] = self.finder(number, action, env)
        offered = {program.actions[number - 1].word: program.actions[number - 1] for number in numbered}
        program.asks.append(_program.Ask(ask.origin, offered, ask.player is None))
        if len(program.asks) > 1:  # the first is the setup, whose lines are never listed
            self.listers[len(program.asks)] = self.lister(numbered, env, ask.player is None)
            if ask.player is None:
                self.drawers[len(program.asks)] = self.drawer(numbered, env)

        effect: Expr = PASS
        for number, action in reversed(numbered.items()):
            indexes = {choice: index for index, choice in enumerate(choices(action), 1)}
            lets = [
                core.Let(NOTHING, c.variable, Op(c.variable.type, f"chosen[{indexes[c]}]"), action.origin.place)
                if isinstance(c, Choose)
                else c
                for c in action.clauses
                if isinstance(c, Choose | core.Let)
            ]
            body = core.Block(NOTHING, (*lets, action.effect))
            effect = body if effect is PASS else core.If(NOTHING, Op(TRUTH, f"chosen[0] == {number}"), body, effect)
        return len(program.asks), effect

    def legal(self, clauses: list[Expr], env: Env, out: Writer, use: Callable[[Env], None]) -> None:
        """Write loops that run the code of `use` for each legal move."""
        if not clauses:
            use(env)
            return
        clause, *rest = clauses
        if isinstance(clause, Choose):
            self.formulas.each(
                clause.domain, env, out, lambda x: self.legal(rest, {**env, clause.variable: x}, out, use)
            )
        elif isinstance(clause, core.Let):
            self.legal(rest, self.effects.let(clause, env, out), out, use)
        else:
            with out.block(f"if {self.formulas.value(clause, env)}"):
                self.legal(rest, env, out, use)

    def put_move(self, number: int, action: Action, env: Env, row: str, out: Writer) -> None:
        out(f"moves[{row}] = {number}")
        for index, choice in enumerate(choices(action), 1):
            out(f"moves[{row} + {index}] = {self.formulas.value(choice.variable, env)}")

    def lister(self, actions: dict[int, Action], env: Env, is_chance: bool) -> str:
        out = Writer(self.unit)
        out("row = 0")
        for number, action in actions.items():
            # Chance lists a move once for each way to get it: that is its weight.
            repeats = not is_chance and any(c.variable.type == TILE or not is_unique(c.domain) for c in choices(action))

            def use(inner: Env, number: int = number, action: Action = action, repeats: bool = repeats) -> None:
                self.put_move(number, action, inner, "row", out)
                out("row = unless_repeated(row)" if repeats else "row += ROW")
                with out.block("if row == stop"):
                    out("return row")

            self.legal(action.clauses, env, out, use)
        out("return row")
        return self.unit.function(["stop"], out) + "(stop)"

    def drawer(self, actions: dict[int, Action], env: Env) -> str:
        out = Writer(self.unit)
        out("lowest = LOW_30 + 1", "drawn = 0")
        for number, action in actions.items():

            def use(inner: Env, number: int = number, action: Action = action) -> None:
                out(f"lot = {self.luck(action, inner, len(actions) == 1, out)} * salt & LOW_30")
                with out.block("if lot < lowest"):
                    out("lowest = lot")
                    self.put_move(number, action, inner, "0", out)

            self.legal(action.clauses, env, out, use)
        out("return lowest <= LOW_30")
        return self.unit.function(["salt"], out) + "(salt)"

    def luck(self, action: Action, env: Env, alone: bool, out: Writer) -> str:
        """A move's key. If it only picks a tile, that is the tile's own, whatever the action is called."""
        picks = [c for c in choices(action) if not (isinstance(c.domain, core.Listed) and is_unique(c.domain))]
        if alone and [pick.variable.type for pick in picks] == [TILE] and is_unique(picks[0].domain):
            return f"tile_luck[{self.formulas.value(picks[0].variable, env)}]"
        out("drawn += 1")
        return "(scramble(scramble(drawn) ^ salt) >> 2 | 1)"

    def finder(self, number: int, action: Action, env: Env) -> str:
        out = Writer(self.unit)
        keys = {choice: out.variable(f"wanted[{index}]") for index, choice in enumerate(choices(action), 1)}

        def find(clauses: list[Expr], inner: Env) -> None:
            if not clauses:
                self.put_move(number, action, inner, "0", out)
                out("return 1")
            elif isinstance(clause := clauses[0], Choose):
                self.matching(
                    clause, keys[clause], inner, out, lambda x: find(clauses[1:], {**inner, clause.variable: x})
                )
                if self.unit.traced:
                    out(
                        f"trace_miss({choices(action).index(clause)}, {self.formulas.sentence(clause.sentence, inner)})"
                    )
            elif isinstance(clause, core.Let):
                find(clauses[1:], self.effects.let(clause, inner, out))
            else:
                with out.block(f"if {self.formulas.value(clause, inner)}"):
                    find(clauses[1:], inner)
                if self.unit.traced:
                    with out.block("else"):
                        out("trace_refuse()")

        find(action.clauses, env)
        out("return 0")
        return self.unit.function([], out) + "()"

    def matching(self, choice: Choose, key: str, env: Env, out: Writer, use: Callable[[str], None]) -> None:
        kind = choice.variable.type
        if choice.free:
            board = self.formulas.value(choice.domain, env)
            value = out.variable(f"cell_at({board}, cell_x({key}), cell_y({key}))" if kind == CELL else key)
            with out.only_if(value if kind == CELL else ""):
                use(value)
            return
        notation = notation_of(kind)

        def test(element: str) -> None:
            with out.block(
                "if " + _MATCHES.get(notation, f"is_written_as({notation}, {{0}}, {{1}})").format(element, key)
            ):
                use(element)

        self.formulas.each(choice.domain, env, out, test)

    def finish(self) -> None:
        for name, parameters, functions in (
            ("list_moves", ["which", "stop"], self.listers),
            ("draw_move", ["which", "salt"], self.drawers),
            ("find_move", ["which"], self.finders),
        ):
            out = Writer(self.unit)
            for number, call in functions.items():
                with out.block(f"if which == {number}"):
                    out(f"return {call}")
            out("return 0")
            self.unit.function(parameters, out, name)
