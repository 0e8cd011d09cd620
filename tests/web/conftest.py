"""The tests of a module share one server, which runs in a process of its own."""

import re
import subprocess

import httpx
import pytest
from support import TILEWRIGHT


class Server:
    def __init__(self, database, *more):
        self.words = [*TILEWRIGHT, "serve", "--port", "0", "--database", database, *more]
        self.start()

    def start(self):
        self.process = subprocess.Popen(self.words, stderr=subprocess.PIPE, text=True)
        self.url = re.search(r"http://127\.0\.0\.1:\d+", self.process.stderr.readline())[0]
        self.client = httpx.Client(base_url=self.url, timeout=120, trust_env=False)

    def kill(self):
        self.process.kill()
        assert self.process.communicate()[1] == ""

    def create(self, **fields):
        made = self.client.post("/api/games", json=fields).json()
        return f"/api/games/{made['game']}", [
            {"Authorization": f"Bearer {own}"} for own in (*made["seats"], made["host"])
        ]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    database = tmp_path_factory.mktemp("server") / "games.db"
    server = Server(database, "--backend", "python", "--allow-origin", "https://Front.example:443/")
    yield server
    server.kill()
