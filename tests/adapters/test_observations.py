"""An observation holds the view, and no more."""

import random

import numpy as np
import pytest
from support import slow
from tilewright.adapters import openspiel, pettingzoo

CASES = [slow("carcassonne+house2004", 3), ("neom", 2), ("neom", 4), ("brooks", 2), ("awkward", 3)]


class Decoder:
    """Gets the view back from the documented layout alone."""

    def __init__(self, env, observation):
        self.layout, self.names = env.observation_layout, env.names
        self.arrays = {name: part.of(observation) for name, part in self.layout.items()}
        self.players = range(len(self.arrays["scores"]))

    def value(self, kind, code):
        if kind == "cell":
            return code[1:].tolist() if code[0] else None
        if kind in ("segment", "feature"):
            spot = self.value("spot", code[3])
            return spot if spot in (None, "?") else {"cell": self.value("cell", code[:3]), "spot": spot}
        if kind in ("number", "truth", "rotation"):
            return int(code) * (90 if kind == "rotation" else 1)
        if code <= 0:
            return "?" if code else None
        return int(code) - 1 if kind in ("player", "figure") else self.names[kind][code]

    def get(self, name, *index):
        return self.value(self.layout[name].kind, self.arrays[name][index])

    def named(self, prefix, suffix):
        return [n[len(prefix) : -len(suffix)] for n in self.layout if n.startswith(prefix) and n.endswith(suffix)]

    def variable(self, name, *index):
        kind, codes = self.layout[name].kind, self.arrays[name][index]

        def in_words(code):
            value = self.value(kind, code)
            if value and kind == "place":
                zone, _, owner = value.partition(" of ")
                return f"{owner}'s {zone}" if owner else f"the {zone}"
            if value and kind.startswith("choice"):
                return " or ".join(filter(None, [", ".join(value.split("/")[:-1]), value.split("/")[-1]]))
            return value

        if f"{name}:count" in self.layout:
            count = self.arrays[f"{name}:count"][index]
            assert not codes[count:].any()
            return [in_words(code) for code in codes[:count]]
        if codes.ndim > (kind in ("cell", "segment", "feature")):
            return [in_words(code) for code in codes]
        return in_words(codes)

    def state(self, owner, *index):
        names = (name for name in self.layout if name.startswith(f"{owner}.") and ":" not in name)
        return {
            name[len(owner) + 1 :].partition("#")[0]: self.variable(name, *index)
            for name in names
            if self.arrays.get(f"{name}:running", 1)
        }

    def boards(self):
        self.laid = 0

        def tile(name, *index):
            shown = {key: self.get(f"boards.{name}:{key}", *index) for key in ("tile", "cell", "rotation")}
            spots = self.arrays["segment_state:spot"][self.laid] if "segment_state:spot" in self.arrays else []
            marks = {self.names["spot"][s]: self.state("segment_state", self.laid, n) for n, s in enumerate(spots) if s}
            extras = {"state": self.state("tile_state", self.laid), "segment_state": marks}
            self.laid += 1
            return shown | {key: value for key, value in extras.items() if value}

        def board(name, *owner):
            return [tile(name, *owner, n) for n in range(np.count_nonzero(self.arrays[f"boards.{name}:tile"][owner]))]

        return {
            name: [board(name, p) for p in self.players] if self.arrays[f"boards.{name}:tile"].ndim > 1 else board(name)
            for name in self.named("boards.", ":tile")
        }

    def zones(self):
        def zone(name, *owner):
            tiles = self.arrays.get(f"zones.{name}:tiles")
            if tiles is not None and owner:
                tiles = tiles[owner] if tiles.ndim > 1 else tiles if owner == (self.get("player"),) else None
            shown = None if tiles is None else [self.value("tile", code) for code in tiles[tiles != 0]]
            return {"count": self.get(f"zones.{name}:count", *owner), "tiles": shown}

        return {
            name: [zone(name, p) for p in self.players] if self.arrays[f"zones.{name}:count"].ndim else zone(name)
            for name in self.named("zones.", ":count")
        }

    def figure(self, row):
        shown = {key: self.get(f"figures:{key}", row) for key in ("kind", "owner", "place", "cell", "spot")}
        place, _, owner = (shown["place"] or "").partition(" of p")
        where = {"place": place or None, "place_owner": int(owner) - 1 if owner else None}
        return shown | where | {"state": self.state("figure_state", row)}

    def view(self):
        categories = {name[11:]: row.tolist() for name, row in self.arrays.items() if name.startswith("categories.")}
        return {
            **{key: self.get(key) for key in ("player", "step", "is_over")},
            **{key: np.flatnonzero(self.arrays[key]).tolist() for key in ("to_move", "winners")},
            "scores": self.arrays["scores"].tolist(),
            "categories": {name: points for name, points in categories.items() if any(points)},
            "boards": self.boards(),
            "zones": self.zones(),
            "figures": [self.figure(row) for row in range(len(self.arrays.get("figures:kind", ())))],
            "state": self.state("state"),
            "player_state": [self.state("player_state", player) for player in self.players],
        }


