"""The server answers without delay, keeps a thread free, and ends cleanly."""

import asyncio
import os
import shutil
import signal
import socket
from contextlib import closing

import httpx
import pytest
from support import slow
from support.gates import PATIENCE, Gate
from tilewright import TilewrightError
from tilewright._cli.serving import _listening
from tilewright._service.service import Service
from tilewright._web.app import create_app


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_a_connection_sends_without_delay(host):
    try:
        listener = _listening(host, 0)
    except TilewrightError:
        pytest.skip(f"this machine has no {host}")
    with listener, socket.create_connection(listener.getsockname()[:2]), listener.accept()[0] as accepted:
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_crowd_that_waits_for_a_compile_leaves_a_thread_for_others(monkeypatch):
    service = Service(backend="python")
    game = service.call("create", {"rules": "carcassonne"})["game"]

    async def statuses():
        transport = httpx.ASGITransport(create_app(service))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            with Gate(monkeypatch, service, "create", holds=60) as gate:
                crowd = asyncio.gather(*(client.post("/api/games", json={"rules": "carcassonne"}) for _ in range(60)))
                await asyncio.to_thread(gate.wait)
                other = await asyncio.wait_for(client.get(f"/api/games/{game}"), PATIENCE)
            return [answer.status_code for answer in (other, *await crowd)]

    assert asyncio.run(statuses()) == [200] * 61


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", slow("SIGINT"), slow("SIGKILL")])
def test_a_copy_of_the_one_file_has_all_moves_after_a_signal(server, tmp_path, name):
    game, (first, *_) = server.create(rules="carcassonne")
    due = server.client.get(f"{game}/moves", headers=first).json()
    request = {"position": due["position"], "move": due["moves"][0]["text"]}
    state = server.client.post(f"{game}/play", json=request, headers=first).json()
    server.process.send_signal(signal.Signals[name])
    assert server.process.communicate()[1] == ""
    copy = shutil.copy(server.words[server.words.index("--database") + 1], tmp_path / "copy.db")
    server.start()
    service = Service([], copy, "python")
    with closing(service.tables.store):
        assert service.call("view", {"game": state["game"]})["played"] == state["played"] > 1
