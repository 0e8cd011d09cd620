"""Finished Carcassonne boards are scored without their moves, from records and from sheets."""

import json
import random

import pytest
import tilewright
from support import DATA, EVERYTHING, ROOT, command, lines, record, scored_sheet
from support.sheet_forms import as_text

BOARD = (DATA / "format-1/board.csv").read_text()
NAMES = ["Ann", "Bo", "Cy", "Di"]
GOODS = ["wine", "grain", "cloth"]
OFFICES = {"bishop": "bishop", "innkeeper": "innkeeper", "toll_keeper": "toll"}
PAUSE = """variant pause for carcassonne
  step pause in ending, before final_scoring: ask p1
  action go_on at pause
"""


def scored(tmp_path, text, rules=EVERYTHING):
    (tmp_path / "board.csv").write_text(text, "utf-8")
    return scored_sheet(tmp_path / "board.csv", rules)


def as_record(setup, rules="carcassonne+house2004", players=2):
    return tilewright.score(record("", rules, players, setup=setup, ended_early=True), backend="python")


@pytest.fixture(scope="module")
def pause(tmp_path_factory):
    path = tmp_path_factory.mktemp("pause") / "pause.rules"
    path.write_text(PAUSE)
    return path


def played_to_the_end(rules, players, seed):
    """Returns the view before the final scoring, and the scores after it. It favours rare figures."""
    game, generator = tilewright.load(rules, backend="python").new_game(players, seed), random.Random(seed)
    while (moves := game.legal_moves()) != ["go_on"]:
        rare = [move for move in moves if move.split()[0] in ("builder", "pig", *OFFICES.values())]
        holds_back = "pass" in moves and generator.random() < 0.6
        game.play(generator.choice(rare or (["pass"] if holds_back else moves)))
    view = game.view(0)
    game.play("go_on")
    return view, game.scores


def figures_of(view):
    """Returns the owner, the word and the spot of each figure, by its cell."""
    standing = [figure for figure in view["figures"] if figure["cell"]]
    return {
        tuple(f["cell"]): (f["owner"], OFFICES.get(f["state"]["role"], f["kind"]), f["spot"] or "") for f in standing
    }


def wares_of(view):
    return [state.get("traders.wares", {}) for state in view["player_state"]]


def setup_of(view, generator):
    tiles = ["tile {} {},{} {}".format(t["tile"], *t["cell"], t["rotation"]) for t in view["boards"]["land"]]
    followers, helpers = [], []
    for (x, y), (owner, word, spot) in figures_of(view).items():
        line = f"{word} p{owner + 1} {x},{y} {'' if word in OFFICES.values() else spot}"
        (helpers if word in ("builder", "pig") else followers).append(line)
    counts = [f"score p{seat} {points}" for seat, points in enumerate(view["scores"], 1)]
    counts += [f"goods p{seat} {g} {n}" for seat, wares in enumerate(wares_of(view), 1) for g, n in wares.items()]
    return [line for part in (tiles + counts, followers, helpers) for line in generator.sample(part, len(part))]


def sheet_of(view, generator):
    figures, (east, south) = figures_of(view), (generator.randint(-500, 500) for _ in "xy")
    rows = []
    for tile in view["boards"]["land"]:
        (x, y), (owner, word, spot) = tile["cell"], figures.get(tuple(tile["cell"]), (None, "", ""))
        rows.append([tile["tile"], x + east, y + south, tile["rotation"], word and NAMES[owner], word, spot])
    for name, points, wares in zip(NAMES, view["scores"], wares_of(view), strict=False):
        rows.append(["", "", "", "", name, "", "", points, *(wares.get(good) or "" for good in GOODS)])
    generator.shuffle(rows)
    return as_text([["id", "x", "y", "rotation", "player", "figure", "spot", "score", *GOODS], *rows])


