"""Draws a position. It reads nothing but a view, so it cannot show what is hidden."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping

from tilewright._data.annotations import JsonValue
from tilewright._data.views import FigureView, View, ZoneView
from tilewright._program import Zone
from tilewright._program.types import BOARD, FIGURE_ZONE
from tilewright._render import plain_art
from tilewright._render.art import art_of, seat_badge
from tilewright._render.board import board_box
from tilewright._render.legend import legend
from tilewright._render.svg import (
    CARD,
    FAINT_INK,
    GAP,
    INK,
    RULE,
    Box,
    clipped,
    in_column,
    in_rows,
    line_of_text,
    moved,
    text,
)
from tilewright._render.view_parts import board_in, zone_in
from tilewright._runtime.match import Match
from tilewright._runtime.runtime import Runtime
from tilewright._runtime.views.view import view_for

_CARD_WIDTH = 250
_PADDING = 10
_TILE_IN_ZONE = 80
_MAX_IN_ZONE = 24


def picture_of_match(match: Match, player: int | None = None) -> str:
    """Draw a game as an onlooker or a player, counted from 0, sees it. An HTML page can hold many such pictures."""
    return picture_of_view(match.runtime, view_for(match, 0 if player is None else player + 1))


def picture_of_view(runtime: Runtime, view: View) -> str:
    return _Position(runtime, view).picture()


class _Position:
    def __init__(self, runtime: Runtime, view: View) -> None:
        self.view = view
        self.zones = runtime.program.zones
        self.art = art_of(runtime)
        self.document = self.art.document()

    def picture(self) -> str:
        view = self.view
        boards = self.boards(None)
        cards = self.cards()
        has_own_boards = any(zone.type == BOARD and zone.per_player for zone in self.zones)
        across = len(cards) if len(cards) <= (3 if has_own_boards else 4) else math.ceil(len(cards) / 2)
        width = max(boards.width, across * (cards[0].width + GAP))
        spare = in_rows([self.supply(None), *self.places(None, width)], width)
        title = view["game"] + (", final position" if view["is_over"] else "")
        if view["player"] is not None:
            title += f", as {clipped(view['players'][view['player']], 15, 200)} sees it"
        key = legend(self.art, self.document, width)
        page = in_column([line_of_text(title, 15, FAINT_INK), in_rows(cards, width), boards, spare, key])
        scores = ", ".join(f"{name} {score}" for name, score in zip(view["players"], view["scores"], strict=True))
        return self.document.finished(page, f"{title}: {scores}")

    def zones_of(self, owner: int | None) -> list[Zone]:
        return [zone for zone in self.zones if zone.per_player == (owner is not None)]

    def figures_in(self, zone: Zone, owner: int | None) -> list[FigureView]:
        return [f for f in self.view["figures"] if (f["place"], f["place_owner"]) == (zone.name, owner)]

    def boards(self, owner: int | None) -> Box:
        boards, boxes = [zone for zone in self.zones_of(owner) if zone.type == BOARD], []
        for board in boards:
            tiles, figures = board_in(self.view, board.name, owner), self.figures_in(board, owner)
            boxes += [_caption(board)] * (len(boards) > 1)
            boxes.append(board_box(self.art, self.document, board, tiles, figures))
        return in_column(boxes, 2)

    def cards(self) -> list[Box]:
        """Draw a card for each player, with that player's score and belongings. All cards have one size."""
        players = range(len(self.view["players"]))
        boards = [self.boards(player) for player in players]
        width = max(_CARD_WIDTH, *(board.width for board in boards))
        contents = [
            in_column(
                [
                    self.heading(player, width),
                    in_rows(_counters(self.view["player_state"][player], width), width, 6),
                    self.supply(player),
                    boards[player],
                    in_rows(self.places(player, width), width),
                ],
                6,
            )
            for player in players
        ]
        width, height = width + 2 * _PADDING, max(content.height for content in contents) + 2 * _PADDING
        cards = []
        for player, content in enumerate(contents):
            stands_out = player in self.view["to_move"] or player in self.view["winners"]
            border = f'stroke="{INK}" stroke-width="2"' if stands_out else f'stroke="{RULE}"'
            frame = f'<rect width="{width:.0f}" height="{height:.0f}" rx="8" fill="{CARD}" {border}/>'
            cards.append(Box(frame + moved(content.svg, _PADDING, _PADDING), width, height))
        return cards

    def heading(self, player: int, width: float) -> Box:
        view = self.view
        status = "wins" if player in view["winners"] else "to move" if player in view["to_move"] else ""
        score = str(view["scores"][player])
        name = clipped(view["players"][player], 17, width - 40 - 16 * len(score))
        parts = (
            moved(seat_badge(player), 13, 15),
            text(name, 33, 15 if status else 21, 16, bold=True),
            text(status, 33, 29, 11, fill=FAINT_INK) if status else "",
            text(score, width, 23, 23, "end", bold=True),
        )
        return Box("".join(parts), width, 32)

    def supply(self, owner: int | None) -> Box:
        return self.figures([f for f in self.view["figures"] if f["place"] is None and f["owner"] == owner])

    def figures(self, figures: list[FigureView]) -> Box:
        boxes = []
        for (kind, owner), count in Counter((figure["kind"], figure["owner"]) for figure in figures).items():
            label = line_of_text(f"\u00d7{count}" if count > 1 else "", 13)
            svg = self.document.figure(self.art.figure(kind, owner), 18, 19)
            boxes.append(Box(svg + moved(label.svg, 36, 12) * (count > 1), 36 + label.width, 38))
        return in_rows(boxes, _CARD_WIDTH, 6)

    def places(self, owner: int | None, width: float) -> Iterator[Box]:
        """Draw the zones that hold something."""
        for zone in self.zones_of(owner):
            if zone.type == FIGURE_ZONE:
                content = self.figures(self.figures_in(zone, owner))
            else:
                content = Box() if zone.type == BOARD else self.tiles(zone_in(self.view, zone.name, owner), width)
            if content.svg:
                yield in_column([_caption(zone), content], 3)

    def tiles(self, zone: ZoneView, width: float) -> Box:
        size = _TILE_IN_ZONE

        def pile(label: str) -> Box:
            count = text(label, size / 2, size / 2 + 7, 20, "middle", "#fff", bold=True)
            return Box(self.document.tile(plain_art.BACK, size=size) + count, size, size)

        if zone["tiles"] is None:
            return pile(str(zone["count"])) if zone["count"] else Box()
        shown = zone["tiles"][:_MAX_IN_ZONE]
        boxes = [Box(self.document.tile(self.art.tile(tile).svg, size=size), size, size) for tile in shown]
        more = zone["count"] - len(shown)
        return in_rows([*boxes, pile(f"+{more}") if more else Box()], width, 4)


def _short(name: str) -> str:
    return name.rpartition(".")[2].replace("_", " ")


def _caption(zone: Zone) -> Box:
    return line_of_text(clipped(_short(zone.name), 12, _CARD_WIDTH), 12, FAINT_INK)


def _counters(state: Mapping[str, JsonValue], width: float) -> Iterator[Box]:
    """Write what a player has: the numbers that are not 0, and the lists of names."""
    for name, value in state.items():
        if isinstance(value, dict):
            yield from _counters(value, width)
        elif value and (type(value) is int or (isinstance(value, list) and all(type(v) is str for v in value))):
            words = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
            yield line_of_text(clipped(f"{_short(name)}: {words}", 12, width), 12)
