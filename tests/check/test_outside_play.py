"""The lines that cannot change a played game: `check positions`, `tie`, `out of turn`, and a sheet's columns."""

import csv

import pytest
import tilewright
from support import command, played, record
from tilewright._loading import build
from tilewright._selection import select


def program_of(*items):
    return build(select(list(items)))


@pytest.mark.parametrize(
    ("rules", "released"),
    [
        ("carcassonne", "533bb7648336343c"),
        ("carcassonne+river+inns+traders", "8021e327e391e6c3"),
        ("carcassonne+house2004", "d254e8bd4e4db113"),
        ("neom", "12228e5f83065a05"),
    ],
)
def test_records_of_the_first_release_are_not_stale(rules, released):
    assert played(rules).record()["rules_hash"] == released


def test_these_lines_leave_the_hash_alone(variant):
    before = program_of("carcassonne", variant("define few = 3")).rules_hash
    more = """
        define few = 3
        check positions:
          small: count land.tiles <= few
        tie consistent.small to goes_on
        out of turn at place when played > 0 "Wait."
        sheet of positions needs figure
    """
    assert program_of("carcassonne", variant(more)).rules_hash == before


def test_a_check_of_positions_sees_its_lets_and_blames_a_line(variant, monkeypatch):
    check = """
        check positions:
          let west_of_start = t in land.tiles where t.cell.x < 0
          eastward: no t in west_of_start
            "{t} is one of {count west_of_start} in the west."
    """
    monkeypatch.chdir(variant(check).parent)
    setup = ["tile D 0,0 0", "tile U -1,0 0", "tile U 1,0 0"]
    error = tilewright.score(record("", "carcassonne+./mine.rules", setup=setup, ended_early=True))["error"]
    assert (error["setup_line"], error["rule"]) == (2, "consistent.eastward")
    assert "U is one of 1 in the west." in error["message"]


def test_the_new_words_are_still_names(variant):
    names = """
        each game has tie = 0, out = 0, outer = 0, checked = 0
        define course = 2
        define laid = 1
        test fine:
          check:
            out > 0
        to check(turn: number):
          if turn > 0:
            tie = turn
          out = tie + course
          outer = out; checked = laid
        on placed:
          check(1)
          if out > tie: out += 1
          tie += out
          active scores tie
    """
    rules = tilewright.load(["carcassonne", "river", variant("needs river\n" + names.replace("\n        ", "\n"))])
    game = rules.new_game(2, manual_chance=True)
    game.play("draw R6")
    game.play("place 1,0 0")
    assert game.scores == [5, 0] and not game._match.runtime.program.warnings


def test_neom_needs_the_columns_that_its_scoring_reads_as_its_tile_sheet_heads_them(tmp_path):
    needed = program_of("neom").position_columns
    assert needed == ("type", "roads", "points", "produces", "pollutes", "power")
    command("tiles", "neom", "-o", tmp_path / "tiles.csv")
    assert set(needed) < set(next(csv.reader((tmp_path / "tiles.csv").read_text("utf-8-sig").splitlines())))
    assert program_of("carcassonne").position_columns == ()


def test_a_variant_adds_needed_columns(variant):
    columns = program_of("neom", variant("sheet of positions needs Cost, road", game="neom")).position_columns
    assert columns == (*program_of("neom").position_columns, "cost")


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("neom", "sheet of positions needs point", "no column `point`. Did you mean `points`?"),
        (
            "carcassonne",
            "sheet of positions needs cities",
            "There are figure, id, player, rotation, score, spot, x and y",
        ),
        ("neom", "check positions:\n  any: yes", "needs a `test consistent` in neom"),
        ("carcassonne", "tie placeable.edges to fits", "no part of `consistent`"),
        ("carcassonne", "tie consistent.scored to setle", "Did you mean `settle`?"),
        ("carcassonne", 'out of turn at plaice when yes "Wait."', "Did you mean `place`?"),
        ("carcassonne", 'out of turn at place when 3 "Wait."', "A condition"),
    ],
)
def test_a_mistake_in_one_is_found_at_load(variant, mistakes, game, line, cause):
    (problem,) = mistakes(game, variant(line, game=game))
    assert problem.place.line == 2 and cause in problem.message
