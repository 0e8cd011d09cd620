"""Games that people type as plain text are scored."""

import gzip
import re

import pytest
import tilewright
from support import DATA, EVERYTHING, command, entries_in, json_lines, play_randomly, played, scored
from tilewright._formats.records.edges import edges_of
from tilewright._formats.records.spelling import spelt_out

SAMPLE = DATA / "format-1/typed.txt"


@pytest.fixture
def typed(write):
    """Makes a typed game with two header lines, so that its moves start at line 3."""
    return lambda lines, rules="carcassonne", players="Ann, Bo": write(
        f"rules: {rules}\nplayers: {players}\n{lines}\n", "game.txt"
    )


def runtime(rules):
    return tilewright.load(rules, backend="python")._runtime


def spelt(path):
    ((_, _, record),) = entries_in(path)
    return spelt_out(record, runtime(record["rules"]))


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: gzip.compress(text.replace("-", "\u2212").replace(" ", "\t\u00a0").encode()),
    ],
)
def test_the_first_format_opens_however_it_was_saved(tmp_path, save):
    (tmp_path / "games").write_bytes(save(SAMPLE.read_text("utf-8").replace("Bo", "Zoë")))
    assert [(r["id"], r["status"], r["players"], r["scores"]) for r in scored(tmp_path / "games")] == [
        ("first", "finished", ["Ann", "Zoë"], [8, 4]),
        ("second", "in_progress", ["Zoë", "Cy"], [10, 5]),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        "draw E; place 0,-1 180; follower S",
        "draw E place 0,-1 180 follower S",
        "draw E\nplace 0,-1 180\nfollower S",
        "E 0,-1 180 S",
        "1. ann: E  0 , -1 180 follower S  # closed",
        "E; 0,-1 180; S;",
        "CFFF 0,-1 180 S",
        "ffcf 0,-1 0 S",
        "FCFF 0,-1 90 S",
        "draw FFCF\n0,-1 S",
    ],
)
def test_a_turn_can_be_typed_in_many_ways(typed, lines):
    moves = [move.removeprefix("p1: ") for move in spelt(typed(lines))["moves"]]
    assert moves == ["draw E", "place 0,-1 180", "follower S"]


@pytest.mark.parametrize("seed", range(2))
def test_a_whole_game_reads_back_with_no_words_but_the_variants_and_with_edges(typed, seed):
    game = play_randomly(played(EVERYTHING, players=3), seed)
    edges = edges_of(runtime(EVERYTHING))

    def tile(found):
        letters = edges.of_tile[found[1]]
        return "\n" + (letters if len(edges.tiles[letters]) == 1 else found[1]) + " "

    text = re.sub(r"draw (\w+) place ", tile, " ".join(game.record()["moves"]))
    text = re.sub("follower |pass", "", text).replace(" draw", "\ndraw")
    (result,) = scored(typed(text, EVERYTHING, "3"))
    assert (result["status"], result["scores"]) == ("finished", game.scores)


@pytest.mark.parametrize("players", [1, 2, 3])
def test_neom_reads_back_without_words(typed, players):
    game = play_randomly(played("neom", players=players), players)
    text = "\n".join(re.sub(r"^(p\d: )?\w+ ", r"\1", move) for move in game.record()["moves"])
    (result,) = scored(typed(text, "neom", players))
    assert (result["status"], result["scores"]) == ("finished", game.scores)


def test_a_deal_takes_a_row_of_tiles_and_a_hand_is_picked_from_by_edges(typed):
    game = played("neom", players=3)
    while game.is_chance:
        game.play(game.legal_moves()[0])
    moves = game.record()["moves"]
    hands = [[move.split()[2] for move in moves if move.startswith(f"deal p{seat}")] for seat in (1, 2, 3)]
    lines = [*moves[:3], *(f"deal p{seat} {' '.join(hand)}" for seat, hand in enumerate(hands, 1))]
    edges = [edges_of(runtime("neom")).of_tile[tile] for tile in hands[0]]
    letters, tile = next(pair for pair in zip(edges, hands[0], strict=True) if edges.count(pair[0]) == 1)
    assert spelt(typed("\n".join([*lines, f"A: {letters}"]), "neom", "A, B, C"))["moves"] == [
        *moves,
        f"p1: pick {tile}",
    ]


