"""Does the README's main job as a user would, with the tilewright that is installed beside this Python.

python main_job.py EXTRA...    in an empty folder; each extra that is named is tried too
"""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

BIN = Path(sys.executable).parent
ROOT = Path(__file__).resolve().parent.parent
SIMULATE = "simulate carcassonne+./hamlet.rules --games 20 --seed 1 --json"


def tilewright(words: str, stdin: str = "", status: int = 0) -> str:
    done = subprocess.run(
        [BIN / "tilewright", *words.split()], input=stdin, capture_output=True, encoding="utf-8", timeout=300
    )
    if done.returncode != status or re.search(r"Traceback|Warning:", done.stderr):
        sys.exit(f"`tilewright {words}` ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout + (done.stderr if status else "")


@contextlib.contextmanager
def running(program: str, words: str, announced: str) -> Iterator[str]:
    """Starts a server, and gives what the pattern finds in its messages."""
    log = Path(f"{words.split()[0]}.log")
    with log.open("w") as file, subprocess.Popen([BIN / program, *words.split()], stdout=file, stderr=file) as process:
        try:
            deadline = time.monotonic() + 120
            while not (found := re.search(announced, log.read_text())):
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"`{program} {words}` did not start.")
                time.sleep(0.1)
            yield found[1]
        except BaseException:
            print(log.read_text(), file=sys.stderr)
            raise
        finally:
            process.kill()


def plain() -> None:
    commands = re.findall(r"^  (\w+) ", tilewright("--help").partition("Commands:")[2], re.M)
    assert "score" in commands
    for command in commands:
        assert f"Usage: tilewright {command}" in tilewright(f"{command} --help")
    assert "Missing argument" in tilewright("simulate", status=2)
    assert "--games" in tilewright("simulate carcassonne --games many", status=2)

    readme = (ROOT / "README.md").read_text("utf-8")
    Path("hamlet.rules").write_text(readme.split("```rules\n")[1].split("```")[0], "utf-8")
    tilewright("test ./hamlet.rules")
    assert "hamlet.rules" in tilewright("score examples/games.jsonl --with ./hamlet.rules --explain")
    assert len(tilewright("score examples/games.jsonl --with village --json").splitlines()) == 3
    tilewright("score examples/cities.csv --rules neom")
    tilewright("score examples/totals.csv --standings --csv standings.csv")
    assert tilewright(f"{SIMULATE} --jobs 2 --records played.jsonl") == tilewright(SIMULATE)

    # Bad input takes paths of its own through the parser and the schemas.
    Path("broken.rules").write_text("variant broken for carcassonne\n  replace with\n")
    assert "broken.rules:2" in tilewright("check ./broken.rules", status=2)
    assert "players" in tilewright("score -", '{"format": 1, "rules": "neom", "players": 0.5, "moves": []}', status=1)

    assert "seats" in tilewright("engine", '{"op": "create", "rules": "neom"}\n')


def native() -> None:
    assert tilewright(f"{SIMULATE} --backend native") == tilewright(f"{SIMULATE} --backend python")


def png() -> None:
    tilewright("tiles carcassonne -o tiles.png")
    assert Path("tiles.png").read_bytes().startswith(b"\x89PNG")


def xlsx() -> None:
    tilewright("tiles neom -o tiles.xlsx")
    own_tiles = tilewright("score examples/cities.csv --rules neom+neom.tiles=tiles.xlsx --json")
    shipped = tilewright("score examples/cities.csv --rules neom --json")
    assert json.loads(own_tiles.splitlines()[0])["scores"] == json.loads(shipped.splitlines()[0])["scores"]


def lab() -> None:
    tilewright("compare carcassonne carcassonne+./hamlet.rules --games 20 --seed 1 --report hamlet.html")
    assert "<svg" in Path("hamlet.html").read_text("utf-8")


def server() -> None:
    from websockets.sync.client import connect

    with running("tilewright", "serve --port 0", r"http://(127\.0\.0\.1:\d+)/") as address:
        assert b"<html" in urllib.request.urlopen(f"http://{address}/", timeout=60).read()
        request = urllib.request.Request(
            f"http://{address}/api/games", b'{"rules": "carcassonne"}', {"Content-Type": "application/json"}
        )
        game = json.load(urllib.request.urlopen(request, timeout=60))["game"]
        with connect(f"ws://{address}/api/games/{game}/updates") as updates:
            updates.send("{}")
            assert "view" in json.loads(updates.recv(timeout=60))


def cluster() -> None:
    on_loopback = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
    with (
        running("dask", f"scheduler --port 0 {on_loopback}", r"Scheduler at: +(\S+)\n") as address,
        running("dask", f"worker {address} --nthreads 1 --no-nanny {on_loopback}", r"(Registered) to"),
    ):
        assert tilewright(f"{SIMULATE} --scheduler {address}") == tilewright(SIMULATE)


def pettingzoo() -> None:
    from tilewright.adapters.pettingzoo import env

    table = env("carcassonne", render_mode="rgb_array")
    table.reset(seed=1)
    for agent in table.agent_iter():
        seen, _, is_over, _, _ = table.last()
        table.step(None if is_over else int(table.action_space(agent).sample(seen["action_mask"])))
    assert table.game.is_over and table.render() is not None


def openspiel() -> None:
    from tilewright.adapters.openspiel import load

    state = load("carcassonne").new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert state.game.is_over


if __name__ == "__main__":
    os.environ["no_proxy"] = "127.0.0.1"
    shutil.copytree(ROOT / "examples", "examples")
    for job in ("plain", *sys.argv[1:]):
        globals()[job]()  # A new extra fails here until it has a job.
        print(f"{job}: ok")
