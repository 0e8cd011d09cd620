"""Checks the lines that do something."""

from __future__ import annotations

from collections.abc import Callable

from tilewright._compiler.check import forms, references
from tilewright._compiler.check.expressions import anything, arguments, formula, generator, some_of, truth, typed
from tilewright._compiler.check.scope import Scope
from tilewright._compiler.ir import nodes, primitives
from tilewright._compiler.ir.nodes import PASS, Const, Expr, Local, Read
from tilewright._compiler.ir.primitives import EFFECT, Primitive
from tilewright._compiler.ir.vocabulary import WORDS
from tilewright._compiler.syntax.node import ABSENT, Node
from tilewright._errors import Problem, mistake, suggestion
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


def suite(node: Node, scope: Scope) -> Expr:
    effects = []
    for line in node:
        if line.kind == "let":
            binding, scope = let(line, scope)
            effects.append(binding)
        else:
            with scope.world.book.report.going_on():
                effects.append(_CHECKERS[line.kind](line, scope))
    return forms.block(effects)


def let(node: Node, scope: Scope) -> tuple[Expr, Scope]:
    with scope.world.book.report.going_on():
        value = formula(node[1], scope)
        if value.type.element == NONE:
            raise mistake("It is not clear what this is none of.", node[1].place)
        variable = Local(value.type)
        return nodes.Let(EFFECT, variable, value, node.place), scope.having(node[0].text, variable)
    return PASS, scope.having(node[0].text, references.BROKEN)


def scoring(player: Expr, points: Expr, category: Node, scope: Scope, node: Node) -> Expr:
    """Points with no category of their own go under the name of the variant."""
    world = scope.world
    name = category.text or scope.home.module
    if name not in (*world.categories, scope.home.module) and (hint := suggestion(name, world.categories)):
        message = f"This opens a new category, `{name}`; declare it with `categories` if that is meant.{hint}"
        world.book.report.warnings.append(Problem(message, category.place))
    event = world.book.scored
    is_announced = event.parts and scope.title.partition(".")[0] != event.name  # or it would go on for ever
    announcement = scope.definitions.routine(event, node.place) if is_announced else None
    origin = Origin(scope.title, scope.home.module, node.place)
    return nodes.Score(EFFECT, player, points, world.category(name), origin, announcement)


def _do(node: Node, scope: Scope) -> Expr:
    effect = anything(node[0], scope)
    if effect.type != EFFECT:
        raise mistake(f"This line is {effect.type.phrase()}; it does nothing.", node.place)
    return effect


def _target(node: Node, scope: Scope) -> Read:
    target = formula(node, scope)
    if not isinstance(target, Read):
        is_score = node.kind == "member" and node[1].text == "score"
        advice = (
            "Use `scores` or `pays`."
            if is_score
            else "Only what is declared with `each ... has`, or a flow's parameter, can."
        )
        raise mistake(f"This cannot be changed. {advice}", node.place)
    return target


def _assign(node: Node, scope: Scope) -> Expr:
    target, sign = _target(node[0], scope), node[1][0].text
    if sign == "=":
        return nodes.Assign(EFFECT, target, typed(node[2], scope, target.type, "The new value"))
    if target.type != NUMBER:
        hint = " Use `include ... among`, or `except`." if target.type.is_list else ""
        raise mistake(f"`{sign}` works on numbers, and this is {target.type.phrase()}.{hint}", node[0].place)
    return nodes.Assign(EFFECT, target, forms.arithmetic(sign[0], target, typed(node[2], scope, NUMBER), node.place))


def _insert(node: Node, scope: Scope) -> Expr:
    target = _target(node[1], scope)
    if not target.type.is_list:
        raise mistake(f"This must be a list, but it is {target.type.phrase()}.", node[1].place)
    more = forms.as_list_of(formula(node[0], scope), target.type, node[0].place)
    return nodes.Assign(EFFECT, target, nodes.Joined(target.type, (target, more)))


def _for_each(node: Node, things: Expr, primitive: Primitive, destination: Expr) -> Expr:
    if isinstance(things, nodes.Listed) and len(things.items) == 1:
        return forms.apply(primitive, things.items[0], destination, place=node.place)
    thing = forms.element_of(things)
    # The destination is worked out once, before anything moves.
    target = nodes.Let(EFFECT, Local(destination.type), destination, node.place)
    effect = forms.apply(primitive, thing, target.variable, place=node.place)
    return forms.block([target, nodes.For(EFFECT, thing, things, effect, node.place)])


def _move(node: Node, scope: Scope) -> Expr:
    things = some_of(node[0], scope)
    if things.type.element == FIGURE:
        return _for_each(node, things, primitives.MOVE_FIGURE, typed(node[1], scope, FIGURE_ZONE, "Where figures go"))
    if things.type.element != TILE:
        raise mistake(f"Only tiles and figures can be moved, not {things.type.element.phrase()}.", node[0].place)
    return _for_each(node, things, primitives.MOVE_TILE, typed(node[1], scope, ZONE, "Where tiles move"))


def _put(node: Node, scope: Scope) -> Expr:
    rotation = typed(node[2], scope, ROTATION) if node[2] else Const(ROTATION, 0)
    args = (typed(node[0], scope, TILE), typed(node[1], scope, CELL), rotation)
    return forms.apply(primitives.PUT_TILE, *args, place=node.place)


