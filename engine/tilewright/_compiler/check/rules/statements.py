"""Checks the lines that do something."""

from __future__ import annotations

from collections.abc import Callable

from tilewright._compiler.check import builders
from tilewright._compiler.check.conversions import as_list_of, expect, require_nameable
from tilewright._compiler.check.formulas import references
from tilewright._compiler.check.formulas.expressions import (
    check_arguments,
    check_as,
    check_condition,
    check_expression,
    check_formula,
    check_generator,
    check_one_or_many,
)
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.compose.report import AlreadyReported
from tilewright._compiler.compose.rules import EventRule, FlowRule, StepRule
from tilewright._compiler.compose.symbols import Role
from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import PASS, Const, Expr, Local, Read
from tilewright._compiler.ir.primitives import EFFECT, Primitive
from tilewright._compiler.ir.vocabulary import WORDS
from tilewright._compiler.syntax import tree
from tilewright._errors import mistake, suggestion
from tilewright._program import Origin
from tilewright._program.types import (
    CELL,
    FIGURE,
    FIGURE_ZONE,
    NONE,
    NUMBER,
    PLAYER,
    ROTATION,
    SEGMENT,
    TILE,
    ZONE,
    list_of,
)


def check_block(block: tree.Block, scope: Scope) -> Expr:
    """Check each line, and go on after one that has a mistake."""
    effects = []
    for line in block:
        if isinstance(line, tree.Let | tree.BrokenLine):
            binding, scope = check_let(line, scope)
            effects.append(binding)
        else:
            with scope.env.report.collecting():
                effects.append(_CHECKERS[type(line)](line, scope))
    return builders.block(effects)


def check_let(node: tree.Let | tree.BrokenLine, scope: Scope) -> tuple[Expr, Scope]:
    """Return the binding, and the scope for the lines after it. A broken line may bind a name too."""
    if isinstance(node, tree.BrokenLine):
        return PASS, scope.define(node.variable, None) if node.variable else scope
    with scope.env.report.collecting():
        value = check_formula(node.value, scope)
        if value.type.element == NONE:
            raise mistake("It is not clear what this is none of.", node.value.place)
        variable = Local(value.type)
        return nodes.Let(EFFECT, variable, value, node.place), scope.define(node.name, variable)
    return PASS, scope.define(node.name, None)


def payment(player: Expr, points: Expr, node: tree.Scores | tree.Pays | tree.Price, scope: Scope) -> Expr:
    """Return the change of a player's score. Points without a category go under the name of their module."""
    env = scope.env
    category = node.category or tree.implied_name(scope.module, node)
    if category.text not in (*env.categories, scope.module) and (hint := suggestion(category.text, env.categories)):
        message = f"This opens a new category, `{category.text}`; declare it with `categories` if that is meant.{hint}"
        env.report.warn(message, category.place)
    event = env.rulebook.scored
    # A payment within a handler of `scored` is not announced, or the announcing would go on for ever.
    is_announced = event.parts and scope.event is not event
    announcement = scope.rule_checker.routine(event, node.place) if is_announced else None
    origin = Origin(scope.title, scope.module, node.place)
    return nodes.Score(EFFECT, player, points, env.category(category, scope.module), origin, announcement)


def _do(node: tree.Do, scope: Scope) -> Expr:
    effect = check_expression(node.effect, scope)
    if effect.type != EFFECT:
        raise mistake(f"This line is {effect.type.phrase()}; it does nothing.", node.place)
    return effect


def _assignable(node: tree.Expression, scope: Scope) -> Read:
    target = check_formula(node, scope)
    if isinstance(target, Read):
        return target
    if isinstance(node, tree.Member) and node.name.text == "score":
        raise mistake("This cannot be changed. Use `scores` or `pays`.", node.place)
    advice = "Only what is declared with `each ... has`, or a flow's parameter, can."
    raise mistake(f"This cannot be changed. {advice}", node.place)


def _assign(node: tree.Assign, scope: Scope) -> Expr:
    target, sign = _assignable(node.target, scope), node.operator.text
    if sign == "=":
        return nodes.Assign(EFFECT, target, check_as(node.value, scope, target.type, "The new value"))
    if target.type != NUMBER:
        hint = " Use `include ... among`, or `except`." if target.type.is_list else ""
        raise mistake(f"`{sign}` works on numbers, and this is {target.type.phrase()}.{hint}", node.target.place)
    amount = check_as(node.value, scope, NUMBER)
    return nodes.Assign(EFFECT, target, builders.arithmetic(sign.removesuffix("="), target, amount, node.place))


