"""The geometry that a Program holds, on the square and on a grid with another number of sides."""

import random

import pytest
from tilewright._program import Grid
from tilewright._program.grid import FARTHEST, POSITION_MASK, SQUARE

SIX_SIDES = Grid(
    side_names="abcdef",
    rim=[side + part for side in "ABCDEF" for part in ("1", "", "2")],
    steps=((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)),
    corner_steps=(),
)


def points(*names):
    return [SQUARE.rim.index(name) for name in names]


def test_ports_are_the_sides_and_then_the_halves():
    assert " ".join(SQUARE.ports) == "N E S W NNW NNE ENE ESE SSE SSW WSW WNW"


@pytest.mark.parametrize(
    ("reached", "spots"),
    [(["W"], "W N E S"), (["S", "W"], "S N N E"), (["WNW", "NNW"], "NNW NNE ESE SSW")],
)
def test_a_spot_is_the_first_port_of_the_turned_segment(reached, spots):
    assert [SQUARE.spot(points(*reached), turns) for turns in range(4)] == spots.split()


def test_cells_come_back_from_their_packing_and_step_to_their_neighbours():
    numbers = random.Random(1)
    coordinates = [-FARTHEST, FARTHEST, 0, *(numbers.randint(-FARTHEST, FARTHEST) for _ in range(20))]
    for x in coordinates:
        for y in coordinates:
            cell = SQUARE.cell(x, y, board := numbers.randint(1, 127))
            assert (SQUARE.coordinates(cell), SQUARE.board_of(cell)) == ((x, y), board)
            assert cell & POSITION_MASK == SQUARE.cell(x, y) != 0
            around = [SQUARE.cell(x + dx, y + dy, board) for dx, dy in SQUARE.steps + SQUARE.corner_steps]
            assert [cell + step for step in SQUARE.cell_steps()] == around


@pytest.mark.parametrize(("grid", "angle"), [(SQUARE, 90), (SIX_SIDES, 60)])
def test_a_stored_rotation_keeps_its_turns_whatever_the_symmetry(grid, angle):
    stored = [grid.distinct_rotations(count) for count in grid.symmetries]
    assert len({rotation for own in stored for rotation in own}) == sum(grid.symmetries)
    for own in stored:
        assert [grid.degrees(rotation) for rotation in own] == [angle * turns for turns in range(len(own))]
        assert [grid.turns_of_degrees(grid.degrees(rotation)) for rotation in own] == list(map(grid.turns, own))


def test_ports_follow_from_the_number_of_sides():
    assert SIX_SIDES.port_names([SIX_SIDES.rim.index("F"), SIX_SIDES.rim.index("E2")], 2) == ["B", "A2"]
