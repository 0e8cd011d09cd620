"""Every named rule of a composition, with what the variants add to it, replace and drop."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from tilewright._compiler.compose.modules import Composition, Declaration, Visibility
from tilewright._compiler.compose.names import Names, Report
from tilewright._compiler.syntax.node import ABSENT, Node
from tilewright._errors import listing, mistake, suggestion

FORMULAS = ("define", "function", "value", "set", "test")
_TOP_LEVEL = (*FORMULAS, "effect", "event", "flow", "action", "tile", "figure", "every")
_MAX_ACTIONS = 200
_MAX_PARTS, _MAX_STEPS, _MAX_CHANGES = 2500, 200, 50
_DROPPABLE = (
    "value",
    "set",
    "test",
    "part",
    "require",
    "price",
    "effect",
    "step",
    "handler",
    "action",
    "tile",
    "figure",
)
SETUP = "setup"  # the step of the lines that build a position


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    """A `replace` or a `drop`."""

    line: Declaration
    body: Node  # absent for a drop
    when: Node
    sentence: Node


@dataclass(slots=True, eq=False)
class Rule:
    """Something that has a name and a source line, so that a variant can aim at it."""

    kind: str
    name: str
    node: Node
    home: Visibility
    parent: Rule | None = None
    body: Node = ABSENT
    when: Node = ABSENT
    sentence: Node = ABSENT
    positions: Node = ABSENT
    added: bool = False  # written outside the block of its parent
    design: Rule | None = None  # the tile in whose block it stands
    lets: tuple[Node, ...] = ()  # the lines above it in a `check positions`
    parts: list[Rule] = field(default_factory=list)
    part_names: Names[Rule] = field(default_factory=Names)
    replacements: list[Change] = field(default_factory=list)
    drops: list[Change] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"{self.parent.title}.{self.name}" if self.parent else self.name

    @property
    def is_dropped(self) -> bool:
        return any(not drop.when for drop in self.drops)

    def attach(self, kind: str, name: Node, node: Node, home: Visibility) -> Rule:
        if len(self.parts) == (most := _MAX_PARTS if self.kind in FORMULAS else _MAX_STEPS):
            raise mistake(f"`{self.title}` has more than {most:,} parts. Split it into several rules.", node.place)
        part = Rule(kind, name.text or kind, node, home, self)
        if name:
            self.part_names.add(name, home, part)
        self.parts.append(part)
        return part

    def attach_like(self, kind: str, name: Node, node: Node, home: Visibility) -> Rule:
        """For a part that is named after something else. If several are, the name aims at the first."""
        part = self.attach(
            kind, ABSENT if self.part_names.candidates(name.text, home, home.module) else name, node, home
        )
        part.name = name.text
        return part

    def parts_of(self, *kinds: str) -> list[Rule]:
        return [part for part in self.parts if part.kind in kinds]


def word(text: str, like: Node) -> Node:
    return Node("NAME", like.place, text=text)


class Rulebook:
    def __init__(self, composition: Composition, report: Report) -> None:
        self.composition = composition
        self.report = report
        self.names: dict[str, Names[Rule]] = {kind: Names() for kind in _TOP_LEVEL}
        self.names.update(dict.fromkeys((*FORMULAS, "effect"), self.names["define"]))
        self.rules: list[Rule] = []
        self.preferences: list[tuple[str, str, Rule | None]] = []
        self.orders: list[tuple[Rule, Rule, Node]] = []

        game = composition.game
        home = Visibility(game.name, frozenset([game.name]))

        def built_in(kind: str, name: str, *rest: Node) -> Rule:
            return self.declare(Declaration(Node(kind, game.header.place, (word(name, game.header), *rest)), home))

        def parameter(name: str, kind: str) -> Node:
            return Node("parameter_name", game.header.place, (word(name, game.header), word(kind, game.header)))

        payment = Node("parameters", game.header.place, (parameter("player", "player"), parameter("points", "number")))
        self.upkeep = built_in("event", "upkeep", ABSENT)
        self.scored = built_in("event", "scored", payment)
        self.every_tile = built_in("every", "tile", ABSENT)
        for kinds, read in (
            (_TOP_LEVEL, self.declare),
            (("step", "handler", "add", "tile"), self.add),
            (("position_checks",), self.add_checks),
            (("replace", "replace_effect", "drop"), self.change),
            (("tie",), self.tie),
            (("prefer",), self.prefer),
            (("order",), self.order),
        ):
            for line in composition.of_kind(*kinds):
                with report.going_on():
                    read(line)

    def of_kind(self, *kinds: str) -> list[Rule]:
        return [rule for rule in self.rules if rule.kind in kinds]

    def declare(self, line: Declaration) -> Rule:
        node, home = line.node, line.home
        if node.kind == "action" and len(self.names["action"].entries) == _MAX_ACTIONS:
            raise mistake(f"A game has at most {_MAX_ACTIONS} actions. Give one action an argument.", node.place)
        rule = self.names[node.kind].add(node[0], home, Rule(node.kind, node[0].text, node, home))
        self.rules.append(rule)
        if node.kind in ("define", "effect"):
            rule.body = node[2]
        elif node.kind in ("value", "set", "test"):
            for written in node[-1]:
                part = rule.attach("part", written[0], written, home)
                _, part.body, part.when, part.sentence = written
        elif node.kind == "flow":
            for step in node[2]:
                if step[1]:
                    raise mistake("A step within a flow's block needs no `in`.", step[1].place)
                self.add_step(rule, step, home)
        elif node.kind == "action":
            self.declare_clauses(rule)
        elif node.kind in ("tile", "figure", "every"):
            count = node[2] if node.kind == "tile" else node[1]
            amount = Node("number", count.place, (count,)) if count else _one(node)
            rule.attach("count", word("count", node), node, home).body = amount
        return rule

    def declare_clauses(self, action: Rule) -> None:
        node, home = action.node, action.home
        default = Node("yes" if node[2] else "no", node.place)
        action.attach("default", word("default", node), node, home).body = default
        lines = list(node[4])
        while lines and lines[0].kind in ("choose", "require", "price", "let"):
            line = lines.pop(0)
            if line.kind == "choose":
                self.add_choice(action, line[0], line[1], home)
            elif line.kind == "require":
                part = action.attach("require", line[0], line, home)
                _, part.body, part.when, part.sentence = line
            elif line.kind == "price":
                action.attach("price", word("price", line), line, home).body = line[0]
            else:
                action.attach("let", ABSENT, line, home)
        action.body = Node("suite", node.place, tuple(lines))

    @staticmethod
    def add_choice(action: Rule, choice: Node, sentence: Node, home: Visibility) -> Rule:
        part = action.attach("choose", choice[0], choice, home)
        part.body, part.sentence = choice[1], sentence
        return part

    @staticmethod
    def add_step(flow: Rule, node: Node, home: Visibility) -> Rule:
        step = flow.attach("step", node[0], node, home)
        _, _, step.positions, step.when, step.body = node
        return step

    def add(self, line: Declaration) -> None:
        node, home = line.node, line.home
        if node.kind == "step":
            if not node[1]:
                raise mistake(f"Say which flow this step is in: `step {node[0].text} in FLOW`.", node.place)
            self.add_step(self.find(node[1], home, "flow"), node, home).added = True
        elif node.kind == "handler":
            event = self.find(node[0], home, "event")
            # Unless it has a name, an `on` block goes by that of its variant.
            attach = event.attach if node[2] else event.attach_like
            handler = attach("handler", node[2] or word(home.module, node), node, home)
            handler.added = True
            _, _, _, handler.positions, handler.when, handler.body = node
        elif node.kind == "tile":
            design = self.names["tile"].find(node[0], home)
            for item in node[3]:
                if item.kind == "tile_part":
                    owner = self.find(item[0], home, "value", "set", "test")
                    if not any((written or name).text == "tile" for name, written in owner.node[1]):
                        about = [rule.name for rule in self.of_kind(owner.kind) if rule.name.endswith(f"_{owner.name}")]
                        hint = f" Did you mean `{about[0]}`?" if about else ""
                        raise mistake(
                            f"`{owner.name}` is not about a tile, so a tile cannot add to it.{hint}", item.place
                        )
                    part = owner.attach_like("part", node[0], item, home)
                    _, part.body, part.when, part.sentence = item
                    part.design, part.added = design, True
        else:
            self.add_part(node, home)

    def add_part(self, node: Node, home: Visibility) -> None:
        path, positions, body, when, sentence = node
        if body.kind in ("choice", "free_choice"):
            if when:
                raise mistake("An argument cannot have a `when`: a move is always written alike.", when.place)
            part = self.add_choice(self.find(path, home, "action"), body, sentence, home)
        else:
            if len(path) < 2:
                raise mistake(f"Give the new part a name: `add {path.dotted()}.NAME: ...`.", path.place)
            owner = self.find(replace(path, children=path.children[:-1]), home, "value", "set", "test", "action")
            if twins := owner.part_names.candidates(path[-1].text, home):
                message = f"`{path.dotted()}` exists already. Use `replace` to change it, or choose another name."
                self.report.warnings += mistake(message, path[-1].place, twins[0].place).problems
            part = owner.attach("require" if owner.kind == "action" else "part", path[-1], node, home)
            part.body, part.when, part.sentence = body, when, sentence
        part.positions, part.added = positions, True

    def consistent(self, asked_by: Node) -> Rule:
        game = self.composition.game.name
        test = self.names["test"].find(word("consistent", asked_by), Visibility(game, frozenset([game])))
        if test is None or test.kind != "test":
            raise mistake(f"This needs a `test consistent` in {game}. It can be without parts.", asked_by.place)
        return test

    def add_checks(self, line: Declaration) -> None:
        test, lets = self.consistent(line.node), list[Node]()
        for written in line.node:
            if written.kind == "let":
                lets.append(written)
            else:
                part = test.attach("part", written[0], written, line.home)
                _, part.body, part.when, part.sentence = written
                part.lets, part.added = tuple(lets), True

    def tie(self, line: Declaration) -> None:
        """A check of finished positions is dropped when a variant changes a rule of play that it follows from."""
        checks, rules = ([self.find(path, line.home) for path in paths] for paths in line.node)
        for check, path in zip(checks, line.node[0], strict=True):
            if check.parent is not self.consistent(path):
                raise mistake(f"`{check.title}` is no part of `consistent`. Only those can be tied.", path.place)
            if not check.is_dropped and any(self.changers(rule) - line.home.visible for rule in rules):
                check.drops.append(Change(line, ABSENT, ABSENT, ABSENT))

    def changers(self, rule: Rule) -> set[str]:
        """The modules that add to a rule, or that replace or drop it, a part of it, or what it is part of."""
        related = [rule, *rule.parts, *([rule.parent] if rule.parent else [])]
        homes = [change.line.home for other in related for change in (*other.replacements, *other.drops)]
        homes += [part.home for part in rule.parts]
        for action in self.of_kind("action") if rule.kind == "step" else ():
            steps = (self.find_member(path, action.home, "step") for path in action.node[1] if path.dotted() != SETUP)
            homes += [action.home for step in steps if step is rule]
        return {home.module for home in homes}

    def change(self, line: Declaration) -> None:
        node = line.node
        rule = self.printed_fact(node[0], line.home) or self.find(node[0], line.home)
        if len(rule.drops) + len(rule.replacements) == _MAX_CHANGES:
            message = f"`{rule.title}` is replaced or dropped more than {_MAX_CHANGES} times. Join some of the lines."
            raise mistake(message, node.place)
        if node.kind == "drop":
            if rule.kind not in _DROPPABLE:
                advice = "Drop its parts" if rule.parts else "Use `replace`"
                raise mistake(f"`{rule.title}` cannot be dropped as a whole. {advice} instead.", node[0].place)
            rule.drops.append(Change(line, ABSENT, node[1], node[2]))
            return
        does = rule.kind in ("effect", "step", "handler", "action")
        if rule.kind in ("function", "event", "flow", "tile", "figure", "every"):
            parts = listing((f"`{part.title}`" for part in rule.parts), "or")
            raise mistake(f"`{rule.title}` cannot be replaced as a whole. Its parts: {parts or 'none'}.", node[0].place)
        if does != (node.kind == "replace_effect"):
            form = f"`replace {rule.title}:`, then what to do" if does else f"`replace {rule.title} with FORMULA`"
            raise mistake(f"To replace this, write {form}.", node.place)
        rule.replacements.append(Change(line, node[2], node[1], ABSENT) if does else Change(line, *node.children[1:]))

    def printed_fact(self, path: Node, home: Visibility) -> Rule | None:
        """`TILE.fact` or `FIGURE.fact` becomes a part when it is first aimed at. The checker knows the facts."""
        if len(path) != 2 or any(self.matches(path, home)):
            return None
        owner = self.names["tile"].find(path[0], home) or self.names["figure"].find(path[0], home)
        shown = {field[0].text for line in self.composition.of_kind("shows") for field in line.node[1]}
        return owner.attach("fact", path[1], owner.node, owner.home) if owner and path[1].text in shown else None

    def prefer(self, line: Declaration) -> None:
        winner, loser, path = line.node
        for name in (winner, loser):
            if name.text not in self.composition.modules:
                hint = suggestion(name.text, self.composition.modules) or f" Put this line under `with {name.text}:`."
                raise mistake(f"No variant `{name.text}` is in play.{hint}", name.place)
        home = Visibility(line.home.module, line.home.visible | {winner.text, loser.text})
        self.preferences.append((winner.text, loser.text, self.find(path, home) if path else None))

    def order(self, line: Declaration) -> None:
        first, second = (self.find_member(path, line.home, "step", "handler") for path in line.node)
        if first.parent is not second.parent:
            raise mistake(f"`{first.title}` and `{second.title}` are not in one flow or event.", line.node.place)
        self.orders.append((first, second, line.node))

    # A path is `[module.]rule[.part]`.

    def matches(self, path: Node, home: Visibility) -> Iterator[Rule]:
        first, *rest = path
        readings = [(None, first, rest)]
        if rest and first.text in home.visible:
            readings.append((first.text, rest[0], rest[1:]))  # type: ignore[arg-type]
        for module, name, below in readings:
            for names in dict.fromkeys(self.names.values()):
                for entry in names.candidates(name.text, home, module):
                    if not below:
                        yield entry.thing
                    elif len(below) == 1:
                        yield from (part.thing for part in entry.thing.part_names.candidates(below[0].text, home))

    def find(self, path: Node, home: Visibility, *kinds: str) -> Rule:
        matching = list(dict.fromkeys(self.matches(path, home)))
        found = [rule for rule in matching if not kinds or rule.kind in kinds]
        if not kinds and len(found) > 1:  # a figure and the action that deploys it often share their name
            found = [rule for rule in found if rule.kind != "figure"]
        if len(found) == 1:
            return found[0]
        if found:
            message = f"`{path.dotted()}` can mean several things. Put the name of its game or variant before it."
            raise mistake(message, path.place, *(rule.node.place for rule in found))
        if matching:
            message = f"`{path.dotted()}` is declared with `{_keyword(matching[0])}`; here it takes"
            if kinds == ("event",):
                events = listing(f"`{name}`" for name in self.names["event"].visible(home))
                raise mistake(f"`{path.dotted()}` is no event. There are {events}.", path.place)
            raise mistake(f"{message} {listing((f'`{kind}`' for kind in kinds), 'or')}.", path.place)
        raise mistake(self.why_unknown(path, home, kinds), path.place)

    def why_unknown(self, path: Node, home: Visibility, kinds: tuple[str, ...]) -> str:
        everywhere = Visibility(home.module, frozenset(self.composition.modules))
        message = f"There is no {kinds[0] if len(kinds) == 1 else 'rule'} called `{path.dotted()}`."
        if hidden := next(self.matches(path, everywhere), None):
            owner = hidden.home.module
            return f"{message} It belongs to `{owner}`: add `needs {owner}`, or put this line under `with {owner}:`."
        for line in self.composition.of_kind("parameter"):
            if line.node[0].text == path[-1].text and line.home.module in home.visible:
                return f"`{path.dotted()}` is a parameter. Write `parameter {line.home.module}.{path[-1].text} = ...`."
        rules = [rule for top in self.rules for rule in (top, *top.part_names) if rule.home.module in home.visible]
        hint = suggestion(path.dotted(), (rule.title for rule in rules if not kinds or rule.kind in kinds))
        owner_path = replace(path, children=path.children[:-1])
        if len(path) > 1 and (owners := list(self.matches(owner_path, home))):
            parts = [part.title for owner in owners for part in owner.part_names]
            hint = suggestion(path.dotted(), parts) or f" Its parts: {listing(f'`{p}`' for p in parts) or 'none'}."
        return message + hint

    def find_member(self, path: Node, home: Visibility, *kinds: str, within: Rule | None = None) -> Rule:
        """A step or another part, for which `flow.` may be left out or `module.` put in its place."""
        members = [
            part
            for rule in ([within] if within else self.rules)
            for part in rule.parts_of(*kinds)
            if part.home.module in home.visible
        ]
        written = path.dotted()
        found = [p for p in members if written in (p.name, p.title, f"{p.home.module}.{p.name}")]
        found = [part for part in found if part.home.module == home.module] or found
        if len(found) == 1:
            return found[0]
        if found:
            titles = len({part.title for part in found}) == len(found)
            names = (f"`{part.title}`" if titles else f"`{part.home.module}.{part.name}`" for part in found)
            raise mistake(f"`{written}` can mean several things. Write {listing(names, 'or')}.", path.place)
        known = [part.name for part in members]
        hint = suggestion(path[-1].text, known) or f" There are: {listing(f'`{name}`' for name in known) or 'none'}."
        where = f" in `{within.title}`" if within else ""
        raise mistake(f"There is no {kinds[0] if len(kinds) == 1 else 'part'} `{written}`{where}.{hint}", path.place)


def _one(node: Node) -> Node:
    return Node("number", node.place, (Node("INT", node.place, text="1"),))


def _keyword(rule: Rule) -> str:
    return {"effect": "to", "handler": "on"}.get(rule.kind, rule.kind)
