"""Draws a position. It reads nothing but a view, so it cannot show what is hidden."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tilewright._program import Zone
from tilewright._program.types import BOARD, FIGURE_ZONE
from tilewright._render import plain_art
from tilewright._render.art import art_of, seat_badge
from tilewright._render.board import board_block
from tilewright._render.legend import legend
from tilewright._render.svg import (
    CARD,
    FAINT_INK,
    GAP,
    INK,
    RULE,
    Block,
    clipped,
    in_column,
    in_rows,
    line_of_text,
    moved,
    text,
)
from tilewright._runtime.match import Match
from tilewright._runtime.runtime import Runtime
from tilewright._runtime.views.view import view_for

_CARD_WIDTH = 250
_PADDING = 10
_TILE_IN_ZONE = 80
_MAX_IN_ZONE = 24


def picture_of_match(match: Match, player: int | None = None) -> str:
    """As a player, counted from 0, or an onlooker sees it. Any number of these can stand in one HTML page."""
    return picture_of_view(match.runtime, view_for(match, 0 if player is None else player + 1))


def picture_of_view(runtime: Runtime, view: dict[str, Any]) -> str:
    return _Position(runtime, view).picture()


class _Position:
    def __init__(self, runtime: Runtime, view: dict[str, Any]) -> None:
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

    def own(self, owner: int | None) -> list[Zone]:
        return [zone for zone in self.zones if zone.per_player == (owner is not None)]

    def content(self, key: str, zone: Zone, owner: int | None) -> Any:
        return self.view[key][zone.name] if owner is None else self.view[key][zone.name][owner]

    def figures_in(self, zone: Zone, owner: int | None) -> list[dict[str, Any]]:
        return [f for f in self.view["figures"] if (f["place"], f["place_owner"]) == (zone.name, owner)]

    def boards(self, owner: int | None) -> Block:
        boards, blocks = [zone for zone in self.own(owner) if zone.type == BOARD], []
        for board in boards:
            tiles, figures = self.content("boards", board, owner), self.figures_in(board, owner)
            blocks += [_caption(board)] * (len(boards) > 1)
            blocks.append(board_block(self.art, self.document, board, tiles, figures))
        return in_column(blocks, 2)

    def cards(self) -> list[Block]:
        """One for each player, all of one size."""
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
            cards.append(Block(frame + moved(content.svg, _PADDING, _PADDING), width, height))
        return cards

    def heading(self, player: int, width: float) -> Block:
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
        return Block("".join(parts), width, 32)

    def supply(self, owner: int | None) -> Block:
        return self.figures([f for f in self.view["figures"] if f["place"] is None and f["owner"] == owner])

    def figures(self, figures: list[dict[str, Any]]) -> Block:
        blocks = []
        for (kind, owner), count in Counter((figure["kind"], figure["owner"]) for figure in figures).items():
            label = line_of_text(f"\u00d7{count}" if count > 1 else "", 13)
            svg = self.document.figure(self.art.figure(kind, owner), 18, 19)
            blocks.append(Block(svg + moved(label.svg, 36, 12) * (count > 1), 36 + label.width, 38))
        return in_rows(blocks, _CARD_WIDTH, 6)

    def places(self, owner: int | None, width: float) -> Iterator[Block]:
        """The zones that hold something."""
        for zone in self.own(owner):
            if zone.type == FIGURE_ZONE:
                content = self.figures(self.figures_in(zone, owner))
            else:
                content = Block() if zone.type == BOARD else self.tiles(self.content("zones", zone, owner), width)
            if content.svg:
                yield in_column([_caption(zone), content], 3)

    def tiles(self, zone: dict[str, Any], width: float) -> Block:
        size = _TILE_IN_ZONE

        def pile(label: str) -> Block:
            count = text(label, size / 2, size / 2 + 7, 20, "middle", "#fff", bold=True)
            return Block(self.document.tile(plain_art.BACK, size=size) + count, size, size)

        if zone["tiles"] is None:
            return pile(str(zone["count"])) if zone["count"] else Block()
        shown = zone["tiles"][:_MAX_IN_ZONE]
        blocks = [Block(self.document.tile(self.art.tile(tile).svg, size=size), size, size) for tile in shown]
        more = zone["count"] - len(shown)
        return in_rows([*blocks, pile(f"+{more}") if more else Block()], width, 4)


def _short(name: str) -> str:
    return name.rpartition(".")[2].replace("_", " ")


def _caption(zone: Zone) -> Block:
    return line_of_text(clipped(_short(zone.name), 12, _CARD_WIDTH), 12, FAINT_INK)


def _counters(state: dict[str, Any], width: float) -> Iterator[Block]:
    """What a player has: his numbers that are not 0, and his lists of names."""
    for name, value in state.items():
        if isinstance(value, dict):
            yield from _counters(value, width)
        elif value and (type(value) is int or (isinstance(value, list) and all(type(v) is str for v in value))):
            words = ", ".join(value) if isinstance(value, list) else str(value)
            yield line_of_text(clipped(f"{_short(name)}: {words}", 12, width), 12)