def without_names(view):
    """Returns the view as an observation holds it: state with a value for each kind becomes a list."""
    for state in view["player_state"]:
        state |= {name: [*value.values()] for name, value in state.items() if isinstance(value, dict)}
    return {key: value for key, value in view.items() if key not in ("game", "players")}


@pytest.mark.parametrize(("name", "players"), [*CASES, ("tile_row", 2)])
def test_the_view_can_be_read_back_from_the_observation(named, name, players):
    env, generator = pettingzoo.env(players=players, **named(name)), random.Random(1)
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, _, is_over, _, _ = env.last()
        player = generator.randrange(players)
        own = env.observe(f"player_{player}")
        assert env.observation_space(agent).contains(own)
        assert Decoder(env, own["observation"]).view() == without_names(env.game.view(player))
        assert own["action_mask"].any() == (f"player_{player}" == agent and not is_over)
        env.step(None if is_over else generator.choice(np.flatnonzero(seen["action_mask"])))


def known_to(state, player):
    actions = state.legal_actions() if state.current_player() == player else None
    strings = state.information_state_string(player), state.observation_string(player)
    return *strings, state.information_state_tensor(player), state.current_player(), actions


@pytest.mark.parametrize(("name", "players"), CASES)
def test_dealing_the_hidden_tiles_anew_changes_nothing_that_the_player_gets(named, name, players):
    state, generator = openspiel.load(players=players, **named(name)).new_initial_state(), random.Random(2)
    others_differed = 0
    while not state.is_terminal():
        if not state.is_chance_node() and generator.random() < 0.3:
            player = generator.randrange(players)
            sample = state.resample_from_infostate(player, generator.random)
            assert known_to(sample, player) == known_to(state, player)
            other = (player + 1) % players
            others_differed += sample.observation_tensor(other) != state.observation_tensor(other)
        state.apply_action(generator.choice(state.legal_actions()))
    assert others_differed or (name, players) == ("neom", 2)  # Two players pick from open packs.


def test_a_seat_learns_nothing_of_those_who_chose_before_it_in_an_all_at_once_step():
    state, generator = openspiel.load("neom", players=3).new_initial_state(), random.Random(3)
    compared = 0
    while compared < 20:
        if state.current_player() == 0 and len(state.game.to_move) > 1 and len(state.legal_actions()) > 1:
            ways = [state.child(action) for action in generator.sample(state.legal_actions(), 2)]
            for way in ways:
                while way.current_player() == 0:
                    way.apply_action(generator.choice(way.legal_actions()))
            assert known_to(ways[0], 1) == known_to(ways[1], 1)
            assert ways[0].observation_tensor(1) == state.observation_tensor(1)
            assert ways[0].information_state_string(0) != ways[1].information_state_string(0)
            compared += 1
        state.apply_action(generator.choice(state.legal_actions()))


def test_a_part_can_be_taken_from_a_batch():
    env = pettingzoo.env("carcassonne")
    env.reset(seed=1)
    batch = np.stack([env.observe(agent)["observation"] for agent in env.agents])
    assert env.observation_layout["player"].of(batch).tolist() == [1, 2]
    assert env.observation_layout["boards.land:cell"].of(batch).shape == (2, 72, 3)
