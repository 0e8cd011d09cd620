"""Whole games are played from the first screen to the result, by clicks and taps."""

from random import Random

import pytest
import tilewright

expect = pytest.importorskip("playwright.sync_api").expect


def seats(count):
    return [("Ann", ""), *((f"Bot {number}", "random") for number in range(2, count + 1))]


def assert_shows_the_result(screen):
    view, record = screen.state()["view"], screen.record()
    assert view["is_over"]
    assert screen.scores() == view["scores"] == tilewright.score(record, backend="python")["scores"]
    [board] = view["boards"].values()
    own = board[0] if isinstance(board[0], list) else board
    assert screen.tiles() == {(laid["tile"], "{},{}".format(*laid["cell"]), laid["rotation"]) for laid in own}
    shown = view["players"][view["winners"][0]] if len(view["players"]) > 1 else str(view["scores"][0])
    expect(screen.find(".result")).to_contain_text(shown)
    assert screen.sticks_out() == []


def test_all_house_rules(screen):
    screen.set_up("Carcassonne", seats(6), ["House2004"])
    screen.start()
    screen.play_on(Random(1))
    assert screen.record()["rules"] == "carcassonne+house2004"
    assert_shows_the_result(screen)


def test_neom_for_four(screen):
    screen.set_up("Neom", seats(4))
    screen.start()
    screen.play_on(Random(2))
    assert {"pick", "build", "anchor", "sell", "buy"} <= {move.split()[0] for move in screen.sent}
    assert_shows_the_result(screen)


def test_neom_alone_on_a_phone(phone):
    phone.set_up("Neom", seats(1))
    assert phone.sticks_out() == []
    phone.start()
    phone.play_on(Random(3), most=20)
    while (state := phone.state())["moves"]:
        phone.api(f"games/{phone.game}/bot", {"player": 0, "position": state["position"], "bot": "random"})
    phone.page.reload()
    phone.find(".game").wait_for()
    assert_shows_the_result(phone)