def _stand(node: Node, scope: Scope) -> Expr:
    figure, spot = typed(node[0], scope, FIGURE), formula(node[1], scope)
    if spot.type == TILE:
        return forms.apply(primitives.STAND_FIGURE, figure, spot, Const(SEGMENT, 0), place=node.place)
    segment = forms.expect(spot, SEGMENT, node[1].place, "What a figure stands on")
    tile = forms.apply(WORDS[SEGMENT]["tile"], segment)
    return forms.apply(primitives.STAND_FIGURE, figure, tile, segment, place=node.place)


def _send(node: Node, scope: Scope) -> Expr:
    figures = forms.as_list_of(formula(node[0], scope), list_of(FIGURE), node[0].place)
    return _for_each(node, figures, primitives.MOVE_FIGURE, Const(FIGURE_ZONE, 0))  # a figure in no zone is at home


def _scores(node: Node, scope: Scope) -> Expr:
    points = typed(node[1], scope, NUMBER, "Points")
    if node.kind == "pays":
        points = forms.minus(points)
    player = formula(node[0], scope)
    if player.type == list_of(PLAYER):
        raise mistake("Only one player can stand here. Write `for player in ...: player scores ...`.", node[0].place)
    return scoring(forms.expect(player, PLAYER, node[0].place, "Who scores"), points, node[2], scope, node)


def _branch(node: Node, scope: Scope) -> Expr:
    condition, then = truth(node[0], scope), suite(node[1], scope)
    rest = node[-1] if len(node) > 2 else None
    otherwise = PASS if not rest else _branch(rest, scope) if rest.kind == "branch" else suite(rest, scope)
    return forms.choose(condition, then, otherwise)


def _for(node: Node, scope: Scope) -> Expr:
    found = generator(node[0], scope)
    body = suite(node[1], found.scope)
    for variable, domain in reversed(found.loops):
        body = nodes.For(EFFECT, variable, domain, body, node.place)
    return body


def _while(node: Node, scope: Scope) -> Expr:
    return nodes.While(EFFECT, truth(node[0], scope), suite(node[1], scope), node.place)


def _announce(node: Node, scope: Scope) -> Expr:
    event = scope.world.book.find(node[0], scope.home, "event")
    return references.call(event, node[0][-1], arguments(node[1], scope), scope)


def _in_step(node: Node, scope: Scope) -> Expr:
    """The lines that steer the order of play."""
    book = scope.world.book
    word = {"ask_chance": "ask", "go": "go to"}.get(node.kind, node.kind)
    if scope.step is None:
        raise mistake(f"`{word}` can stand only in a step or an action.", node.place)
    if scope.in_action and word in ("ask", "together"):
        raise mistake(f"`{word}` cannot stand in an action. Put it in a flow, and `run` that.", node.place)
    match node.kind:
        case "chance":
            return _chance(node, scope)
        case "ask" | "ask_chance":
            player = typed(node[0], scope, PLAYER, "Who is asked") if len(node) else None
            return scope.definitions.ask(player, scope, node.place)
        case "again":
            return nodes.GoTo(EFFECT, scope.steps.index(scope.step), node.place)
        case "go":
            step = book.find_member(node[0], scope.home, "step", within=scope.step.parent)
            return nodes.GoTo(EFFECT, scope.steps.index(step), node.place)
        case "end":
            return nodes.End(EFFECT, scope.world.flows[book.find(node[0], scope.home, "flow")].frame, node.place)
        case "run":
            flow = scope.definitions.flow(book.find(node[0], scope.home, "flow"), node.place)
            wanted = [(slot.name, slot.type) for slot in flow.frame.parameters]
            args = references.arguments_for(node[0][-1], wanted, arguments(node[1], scope))
            return nodes.RunFlow(EFFECT, flow, args, node.place)
    found = generator(node[0], scope)
    if len(found.loops) > 1 or found.last.type != PLAYER:
        raise mistake("`together for` goes over one list of players.", node[0].place)
    return nodes.Together(EFFECT, found.last, found.loops[0][1], suite(node[1], found.scope), node.place)


def _chance(node: Node, scope: Scope) -> Expr:
    """A wait for chance with its one action, written in place."""
    word, bindings, where, body = node
    origin = Origin(f"{scope.title}.{word.text}", scope.home.module, node.place)
    found = generator(Node("generator", node.place, (bindings, where, ABSENT)), scope)
    clauses: list[Expr] = []
    for (name, written), (variable, domain) in zip(bindings, found.loops, strict=True):
        forms.require_nameable(variable.type, scope.world.kinds, written.place)
        sentence = nodes.Sentence(origin, ("`", f"` cannot come as the {name.text} now."), (None,))
        clauses.append(nodes.Choose(EFFECT, name.text, variable, domain, sentence))
    action = nodes.Action(word.text.lower(), origin, tuple(clauses), suite(body, found.scope), is_default=False)
    scope.definitions.note_waiting(scope)
    return nodes.Ask(EFFECT, None, (action,), origin)


def _late_clause(node: Node, _: Scope) -> Expr:
    raise mistake(f"`{node.kind}` must come before the lines that carry out the move.", node.place)


_CHECKERS: dict[str, Callable[[Node, Scope], Expr]] = {
    "do": _do,
    "assign": _assign,
    "insert": _insert,
    "move": _move,
    "put": _put,
    "stand": _stand,
    "send": _send,
    "scores": _scores,
    "pays": _scores,
    "branch": _branch,
    "for": _for,
    "while": _while,
    "announce": _announce,
    **dict.fromkeys(("ask", "ask_chance", "again", "go", "end", "run", "together", "chance"), _in_step),
    **dict.fromkeys(("choose", "require", "price"), _late_clause),
}