@pytest.mark.parametrize(
    ("rules", "seeds", "words"),
    [
        ("carcassonne", range(3), {"follower"}),
        (EVERYTHING, range(3), {"follower", "big", "builder", "pig"}),
        ("carcassonne+house2004", range(3), {"follower", "big", "builder", "pig", "bishop", "innkeeper", "toll"}),
    ],
)
def test_the_last_board_of_a_game_gets_that_games_final_scores(tmp_path, pause, rules, seeds, words):
    met = set()
    for seed in seeds:
        players, generator = 2 + seed % 3, random.Random(seed)
        view, final = played_to_the_end([*rules.split("+"), pause], players, seed)
        assert final != view["scores"]
        result = as_record(setup_of(view, generator), rules, players)
        assert result.get("scores") == final, result
        result = scored(tmp_path, sheet_of(view, generator), rules)
        assert dict(zip(result["players"], result["scores"], strict=True)) == dict(zip(NAMES, final, strict=False))
        met |= {word for _, word, _ in figures_of(view).values()}
    assert met == words
    *rest, last = (line for line in setup_of(view, generator) if line.startswith("tile"))
    astray = [*rest, f"tile {last.split()[1]} 99,99 0"]
    assert as_record(astray, rules, players)["error"]["rule"] == "consistent.connected"


def test_the_first_board_sheet_format_still_opens():
    done = command("score", DATA / "format-1/board.csv", "--rules", EVERYTHING, "--json", "--backend", "python")
    result = json.loads(done.stdout)
    assert (result["players"], result["scores"], result["winners"]) == (["Ann", "Bo", "Cy"], [16, 17, 17], [1, 2])
    assert result["categories"]["goods"] == [0, 0, 10] and result["categories"]["earlier"] == [12, 9, 7]


def test_the_example_board_is_scored(tmp_path):
    result = scored(tmp_path, (ROOT / "examples/board.csv").read_text(), "carcassonne+house2004")
    assert result["scores"] == [34, 35, 30]


def test_a_score_can_stand_beside_a_figure(tmp_path):
    moved = BOARD.replace("Ann,follower,ENE,", "Ann,follower,ENE,12").replace(",,,,Ann,,,12,,,\n", "")
    assert scored(tmp_path, moved)["scores"] == [16, 17, 17]


@pytest.mark.parametrize(
    ("old", "new", "row", "column", "cause"),
    [
        ("U,2,0,0", "U,2,0,90", 6, "id, x, y and rotation", "would touch a road to its west. Check both tiles"),
        ("U,2,0,0", "U,1,0,0", 6, "id, x, y and rotation", "a tile at 1,0 already"),
        ("U,2,0,0", "U,2,0,45", 6, "rotation", "Write 0, 90, 180 or 270"),
        ("U,2,0,0", "U,2,,0", 6, "y", "must not be empty"),
        ("U,2,0,0", "U,2,9999,0", 6, "x and y", "not on the board"),
        ("U,2,0,0", "TB99,2,0,0", 6, "id", "Did you mean `TB9`?"),
        ("U,2,0,0", "TB2,9,9,0", 6, "id", "No tile TB2 is left"),
        ("B,0,1", "B,0,2", 8, "id, x, y and rotation", "The tile B at 0,2 is cut off"),
        ("D,0,0,0", "B,7,7,0,,,\nD,0,0,0", 2, "id, x, y and rotation", "The tile B at 7,7 is cut off"),
        ("follower,ENE", "follower,NE", 2, "spot", "not a spot"),
        ("follower,ENE", "follower,S", 2, "spot", "On offer: N, E"),
        ("follower,ENE", "follower,", 2, "spot", "must not be empty"),
        ("follower,ENE", ",ENE", 2, "player", "has no `figure`"),
        ("Ann,follower", ",follower", 2, "player", "names its player"),
        ("Ann,follower", "Anne,follower", 2, "score", "No row gives Anne's score. Did you mean `Ann`?"),
        ("Ann,follower", "Ann,bishop", 2, "figure", "Write follower, big, builder or pig, or name the variant"),
        ("Bo,follower", "Bo,big", 8, "figure, x, y and spot", "Bo has no big follower left"),
        ("90,,,", "90,Cy,follower,E", 4, "figure, x, y and spot", "finished city. Add its points to the score"),
        ("Bo,builder", "Cy,builder", 6, "figure, x, y and spot", "Cy has no follower on that road"),
        ("builder,E", "builder,NNE", 6, "figure, x, y and spot", "A builder stands on a city or a road"),
        ("pig,NNE", "pig,E", 7, "figure, x, y and spot", "A pig stands on a field"),
        ("pig,NNE", "pig,SSE", 7, "figure, x, y and spot", "Ann has no follower on that field"),
        ("7,1,,", "7,2,,", 11, "wine", "show 1 wine, but the players hold 2"),
        ("7,1,,", "7,,,", 11, "wine", "show 1 wine, but the players hold 0"),
        ("7,1,,", "7,-1,,", 11, "wine", "fewer than 0"),
        ("Bo,,,9", ",,,9", 10, "player", "names its player"),
        ("Bo,,,9", "Bo,,,1.200", 10, "score", "a mark for thousands"),
        ("wine", "vine", 1, "vine", "Did you mean `wine`?"),
        ("7,1,,", "7,1,," + "".join(f"\n,,,,{name},,,0" for name in "DEFG"), 15, "player", "1 to 6 players, not 7"),
    ],
)
def test_a_bad_board_sheet_names_the_row_the_cause_and_the_fix(tmp_path, old, new, row, column, cause):
    with pytest.raises(tilewright.RulesError) as caught:
        scored(tmp_path, BOARD.replace(old, new, 1))
    (problem,) = caught.value.problems
    assert (problem.place.line, problem.place.cell) == (row, column) and cause in problem.message


