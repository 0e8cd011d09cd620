"""The server loses no move when requests race or when it is killed."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

GAMES = 50
MOVES_BEFORE_THE_KILL = 500


def test_a_race_plays_one_move(server):
    game, (first, _, host) = server.create(rules="carcassonne", seed=1)
    state = server.client.get(game, headers=first).json()
    requests = [{"position": state["position"], "move": move["text"]} for move in state["moves"] * 4]
    with ThreadPoolExecutor(len(requests)) as pool:
        statuses = list(
            pool.map(lambda own: server.client.post(f"{game}/play", json=own, headers=first).status_code, requests)
        )
    assert sorted(statuses) == [200] + [409] * (len(requests) - 1)
    assert requests[statuses.index(200)]["move"] == server.client.get(f"{game}/record", headers=host).json()["moves"][1]


@pytest.mark.slow
def test_fifty_games_at_once_lose_no_move_even_to_a_kill(server, variant):
    server.kill()
    server.words += ["--load", variant("replace tile.count with 1")]  # This makes the games shorter.
    server.start()
    games = [server.create(rules="carcassonne+mine") for _ in range(GAMES)]
    acknowledged = [[] for _ in games]
    count = itertools.count(1)

    def play(number):
        (game, seats), generator = games[number], random.Random(number)
        state = server.client.get(game).json()
        while not state["view"]["is_over"]:
            seat = seats[state["view"]["to_move"][0]]
            due = server.client.get(f"{game}/moves", headers=seat).json()
            request = {"position": due["position"], "move": generator.choice(due["moves"])["text"]}
            state = server.client.post(f"{game}/play", json=request, headers=seat).raise_for_status().json()
            acknowledged[number].append(request["move"])
            if next(count) == MOVES_BEFORE_THE_KILL:
                server.process.kill()

    def stored(number):
        game, (*_, host) = games[number]
        return [
            move
            for move in server.client.get(f"{game}/record", headers=host).json()["moves"]
            if not move.startswith("draw")
        ]

    with ThreadPoolExecutor(GAMES) as pool:
        errors = [future.exception() for future in [pool.submit(play, number) for number in range(GAMES)]]
    assert any(errors) and all(isinstance(error, httpx.TransportError) for error in errors if error)
    server.kill()
    server.start()
    for number, moves in enumerate(acknowledged):
        kept = stored(number)
        # One move may have been stored but not answered.
        assert kept[: len(moves)] == moves and len(kept) <= len(moves) + 1
        moves[:] = kept
    with ThreadPoolExecutor(GAMES) as pool:
        list(pool.map(play, range(GAMES)))
    assert [stored(number) for number in range(GAMES)] == acknowledged
