"""The river of a finished board is one that legal moves could have laid, and no such river is refused."""

import random

import pytest
import tilewright
from support import command, lines, played, record, slow, slow_except

RIVER = "carcassonne+river"
U_TURN = "R1 0,0 0; R9 1,0 0; R9 1,1 90"
BROKEN = "R1 0,0 0; R6 1,0 0; R6 1,1 0"
EARLY_LAKE = "R1 0,0 0; R6 1,0 0; R10 2,0 0"


def scored(setup, rules=RIVER):
    return tilewright.score(record("", rules, setup=setup, ended_early=True), backend="python")


def board(tiles):
    return [line if line.startswith("follower") else f"tile {line}" for line in lines(tiles)]


@pytest.mark.parametrize(
    ("tiles", "line", "rule", "cause"),
    [
        (U_TURN, 3, "no_u_turn", "R9 at 1,1 bends the same way as R9 at 1,0"),
        ("R9 1,1 90; R9 1,0 0; R1 0,0 0", 1, "no_u_turn", "R9 at 1,1 bends"),
        ("R1 0,0 0; R6 1,0 0; R9 2,0 90; R8 2,-1 0", 4, "no_u_turn", "R8 at 2,-1 bends"),
        ("R9 1,0 0; R7 1,1 180", 2, "no_u_turn", "R7 at 1,1 bends"),
        (BROKEN, 3, "unbroken", "R6 at 1,1 is not on the river that runs through 0,0"),
        ("R6 0,1 0; R6 1,1 0; R1 0,0 0", 1, "unbroken", "R6 at 0,1 is not on"),
        ("R10 0,1 0; R6 0,0 0; R6 1,0 0", 1, "unbroken", "R10 at 0,1 is not on"),
        (EARLY_LAKE, 3, "lake_last", "lake R10 at 2,0 is the last river tile, but the river lacks R2, R3"),
        ("R9 0,0 270; R9 1,0 0; R8 1,1 90; R7 0,1 270", 1, "from_spring", "has no spring"),
        ("R1 0,0 0; follower p1 0,0 NNW; R6 1,0 0", 2, "spring_bare", "stands on the spring"),
    ],
)
def test_a_river_that_no_play_could_lay_is_refused_at_its_tile(tiles, line, rule, cause):
    error = scored(board(tiles))["error"]
    assert (error["setup_line"], error["rule"]) == (line, f"consistent.river_{rule}") and cause in error["message"]


@pytest.mark.parametrize("tiles", [U_TURN, BROKEN])
def test_the_house_rules_leave_the_course_checked(tiles):
    assert scored(board(tiles), "carcassonne+house2004")["error"]["setup_line"] == 3


def test_the_expansions_leave_the_lake_checked():
    assert scored(board(EARLY_LAKE), f"{RIVER}+inns+traders")["error"]["rule"] == "consistent.river_lake_last"


def test_a_sheet_with_a_u_turn_is_refused_at_its_row(write):
    rows = "id,x,y,rotation,player,score\nR1,0,0,0,,\nR9,1,0,0,,\nR9,1,1,90,,\n,,,,Ann,3\n,,,,Bo,2\n"
    done = command("score", write(rows, "board.csv"), "--rules", RIVER, "--backend", "python")
    assert done.returncode == 1 and "row 4" in done.stderr and "bends the same way" in done.stderr


@pytest.mark.parametrize(
    "tiles",
    [
        "D 0,0 0; E 0,-1 180",
        "R2 0,0 0; E 0,-1 180",
        "R6 0,0 0; R10 1,0 0",
        "R1 0,0 0; R6 1,0 0; B 0,1 0",
        "R1 0,0 0; R9 1,0 0; R9 1,1 180",
        "R1 0,0 0; R9 1,0 0; R6 1,1 90; R9 1,2 90",
    ],
)
def test_a_part_of_a_legal_board_is_scored(tiles):
    assert scored(board(tiles))["status"] == "finished"


def board_of(view):
    tiles = ["tile {} {},{} {}".format(t["tile"], *t["cell"], t["rotation"]) for t in view["boards"]["land"]]
    return random.Random(len(tiles)).sample(tiles, len(tiles))


