"""However a run is split, stopped or harmed, its result is the same."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support import ROOT, TILEWRIGHT, command

GAMES = 2500


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.fixture
def long_run(purse, tmp_path):
    """Starts a run, lets `harm` loose on it once it is under way, and gives its output, messages and rows."""

    def long_run(*more, harm=None, rows="rows.csv"):
        words = ["simulate", f"{purse}+lucky.rules", "--bots", "mcts:8,random", "--games", GAMES, "--seed", 1, "--json"]
        words = [*TILEWRIGHT, *words, "--backend", "python", "--csv", rows, *more]
        process = subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        if harm:
            draft = tmp_path / f"{rows}.part"
            wait_for(lambda: draft.exists() and draft.stat().st_size > 5000)
            harm(process)
        out, messages = process.communicate()
        assert "Traceback" not in messages
        return out, messages, (tmp_path / rows).read_text() if process.returncode == 0 else process.returncode

    return long_run


@pytest.mark.slow
def test_processes_give_the_same_result_even_if_one_is_killed(long_run):
    def kill_a_worker(process):
        next(child for child in psutil.Process(process.pid).children() if "spawn_main" in str(child.cmdline())).kill()

    expected = long_run()
    assert expected[2].count("\n") == GAMES + 1
    assert long_run("--jobs", 2, harm=kill_a_worker)[::2] == expected[::2]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_an_interrupted_run_keeps_its_games_and_goes_on_to_the_same_result(long_run, tmp_path):
    _, messages, status = long_run(harm=lambda process: process.send_signal(signal.SIGINT))
    assert status == 130 and "run it again with --seed 1" in messages and not (tmp_path / "rows.csv").exists()
    with (tmp_path / "rows.csv.part").open("a") as draft:
        draft.write("half a ro")
    resumed = long_run("--jobs", 2)
    assert "Going on after the" in resumed[1] and resumed[::2] == long_run(rows="whole.csv")[::2]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_run_does_not_go_on_under_changed_rules(long_run, tmp_path):
    assert long_run(harm=lambda process: process.send_signal(signal.SIGINT))[2] == 130
    rules = tmp_path / "lucky.rules"
    rules.write_text(rules.read_text().replace("= 4", "= 5"))
    assert long_run()[1] == ""


@pytest.fixture
def cluster(tmp_path_factory):
    """Starts a scheduler and two workers on loopback, in a folder and with a cache of their own."""
    home, processes = tmp_path_factory.mktemp("cluster"), []

    def start(*words):
        words = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        env = os.environ | {"TILEWRIGHT_CACHE": str(home / "cache"), "DASK_TEMPORARY_DIRECTORY": str(home)}
        processes.append(subprocess.Popen([*words, "--dashboard-address", "127.0.0.1:0"], cwd=home, env=env, **quiet))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        file = home / "scheduler.json"
        address = json.loads(
            wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}") and file.read_text())
        )["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny")
        from distributed import Client

        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.slow
def test_a_cluster_gives_the_same_results_even_if_a_worker_is_killed(long_run, purse, cluster, result, tmp_path):
    address, workers = cluster
    quick = ("--games", 30, "--seed", 1)
    command("tiles", "neom", "-o", "tiles.csv")
    for words in (
        ("compare", purse, f"{purse}+lucky.rules", *quick, "--records", "games.jsonl"),
        ("sweep", f"{purse}+lucky.rules", "--vary", "lucky.extra=1,2", *quick),
        ("simulate", "neom+neom.tiles=tiles.csv", "--games", 4, "--seed", 1),
    ):
        assert result(*words, "--scheduler", address) == result(*words)

    (tmp_path / "v").mkdir()
    (tmp_path / "v/far.rules").write_text("variant far for purse\n  add worth.far: 1\n")
    result("simulate", f"{purse}+./v/far.rules", *quick, "--records", "far.jsonl", "--scheduler", address)
    assert "30 games scored, 0 refused" in command("score", "far.jsonl", "--backend", "python").stderr

    (tmp_path / "broken.jsonl").write_text("{\n")
    (tmp_path / "cities.csv").write_text("rules: neom\n" + (ROOT / "examples/cities.csv").read_text())
    files = ("games.jsonl", "broken.jsonl", "cities.csv", ROOT / "examples/games.jsonl", ROOT / "examples/evening.txt")
    words = ("score", *files, "--with", "village", "--json", "--backend", "python")
    here, there = command(*words), command(*words, "--scheduler", address)
    assert (there.stdout, there.returncode) == (here.stdout, 1) and here.stdout.count("\n") == 67

    def kill_a_worker_and_hide_the_rules(_):
        (tmp_path / "lucky.rules").unlink()
        workers[0].kill()

    expected = long_run()
    assert long_run("--scheduler", address, harm=kill_a_worker_and_hide_the_rules)[::2] == expected[::2]


def test_a_scheduler_that_is_no_address_is_refused(purse):
    done = command("simulate", purse, "--backend", "python", "--scheduler", "nonsense://")
    assert done.returncode == 2 and "dask scheduler" in done.stderr
