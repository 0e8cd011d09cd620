"""Sheets of tiles and of cities are read and written, and a bad cell is named."""

import csv
import io
import json

import pytest
import tilewright
from support import DATA, command, scored_sheet, slow
from tilewright._formats.sheets.tile_sheet import sheet_bytes, tile_table
from tilewright._loading import build
from tilewright._selection import select

TILES = (DATA / "format-1/tiles.csv").read_text("utf-8-sig")
CITIES = (DATA / "format-1/cities.csv").read_text()
PAD = {
    "tiles": [13, 9],
    "neighbourhoods": [6, 1],
    "goods": [5, 11],
    "money": [5, 12],
    "pollution": [-1, -2],
    "ghost_town": [0, -4],
    "power": [0, -5],
}


def table_of(path):
    return tile_table(build(select(["neom", f"neom.tiles={path}"])))


def scored(tmp_path, data):
    (tmp_path / "cities.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    return scored_sheet(tmp_path / "cities.csv", "neom")


def test_the_first_sheet_formats_still_open():
    done = command("score", DATA / "format-1/cities.csv", "--rules", "neom", "--json")
    assert json.loads(done.stdout)["categories"] == PAD
    read = [[str(cell) for cell in row] for row in table_of(DATA / "format-1/tiles.csv")]
    assert read == list(csv.reader(io.StringIO(TILES)))


@pytest.mark.parametrize("suffix", [".csv", slow(".tsv"), slow(".xlsx")])
def test_the_exported_set_plays_the_same_games(tmp_path, suffix):
    path = tmp_path / f"tiles{suffix}"
    assert command("tiles", "neom", "-o", path).returncode == 0
    assert "exists already" in command("tiles", "neom", "-o", path).stderr

    def means(rules):
        done = command("simulate", rules, "--players", 4, "--games", 3, "--seed", 1, "--json", "--backend", "python")
        return json.loads(done.stdout)["mean_categories"]

    assert means(f"neom+neom.tiles={path}") == means("neom")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_name_like_a_formula_stays_text(tmp_path, suffix):
    table = table_of(DATA / "format-1/tiles.csv")
    table[1][1] = "=1+1"
    (tmp_path / f"tiles{suffix}").write_bytes(sheet_bytes(table, suffix))
    assert table_of(tmp_path / f"tiles{suffix}") == table
    assert suffix == ".xlsx" or "'=1+1" in (tmp_path / "tiles.csv").read_text("utf-8-sig")


@pytest.mark.parametrize(
    ("old", "new", "where", "cause"),
    [
        ("Ann,2,0", "Ann,1,0", "row 4, column x and y", "a tile at 1,0 already"),
        ("Ann,2,0", "Ann,3,0", "row 4, column x and y", "outside the city"),
        ("Ann,2,0", "Ann,two!,0", "row 4, column x", "whole number"),
        ("Ann,2,0", ",2,0", "row 4, column player", "names its player"),
        ("NSW,4,,,,", "NSW,4,,,,12", "row 4, column coins", "two different values"),
        (",,,24", ",,,", "row 8, column coins", "No row gives Bo's coins"),
        ("Bo,0,0", "Bo,2,2", "row 8, column player", "The city of Bo has no tile at 0,0."),
        ("public", "fire", "row 7, column type", "cannot lie in a city."),
        ("public", "", "row 7, column type", "has no `type`"),
        ("pollutes", "polutes", "row 1, column polutes", "Did you mean `pollutes`?"),
    ],
)
def test_a_bad_city_sheet_names_the_row_and_the_cause(tmp_path, old, new, where, cause):
    with pytest.raises(tilewright.RulesError) as caught:
        scored(tmp_path, CITIES.replace(old, new))
    assert where in str(caught.value) and cause in str(caught.value)


def changed(tmp_path, row, column, value):
    rows = list(csv.reader(io.StringIO(TILES)))
    rows[row - 1][rows[0].index(column)] = value
    with (tmp_path / "tiles.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return ["neom", f"neom.tiles={tmp_path / 'tiles.csv'}"]


@pytest.mark.parametrize(
    ("row", "column", "value", "cause"),
    [
        (45, "id", "two words", "no space"),
        (45, "id", "", "no id"),
        (45, "id", "WOODLAND", "called `woodland` already"),
        (45, "deck", "4", "start, anchor, 1, 2 and 3"),
        (45, "players", "3+", "1+, 4+ and 5+"),
        (45, "roads", "NEX", "cannot reach `X`"),
        (45, "cost", "2.5", "whole number"),
        (45, "needs", "wood/stoen+coal", "Did you mean `stone`?"),
        (45, "needs", "wood+", "missing"),
        (45, "needs", "wood, stone", "`+`"),
        (45, "effect", "add income: 2", "Did you mean `tile_income`?"),
        (45, "after", "sawmil", "Did you mean `sawmill`?"),
        (45, "power", "maybe", "yes or no"),
        (45, "effect", "add tile_points: count tile.besides", "Did you mean `beside`?"),
        (45, "effect", "add tile_point: 1", "Did you mean `tile_points`?"),
        (45, "effect", "2 points", "Expected `add`"),
    ],
)
def test_a_bad_tile_sheet_names_the_row_the_column_and_the_cause(tmp_path, mistakes, row, column, value, cause):
    problem = mistakes(*changed(tmp_path, row, column, value))[0]
    assert f"tiles.csv, row {row}, column {column}: " in str(problem) and cause in problem.message


@pytest.mark.parametrize(
    ("row", "column", "value", "cause"),
    [
        slow(45, "needs", "wood+wood/ore", "name a good twice"),
        (45, "deck", "", "has no `deck`"),
        slow(45, "cost", "-2", "below 0"),
        slow(45, "protects", "flood", "fire or crime only"),
        slow(9, "type", "fire", "must have the `deck` 1, 2 or 3"),
        (70, "type", "fire", "one disaster at most"),
    ],
)
def test_tiles_that_break_the_games_rules_are_refused_at_their_row(tmp_path, mistakes, row, column, value, cause):
    (problem,) = mistakes(*changed(tmp_path, row, column, value))
    assert problem.place.line == row and cause in problem.message


def test_a_deck_that_is_too_small_is_refused_for_that_many_players(tmp_path):
    items = changed(tmp_path, 75, "deck", "2")
    rules = tilewright.load(items, backend="python")
    assert not rules.new_game(4).is_over
    with pytest.raises(tilewright.RulesError, match="has 39 tiles in play, and a game of 5 needs 40"):
        rules.new_game(5)
    assert "With 5 players" in command("check", "+".join(items)).stderr


def test_a_cell_can_hold_several_effects_on_one_rule(tmp_path):
    rules = tilewright.load(changed(tmp_path, 2, "effect", "add tile_points: 2\nadd tile_points: 3"), backend="python")
    game = rules.new_game(1, manual_chance=True, setup=["tile p1 woodland 0,0"])
    game._match.end_early(0)
    assert game.view(0)["categories"]["tiles"] == [5]