EIGHT_MONKS = "; ".join(f"tile U {x},0 0; follower p1 {x},0 SSE" for x in range(8))
SURROUNDED = "; ".join(f"tile {t}" for t in ("B 0,0 0", "B 1,0 0", "B -1,0 0", "B 0,1 0", "E 1,1 180", "E -1,1 180"))


@pytest.mark.parametrize(
    ("setup", "line", "rule"),
    [
        ("tile D 0,0 0; tile B 5,5 0; tile U 1,0 0", 2, "consistent.connected"),
        ("tile D 0,0 0; follower p1 0,0 N; big p2 0,0 E; score p1 3", 3, "consistent.one_each"),
        ("tile A 0,0 0; follower p1 0,0 S; tile A 0,1 180", 2, "consistent.scored"),
        (
            f"{SURROUNDED}; follower p2 0,0 monastery; tile E 0,-1 0; tile E 1,-1 0; tile E -1,-1 0",
            7,
            "consistent.scored",
        ),
        (EIGHT_MONKS, 16, "station.one_left"),
        ("tile R6 0,0 0; follower p1 0,0 E", 2, "consistent.dry"),
        ("tile D 0,0 0; bishop p1 0,0", 2, "station_bishop.cathedral"),
        ("tile D 0,0 0; innkeeper p1 0,0", 2, "station_innkeeper.inn"),
        ("tile D 0,0 0; toll p1 0,0", 2, "station_keeper.crossing"),
        ("tile IC15 0,0 0; innkeeper p1 0,0; tile A 1,0 90; tile A -1,0 270", 2, "consistent.innkeeper"),
        (
            "tile IC1 0,0 0; bishop p1 0,0; tile E 0,-1 180; tile E 0,1 0; tile E 1,0 270; tile E -1,0 90",
            2,
            "consistent.bishop",
        ),
        ("tile W 0,0 0; toll p1 0,0; tile A 1,0 90; tile A -1,0 270; tile W 0,1 180", 2, "consistent.toll_keeper"),
        ("tile D 0,0 0; goods p1 cloth 1; score p1 3", 2, "consistent.tokens"),
    ],
)
def test_a_bad_board_in_a_record_names_the_setup_line(setup, line, rule):
    error = as_record(lines(setup))["error"]
    assert (error["setup_line"], error["rule"]) == (line, rule)


def test_a_position_that_is_played_on_need_not_be_whole():
    apart = lines("tile D 0,0 0; tile B 5,5 0; follower p1 0,0 N; follower p1 0,0 E")
    assert tilewright.score(record("", setup=apart), backend="python")["status"] == "in_progress"
    played_on = record("draw U; place 1,0 0", setup=apart, ended_early=True)
    assert tilewright.score(played_on, backend="python")["scores"] == [3, 0]


def test_both_back_ends_check_a_board(backend):
    given = record("", setup=lines("tile D 0,0 0; tile B 5,5 0"), ended_early=True)
    assert "cut off" in tilewright.score(given, backend=backend)["error"]["message"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('bonus: "scor {player} {bonus}"', "Did you mean `score`?"),
        ('bonus: "score {bonus}"', "has 2 arguments"),
        ('bonus: "score {player} {bonus"', "A hole is written"),
        ('row is big: "score {player} 1"', "stands for every row"),
    ],
)
def test_a_mistake_in_a_sheet_of_positions_is_found_at_load(variant, mistakes, line, cause):
    (problem,) = mistakes("carcassonne", variant(f"sheet of positions:\n  {line}"))
    assert problem.place.line == 3 and cause in problem.message