def test_the_lake_may_come_after_a_tile_that_had_no_place():
    game = played(
        RIVER,
        "draw R3; place 1,0 180; pass; draw R9; place 2,0 90; pass; draw R6; place 2,-1 90; pass;"
        "draw R8; place 2,-2 0; pass; draw R5; place 1,-2 90; pass; draw R9; place 0,-2 270; pass;"
        "draw R2; draw R7; draw R6; draw R4; draw R10; place 0,-1 90; pass",
    )
    assert game.view(0)["zones"]["box"]["count"] == 4
    assert scored(board_of(game.view(0)))["status"] == "finished"


def refusals_of_random_games(rules, seeds, moves=45):
    """Returns the rules that refuse any early board of random games, which often lift or discard tiles."""
    loaded, refusals = tilewright.load(rules, backend="python"), set()
    for seed in seeds:
        game, generator = loaded.new_game(2, seed, setup=["score p1 90", "score p2 90"]), random.Random(seed)
        for _ in range(moves):
            legal = game.legal_moves()
            rare = [move for move in legal if move.startswith(("lift", "discard")) and generator.random() < 0.3]
            game.play(generator.choice(rare or legal))
            view = game.view(0)
            if "pass" in game.legal_moves():
                result = scored(board_of(view), rules)
                refusals.add(result["error"].get("rule", result["error"]["message"]) if "error" in result else None)
    return refusals


@pytest.mark.parametrize(
    "rules", [RIVER, slow(f"{RIVER}+relocate_tile"), slow(f"{RIVER}+river_look_ahead+sell_tile+open_display")]
)
def test_no_board_of_a_random_game_is_refused(rules):
    assert refusals_of_random_games(rules, range(12)) == {None}


CHANGES = [
    "drop placeable.no_u_turn",
    "drop placeable.no_u_turn when count land.tiles > 2",
    "replace placeable.no_u_turn with yes",
    "replace bend with none",
    "drop placing.river",
    "drop placeable.continues",
    "drop drawable.lake_last",
    "drop drawable.river_first",
    "drop drawable",
    "replace start_tile with R6.tile\nprefer mine over river",
    "replace start_tile with D.tile\nprefer mine over river",
    "replace R1.count with 2\nreplace R9.count with 6\ndrop R2",
    "tile fork, 3 copies: river W N S\ntile pond: river W; lake",
    "tile two_bends, 3 copies: river W N; river E S",
    "action discard at place:\n  move tile to box\n  go to draw",
    "step thin in game, after start, before turns:\n  chance remove(t in bag where t.is_river): move t to box",
    "uses relocate_tile\ndrop lift.dry",
]


@pytest.mark.parametrize("change", slow_except(CHANGES, "drop placeable.no_u_turn", "drop drawable.lake_last"))
def test_no_board_is_refused_that_a_variant_allows(variant, monkeypatch, change):
    monkeypatch.chdir(variant(f"needs river\n{change}").parent)
    assert refusals_of_random_games(f"{RIVER}+./mine.rules", range(4)) == {None}


@pytest.mark.parametrize(
    ("change", "allowed", "refused"),
    [
        ("drop placeable.no_u_turn", U_TURN, BROKEN),
        slow("drop consistent.river_no_u_turn", U_TURN, BROKEN),
        ("drop drawable.lake_last", EARLY_LAKE, U_TURN),
        ("drop claimable.dry", "R6 0,0 0; follower p1 0,0 E", U_TURN),
        slow("replace spots with land.tiles.segments", "R1 0,0 0; follower p1 0,0 NNW", U_TURN),
    ],
)
def test_a_variant_lifts_only_the_checks_that_follow_from_what_it_changes(
    variant, monkeypatch, change, allowed, refused
):
    monkeypatch.chdir(variant(f"needs river\n{change}").parent)
    assert scored(board(allowed), f"{RIVER}+./mine.rules")["status"] == "finished"
    assert scored(board(refused), f"{RIVER}+./mine.rules")["error"]["setup_line"] == 3