def test_a_board_is_built_by_setup_lines(typed):
    lines = "setup: tile D 0,0 0; tile FFCF 0,-1\nsetup: follower p2 0,0 E\nend: early"
    assert spelt(typed(lines))["setup"][1] == "tile E 0,-1 180"
    assert scored(typed(lines))[0]["scores"] == [0, 1]


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("FCCF 0,1", 3, "`I` (city S, city E), `M` (city E S with pennants 1) or `N` (city E S)"),
        ("CRCR 0,1", 3, "No tile has the edges `CRCR`. Edges go clockwise from the north: C city, R road, F field."),
        ("U 1,0 0\n\n# oops\nE 2,0 0", 6, "move 4 (place 2,0 0): The field at 2,0 would touch a road"),
        ("C 0,-1 0\nC 0,-2 0", 4, "No tile C is left"),
        ("U 1,0 0\nQ9 2,0 0", 4, "`Q9` is not a tile"),
        ("E 0,-1 190", 3, "`190` is not a rotation"),
        ("E 0,-1", 3, "written `place X,Y ROTATION`"),
        ("E 0,-1 180 Z", 3, "`Z` is not a spot"),
        ("E 0,-1 180 folower S", 3, "Did you mean `follower`?"),
        ("E 0,-1 180\nS", 4, "`draw S` or `follower S`"),
        ("U 1,0 0 E\nU 2,0 0 E", 4, "already holds a follower"),
        ("E 0,-1 180 S U 1,0 0", 3, "a line of its own"),
        ("Bo: E 0,-1 180", 3, "It is p1's move, not p2's"),
        ("Anne: E 0,-1 180", 3, "Did you mean `Ann`?"),
        ("setup: tile D 0,0 0\nsetup: tile C 1,0 0", 4, "setup line 2"),
        ("E 0,-1 180\nsetup: turn p2", 4, "before the first move"),
        ("end: early\nE 0,-1 180", 4, "Put that line last"),
        ("format: 2", 3, "reads format 1"),
    ],
)
def test_a_mistake_names_its_line_and_its_cause(typed, lines, line, words):
    (result,) = scored(typed(lines))
    assert words in result["error"]["message"] and result["error"]["line"] == line


def test_a_bare_spot_never_becomes_another_figure_or_a_draw(typed):
    for rules in ("carcassonne", "carcassonne+inns"):
        setup = "".join(f"setup: tile U {x},0 0; follower p1 {x},0 E\n" for x in range(7))
        (result,) = scored(typed(f"{setup}E 0,-1 0 N", rules))
        assert "p1 has no follower left" in result["error"]["message"]


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        ("rules: carcassonne\nplayers: Ann Bo\nE 0,-1 180", "Put commas"),
        ("rules: carcassonne\nE 0,-1 180", "names no players"),
        ("players: 2\nE 0,-1 180", "names no rules"),
        ("palyers: 2\nrules: carcassonne\nE 0,-1 180", "Did you mean `players`?"),
    ],
)
def test_a_broken_game_harms_neither_neighbour(write, broken, words):
    good = "rules: carcassonne\nplayers: Jules, Bo\nJules: E 0,-1 180 S"
    before, refused, after = scored(write(f"{good}\n{broken}\n{good}", "games.txt"))
    assert before["scores"] == after["scores"] == [4, 0] and words in refused["error"]["message"]


def test_other_rules_apply_and_a_refusal_under_them_keeps_its_line(typed, write):
    assert scored(write("players: 2\nE 0,-1 180 S", "bare.txt"), rules="carcassonne+village")[0]["scores"] == [2, 0]
    error = scored(typed("# first\nE 0,-1 180 S"), additions=["river"])[0]["error"]
    assert error["line"] == 4 and "change the draws" in error["message"]


def test_the_commands_take_typed_games(tmp_path):
    options = ["--json", "--explain", "--with", "village", "--jobs", 2, "--backend", "python"]
    first, _ = json_lines(command("score", "-", *options, stdin=SAMPLE.read_text("utf-8")).stdout)
    assert (first["before"]["scores"], first["scores"], first["ledger"][0]["move"]) == ([8, 4], [6, 4], 3)
    picture = tmp_path / "game.svg"
    done = command("render", SAMPLE, "--game", "first", "--move", 5, "-o", picture, "--backend", "python")
    assert done.returncode == 0 and "Ann" in picture.read_text("utf-8")
    tiles = {tile["id"]: tile["edges"] for tile in json_lines(command("tiles", EVERYTHING, "--json").stdout)[0]}
    assert (tiles["D"], tiles["R3"]) == ("CRFR", "CIRI")


def test_a_game_of_too_many_moves_is_refused_before_it_is_played(typed):
    assert "100,000 moves" in scored(typed("pass;" * 200_000))[0]["error"]["message"]


def test_a_finished_board_that_cannot_be_names_the_line_to_blame(typed):
    (result,) = scored(typed("setup: tile D 0,0 0\nsetup: tile FFCF 0,-1\nsetup: follower p1 0,0 N\nend: early"))
    assert result["error"]["line"] == 5
