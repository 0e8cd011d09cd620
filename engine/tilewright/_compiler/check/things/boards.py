"""Declares boards, zones and the kinds of segment."""

from __future__ import annotations

from dataclasses import replace

from tilewright._compiler.check.environment import Environment, PlayerZone
from tilewright._compiler.compose.modules import Declared, Visibility
from tilewright._compiler.compose.symbols import Role
from tilewright._compiler.ir.nodes import Const, Expr
from tilewright._compiler.syntax import tree
from tilewright._errors import listing, mistake, suggestion
from tilewright._kernel.board.geometry import EDGE_MASK
from tilewright._program import Terrain, Zone
from tilewright._program.grid import FARTHEST
from tilewright._program.layout import ZONE_BITS, Bounds
from tilewright._program.types import BOARD, FIGURE_ZONE, NUMBER, PLAYER, TERRAIN, ZONE

_MAX_BOARDS = 127
_MAX_ZONES = (1 << ZONE_BITS) - 1
_TRAITS = ("on sides", "on halves", "inside", "wide", "fills the rest")


def declare_terrain(env: Environment, line: Declared[tree.Segment]) -> None:
    name, grid = line.node.name, env.grid
    for trait in line.node.traits:
        if trait.text not in _TRAITS:
            hint = suggestion(trait.text, _TRAITS) or f" It can be {listing((f'`{t}`' for t in _TRAITS), 'or')}."
            raise mistake(f"A segment cannot be `{trait.text}`.{hint}", trait.place)
    traits, place = [trait.text for trait in line.node.traits], line.node.traits[0].place
    ports_by_trait = {"on sides": grid.side_ports, "on halves": grid.half_ports, "inside": ()}
    where = [trait for trait in traits if trait in ports_by_trait]
    if len(where) != 1:
        raise mistake("A segment lies either `on sides`, `on halves` or `inside`.", place)
    ports, wide, fills = ports_by_trait[where[0]], "wide" in traits, "fills the rest" in traits
    if (wide and ports != grid.side_ports) or (fills and (ports != grid.half_ports or env.filler)):
        raise mistake("`wide` goes with `on sides`; one segment `on halves` can fill the rest.", place)
    if len(env.terrains) == EDGE_MASK:
        raise mistake(f"A game has at most {EDGE_MASK} kinds of segment.", name.place)
    number = env.add_kind(TERRAIN, env.symbols.define(Role.KIND, name, line.module))
    env.terrains.append(Terrain(name.text, number, ports, wide, fills))


def declare_board(env: Environment, line: Declared[tree.Board]) -> None:
    node, name = line.node, line.node.name.text
    changes = [change for change in env.composition.all_of(tree.ReplaceBoard) if change.node.name.text == name]
    if len(changes) > 1:
        raise mistake(f"The board `{name}` is replaced twice. Keep one.", *(change.node.place for change in changes))
    latest: Declared[tree.Board | tree.ReplaceBoard] = changes[0] if changes else line
    bounds = _bounds(env, latest.node.extent, latest.visibility)
    for entry in env.values.candidates(name, line.visibility):
        advice = f"To give it a rim, write `replace board {name}: from X,Y to X,Y`."
        raise mistake(f"`{entry.module}` has a `{name}` already. {advice}", node.name.place)
    zone = Zone(name, env.zone_count + 1, BOARD, node.is_per_player, "all", bounds, node.tiles_rotate)
    _add_zone(env, node.name, line.module, zone, [change.node.name for change in changes])


def require_board(env: Environment, line: Declared[tree.ReplaceBoard]) -> None:
    name, boards = line.node.name, [board.node.name.text for board in env.composition.all_of(tree.Board)]
    if name.text not in boards:
        raise env.report.unknown(name, f"There is no board `{name.text}`.{suggestion(name.text, boards)}")


def _bounds(env: Environment, extent: tree.Bounds | tree.Unbounded, visibility: Visibility) -> Bounds:
    if isinstance(extent, tree.Unbounded):
        return Bounds(-FARTHEST, -FARTHEST, FARTHEST, FARTHEST)
    edges = extent.west, extent.north, extent.east, extent.south
    west, north, east, south = (_coordinate(env, edge, visibility) for edge in edges)
    if not (-FARTHEST <= west <= east <= FARTHEST and -FARTHEST <= north <= south <= FARTHEST):
        message = f"A board runs from its north-west cell to its south-east cell, within {FARTHEST} of 0,0."
        raise mistake(message, extent.place)
    return Bounds(west, north, east, south)


def _coordinate(env: Environment, node: tree.Coordinate, visibility: Visibility) -> int:
    size, sign = node.size, -1 if node.is_negative else 1
    if isinstance(size, tree.Integer):
        return sign * size.value
    value = env.value_named(size, visibility, "parameter")
    if not isinstance(value, Expr) or value.type != NUMBER:
        raise mistake("A board's rim is a number, or a parameter that is one.", size.place)
    return sign * env.constants.value_of(value, size.place, "A board's rim")


def declare_zone(env: Environment, line: Declared[tree.Zone]) -> None:
    node = line.node
    viewers = ["all"] if node.holds_figures else ["all", "nobody", *["owner"] * node.is_per_player]
    if node.seen_by.text not in viewers:
        raise mistake(f"This zone can be seen by {listing((f'`{v}`' for v in viewers), 'or')}.", node.seen_by.place)
    zone_type = FIGURE_ZONE if node.holds_figures else ZONE
    zone = Zone(node.name.text, env.zone_count + 1, zone_type, node.is_per_player, node.seen_by.text)
    _add_zone(env, node.name, line.module, zone, [])


def _add_zone(env: Environment, name: tree.Name, module: str, zone: Zone, mentions: list[tree.Name]) -> None:
    _, most_players = env.players
    env.zone_count += most_players if zone.per_player else 1
    if env.zone_count > (most := _MAX_BOARDS if zone.type == BOARD else _MAX_ZONES):
        raise mistake(f"A game has at most {most} {zone.type}s, counting each player's.", name.place)
    env.zones.append(zone if module == env.composition.game.name else replace(zone, name=f"{module}.{zone.name}"))
    symbol = env.symbols.define(Role.ZONE, name, module)
    for mention in mentions:
        env.symbols.use(mention, symbol)
    if zone.per_player:
        env.members[PLAYER].add(symbol, PlayerZone(zone))
    else:
        env.values.add(symbol, Const(zone.type, zone.number))
