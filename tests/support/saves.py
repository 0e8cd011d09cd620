"""Writes our own games as JCloisterZone would save them."""

import random
import struct

import tilewright
from tilewright.plugins.carcassonne.jcloisterzone.names import BASE, HALVES, INNS, LAKE, OUR_ID, RIVER, TILES, TRADERS

THEIR_ID = {ours: theirs for theirs, ours in OUR_ID.items()}
THEIR_HALF = {ours: theirs for theirs, ours in HALVES.items()}
BRINGS = {
    "carcassonne": (BASE, {"small-follower": 7, "farmers": True}),
    "river": (RIVER, {}),
    "inns": (INNS, {"big-follower": 1, "inn": True, "cathedral": True}),
    "traders": (TRADERS, {"builder": 1, "pig": 1, "traders": True, "pig-herd": True}),
}


def save_of(record, follows_draws=False, version="5.12.0"):
    """Returns a record as a save. With `follows_draws`, its random numbers lead to its draws, as in a real save."""
    used = [BRINGS[name] for name in record["rules"].split("+") if name in BRINGS]
    start = "RI/s" if "+river" in record["rules"] else "BA/RCr"
    bag = sorted(tile for name, _ in used for tile, (_, copies) in TILES[name].items() for _ in range(copies))
    bag.remove(start)
    game = tilewright.load(record["rules"], backend="python").new_game(record["players"], manual_chance=True)
    first = commit = {"random": 0.5}
    replay, drawn = [], []
    for move in record["moves"]:
        word, *arguments = move.split()
        player = min(game.to_move, default=None)
        game.play(move)
        if word == "draw":
            drawn.append(THEIR_ID[arguments[0]])
            continue
        if word == "place":
            if follows_draws:
                commit["random"] = _leading_to(drawn, bag, steps=not version.startswith(("5.7.", "5.8.")))
            position = [int(number) for number in arguments[0].split(",")]
            kind, payload = "PLACE_TILE", {"tileId": drawn[-1], "rotation": f"R{arguments[1]}", "position": position}
            drawn = []
        elif word == "pass":
            kind, payload = "PASS", {}
        else:
            figure = f"{player}.{'small' if word == 'follower' else word}.1"
            kind, payload = "DEPLOY_MEEPLE", {"pointer": _pointer(arguments[0], position), "meepleId": figure}
        replay.append({"type": kind, "payload": payload, "player": player})
        if not game.to_move:
            commit = {"random": 0.5}
            replay.append({"type": "COMMIT", "payload": commit, "player": player})
    return {
        "appVersion": version,
        "initialRandom": first["random"],
        "setup": {
            "sets": {name: 1 for name, _ in used},
            "elements": {name: value for _, elements in used for name, value in elements.items()},
            "rules": {},
            "start": [{"tile": start, "x": 0, "y": 0, "rotation": 0}],
        },
        "players": [{"name": f"Zoë {seat}", "slot": seat} for seat in range(len(game.scores))],
        "replay": replay,
    }


def _pointer(spot, position):
    if spot in ("monastery", "inner"):
        return {"position": position, "feature": "Field" if spot == "inner" else "Monastery", "location": "I"}
    return {
        "position": position,
        "feature": "Field" if len(spot) == 3 else "City",
        "location": THEIR_HALF.get(spot, spot),
    }


def _leading_to(tiles, bag, steps):
    """Guesses a number from which these tiles are drawn in a row, and takes them from the bag."""
    generator = random.Random(0)
    for _ in range(10**7):
        number = guess = generator.random()
        rest = list(bag)
        for tile in tiles:
            due = [one for one in rest if one.startswith("RI") and one != LAKE] or ([LAKE] if LAKE in rest else rest)
            if due[int(number * len(due))] != tile:
                break
            rest.remove(tile)
            if steps:
                number = (25214903917 * struct.unpack("Q", struct.pack("d", number))[0] + 11) % 2**48 / 2**48
        else:
            bag[:] = rest
            return guess
    raise AssertionError(f"No number leads to {tiles}.")
