"""Rules that are too large are refused, and those that are merely large load."""

import pytest
import tilewright

HEAD = """game toy for 2 players
zone bag, seen by nobody
segment hut: inside
tile a, 2000 copies: hut
each game has n = 0
flow game:
  step turn:
    ask p1
"""


def repeated(line, count):
    return "".join(line.format(this=n + 1, that=n) + "\n" for n in range(count))


def chain(first, further, use, count=40):
    return f"{first}\n{repeated(further, count)}action go at turn: {use}\n"


GO = "action go at turn: n = 1\n"
TOO_LARGE = {
    "file": ("#\n" * 500_001, "more than 1,000,000 bytes"),
    "line": ("#" * 10_001, "more than 10,000 characters"),
    "brackets": (GO + "define x = " + "(" * 101 + "1" + ")" * 101, "nested too deeply"),
    "lists of lists": (chain("define d0 = [1]", "define d{this} = d{that} + d{that}", "n = count d40"), "too large"),
    "chain": (chain("define d0 = n", "define d{this} = d{that} + 1", "n = d600", 600), "too deeply"),
    "brackets in code": (
        "define v = n\naction go at turn: n = v\n" + repeated("replace v with 1 when n == {this}", 50),
        "too deeply",
    ),
    "changes": (GO + "define v = n\n" + repeated("replace v with 1 when n == {this}", 51), "more than 50 times"),
    "steps": (GO + repeated("step s{this} in game: n = 1", 200), "more than 200 parts"),
    "parts": (GO + "value v:\n" + repeated("  p{this}: 1", 2501), "more than 2,500 parts"),
    "actions": (repeated("action a{this} at turn", 201), "at most 200 actions"),
    "categories": (GO + repeated("categories c{this}", 201), "at most 200 score categories"),
    "kinds": (GO + "kinds of good: g0\n" + repeated("  , g{this}", 4000), "at most 4,000"),
    "segments": (GO + "tile b: " + "; ".join(["hut"] * 33), "at most 32 segments"),
    "tiles": (GO + "tile b: hut", "at most 2000 tiles"),
    "state": (GO + repeated("each tile has x{this} = 0", 500), "more than 1,000,000 numbers"),
    "scratch": (
        "to e: n = 1\naction go at turn:\n" + "  n = suppose e: 1\n" * 900,
        "more than 16,000,000 numbers",
    ),
    "facts": (
        GO
        + "each segment shows l: list of number\nreplace a.count with 0\ntile b, 2000 copies: hut with l 1"
        + "+1" * 1000,
        "more than 2,000,000 values",
    ),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_limit_is_named(write, mistakes, name):
    text, message = TOO_LARGE[name]
    assert message in mistakes(write(HEAD + text))[0].message


def test_only_the_first_hundred_mistakes_are_reported(write, mistakes):
    assert len(mistakes(write(HEAD + GO + repeated("define x{this} = yes + 1", 150)))) == 100


@pytest.mark.parametrize("players", ["0", "13", "2 to 2000000000", "3 to 2"])
def test_players_are_limited(write, mistakes, players):
    assert "1 to 12 players" in mistakes(write(HEAD.replace("for 2", f"for {players}") + GO))[0].message


@pytest.mark.parametrize("value", ["2147483648", "-2147483648", "9" * 5000, "1e3", "\u0663"])
def test_a_parameter_cannot_overflow(mistakes, value):
    assert "takes a whole number" in mistakes("carcassonne", f"village.knight_points={value}")[0].message


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("value v:\n" + repeated("  p{this}: 1", 600) + "action go at turn: p1 scores v", 600),
        (
            chain("define d0 = 1", "define d{this} = d{that} * d{that}", "p1 scores count bag")
            + "replace a.count with d40",
            1,
        ),
        (chain("to e0: n = 1", "to e{this}: e{that}; e{that}", "p1 scores 3") + "drop e0\non upkeep: e40", 3),
        (GO.replace("n = 1", "p1 scores 2") + "\r" * 200_000 + "#", 2),
        (chain("to e0: p1 scores 4", "to e{this}:\n  if n == 0: e{that}", "e90", 90), 4),
    ],
    ids=["a long sum", "a count that doubles", "idle effects that double", "line ends", "a long chain"],
)
def test_large_rules_load(write, text, points):
    game = tilewright.load(write(HEAD + text), backend="python").new_game()
    game.play("go")
    assert game.scores == [points, 0]