def _insert(node: tree.Insert, scope: Scope) -> Expr:
    target = _assignable(node.target, scope)
    if not target.type.is_list:
        raise mistake(f"This must be a list, but it is {target.type.phrase()}.", node.target.place)
    more = as_list_of(check_formula(node.items, scope), target.type, node.items.place)
    return nodes.Assign(EFFECT, target, nodes.Joined(target.type, (target, more)))


def _move_each(node: tree.Statement, things: Expr, move: Primitive, destination: Expr) -> Expr:
    if isinstance(things, nodes.Listed) and len(things.items) == 1:
        return builders.apply(move, things.items[0], destination, place=node.place)
    thing = builders.element_of(things)
    # The destination is worked out once, before anything moves.
    target = nodes.Let(EFFECT, Local(destination.type), destination, node.place)
    effect = builders.apply(move, thing, target.variable, place=node.place)
    return builders.block([target, nodes.For(EFFECT, thing, things, effect, node.place)])


def _move(node: tree.Move, scope: Scope) -> Expr:
    things = check_one_or_many(node.things, scope)
    if things.type.element == FIGURE:
        zone = check_as(node.zone, scope, FIGURE_ZONE, "Where figures go")
        return _move_each(node, things, primitives.MOVE_FIGURE, zone)
    if things.type.element != TILE:
        raise mistake(f"Only tiles and figures can be moved, not {things.type.element.phrase()}.", node.things.place)
    return _move_each(node, things, primitives.MOVE_TILE, check_as(node.zone, scope, ZONE, "Where tiles move"))


def _put(node: tree.Put, scope: Scope) -> Expr:
    rotation = check_as(node.rotation, scope, ROTATION) if node.rotation else Const(ROTATION, 0)
    tile, cell = check_as(node.tile, scope, TILE), check_as(node.cell, scope, CELL)
    return builders.apply(primitives.PUT_TILE, tile, cell, rotation, place=node.place)


def _stand(node: tree.Stand, scope: Scope) -> Expr:
    figure, spot = check_as(node.figure, scope, FIGURE), check_formula(node.spot, scope)
    if spot.type == TILE:
        return builders.apply(primitives.STAND_FIGURE, figure, spot, Const(SEGMENT, 0), place=node.place)
    segment = expect(spot, SEGMENT, node.spot.place, "What a figure stands on")
    tile = builders.apply(WORDS[SEGMENT]["tile"], segment)
    return builders.apply(primitives.STAND_FIGURE, figure, tile, segment, place=node.place)


def _send_home(node: tree.SendHome, scope: Scope) -> Expr:
    figures = as_list_of(check_formula(node.figures, scope), list_of(FIGURE), node.figures.place)
    return _move_each(node, figures, primitives.MOVE_FIGURE, Const(FIGURE_ZONE, 0))  # A figure in no zone is at home.


def _scores_or_pays(node: tree.Scores | tree.Pays, scope: Scope) -> Expr:
    points = check_as(node.points, scope, NUMBER, "Points")
    player = check_formula(node.player, scope)
    if player.type == list_of(PLAYER):
        message = "Only one player can stand here. Write `for player in ...: player scores ...`."
        raise mistake(message, node.player.place)
    player = expect(player, PLAYER, node.player.place, "Who scores")
    return payment(player, builders.minus(points) if isinstance(node, tree.Pays) else points, node, scope)


def _if(node: tree.If, scope: Scope) -> Expr:
    condition, then = check_condition(node.condition, scope), check_block(node.then, scope)
    rest = node.otherwise
    otherwise = PASS if rest is None else _if(rest, scope) if isinstance(rest, tree.If) else check_block(rest, scope)
    return builders.if_else(condition, then, otherwise)


def _for(node: tree.For, scope: Scope) -> Expr:
    loops = check_generator(node.generator, scope)
    body = check_block(node.body, loops.scope)
    for variable, domain in reversed(loops.bindings):
        body = nodes.For(EFFECT, variable, domain, body, node.place)
    return body


def _while(node: tree.While, scope: Scope) -> Expr:
    return nodes.While(EFFECT, check_condition(node.condition, scope), check_block(node.body, scope), node.place)


def _announce(node: tree.Announce, scope: Scope) -> Expr:
    event = scope.env.rulebook.resolve(node.event, scope.visibility, EventRule)
    return references.call(event, node.event.last, check_arguments(node.arguments, scope), scope)


