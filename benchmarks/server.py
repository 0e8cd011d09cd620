"""The server, from outside: the time of a request, what a compile does to other games, and its memory.

python benchmarks/server.py [--games 500] [--clients 1]
"""

from __future__ import annotations

import argparse
import contextlib
import http.client
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from tilewright._data.annotations import ForeignJson

HOUSE_RULES = (
    *("inns", "traders", "river", "city_segments", "dirt_road", "meadow_monastery", "open_display", "prisoners"),
    *("private_hand", "relocate_tile", "sell_tile", "shift_follower", "toll_keeper"),
)


class Client:
    """One open connection."""

    def __init__(self, address: str) -> None:
        self.connection = http.client.HTTPConnection(address)

    def ask(self, path: str, body: object = None, token: str = "") -> ForeignJson:
        """Send a request, and return the server's answer."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        data = None if body is None else json.dumps(body).encode()
        self.connection.request("GET" if body is None else "POST", f"/api/{path}", data, headers)
        answer: ForeignJson = json.load(self.connection.getresponse())
        if "error" in answer:
            raise SystemExit(f"{path} {body}: {answer['error']}")
        return answer

    def play(self, made: ForeignJson, state: ForeignJson) -> ForeignJson:
        request = {"position": state["position"], "move": state["moves"][0]["text"]}
        return self.ask(f"games/{made['game']}/play", request, made["seats"][0])


@contextlib.contextmanager
def server(host: str = "127.0.0.1") -> Iterator[tuple[str, psutil.Process]]:
    """Start a server with an empty cache and a new database. Yield its address and its process."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tilewright", "serve", "--host", host, "--port", "0"]
        environment = os.environ | {"TILEWRIGHT_CACHE": str(Path(folder, "cache"))}
        with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert process.stderr
                found = re.search(r"http://([^/]+)/", line := process.stderr.readline())
                if found is None:
                    raise OSError(line)
                yield found[1], psutil.Process(process.pid)
            finally:
                process.terminate()


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def report(what: str, times: list[float]) -> None:
    print(f"{what}: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms, of {len(times)}", flush=True)


def requests(host: str) -> None:
    """Time the requests of a whole game, as an answer grows with the board."""
    with server(host) as (address, _):
        client = Client(address)
        made = client.ask("games", {"rules": "carcassonne", "seed": 1})
        game, times = f"games/{made['game']}", dict[str, list[float]](moves=[], view=[], play=[])
        while not (state := client.ask(game))["view"]["is_over"]:
            token = made["seats"][state["view"]["to_move"][0]]
            due = client.ask(f"{game}/moves", None, token)
            move = {"position": due["position"], "move": due["moves"][0]["text"]}
            times["moves"].append(milliseconds(client.ask, f"{game}/moves", None, token))
            times["view"].append(milliseconds(client.ask, f"{game}?since={state['played']}", None, token))
            times["play"].append(milliseconds(client.ask, f"{game}/play", move, token))
        for name, own in times.items():
            report(f"`{name}` on an open connection to {host}", own)


def during_a_compile() -> None:
    with server() as (address, _), ThreadPoolExecutor() as pool:
        client = Client(address)
        running = client.ask("games", {"rules": "carcassonne"})["game"]
        client.ask("rules")
        slow = {"rules": "carcassonne+house2004", "bots": ["greedy", None]}
        compiling = pool.submit(milliseconds, Client(address).ask, "games", slow)
        times: dict[str, list[float]] = {"create": [], "create with new rules": [], "view": [], "rules": []}
        while not compiling.done():
            new = f"carcassonne+village.tiles={2 + len(times['view'])}"
            times["create"].append(milliseconds(client.ask, "games", {"rules": "carcassonne"}))
            times["view"].append(milliseconds(client.ask, f"games/{running}"))
            times["rules"].append(milliseconds(client.ask, "rules"))
            if len(times["view"]) % 10 == 0:
                times["create with new rules"].append(milliseconds(client.ask, "games", {"rules": new}))
            time.sleep(0.05)
        print(f"`create` of house2004 with a bot, which compiles: {compiling.result() / 1000:.1f} s")
        for name, own in times.items():
            report(f"meanwhile, {name}", own)


def rules_string(number: int) -> str:
    """Return rules that differ for each number. One in five has its own house rules, the rest a parameter."""
    if number % 5 == 0:
        some = random.Random(number).sample(HOUSE_RULES, 5)
        return "+".join(["carcassonne", *some, f"village.knight_points={number}"])
    kinds = ("carcassonne+village.farmer_points", "carcassonne+house2004+bishop.points", "neom+neom.sale_coins")
    return f"{kinds[number % 3]}={number}"


def memory(games: int, clients: int) -> None:
    """Measure the memory for many games. All are played, one in four has a bot, and one in ten is drawn."""

    def start(number: int) -> tuple[ForeignJson, object]:
        client, bot = Client(address), "greedy" if number % 4 == 3 else None
        made = client.ask("games", {"rules": rules_string(number), "seed": number, "bots": [None, bot]})
        state = client.ask(f"games/{made['game']}", None, made["seats"][0])
        for _ in range(4):
            state = client.play(made, state) if state["moves"] else state
        if number % 10 == 1:
            client.ask(f"games/{made['game']}/pieces")
        return made, state["view"]

    with server() as (address, process), ThreadPoolExecutor(clients) as pool:
        started, most = [], 0
        for game in pool.map(start, range(games)):
            started.append(game)
            most = max(most, now := process.memory_info().rss)
            if len(started) % 50 == 0 or len(started) == games:
                print(f"after {len(started)} games: {now / 1e6:.0f} MB, and at most {most / 1e6:.0f} MB", flush=True)
        client, times = Client(address), []
        for made, view in started[:20]:
            path, token = f"games/{made['game']}", made["seats"][0]
            times.append(milliseconds(client.ask, path, None, token))
            assert client.ask(path, None, token)["view"] == view
        report("`view` of a game that had left the memory", times)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="how many rules strings; 0 leaves the memory out")
    parser.add_argument("--clients", type=int, default=1, help="how many of them start games at once")
    options = parser.parse_args()
    requests("127.0.0.1")
    try:
        requests("::1")
    except OSError as error:
        print(f"IPv6 was not measured: {error}")
    during_a_compile()
    if options.games:
        memory(options.games, options.clients)
