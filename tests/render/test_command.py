"""The commands `render` and `tiles` write pictures."""

import json
import struct

import pytest
import tilewright
from support import ROOT, VILLAGE, command, lines, played, record

GAMES = ROOT / "examples/games.jsonl"


@pytest.fixture
def render(tmp_path):
    def render(*arguments, output="out.svg", **options):
        done = command("render", *arguments, "-o", tmp_path / output, "--backend", "python", **options)
        written = (tmp_path / output).is_file()
        assert written == (done.returncode == 0) and not list(tmp_path.glob("*.part"))
        done.picture = (tmp_path / output).read_bytes() if written else None
        return done

    return render


def stdin(*records):
    return {"stdin": "\n".join(map(json.dumps, records))}


def test_a_record_is_chosen_by_id_before_position(render):
    batch = stdin(record(id="2"), record("draw E", id="other"), record(VILLAGE))
    assert render("-", "--game", "2", **batch).picture.decode() == played("carcassonne").picture()
    assert render("-", "--game", "3", **batch).picture.decode() == played("carcassonne", VILLAGE).picture()


def test_an_earlier_position_as_one_player_sees_it(render):
    game = tilewright.load("carcassonne+private_hand", backend="python").new_game(["Ann", "Bo"], seed=1)
    then, moves = game.picture(1), len(game.record()["moves"])
    game.play(game.legal_moves()[0])
    later = stdin(game.record() | {"ended_early": True})
    for player in ("p2", "bo"):
        assert render("-", "--move", moves, "--player", player, **later).picture.decode() == then


@pytest.mark.parametrize("option", [("--with", "village"), ("--rules", "carcassonne+village")])
def test_other_rules_change_the_scores(render, option):
    assert b"p1 2, p2 0" in render("-", *option, **stdin(record(VILLAGE))).picture


def test_png(render):
    pytest.importorskip("resvg_py")
    svg, png = (render(GAMES, "--game", "first-turn", output=name).picture for name in ("a.svg", "a.PNG"))
    width, height = struct.unpack(">II", png[16:24])
    assert png.startswith(b"\x89PNG") and f'viewBox="0 0 {width // 2} {height // 2}"'.encode() in svg


def test_a_png_of_tiles_far_apart_has_a_limited_size(render):
    pytest.importorskip("resvg_py")
    far = record(setup=lines("tile B 0,0 0; tile B 900,0 0"))
    assert max(struct.unpack(">II", render("-", output="a.png", **stdin(far)).picture[16:24])) <= 4096


@pytest.mark.parametrize(
    ("arguments", "output", "message"),
    [
        ([GAMES], "a.svg", "Choose one with --game"),
        ([GAMES, "--game", "9"], "a.svg", "a position from 1 to 3"),
        ([GAMES, "--game", "1", "--move", "4"], "a.svg", "--move from 0 to 3"),
        ([GAMES, "--game", "1", "--player", "Cy"], "a.svg", "Write p1, p2, Ann or Bo"),
        ([GAMES, "--game", "1", "--with", "neom.start_coins=1"], "a.svg", "this is a game of carcassonne"),
        ([GAMES, "--game", "1"], "a.gif", "ends in .svg or .png"),
        ([GAMES, "--game", "1"], "nowhere/a.svg", "Cannot write"),
        (["nothing.json"], "a.svg", "There is no file"),
        ([ROOT / "examples/cities.csv"], "a.svg", "is a sheet"),
    ],
)
def test_wrong_usage_says_what_to_do(render, arguments, output, message):
    done = render(*arguments, output=output)
    assert done.returncode == 2 and message in done.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "There is no record"),
        ("{nonsense}", "not valid JSON"),
        (json.dumps(record("draw E; place 5,5 0")), "move 2 (place 5,5 0)"),
        (json.dumps(record(rules="carcassonne+vilage")), "Did you mean `village`?"),
    ],
)
def test_a_bad_record_is_refused_with_its_line(render, text, message):
    done = render("-", stdin=text)
    assert done.returncode == 1 and done.stderr.startswith("standard input:1: ") and message in done.stderr


def test_tiles_draws_a_sheet_and_keeps_a_file_that_exists(tmp_path):
    assert command("tiles", "carcassonne", "-o", tmp_path / "tiles.svg").returncode == 0
    assert "carcassonne: 72 tiles" in (tmp_path / "tiles.svg").read_text("utf-8")
    assert "exists already" in command("tiles", "carcassonne", "-o", tmp_path / "tiles.svg").stderr


def test_the_manuals_picture_is_current(render):
    made = render(GAMES, "--game", "expansions", "--move", "48").picture.decode()
    assert made == (ROOT / "docs/position.svg").read_text("utf-8")