def _enclosing_step(keyword: str, node: tree.Statement, scope: Scope) -> StepRule:
    """Return the step around a line that steers the order of play. Such a line can stand nowhere else."""
    if scope.step is None:
        raise mistake(f"`{keyword}` can stand only in a step or an action.", node.place)
    if scope.in_action and isinstance(node, tree.Ask | tree.Together):
        raise mistake(f"`{keyword}` cannot stand in an action. Put it in a flow, and `run` that.", node.place)
    return scope.step


def _ask(node: tree.Ask, scope: Scope) -> Expr:
    _enclosing_step("ask", node, scope)
    player = check_as(node.player, scope, PLAYER, "Who is asked") if node.player else None
    return scope.rule_checker.ask(player, scope, node.place)


def _again(node: tree.Again, scope: Scope) -> Expr:
    return nodes.GoTo(EFFECT, scope.steps.index(_enclosing_step("again", node, scope)), node.place)


def _go_to(node: tree.GoTo, scope: Scope) -> Expr:
    flow = _enclosing_step("go to", node, scope).parent
    step = scope.env.rulebook.resolve_part(node.step, scope.visibility, StepRule, within=flow)
    return nodes.GoTo(EFFECT, scope.steps.index(step), node.place)


def _end(node: tree.End, scope: Scope) -> Expr:
    _enclosing_step("end", node, scope)
    rule = scope.env.rulebook.resolve(node.flow, scope.visibility, FlowRule)
    if rule not in scope.env.flows:
        raise AlreadyReported
    return nodes.End(EFFECT, scope.env.flows[rule].frame, node.place)


def _run(node: tree.Run, scope: Scope) -> Expr:
    _enclosing_step("run", node, scope)
    flow = scope.rule_checker.flow(scope.env.rulebook.resolve(node.flow, scope.visibility, FlowRule), node.place)
    wanted = [(slot.name, slot.type) for slot in flow.frame.parameters]
    args = references.match_arguments(node.flow.last, wanted, check_arguments(node.arguments, scope))
    return nodes.RunFlow(EFFECT, flow, args, node.place)


def _together(node: tree.Together, scope: Scope) -> Expr:
    _enclosing_step("together", node, scope)
    loops = check_generator(node.generator, scope)
    (player, players), *others = loops.bindings
    if others or player.type != PLAYER:
        raise mistake("`together for` goes over one list of players.", node.generator.place)
    return nodes.Together(EFFECT, player, players, check_block(node.body, loops.scope), node.place)


def _chance(node: tree.Chance, scope: Scope) -> Expr:
    """A `chance` line waits for chance, and has its one action written in place."""
    _enclosing_step("chance", node, scope)
    scope.env.symbols.define(Role.PART, node.word, scope.module)
    origin = Origin(f"{scope.title}.{node.word.text}", scope.module, node.place)
    loops = check_generator(node.generator, scope)
    clauses: list[Expr] = []
    for binding, (variable, domain) in zip(node.generator.bindings, loops.bindings, strict=True):
        require_nameable(variable.type, scope.env.kinds, binding.domain.place)
        sentence = nodes.Sentence(origin, ("`", f"` cannot come as the {binding.name.text} now."), (None,))
        clauses.append(nodes.Choose(EFFECT, binding.name.text, variable, domain, sentence))
    body = check_block(node.body, loops.scope)
    action = nodes.Action(node.word.text.lower(), origin, tuple(clauses), body, is_default=False)
    scope.rule_checker.note_waiting(scope)
    return nodes.Ask(EFFECT, None, (action,), origin)


def _late_clause(node: tree.Choose | tree.Require | tree.Price, _: Scope) -> Expr:
    keyword = {tree.Choose: "choose", tree.Require: "require", tree.Price: "price"}[type(node)]
    raise mistake(f"`{keyword}` must come before the lines that carry out the move.", node.place)


# Each function takes a node of its class, and the scope.
_CHECKERS: dict[type[tree.Statement], Callable[..., Expr]] = {
    tree.Do: _do,
    tree.Assign: _assign,
    tree.Insert: _insert,
    tree.Move: _move,
    tree.Put: _put,
    tree.Stand: _stand,
    tree.SendHome: _send_home,
    tree.Scores: _scores_or_pays,
    tree.Pays: _scores_or_pays,
    tree.If: _if,
    tree.For: _for,
    tree.While: _while,
    tree.Announce: _announce,
    tree.Ask: _ask,
    tree.Again: _again,
    tree.GoTo: _go_to,
    tree.End: _end,
    tree.Run: _run,
    tree.Together: _together,
    tree.Chance: _chance,
    tree.Choose: _late_clause,
    tree.Require: _late_clause,
    tree.Price: _late_clause,
}
