"""The command, Python, `engine` and HTTP have one scorer behind them."""

import asyncio
import base64
import gzip
import json
import re

import httpx
import pytest
import tilewright
from support import DATA, ROOT, VILLAGE, command, json_lines, record, validator
from support.saves import save_of
from support.sheet_forms import as_file, rows_of
from tilewright._service.service import Service
from tilewright._web.app import create_app

STALE = {"rules_hash": "0" * 16}
WHOLE = json_lines((ROOT / "examples/games.jsonl").read_text("utf-8"))[1]
RECORDS = [
    record(VILLAGE, players=["Zoë", "Bo"], id="close", ended_early=True),
    record(VILLAGE, id="stale", **STALE),
    record("draw E; place 1,0 270", id="illegal", **STALE),
    record(id="broken") | {"moves": 5},
    {"format": 1, "id": "totals", "rules": "neom", "players": ["Ann", "Bo"], "totals": [9, 8]},
    {"format": 1, "id": "no rules", "players": 2, "moves": []},
    WHOLE | {"id": "whole"},
]


@pytest.fixture(scope="module")
def post():
    """Sends a request to the web application, which needs no server for that, and returns the answer's JSON."""
    transport = httpx.ASGITransport(create_app(Service(backend="python")))

    async def answer(path, fields):
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return (await client.post(path, json=fields)).json()

    return lambda path, fields: asyncio.run(answer(path, fields))


def engine(*requests):
    done = command("engine", "--backend", "python", stdin="".join(json.dumps(one) + "\n" for one in requests))
    return json_lines(done.stdout)


def comparable(results, without=()):
    """Removes what differs by entry point: the outer folders of a rules file, and these keys of an error."""

    def short(data):
        return data | {"file": "/".join(re.split(r"[/\\]", data["file"])[-2:])} if "file" in data else data

    results = json.loads(json.dumps(results), object_hook=short)
    for error in (result["error"] for result in results if "error" in result):
        for key in without:
            error.pop(key, None)
    return results


@pytest.mark.parametrize(
    "options", [{}, {"with": "village", "explain": True}, {"with": "inns"}, {"rules": "carcassonne", "with": "village"}]
)
def test_the_same_records_get_equal_results_at_every_entry_point(post, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    text = "".join(json.dumps(one) + "\n" for one in RECORDS) + "{oops\n"
    (tmp_path / "games.jsonl").write_text(text, "utf-8")
    words = [word for key, value in options.items() for word in (f"--{key}", value) if word is not True]
    keywords = {"add" if key == "with" else key: value for key, value in options.items()} | {"backend": "python"}
    requests = [{"content": text, "name": "games.jsonl", **options}, {"records": RECORDS, **options}]

    printed = json_lines(command("score", "games.jsonl", "--json", "--backend", "python", *words).stdout)
    assert list(tilewright.score_files("games.jsonl", **keywords)) == printed
    by_engine = [answer["result"]["results"] for answer in engine(*({"op": "score", **one} for one in requests))]
    by_http = [post("/api/score", one)["results"] for one in requests]
    assert by_engine == by_http and by_http[0] == comparable(printed)
    one_by_one = [tilewright.score(one, **keywords) for one in RECORDS]
    assert by_http[1] == comparable(one_by_one) == comparable(printed[:-1], without=("file", "line"))

    results = {result["id"]: result for result in printed}
    assert all(map(validator("result").is_valid, printed))
    assert [name for name, result in results.items() if "warnings" in result] == ["stale", "illegal"]
    assert [results[name]["status"] for name in ("illegal", "broken", None)] == ["error"] * 3
    if options.get("with") == "village":
        assert (results["stale"]["scores"], results["stale"]["before"]["scores"]) == ([2, 0], [4, 0])
    if options.get("with") == "inns":
        assert "change the draws" in results["whole"]["error"]["message"]


@pytest.mark.parametrize("name", ["typed.txt", "totals.csv", "totals.xlsx", "cities.csv", "game.jcz", "games.gz"])
def test_the_service_reads_every_format_that_the_command_reads(post, tmp_path, name):
    totals = (DATA / "format-1/totals.csv").read_text("utf-8")
    data = {
        "typed.txt": (DATA / "format-1/typed.txt").read_text("utf-8").encode("utf-16"),
        "totals.csv": totals.encode(),
        "totals.xlsx": as_file(rows_of(totals), ".xlsx"),
        "cities.csv": b"rules: neom\n" + (DATA / "format-1/cities.csv").read_bytes(),
        "game.jcz": json.dumps(save_of(record(VILLAGE))).encode(),
        "games.gz": gzip.compress(json.dumps(RECORDS[:2]).encode()),
    }[name]
    (tmp_path / name).write_bytes(data)
    answer = post("/api/score", {"base64": base64.b64encode(data).decode(), "name": name, "with": "village"})
    expected = list(tilewright.score_files(tmp_path / name, add="village", backend="python"))
    assert answer["results"] == expected and all("scores" in result for result in expected)


def test_a_file_in_a_request_keeps_to_the_limits_and_names_no_file(post):
    def answer(**fields):
        return post("/api/score", fields)

    for fields in ({}, {"records": [], "content": ""}, {"base64": "a"}):
        assert answer(**fields)["error"]["code"] == "invalid"
    assert answer(content="rules: carcassonne\nplayers: 2\n" * 1001)["error"]["code"] == "too_large"
    (named,) = answer(content=f"rules: {DATA / 'purse.rules'}\nplayers: 2")["results"]
    assert "cannot name a file" in named["error"]["message"]
    (packed,) = answer(base64=base64.b64encode(gzip.compress(b" " * 30_000_000)).decode())["results"]
    assert "unpacks to over" in packed["error"]["message"]


def test_a_game_that_goes_on_from_a_stale_record_is_warned_of(post):
    created = post("/api/games", {"record": record(VILLAGE, **STALE)})
    assert "The rules have changed" in created["warnings"][0] and validator("api#/$defs/created").is_valid(created)
    assert "warnings" not in post("/api/games", {"record": record(VILLAGE)})


def test_the_types_have_the_keys_of_the_schema():
    schema = json.loads((ROOT / "grammar/result.schema.json").read_text("utf-8"))
    assert set(tilewright.ScoreResult.__annotations__) == set(schema["properties"])
