"""Reads what is printed on tiles and figures: segments, and the facts that `shows` declares."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from tilewright._check.parameters import TRUTHS
from tilewright._check.shapes import RIM, FactValue, Segment, Shape
from tilewright._check.world import Fact, World
from tilewright._compose.modules import Home
from tilewright._compose.rulebook import Rule
from tilewright._errors import listing, mistake
from tilewright._syntax.node import Node
from tilewright._types import DESIGN, NUMBER, SEGMENT, TERRAIN, TRUTH, Type


def declare_design(world: World, rule: Rule) -> None:
    name = rule.node[0]
    if not re.fullmatch(r"[^\s,+/]+", name.text) or not name.text.isprintable():
        raise mistake(f"`{name.text}` cannot be a tile's id: an id holds no space, comma, `+` or `/`.", name.place)
    world.add_kind(DESIGN, name, rule.home)


def read_tile(world: World, rule: Rule, design: int) -> Shape:
    segments = []
    facts = []
    for mark in rule.node[3]:
        if mark.kind != "mark":
            continue
        if number := world.kind_names[TERRAIN].find(mark[0], rule.home):
            segments.append(_read_segment(world, number, mark, rule.home))
        elif extra := mark[2] or mark[3]:
            hint = world.kind_names[TERRAIN].hint(mark[0].text, rule.home)
            raise mistake(f"`{mark[0].text}` is no segment, so nothing can follow it.{hint}", extra.place)
        else:
            facts.append(mark)
    for fact, value in read_facts(world, DESIGN, facts, rule.home).items():
        fact.values[design] = value
    return Shape(segments, world.filler, rule.node.place)


def _read_segment(world: World, number: int, mark: Node, home: Home) -> Segment:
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


def read_facts(world: World, owner: Type, written: Iterable[Node], home: Home) -> dict[Fact, FactValue]:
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


def _read_value(world: World, kind: Type, words: Node, home: Home) -> FactValue:
    if kind.is_list:
        return tuple(_read_single(world, kind.element, term, home) for term in _split(words, "PLUS"))
    return _read_single(world, kind, words, home)


def _read_single(world: World, kind: Type, words: Node, home: Home) -> int:
    if kind.is_choice and kind.item:
        return world.choice(tuple(_read_single(world, kind.item, option, home) for option in _split(words, "SLASH")))
    if kind == TRUTH and not len(words):
        return 1
    if len(words) != 1:
        raise mistake(f"One value must stand here: {kind.phrase()}.", words.place)
    word = words[0]
    if kind == NUMBER and word.kind == "signed":
        return word.integer()
    if kind == TRUTH and word.literal().lower() in TRUTHS:
        return TRUTHS[word.literal().lower()]
    names = world.kinds.get(kind, [])
    if word.literal() in names:
        return names.index(word.literal()) + 1
    hint = world.kind_names[kind].hint(word.literal(), home) or (names and f" There are: {listing(names)}.") or ""
    raise mistake(f"`{word.literal()}` is not {kind.phrase()}.{hint}", word.place)


def _split(words: Node, separator: str) -> list[Node]:
    groups: list[list[Node]] = [[]]
    for word in words:
        if word.kind == separator:
            groups.append([])
        else:
            groups[-1].append(word)
    return [Node("words", group[0].place if group else words.place, tuple(group)) for group in groups]
