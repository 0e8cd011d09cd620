"""These fixtures call the service's operations without a server."""

import random

import pytest
from tilewright import TilewrightError
from tilewright._service.failures import error_data
from tilewright._service.service import Service


class Client:
    """Calls the operations on one game. `who` is a player, "host", or None for an onlooker."""

    def __init__(self, service, **fields):
        self.service = service
        self.made = service.call("create", fields)

    def __call__(self, name, who=None, **fields):
        token = self.made["host"] if who == "host" else None if who is None else self.made["seats"][who]
        if name in ("play", "undo", "bot") and "position" not in fields:
            fields["position"] = self("moves", who, player=fields.get("player"))["position"]
        try:
            return self.service.call(name, {"game": self.made["game"], "token": token, **fields})
        except TilewrightError as error:
            return error_data(error)

    def play_on(self, moves, seed=1):
        generator, seats = random.Random(seed), range(len(self.made["seats"]))
        for _ in range(moves):
            due = [(seat, own) for seat in seats if (own := self("moves", seat)["moves"])]
            if not due:
                return
            seat, own = generator.choice(due)
            assert "code" not in self("play", seat, move=generator.choice(own)["text"])


@pytest.fixture
def start():
    def start(service=None, **fields):
        return Client(service or Service(backend="python"), **fields)

    return start
