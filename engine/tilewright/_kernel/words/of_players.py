"""The words about players and their figures."""

from __future__ import annotations

from collections.abc import Iterator

from tilewright._kernel.memory import (
    asked,
    fiber,
    figure_kind,
    figure_owner,
    figure_segment,
    figure_tile,
    figure_zone,
    player_count,
    player_figures,
    score,
    segment_root,
    tile_cell,
)


def all_seats() -> Iterator[int]:
    for player in range(1, player_count[0] + 1):
        yield player


def count_seats() -> int:
    return player_count[0]


def player_in_seat(seat: int) -> int:
    return seat if player_count[0] >= seat else 0


def player_to_move() -> int:
    return asked[fiber[0]]


def score_of(player: int) -> int:
    return score[player]


def player_after(steps: int, player: int) -> int:
    """Return the player some seats to the left. The first follows none, so that a round can start from there."""
    return (player - 1 + steps) % player_count[0] + 1 if player or steps > 0 else 0


def opponents_of(player: int) -> Iterator[int]:
    for steps in range(1, player_count[0] if player else 1):
        yield player_after(steps, player)


def figures_of_player(player: int) -> Iterator[int]:
    for figure in range(player_figures[player], player_figures[player + 1]):
        yield figure


def supply_of(player: int) -> Iterator[int]:
    for figure in range(player_figures[player], player_figures[player + 1]):
        if figure_zone[figure] == 0:
            yield figure


def end_of_figures() -> int:
    """Return the first figure that belongs to an empty seat."""
    return player_figures[player_count[0] + 1]


def all_figures() -> Iterator[int]:
    for figure in range(1, end_of_figures()):
        yield figure


def figures_in_zone(zone: int) -> Iterator[int]:
    if zone:
        for figure in range(1, end_of_figures()):
            if figure_zone[figure] == zone:
                yield figure


def figures_on_tile(tile: int) -> Iterator[int]:
    if tile:
        for figure in range(1, end_of_figures()):
            if figure_tile[figure] == tile:
                yield figure


def kind_of_figure(figure: int) -> int:
    return figure_kind[figure]


def owner_of_figure(figure: int) -> int:
    return figure_owner[figure]


def tile_of_figure(figure: int) -> int:
    return figure_tile[figure]


def cell_of_figure(figure: int) -> int:
    return tile_cell[figure_tile[figure]]


def segment_of_figure(figure: int) -> int:
    return figure_segment[figure]


def feature_of_figure(figure: int) -> int:
    return segment_root[figure_segment[figure]]
