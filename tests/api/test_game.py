"""A Game plays, refuses, undoes and samples moves as documented."""

import json
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import tilewright
from support import VILLAGE, play_randomly, played


@pytest.mark.both_backends
@pytest.mark.parametrize(
    ("moves", "move", "rule", "sentence"),
    [
        ("draw E", "place 1,0 270", "placeable.edges", "The city at 1,0 would touch a road to its west."),
        ("draw E", "place 5,5 0", "place.cell", "5,5 is not one"),
        ("draw E", "place 0,0 0", "place.cell", "empty cell"),
        ("draw E", "place 9999,0 0", "notation", "not on the board"),
        ("draw E", "place 0,-1 45", "notation", "Write 0, 90, 180 or 270."),
        ("draw E", "place 0,-1", "notation", "`place X,Y ROTATION`"),
        ("draw E", "place north 0", "notation", "not a cell"),
        ("draw E", "plase 0,-1 0", "notation", "Did you mean `place`?"),
        ("draw E", "", "notation", "no move"),
        ("draw E", "follower N", "turn", "It is p1's move: `place X,Y ROTATION`."),
        ("draw E", "p2: place 0,-1 180", "turn", "It is p1's move, not p2's."),
        ("draw E; place 0,-1 180", "follower N", "follower.spot", "On offer: S and NNW."),
        ("draw C; place 0,-1 0; pass", "draw C", "draw.drawn", "No tile C is left in the bag."),
        ("", "draw ZZ", "notation", "not a tile"),
        ("draw U; place 1,0 0; follower E; draw U; place 2,0 0", "follower W", "claimable.free", "already holds"),
    ],
)
def test_a_refusal_names_the_move_and_the_condition_and_changes_nothing(moves, move, rule, sentence, backend):
    game = played("carcassonne", moves, backend)
    before = game.view(0), game.record()
    with pytest.raises(tilewright.IllegalMove) as caught:
        game.play(move)
    refusal = caught.value.refusal
    assert (caught.value.number, refusal.rule) == (len(before[1]["moves"]) + 1, rule)
    assert sentence in refusal.message
    assert game.why_not(move) == refusal == pickle.loads(pickle.dumps(caught.value)).refusal
    assert (game.view(0), game.record()) == before


def test_a_refusal_points_to_the_line_of_its_condition():
    refusal = played("carcassonne", "draw E").why_not("place 1,0 270")
    with open(refusal.file, encoding="utf-8") as file:  # noqa: PTH123
        assert file.readlines()[refusal.line - 1].strip().startswith("edges:")


def test_letter_case_and_spaces_do_not_matter():
    game = played("carcassonne", "DRAW e;   P1 :Place  0 , \u22121   180; Follower s")
    assert game.record()["moves"] == ["draw E", "place 0,-1 180", "follower S"]


def test_a_move_is_immutable_and_compares_by_its_text():
    first, second = (played("carcassonne", "draw E").legal_moves() for _ in range(2))
    assert first == second and len({*first, *second}) == len(first)
    assert type(str(first[0])) is str and isinstance(first[0], tilewright.Move)
    with pytest.raises(AttributeError):
        first[0].text = "other"


def test_chance_has_weights_and_no_player_is_to_move():
    game = played("carcassonne")
    assert game.is_chance and game.to_move == () and game.legal_moves(0) == []
    assert dict(game.chance_moves())["draw D"] == 3
    assert sum(weight for _, weight in game.chance_moves()) == 71
    assert game.legal_moves() == [move for move, _ in game.chance_moves()]
    game.play("draw E")
    assert (game.is_chance, game.to_move, game.chance_moves(), game.legal_moves(1)) == (False, (0,), [], [])


def test_draws_follow_the_weights():
    rules, games = tilewright.load("carcassonne", backend="python"), 7100
    seen = Counter(rules.new_game(2, seed=seed).record()["moves"][0] for seed in range(games))
    weights = played("carcassonne").chance_moves()
    chi_square = sum((seen[move] - 100 * weight) ** 2 / (100 * weight) for move, weight in weights)
    assert chi_square < 50  # This is the 99.9% point for 23 degrees of freedom.


def test_variants_from_one_seed_see_the_same_tiles(variant):
    def draws(*rules):
        game = play_randomly(tilewright.load(list(rules), backend="python").new_game(2, seed=5), len(rules))
        return [move for move in game.record()["moves"] if move.startswith("draw")]

    plain = draws("carcassonne")
    assert plain == draws("carcassonne", "village")
    fewer = draws("carcassonne", variant("replace X.count with 0"))
    assert sum(a == b for a, b in zip(plain, fewer, strict=False)) > 50


def test_with_manual_chance_undo_takes_back_a_draw():
    game = played("carcassonne", VILLAGE + "; draw U")
    game.undo()
    assert game.is_chance and game.scores == [4, 0]
    game.undo()
    assert game.to_move == (0,) and game.scores == [0, 0]


@pytest.mark.both_backends
def test_a_finished_game_has_winners_and_no_moves(backend):
    game = play_randomly(tilewright.load("carcassonne", backend=backend).new_game(["Ann", "Bo", "Cy"], seed=1), 1)
    assert game.winners == [seat for seat, score in enumerate(game.scores) if score == max(game.scores)]
    assert (game.to_move, game.legal_moves(), game.why_not("pass").message) == ((), [], "The game is over.")
    assert json.loads(json.dumps(game.view(1))) == game.view(1)


def test_a_sample_looks_the_same_but_draws_anew():
    game = play_randomly(tilewright.load("carcassonne", backend="python").new_game(2, seed=1), 1, 10)
    samples = [game.sample(0, seed) for seed in (5, 5, 6)]
    assert all(sample.view(0) == game.view(0) for sample in samples)
    first, same, other, real = (play_randomly(g, 0, 20).record()["moves"] for g in (*samples, game))
    assert first == same and len({tuple(first), tuple(other), tuple(real)}) == 3


def test_a_pickle_opens_in_another_process_even_when_its_rules_file_is_gone(variant):
    path = variant("add city_value.more: 1")
    data = pickle.dumps(played(["carcassonne", path], VILLAGE))
    path.unlink()
    script = "import pickle, sys; game = pickle.load(sys.stdin.buffer); print(game.scores, game.ledger[0]['points'])"
    assert subprocess.check_output([sys.executable, "-c", script], input=data).strip() == b"[5, 0] 5"


@pytest.mark.both_backends
def test_threads_can_share_rules(backend):
    rules = tilewright.load("carcassonne", backend=backend)

    def scores(seed):
        return play_randomly(rules.new_game(2, seed=seed), seed).scores

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(scores, range(12))) == list(map(scores, range(12)))


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda rules: rules.new_game(7), "1 to 6 players, not 7"),
        (lambda rules: rules.new_game("Ann"), "whole number"),
        (lambda rules: rules.new_game(2, seed="x"), "whole number"),
        (lambda rules: rules.new_game(2).view(2), "no player 2"),
        (lambda rules: rules.new_game(2).play(3), "a Move or its text"),
        (lambda rules: rules.new_game(2).undo(), "no move to undo"),
        (lambda _: tilewright.load("carcassonne", backend="gpu"), "auto, python or native"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(ValueError, match=message):
        misuse(tilewright.load("carcassonne", backend="python"))


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, tilewright; print({'lark', 'llvmlite', 'jsonschema', 'rich', 'pluggy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"
