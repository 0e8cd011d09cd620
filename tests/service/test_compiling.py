"""One game's compile holds up no other. Compiles are stopped halfway by events, and nothing is timed."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import DATA, VILLAGE, record, slow
from support.gates import PATIENCE, Gate
from tilewright import TilewrightError
from tilewright._compiler import pipeline
from tilewright._compiler.code.kernel_source import functions_in
from tilewright._runtime.backends.python import PythonMachine
from tilewright._service.service import Service

BOTS = ["greedy", None]


@pytest.fixture
def pool():
    with ThreadPoolExecutor(8) as pool:
        yield pool


@pytest.fixture
def new_games(write, tmp_path, monkeypatch):
    """Writes small games that have not been compiled yet. No two have the same code."""
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(tmp_path / "cache"))
    text = (DATA / "counting.rules").read_text()
    rounds = {"one": "1 to 4", "two": "1 to 5", "three": "1 to 6"}
    return [write(text.replace("counting", name).replace("1 to 3", own)) for name, own in rounds.items()]


def high_was_played(game):
    return game("view")["view"]["scores"] == [2, 0]


@pytest.mark.parametrize("stage", ["rules", slow("python"), slow("native")])
def test_other_games_go_on_during_a_compile(stage, start, new_games, pool, monkeypatch):
    if stage == "native":
        compiler = pytest.importorskip("tilewright._runtime.backends.llvm_compiler")
        owner, name = compiler, "object_code_from_child"
    else:
        owner, name = (pipeline, "compiled") if stage == "rules" else (PythonMachine, "translate")
    service = Service(new_games)
    running = start(service, rules="two")

    def others():
        assert running("bot", 0)["move"] == "high"
        assert high_was_played(start(service, rules="three", bots=BOTS))
        assert service.call("score", {"records": [record("low", "two")]})["results"][0]["scores"] == [1, 0]
        return [game["name"] for game in service.call("rules", {})["games"]]

    with Gate(monkeypatch, owner, name) as gate:
        slow = pool.submit(start, service, rules="one", bots=BOTS)
        gate.wait()
        assert "three" in pool.submit(others).result(PATIENCE) and not slow.done()
    assert high_was_played(slow.result(PATIENCE))


@pytest.mark.slow
def test_a_bot_thinks_in_python_while_the_compilers_are_busy(start, new_games, pool, monkeypatch):
    compiler = pytest.importorskip("tilewright._runtime.backends.llvm_compiler")
    service = Service(new_games)
    with Gate(monkeypatch, compiler, "object_code_from_child", holds=2) as gate:
        slow = [pool.submit(start, service, rules=rules, bots=BOTS) for rules in ("one", "two")]
        gate.wait()
        third = pool.submit(start, service, rules="three", bots=BOTS).result(PATIENCE)
        assert high_was_played(third) and len(gate.calls) == 2
    assert all(high_was_played(game.result(PATIENCE)) for game in slow)
    assert third("play", 1, move="low")["view"]["scores"] == [4, 1] and len(gate.calls) == 3


def test_requests_for_the_same_rules_share_one_compile(start, new_games, pool, monkeypatch, backend):
    service = Service(new_games, backend=backend)
    with Gate(monkeypatch, pipeline, "compiled") as gate:
        games = [pool.submit(start, service, rules="one", bots=BOTS) for _ in range(6)]
        gate.wait()
    assert all(high_was_played(game.result(PATIENCE)) for game in games)
    assert sorted(purpose for _, purpose in gate.calls) == ["play", "search", "trace"]


@pytest.mark.slow
def test_the_service_leaves_llvm_to_a_child_and_survives_its_end(start, new_games, monkeypatch, write):
    compiler = pytest.importorskip("tilewright._runtime.backends.llvm_compiler")
    service = Service(new_games)
    monkeypatch.delattr(compiler, "object_code")  # A compile in this process would hold llvmlite's one lock.
    assert high_was_played(start(service, rules="one", bots=BOTS))
    with monkeypatch.context() as patch:
        patch.setattr(compiler, "__file__", str(write("raise SystemExit('out of memory')", "failing.py")))
        assert high_was_played(start(service, rules="two", bots=BOTS))
        native = Service(new_games, backend="native")
        with pytest.raises(TilewrightError, match=r"compiler failed \(out of memory\)"):
            start(native, rules="two")
    assert high_was_played(start(native, rules="two", bots=BOTS))


@pytest.mark.slow
def test_rules_that_are_compiled_side_by_side_score_rightly(write, pool):
    text = "variant v{0} for carcassonne\n  add city_value.more: {0}\n"
    files = [write(text.format(number), f"v{number}.rules") for number in range(6)]
    service = Service(files, backend="python")

    def points(number):
        request = {"records": [record(VILLAGE, f"carcassonne+v{number}")]}
        return service.call("score", request)["results"][0]["scores"][0]

    assert list(pool.map(points, range(6))) == [4, 5, 6, 7, 8, 9]


def test_python_is_parsed_by_two_threads_that_take_turns_within_the_parser(pool):
    def hand_over(*_):
        threading.Event().wait(0.0001)

    def parsed(depth):
        return parsed(depth - 1) if depth else functions_in("def f():\n" + "    x = 1\n" * 2000, "file.py", {})

    thresholds = gc.get_threshold()
    gc.set_threshold(700)  # Each collection lets the other threads in.
    gc.callbacks.append(hand_over)
    try:
        trees = list(pool.map(parsed, range(8)))
    finally:
        gc.callbacks.remove(hand_over)
        gc.set_threshold(*thresholds)
    assert [len(function.body) for (function,) in trees] == [2000] * 8
