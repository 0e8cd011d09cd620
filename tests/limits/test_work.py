"""No rules file can keep the engine busy for ever."""

import signal
import threading

import pytest
import tilewright
from support import command, slow_except
from tilewright._kernel.play import driver

HEAD = """game toy for 2 players
zone bag, seen by nobody
zone box, seen by all
board land: from -2000,-2000 to 2000,2000
segment hut: inside
tile a, 2000 copies: hut
tile b, 0 copies: hut
each game has n = 0
flow game:
  step turn:
    ask p1
    again
action wait at turn: n = 0
"""
LINE = HEAD.count("\n")
TEN_DEEP = ", ".join(f"t{n} in bag" for n in range(10))


def doubling(first, further, last):
    return "\n".join([first, *(further.format(this=n + 1, that=n) for n in range(50)), last])


COSTLY = "define costly(tile) = n == 1 and tile.position > 0"  # charged in full, and quick to run
ENDLESS = {
    "formula": f"{COSTLY}\naction go at turn: n = count (t0 for {TEN_DEEP} where costly(t9))",
    "listing": f"{COSTLY}\naction go at turn:\n  require found: some {TEN_DEEP} where costly(t9)\n  n = 1",
    "effect": "action go at turn:\n"
    + "".join(f"{'  ' * n}for t{n} in bag:\n" for n in range(1, 11))
    + f"{'  ' * 11}n = 0 if n == 0 else t10.position",
    "defines": doubling(
        "define d0 = 0 if n == 0 else a.tile.position",
        "define d{this} = d{that} + d{that}",
        "action go at turn: n = d50",
    ),
    "effects": doubling(
        "to e0: n = 0 if n == 0 else a.tile.position", "to e{this}: e{that}; e{that}", "action go at turn: e50"
    ),
    "suppose": f"{COSTLY}\nto change: n = 2\n"
    "action go at turn: n = count (t for t in bag, u in bag where (suppose change: costly(t)))",
    "while": "action go at turn:\n  while yes: n = 1",
    "numbers": "action go at turn: n = sum of x for x in -2147483647 to 2147483647",
    "cells": "action go at turn: n = count land.cells",
}


@pytest.mark.parametrize("name", slow_except(ENDLESS, "formula", "while"))
def test_too_much_work_is_refused_alike_by_both_back_ends_and_the_game_stays_as_it_was(write, name):
    pytest.importorskip("llvmlite")
    path, verdicts = write(HEAD + ENDLESS[name]), []
    for backend in ("python", "native"):
        game = tilewright.load(path, backend=backend).new_game()
        before = game.view(None)
        with pytest.raises(tilewright.RulesError, match="without waiting for a move") as caught:
            game.legal_moves() if name == "listing" else game.play("go")
        verdicts.append(caught.value.problems)
        assert game.view(None) == before and game.why_not("wait") is None
    assert verdicts[0] == verdicts[1] and verdicts[0][0].place.line > LINE


def test_each_pair_of_the_most_tiles_can_be_looked_at_with_a_costly_question_that_is_seldom_asked(write):
    pytest.importorskip("llvmlite")
    question = "t is u and count (v in bag where v is u) > 0"
    rule = f"action go at turn: p1 scores count (t for t in bag, u in bag where {question})"
    game = tilewright.load(write(HEAD + rule), backend="native").new_game()
    game.play("go")
    assert game.scores == [2000, 0]


def test_a_bot_that_meets_endless_work_reports_it(write, backend):
    game = tilewright.load(write(HEAD + ENDLESS["formula"]), backend=backend).new_game()
    with pytest.raises(tilewright.RulesError, match="without waiting for a move"):
        game.bot_move("greedy")


def test_an_example_that_never_ends_fails(write):
    done = command("test", write(f'{HEAD}{ENDLESS["while"]}\nexample "x"\n  play go\n  expect scores 0, 0'))
    assert done.returncode == 1 and "without waiting for a move" in done.stdout + done.stderr


def test_a_replaced_term_that_never_ends_is_explained_without_its_points(write):
    rules = f"{COSTLY}\nvalue v:\n  slow: count (t0 for {TEN_DEEP} where costly(t9))\nreplace v.slow with 1\n"
    game = tilewright.load(write(f"{HEAD}{rules}action go at turn:\n  for t in bag: p1 scores v"), "python").new_game()
    game.play("go")
    assert [entry["terms"][0]["replaced"]["points"] for entry in game.ledger] == [None] * 2000


@pytest.mark.both_backends
def test_a_game_has_a_last_move(write, backend):
    game = tilewright.load(write(HEAD), backend=backend).new_game()
    match = game._match
    match.state[match.runtime.program.offset("move_count")] = driver.LONGEST_GAME - 1
    game.play("wait")
    with pytest.raises(tilewright.RulesError, match="not over after 100,000 moves"):
        game.play("wait")


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs signals between threads")
def test_ctrl_c_stops_machine_code(write):
    pytest.importorskip("llvmlite")
    slow = "action go at turn: n = sum of (t.position mod 2) for t in bag"
    runtime = tilewright.load(write(HEAD + slow), backend="native")._runtime
    state = runtime.opening(2)
    moves = runtime.program.offset("move_count")

    def interrupt(thread):
        while not state[moves]:
            pass
        signal.pthread_kill(thread, signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Thread(target=interrupt, args=[threading.get_ident()], daemon=True).start()
        with pytest.raises(KeyboardInterrupt):
            runtime.machine.call("play_many", state, 1, 1, 5000)
    finally:
        signal.signal(signal.SIGINT, before)
    assert 0 < state[moves] < 5000
