"""Each construct gives the stated value on both back ends."""

import pytest
import tilewright
from support import VILLAGE, played

POSITION = "tile D 0,0 0; tile F 0,-1 90; tile U 1,0 0; tile B 0,1 0; follower p1 0,0 N; follower p2 1,0 E"
HELPERS = """
    parameter seven = 7
    parameter mode = fast, one of slow, fast
    kinds of fruit with price 2, mix apple/pear + plum: apple, pear
    kinds of fruit: plum
    each fruit shows price = 1, mix: list of choice of fruit
    define origin = land.at(0, 0)
    define town = (first of origin.tile.segments_of(city)).feature
    define total(all: list of number) = sum of all
    define doubled(all: list of number) = 2 * n for n in all
    to clear(cell): move cell.tile to box
"""
NUMBERS = {
    "-seven / 2": -4,
    "seven / -2": -4,
    "-seven mod 3": 2,
    "seven mod -3": -2,
    "2 + 3 * 4 - (1 - 2)": 15,
    "sum of (n * n) for n in 1 to 4": 30,
    "count n in 5 to 1": 0,
    "least of [3, -1, 2] + greatest of [-3, -2]": -3,
    "first of [4, 5] * last of [4, 5]": 20,
    "count distinct [1, 2, 1, 0, 0]": 3,
    "sum of ([1, 2, 3] + [3] except 2)": 7,
    "sum of n in [1, 2, 3, 4] with greatest n mod 2": 4,
    "sum of n in [1, 2, 3, 4] where n > 1 with least n": 2,
    "sum of (a * b) for a in 1 to 2, b in a to 2": 7,
    "total(doubled([1, 2])) + total([])": 6,
    "count n reached from 1 by (m in [n * 2, n * 3] where m < 10)": 7,
    "sum of (kinds of fruit).price": 5,
    "count apple.mix + count (first of apple.mix)": 4,
    "count town.tiles + town.pennants + town.open_ends": 4,
    "count land.features": 7,
    "count land.frontier": 8,
    "count origin.tile.beside * 10 + count origin.tile.around": 33,
    "count origin.around + origin.towards(south).y": 9,
    "land.at(0, -1).tile.rotation.degrees": 90,
    "count p1.supply + count figures": 20,
    "count land.at(9, 9).tile.segments + land.at(9, 9).tile.cell.x": 0,
    "count [p1, p3, none]": 1,
    "[10, 6, 3][2] + [1][2] + [1][0] + abs(-seven) + (first of land).position": 14,
    "suppose clear(origin): count land.features": 8,
    "(suppose clear(origin): count p1.supply) * 10 + count p1.supply": 76,
}
TRUTHS = {
    "every n in 1 to 3 has n < 4": True,
    "no n in 1 to 3 where n > 2": False,
    "some t in land where t is a B and t.cell.y is 1": True,
    "mode is fast and not (mode is slow or seven != 7)": True,
    "p2.next is p1 and p1.previous is p2 and p2 is in p1.opponents": True,
    "origin.tile is in bag": False,
    "origin.facing(north) is city and north.opposite is south": True,
    "some f in town.borders where f is a field": True,
    "(first of town.figures).owner is p1": True,
    "pear is in first of apple.mix": True,
    "p3 exists": False,
    "seven is in 1 to 7": True,
}


@pytest.mark.both_backends
def test_formulas(variant, backend):
    cases = NUMBERS | {f"1 if {text} else 0": int(value) for text, value in TRUTHS.items()}
    names = {f"case{index}": text for index, text in enumerate(cases)}
    lines = "".join(f"\n      p1 scores {text} under {name}" for name, text in names.items())
    path = variant(f"{HELPERS}\n    step measure in game, before turns:{lines}")
    points = played(["carcassonne", path], backend=backend, setup=POSITION).view(0)["categories"]
    assert {text: points.get(name, [0])[0] for name, text in names.items()} == cases


FAILURES = {
    "p1 scores 2147483647 + count land under cities": "grew too large",
    "p1 scores 65536 * 65536 * count land under cities": "grew too large",
    "p1 scores 1 / p1.score under cities": "divided by zero",
    "while yes: played = 1": "without waiting",
    "played = count n in 1 to 2000000000": "without waiting",
    "p5 scores 1 under cities": "was none",
    "put first of bag at tile.cell": "already",
    "stand first of p1.supply on first of bag": "lies on a board",
    "for n in 1 to 5000: played = n": "too long",
}


def test_a_rule_that_fails_names_its_line_and_leaves_the_game_unchanged(variant, backend):
    actions = [f"action fail{index} at deploy:\n  {line}" for index, line in enumerate(FAILURES)]
    game = played(["carcassonne", variant("\n".join(actions))], "draw E; place 0,-1 180", backend)
    before = game.view(0)
    for index, (line, message) in enumerate(FAILURES.items()):
        with pytest.raises(tilewright.RulesError, match=message) as caught:
            game.play(f"fail{index}")
        assert caught.value.problems[0].place.text.strip() == line
        assert game.view(0) == before
    game.play("follower S")
    assert game.scores == [4, 0]


def test_a_step_with_no_legal_move_is_reported(variant):
    game = played(["carcassonne", variant("add place.never: no")], "draw E")
    with pytest.raises(tilewright.RulesError, match="No move was legal"):
        game.legal_moves()


def test_a_lifted_tile_splits_its_features_and_frees_its_cell(variant, backend):
    lift = """
        action lift at choose:
          choose cell in land.tiles.cell
          hold(cell.tile)
          go to place
    """
    setup = "tile U 0,0 0; tile U 1,0 0; tile U 2,0 0; follower p1 0,0 E"
    game = played(["carcassonne", variant(lift)], "lift 1,0", backend, setup=setup)
    assert {"place 1,0 0", "place 3,0 0"} <= set(game.legal_moves()) and "place 1,1 0" not in game.legal_moves()
    game.play("place 3,0 0")
    assert "follower E" in game.legal_moves()


def test_a_step_can_wait_in_the_middle_of_scoring(variant, backend):
    gamble = """
        each player has stakes: list of number
        step bet in play, after deploy:
          for feature in tile.features, other in player.opponents where feature.finished:
            let size = count feature.tiles
            ask other
        action bet at bet:
          choose amount in 0 to size
          include amount among other.stakes
          other scores sum of other.stakes under bets
    """
    game = played(["carcassonne", variant(gamble)], VILLAGE, backend, players=3)
    assert (game.to_move, game.legal_moves()) == ((1,), ["bet 0", "bet 1", "bet 2"])
    game.play("bet 2")
    game.play("bet 1")
    assert game.scores == [4, 2, 1] and game.view(0)["player_state"][1] == {"mine.stakes": [2]}
