"""Reads what is printed on tiles and figures: segments, and the facts that `shows` declares."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from tilewright._compiler.check.parameters import TRUTHS
from tilewright._compiler.check.shapes import RIM, SIDES, FactValue, Segment, Shape
from tilewright._compiler.check.world import Fact, World
from tilewright._compiler.compose.modules import Visibility
from tilewright._compiler.compose.rulebook import Rule
from tilewright._compiler.compose.sheet_tiles import OWN_COLUMNS
from tilewright._compiler.syntax.node import ABSENT, Node
from tilewright._errors import listing, mistake, shortened, suggestion
from tilewright._program.types import DESIGN, NUMBER, SEGMENT, TERRAIN, TRUTH, Type
from tilewright._spreadsheets.cells import folded, whole_number

_MAX_SEGMENTS = 32
SHEET_TRUTHS = (
    TRUTHS | dict.fromkeys(("x", "y", "ja", "j", "wahr", "\u2713"), 1) | dict.fromkeys(("n", "nein", "falsch", "-"), 0)
)


def declare_design(world: World, rule: Rule) -> None:
    name = rule.node[0]
    if not re.fullmatch(r"[^\s,+/]+", name.text) or not name.text.isprintable():
        raise mistake(f"`{name.text}` cannot be a tile's id: an id holds no space, comma, `+` or `/`.", name.place)
    world.add_kind(DESIGN, name, rule.home)


def read_tile(world: World, rule: Rule, design: int) -> Shape:
    segments: list[Segment] = []
    facts = []
    for mark in rule.node[3]:
        if mark.kind == "column":
            with world.book.report.going_on():
                segments += _read_column(world, mark, design, rule.home)
        elif mark.kind != "mark":
            continue
        elif number := world.kind_names[TERRAIN].find(mark[0], rule.home):
            segments.append(_read_segment(world, number, mark, rule.home))
        elif extra := mark[2] or mark[3]:
            hint = world.kind_names[TERRAIN].hint(mark[0].text, rule.home)
            raise mistake(f"`{mark[0].text}` is no segment, so nothing can follow it.{hint}", extra.place)
        else:
            facts.append(mark)
    for fact, value in read_facts(world, DESIGN, facts, rule.home).items():
        fact.values[design] = value
    if len(segments) > _MAX_SEGMENTS:
        raise mistake(f"A tile has at most {_MAX_SEGMENTS} segments.", rule.node.place)
    return Shape(segments, world.filler, rule.node.place)


def _read_column(world: World, column: Node, design: int, home: Visibility) -> list[Segment]:
    """A sheet's cell holds a fact, or segments: each its sides in a row or its half sides, joined by `+`."""
    name, cell = column
    terrain = next((t for t in world.terrains if name.text in (t.name.lower(), f"{t.name.lower()}s")), None)
    if terrain is None:
        fact = world.members[DESIGN].find(name, home)
        if not isinstance(fact, Fact):
            known = [*OWN_COLUMNS, *world.members[DESIGN].visible(home), *(f"{t.name}s" for t in world.terrains)]
            advice = (
                suggestion(name.text, known)
                or f" Call it `notes` to have it ignored. There are {listing(known, most=30)}."
            )
            raise mistake(f"There is no column `{name.text}`.{advice}", name.place)
        if cell.text != "-" or fact.type == TRUTH:
            fact.values[design] = _read_value(world, fact.type, cell, home)
        return []
    if cell.text == "-":
        return []
    segments = []
    for part in _split(cell, "PLUS"):
        if terrain.ports:
            pattern = r"[^\s,]" if terrain.ports == SIDES else r"[^\s,]+"
            sides = part.text.upper().replace("O", "E")  # German for east
            ports = tuple(_piece(part, found.start(), found[0]) for found in re.finditer(pattern, sides))
            mark = Node("mark", part.place, (part, Node("words", part.place, ports), ABSENT, ABSENT))
            segments.append(_read_segment(world, terrain.number, mark, home))
        elif _read_single(world, TRUTH, part, home):
            segments.append(Segment(terrain, frozenset(), part.place))
    return segments


