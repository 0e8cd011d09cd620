"""People can play on one screen, by links, or at a real table."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def hand_on(screen):
    return screen.find('.tray [data-zone="hand"] .tile').evaluate_all("tiles => tiles.map(tile => tile.dataset.tile)")


def test_a_curtain_falls_between_players_with_secrets(screen):
    screen.set_up("Neom", [("Ann", ""), ("Bo", ""), ("Cy", "random")])
    screen.start()
    picks = []
    for seat, name in enumerate(["Ann", "Bo"]):
        expect(screen.button(f"I am {name}")).to_be_visible()
        assert hand_on(screen) == []
        assert not any(pick in screen.page.content() for pick in picks)
        screen.page.reload()
        screen.press(screen.button(f"I am {name}"))
        screen.settle()
        state = screen.state(seat)
        assert hand_on(screen) == state["view"]["zones"]["hand"][seat]["tiles"]
        screen.play(state["moves"][0], seat)
        picks.append(state["moves"][0]["arguments"][0]["value"])
    assert len(hand_on(screen)) == 3  # Bo keeps the screen for the next step.
    screen.press(screen.button("Undo"))
    screen.settle()
    assert len(hand_on(screen)) == 4


def test_a_link_for_each_seat(screen, phone, other_phone):
    host, ann, bo = screen, phone, other_phone
    host.set_up("Carcassonne", [("Ann", ""), ("Bo", "")], ["Open display", "Private hand"], mode="A link")
    host.start()
    links = {name: host.page.get_by_label(f"Link for {name}").input_value() for name in ("Ann", "Bo", "Onlookers")}
    assert not any(host.host in link for link in [*links.values(), host.page.url])
    host.press(host.button("Copy"))
    expect(host.button("Copied")).to_be_visible()

    sockets = []
    bo.page.route_web_socket("**/updates", lambda socket: sockets.append((socket, socket.connect_to_server())))
    for name, guest in (("Ann", ann), ("Bo", bo), ("Onlookers", host)):
        guest.game, guest.host = host.game, host.host
        guest.visit(links[name])
    expect(bo.find(".prompt")).to_have_text("Waiting for Ann…")
    expect(bo.find('[data-zone="private_hand.hand"] .tile')).to_have_count(3)
    expect(host.find('[data-zone="private_hand.hand"]')).to_have_count(0)

    ann.play("take")
    expect(bo.find('[data-zone="table"] .tile')).to_have_count(1)
    for end in sockets[0]:
        end.close()
    ann.play(ann.state()["moves"][0])
    for other in (bo, host):
        expect(other.find(".tiles > g")).to_have_count(2)
    assert len(sockets) == 2
    ann.press(ann.button("Undo"))
    expect(bo.find(".tiles > g")).to_have_count(1)
    expect(bo.find(".log")).not_to_contain_text("Place")


def test_a_stale_move_is_not_played(screen):
    screen.open("carcassonne", moves="draw U")
    screen.expected_errors.append("409")
    screen.press_cell(-1, 0)
    screen.api(
        f"games/{screen.game}/play", {"player": 0, "position": screen.state()["position"], "move": "place 1,0 0"}
    )
    screen.press(".dock [data-move]")
    expect(screen.find(".notices")).to_contain_text("The game had moved on.")
    assert screen.tiles() == {("D", "0,0", 0), ("U", "1,0", 0)}
    screen.play("follower E")


def test_following_a_real_table_with_undo(phone):
    phone.set_up("Carcassonne", [("Ann", ""), ("Bo", "")], mode="real table")
    phone.start()
    expect(phone.find(".gallery .tile")).to_have_count(24)
    expect(phone.find('.gallery [data-tile="V"]')).to_have_text("×9")  # noqa: RUF001
    assert phone.sticks_out() == []
    phone.play("draw U")
    phone.press(phone.button("Undo"))
    phone.page.get_by_label("Find a tile").fill("e")
    expect(phone.find(".gallery .tile")).to_have_count(1)
    for move in ("draw E", "place 0,-1 180", "follower S"):
        phone.play(move)
    assert phone.scores() == [4, 0]
    phone.press(phone.button("Undo"))
    phone.settle()
    assert phone.scores() == [0, 0]
    assert phone.record()["moves"] == ["draw E", "place 0,-1 180"]


def test_a_hand_fills_as_it_is_dealt_at_a_real_table(screen):
    screen.open("neom", players=["Ann", "Bo", "Cy"], manual_chance=True)
    for _ in range(3):
        screen.press(screen.button("Draw at random"))
        screen.settle()
    screen.play("deal p1 world_fair")
    expect(screen.find('.player [data-zone="hand"] [data-tile="world_fair"]')).to_be_visible()
    expect(screen.find('.gallery [data-tile="world_fair"]')).to_have_count(0)


def test_a_link_that_leads_nowhere(screen):
    screen.expected_errors.append("404")
    screen.page.goto(f"{screen.origin}/#game=nothing")
    expect(screen.page.get_by_role("alert")).to_contain_text("no such game")
    screen.press(screen.page.get_by_role("link", name="Start a game"))
    expect(screen.button("Start the game")).to_be_visible()
