"""The HTTP API has the documented statuses, admits only the right pages, and sends updates."""

import json
import os
import subprocess
import sys

import pytest
from support import command, record
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

# All phases take a minute.
PHASES = "examples,coverage,fuzzing" if os.environ.get("TILEWRIGHT_FUZZ") else "fuzzing"


def updates(server, game, **more):
    return connect(f"{server.url.replace('http', 'ws')}{game}/updates", proxy=None, open_timeout=60, **more)


def play_first(server, game, seat):
    state = server.client.get(game, headers=seat).json()
    answer = server.client.post(
        f"{game}/play", json={"position": state["position"], "move": state["moves"][0]["text"]}, headers=seat
    )
    return answer.raise_for_status().json()


def test_errors_have_their_statuses(server):
    game, (first, _, _) = server.create(record=record("draw E"))
    post = server.client.post
    answers = [
        post(f"{game}/play", content="{", headers=first),
        post(f"{game}/play", json={"position": "0.1", "move": "pass"}),
        server.client.get(game, params={"token": "x"}),
        server.client.get("/api/games/none"),
        server.client.get("/table/../app.py"),
        post(f"{game}/play", json={"position": "0.0", "move": "pass"}, headers=first),
        post("/api/score", content=(b" " * 100_000 for _ in range(41))),
        post(f"{game}/play", json={"position": "0.1", "move": "pass"}, headers=first),
    ]
    assert [answer.status_code for answer in answers] == [400, 401, 400, 404, 404, 409, 413, 422]
    assert all(answer.json()["error"]["message"] for answer in answers)


def test_pictures_come_as_images_that_can_run_nothing(server):
    game, _ = server.create(rules="carcassonne", players=["<script>", "Bo"])
    picture, tile = server.client.get(f"{game}/picture"), server.client.get(f"{game}/tiles/E?rotation=90&format=png")
    assert (
        picture.headers["content-type"] == "image/svg+xml" and "sandbox" in picture.headers["content-security-policy"]
    )
    assert "<script" not in picture.text and tile.content.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://stranger.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Host": "stranger.example", "Origin": "http://stranger.example"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Origin": "https://front.example", "Sec-Fetch-Site": "cross-site"}, 200),
    ],
)
def test_only_an_admitted_page_can_drive_the_server(server, headers, status):
    answer = server.client.post("/api/games", content='{"rules": "carcassonne"}', headers=headers)
    assert answer.status_code == status
    assert ("access-control-allow-origin" in answer.headers) == ("front" in headers.get("Origin", ""))


def test_an_admitted_page_may_send_a_token_and_a_link_from_anywhere_opens_the_table(server):
    asking = {
        "Origin": "https://front.example",
        "Access-Control-Request-Method": "DELETE",
        "Access-Control-Request-Headers": "authorization",
    }
    assert server.client.options("/api/games/x", headers=asking).status_code == 200
    assert server.client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200
    with pytest.raises(InvalidStatus, match="403"):
        updates(server, server.create(rules="carcassonne")[0], origin="https://stranger.example")


def test_updates_come_for_what_a_seat_may_know_and_for_nothing_else(server):
    game, (*seats, host) = server.create(rules="neom", players=3)
    with updates(server, game) as socket:
        socket.send(json.dumps({"token": seats[0]["Authorization"].split()[1]}))
        first = json.loads(socket.recv(60))
        play_first(server, game, seats[1])
        play_first(server, game, seats[2])
        answer = play_first(server, game, seats[0])
        assert json.loads(socket.recv(60)) == answer and answer["played"] == first["played"] + 3
        server.client.post(f"{game}/undo", json={"position": answer["position"], "player": 0}, headers=host)
        assert json.loads(socket.recv(60))["events"] == first["events"]
        server.client.delete(game, headers=host)
        assert json.loads(socket.recv(60))["error"]["code"] == "unknown"


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(server, tmp_path):
    game, (*_, host) = server.create(rules="carcassonne")
    known = {"path.game": game.rpartition("/")[2], "path.tile": "E"}
    (tmp_path / "schemathesis.toml").write_text(
        "[parameters]\n" + "".join(f'"{key}" = "{value}"\n' for key, value in known.items())
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    words = ["run", f"{server.url}/openapi.json", "--checks", checks, "-H", f"Authorization: {host['Authorization']}"]
    words += [
        "--max-examples",
        "15",
        "--seed",
        "1",
        "--exclude-method",
        "DELETE",
        "--phases",
        PHASES,
    ]
    words += ["--suppress-health-check", "all", "--request-timeout", "120"]
    done = subprocess.run(
        [sys.executable, "-m", "schemathesis.cli", *words], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0 and "Tested: 15" in done.stdout, done.stdout + done.stderr


def test_wrong_options_are_refused(server, tmp_path):
    for words, message in (
        (["--port", server.url.rpartition(":")[2]], "Try another --port"),
        (["--port", 0, "--allow-origin", "*"], "takes one origin"),
        (["--port", 0, "--load", "missing.rules"], "is neither"),
    ):
        done = command("serve", *words, cwd=tmp_path)
        assert done.returncode == 2 and message in done.stderr
    assert not list(tmp_path.iterdir())