def _piece(cell: Node, start: int, text: str) -> Node:
    column = cell.place.column + start + len(text) - len(text.lstrip())
    return Node("cell", replace(cell.place, column=column), text=text.strip())


def _read_segment(world: World, number: int, mark: Node, home: Visibility) -> Segment:
    name, ports, borders, facts = mark
    terrain = world.terrains[number - 1]
    for port in ports:
        if port.text.upper() not in terrain.ports:
            can = f"can reach {' '.join(terrain.ports)}" if terrain.ports else "lies inside its tile"
            raise mistake(f"A {terrain.name} {can}; it cannot reach `{port.literal()}`.", port.place)
    points = frozenset(RIM.index(port.text.upper()) for port in ports)
    if len(points) < len(ports):
        raise mistake(f"This {terrain.name} names one side twice.", ports.place)
    segment = Segment(terrain, points, name.place)
    segment.stated_borders = [(port.text.upper(), port.place) for port in borders]
    stated = read_facts(world, SEGMENT, facts, home)
    segment.facts = {fact: value for fact, value in stated.items() if value != fact.default}
    return segment


def read_facts(world: World, owner: Type, written: Iterable[Node], home: Visibility) -> dict[Fact, FactValue]:
    facts: dict[Fact, FactValue] = {}
    for name, words, *_ in written:
        fact = world.members[owner].find(name, home)
        if not isinstance(fact, Fact):
            thing = {"design": "tile", "figure_kind": "figure"}.get(owner.name, owner.name)
            hint = world.members[owner].hint(name.text, home, *(world.kinds[TERRAIN] if owner == DESIGN else ()))
            advice = hint or f" Declare it first, as in `each {thing} shows {name.text} = 0`."
            raise mistake(f"No {thing} shows `{name.text}`.{advice}", name.place)
        if fact in facts:
            raise mistake(f"`{name.text}` is given twice here. Keep one.", name.place)
        facts[fact] = _read_value(world, fact.type, words if len(words) else replace(words, place=name.place), home)
    return facts


def _read_value(world: World, kind: Type, words: Node, home: Visibility) -> FactValue:
    if kind.is_list:
        return tuple(_read_single(world, kind.element, term, home) for term in _split(words, "PLUS"))
    return _read_single(world, kind, words, home)


def _read_single(world: World, kind: Type, words: Node, home: Visibility) -> int:
    if kind.is_choice and kind.item:
        return world.choice(tuple(_read_single(world, kind.item, option, home) for option in _split(words, "SLASH")))
    if words.kind != "cell" and len(words) != 1:
        if kind == TRUTH and not len(words):
            return 1
        raise mistake(f"One value must stand here: {kind.phrase()}.", words.place)
    word = words if words.kind == "cell" else words[0]
    text = word.literal()
    if kind == NUMBER:
        value, advice = whole_number(text), " Write a whole number."
    elif kind == TRUTH:
        value, advice = SHEET_TRUTHS.get(text.lower()), " Write yes or no."
    else:
        value = world.spelt(kind).get(text.lower()) or world.spelt(kind).get(folded(text))
        if value is not None:
            return value
        names = [world.spelling(kind, number) for number in range(1, len(world.kinds[kind]) + 1)]
        advice = suggestion(text, names) or f" There are: {listing(names, most=20)}."
    if value is None:
        what = "the id of a tile" if kind == DESIGN else "known here" if kind in world.kinds else kind.phrase()
        if kind in world.kinds and re.search("[,;&]", text):
            advice = " Join several with `+`, or alternatives with `/`."
        raise mistake(
            f"`{shortened(text)}` is not {what}.{advice}" if text else f"Something is missing here.{advice}", word.place
        )
    return value


def _split(words: Node, separator: str) -> list[Node]:
    if words.kind == "cell":
        sign = {"PLUS": "+", "SLASH": "/"}[separator]
        parts = words.text.split(sign)
        return [
            _piece(words, start, part)
            for start, part in zip(accumulate((len(p) + 1 for p in parts), initial=0), parts, strict=False)
        ]
    groups: list[list[Node]] = [[]]
    for word in words:
        if word.kind == separator:
            groups.append([])
        else:
            groups[-1].append(word)
    return [Node("words", group[0].place if group else words.place, tuple(group)) for group in groups]
