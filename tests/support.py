import functools
import gzip
import json
import os
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import tilewright
from jsonschema import Draft202012Validator
from referencing import Registry, Resource
from tilewright._formats.inputs import open_input
from tilewright._scoring.api import scorer_for

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"
EVERYTHING = "carcassonne+river+inns+traders"
VILLAGE = "draw E; place 0,-1 180; follower S"


def lines(text):
    return [line.strip() for line in text.split(";") if line.strip()]


def record(moves="", rules="carcassonne", players=2, **more):
    return {"format": 1, "rules": rules, "players": players, "moves": lines(moves), **more}


def played(rules, moves="", backend="python", players=2, setup=""):
    game = tilewright.load(rules, backend=backend).new_game(players, manual_chance=True, setup=lines(setup))
    for move in lines(moves):
        game.play(move)
    return game


def play_randomly(game, seed, most=100_000, after_each=None):
    generator = random.Random(seed)
    for _ in range(most):
        if game.is_over:
            break
        player = generator.choice(game.to_move) if game.to_move else None
        game.play(generator.choice(game.legal_moves(player)), player)
        if after_each:
            after_each(game)
    return game


def tile_count(view):
    def flat(places):
        return places if isinstance(places, list) else [places]

    on_boards = sum(len(row) if isinstance(row, list) else 1 for board in view["boards"].values() for row in board)
    return on_boards + sum(zone["count"] for zones in view["zones"].values() for zone in flat(zones))


def stored_games(name):
    with gzip.open(DATA / name, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def check_stored_game(stored, backend):
    """Every mover, number of legal moves and running score, and the totals, are as expected."""
    expected = stored["meta"]["expected"]
    game = tilewright.load(stored["rules"], backend=backend).new_game(stored["players"], manual_chance=True)
    for move, (mover, legal, scores) in zip(stored["moves"], expected["steps"], strict=True):
        listed = game.legal_moves()
        assert min(game.to_move, default="chance") == mover
        assert legal in (None, len(listed), Counter(text.split()[0] for text in listed))
        assert move in listed
        game.play(move)
        assert scores in (None, game.scores)
    result = tilewright.score(stored, backend=backend)
    assert (result["status"], result["scores"]) == (expected["status"], expected["scores"])
    assert result["categories"] == {name: points for name, points in expected["categories"].items() if any(points)}


def command(*arguments, cwd=None, stdin=None, env=None):
    """Runs the command line in a process of its own. Whatever happens, there is no traceback."""
    done = subprocess.run(
        [sys.executable, "-m", "tilewright", *map(str, arguments)],
        cwd=cwd,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
    )
    assert "Traceback" not in done.stderr
    return done


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@functools.cache
def validator(name):
    """For a published schema, such as `view`, or a part of one, such as `api#/$defs/state`."""
    files = (ROOT / "grammar").glob("*.schema.json")
    schemas = [(file.name, Resource.from_contents(json.loads(file.read_text()))) for file in files]
    file, _, part = name.partition("#")
    return Draft202012Validator({"$ref": f"{file}.schema.json#{part}"}, registry=Registry().with_resources(schemas))


def scored(*files, rules=None, additions=None, explain=False, jobs=1):
    """What `score --json` gives, without a process of its own."""
    return list(
        tilewright.score_files(*files, rules=rules, add=additions, explain=explain, jobs=jobs, backend="python")
    )


def entries_in(path):
    with open_input(str(path)) as found:
        yield from found.entries


def scored_sheet(path, rules):
    """The result of a sheet of boards; a refusal is raised, with its place."""
    (entry,) = entries_in(path)
    if isinstance(entry.content, Exception):
        raise entry.content
    scorer = scorer_for(rules, None, False, "python")
    return scorer.played(entry, scorer.runtime(entry, "full"))
