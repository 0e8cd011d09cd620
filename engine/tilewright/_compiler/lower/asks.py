"""Lowers the actions of an `ask`: to list its moves, to find a written one, and to pick one by lot."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from hashlib import blake2s
from itertools import takewhile

from tilewright import _program
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.nodes import NOTHING, PASS, Action, Ask, Choose, Expr, Op
from tilewright._compiler.lower.costs import Costs
from tilewright._compiler.lower.effects import Effects
from tilewright._compiler.lower.lists import Env, is_plain_range, is_unique
from tilewright._compiler.lower.unit import Writer
from tilewright._kernel.play import moves
from tilewright._program.types import CELL, ROTATION, SEGMENT, TILE, TRUTH, Type

_NOTATIONS = {TILE: moves.BY_DESIGN, CELL: moves.BY_POSITION, ROTATION: moves.BY_TURNS, SEGMENT: moves.BY_SPOT}
_MATCHES = {
    moves.BY_DESIGN: "tile_design[{0}] == {1}",
    moves.BY_POSITION: "{0} & POSITION_MASK == {1}",
    moves.PLAIN: "{0} == {1}",
}
_DEAR = 60  # as a Costs estimate


def notation_of(kind: Type) -> int:
    return _NOTATIONS.get(kind, moves.PLAIN)


def hash_key_of(name: str) -> int:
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
        self.cost = Costs()
        self.guessers: dict[int, str] = {}
        self.proposers: dict[int, str] = {}
        self.verifiers: dict[int, str] = {}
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
            self.add_listers(len(program.asks), numbered, env, ask.player is None)

        effect: Expr = PASS
        for number, action in reversed(numbered.items()):
            indexes = {choice: index for index, choice in enumerate(choices(action), 1)}
            lets = [
                nodes.Let(NOTHING, c.variable, Op(c.variable.type, f"chosen[{indexes[c]}]"), action.origin.place)
                if isinstance(c, Choose)
                else c
                for c in action.clauses
                if isinstance(c, Choose | nodes.Let)
            ]
            body = nodes.Block(NOTHING, (*lets, action.effect))
            if self.unit.watched:
                acting = Op(NOTHING, f"act_as({self.unit.counter('action', action.origin)})")
                body = nodes.Block(NOTHING, (acting, body, Op(NOTHING, "act_as(0)")))
            effect = body if effect is PASS else nodes.If(NOTHING, Op(TRUTH, f"chosen[0] == {number}"), body, effect)
        return len(program.asks), effect

    def add_listers(self, ask: int, actions: dict[int, Action], env: Env, is_chance: bool) -> None:
        self.listers[ask] = self.proposers[ask] = self.lister(actions, env, is_chance)
        if self.unit.traced or self.unit.watched:
            return
        if is_chance:
            self.drawers[ask] = self.drawer(actions, env)
            return
        if len(actions) == 1 and (guesser := self.guesser(*next(iter(actions.items())), env)):
            self.guessers[ask] = guesser
        cheap = {number: replace(action, clauses=self.cheap_clauses(action)) for number, action in actions.items()}
        lazy = [number for number in actions if len(cheap[number].clauses) < len(actions[number].clauses)]
        if lazy:
            self.proposers[ask] = self.lister(cheap, env, is_chance)
        for number in lazy:
            self.verifiers[number] = self.verifier(actions[number], len(cheap[number].clauses), env)

    def repeats(self, action: Action) -> bool:
        """Whether two of its moves can have the same text."""
        copies = self.unit.program.sizes["MAX_COPIES"]
        return any((c.variable.type == TILE and copies > 1) or not is_unique(c.domain) for c in choices(action))

    def cheap_clauses(self, action: Action) -> list[Expr]:
        """Those that a random pick tries on every candidate. The rest are tried only on the one that it picks."""
        if not choices(action) or self.repeats(action):
            return action.clauses
        last = choices(action)[-1]
        end = action.clauses.index(last) + 1
        if last.variable.type == ROTATION:  # a table leaves few of them to try
            return action.clauses
        return action.clauses[:end] if sum(map(self.cost, action.clauses[end:])) > _DEAR else action.clauses

    def guesser(self, number: int, action: Action, env: Env) -> str | None:
        """For placing a tile: try cells and rotations at random, which finds a legal pair sooner than listing all."""
        if len(choices(action)) != 2 or self.repeats(action):
            return None
        where, turned = choices(action)
        start, middle = action.clauses.index(where), action.clauses.index(turned)
        before, after = action.clauses[start + 1 : middle], action.clauses[middle + 1 :]
        if not is_plain_range(where.domain) or any(clause.type != TRUTH for clause in before + after):
            return None
        out, is_possible = Writer(self.unit), []

        def try_on(cell: str, outer: Env) -> None:
            inner = {**outer, where.variable: cell}
            fitting = self.formulas.fitting(turned.variable, turned.domain, after, inner)
            if fitting and isinstance(turned.domain, nodes.Source):
                rotation, bits, rest = fitting
                tile = self.formulas.value(turned.domain.args[0], inner)
                # With the same tile on every cell, every pair is equally likely.
                is_possible.append(not re.search(rf"\b{cell}\b", tile))
                out(f"{rotation} = any_look({tile}, spare)")
                conditions = [(condition, inner) for condition in before] + rest
                holds = [f"{bits} >> {rotation} & 1", *(self.formulas.aside(*part) for part in conditions)]
                with out.block(f"if {' and '.join(holds)}"):
                    self.put_move(number, action, {**inner, turned.variable: rotation}, "0", out)
                    out("return 1")

        def guess(outer: Env) -> None:
            assert isinstance(where.domain, nodes.Source)
            self.formulas.guesses(where.domain, outer, out, lambda cell: try_on(cell, outer))

        self.legal(action.clauses[:start], env, out, guess)
        out("return 0")
        return self.unit.function(["bits"], out) + "(bits)" if is_possible == [True] else None

    def verifier(self, action: Action, tried: int, env: Env) -> str:
        out = Writer(self.unit)
        for index, clause in enumerate(action.clauses):
            if isinstance(clause, Choose):
                env = {**env, clause.variable: out.variable(f"moves[row + {choices(action).index(clause) + 1}]")}
            elif isinstance(clause, nodes.Let):
                env = self.effects.let(clause, env, out)
            elif index >= tried:
                with out.block(f"if not ({self.formulas.value(clause, env)})"):
                    out("return 0")
        out("return 1")
        return self.unit.function(["row"], out) + "(row)"

    def legal(self, clauses: list[Expr], env: Env, out: Writer, use: Callable[[Env], None]) -> None:
        """Write loops that run the code of `use` for each legal move."""
        if not clauses:
            use(env)
            return
        clause, *rest = clauses
        if isinstance(clause, Choose):
            conditions = list(takewhile(lambda other: other.type == TRUTH, rest))
            later = rest[len(conditions) :]
            self.formulas.each_that(
                clause.variable, clause.domain, conditions, env, out, lambda inner: self.legal(later, inner, out, use)
            )
        elif isinstance(clause, nodes.Let):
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
            repeats = not is_chance and self.repeats(action)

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
        # Variables hold the best so far, so that machine code needs no branch for them.
        winner = [out.variable("0") for _ in range(1 + max((len(choices(a)) for a in actions.values()), default=0))]
        for number, action in actions.items():

            def use(inner: Env, number: int = number, action: Action = action) -> None:
                values = [str(number), *(self.formulas.value(choice.variable, inner) for choice in choices(action))]
                out(f"lot = {self.luck(action, inner, len(actions) == 1, out)} * salt & LOW_30")
                with out.block("if lot < lowest"):
                    out("lowest = lot", *(f"{kept} = {value}" for kept, value in zip(winner, values, strict=False)))

            self.legal(action.clauses, env, out, use)
        out(*(f"moves[{index}] = {kept}" for index, kept in enumerate(winner)), "return lowest <= LOW_30")
        return self.unit.function(["salt"], out) + "(salt)"

    def luck(self, action: Action, env: Env, alone: bool, out: Writer) -> str:
        """A move's key. If it only picks a tile, that is the tile's own, whatever the action is called."""
        picks = [c for c in choices(action) if not (isinstance(c.domain, nodes.Listed) and is_unique(c.domain))]
        if alone and [pick.variable.type for pick in picks] == [TILE] and is_unique(picks[0].domain):
            return f"tile_hash_key[{self.formulas.value(picks[0].variable, env)}]"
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
            elif isinstance(clause, nodes.Let):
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
            ("list_candidates", ["which", "stop"], self.proposers),
            ("is_candidate_legal", ["which", "row"], self.verifiers),
            ("guess_move", ["which", "bits"], self.guessers),
            ("draw_move", ["which", "salt"], self.drawers),
            ("find_move", ["which"], self.finders),
        ):
            out = Writer(self.unit)
            for number, call in functions.items():
                with out.block(f"if which == {number}"):
                    out(f"return {call}")
            out("return 1" if name == "is_candidate_legal" else "return 0")
            self.unit.function(parameters, out, name)
