"""A player chooses moves on the page, and learns why one is refused."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

# The river is left out, as it would have to be drawn first.
HOUSE_RULES = (
    "carcassonne+inns+traders+bishop+innkeeper+toll_keeper+shift_follower+relocate_tile+prisoners+sell_tile"
    "+meadow_monastery+village+dirt_road+city_segments"
)
IN_REACH = "carcassonne+open_display+private_hand"
DEALT = "reveal E; reveal U; reveal B; deal p1 E; deal p1 U; deal p1 B; deal p2 V; deal p2 V; deal p2 C"
ROBBERS = "tile U 0,0 0; tile U 2,0 0; follower p1 0,0 E; follower p2 2,0 E"
BOUGHT = "p2: buy; draw U; place 1,0 0; pass; p2: use E"
KNIGHT = "tile D 0,0 0; follower p1 0,0 N"


def notice(screen):
    return screen.find(".notices [role=alert]")


def follow(screen, moves):
    for move in moves.split("; "):
        seat, _, text = move.rpartition(": ")
        if text == "undo":
            screen.press(screen.button("Undo"))
            screen.settle()
        else:
            screen.play(text, int(seat[1:]) - 1 if seat else 0)


SCENES = [
    (HOUSE_RULES, "", "draw IC1; place 0,-1 0", "bishop", [2, 0]),
    (HOUSE_RULES, "", "draw IC15; place 1,0 0", "innkeeper", [2, 0]),
    (HOUSE_RULES, "tile A 0,0 270", "draw W; place 1,0 0", "toll", [2, 0]),
    (HOUSE_RULES, "tile D 0,0 0; follower p1 0,0 E; score p1 2", "", "shift 0,0 N", [1, 0]),
    (HOUSE_RULES, f"{KNIGHT}; tile E 0,1 180; score p1 3", "", "lift 0,1; place 0,-1 180; pass", [2, 0]),
    (HOUSE_RULES, ROBBERS, "draw U; place 1,0 0", "spare; undo; capture 2,0 0,0; big E", [0, 0]),
    (HOUSE_RULES, "score p2 2", "draw E", f"keep; undo; offer p2; p2: decline; undo; {BOUGHT}", [0, 0]),
    (IN_REACH, "score p1 1", DEALT, "open E; undo; take; undo; hand E; place 0,-1 180; follower S; deal p1 A", [5, 0]),
]


def test_every_action_of_the_house_rules_by_touch(phone):
    for rules, setup, before, clicked, scores in SCENES:
        phone.open(rules, setup, before, manual_chance=True)
        assert phone.sticks_out() == []
        follow(phone, clicked)
        assert phone.scores() == scores, clicked


def test_a_disaster_in_neom_for_two(screen):
    screen.open("neom", players=["Ann", "Bo"], bots=[None, "random"])
    while "abandon" not in (actions := {move["action"]: move for move in screen.state()["moves"]}):
        wanted = actions.get("build") or next(iter(actions.values()))
        screen.api(
            f"games/{screen.game}/play", {"player": 0, "position": screen.state()["position"], "move": wanted["text"]}
        )
    screen.page.reload()
    screen.find(".game").wait_for()
    before = screen.tiles()
    screen.play(actions["abandon"])
    while (moves := screen.state()["moves"])[0]["action"] == "abandon":
        screen.play(moves[0])
    assert screen.tiles() < before


def test_actions_that_the_page_has_never_heard_of(screen):
    screen.set_up("Carcassonne", [("Ann", ""), ("Bo", ""), ("Cy", "")], ["Wager"], mode="real table")
    screen.press(screen.find(".option summary"))
    screen.find('[name="wager.stake"]').fill("3")
    screen.start()
    follow(screen, "draw U; place 1,0 0; wager p3 4 no")
    follow(screen, "draw U; p2: place 2,0 0; p2: bridge NNW E")
    follow(screen, "draw U; p3: place 3,0 0; p3: survey 2,0 0,0")
    assert screen.scores() == [12, 7, 9]


def test_a_click_that_is_not_legal_says_why(screen):
    screen.open("carcassonne", "tile D 0,0 0; follower p2 0,0 E", "draw U", manual_chance=True)
    screen.press_cell(0, -1)
    expect(notice(screen)).to_contain_text("would touch a city")
    follow(screen, "place 1,0 0")
    expect(notice(screen)).to_be_empty()
    screen.press('.front .closed[data-spot="E"]')
    expect(notice(screen)).to_contain_text("road")
    assert screen.sent == ["place 1,0 0"]


def test_an_unavailable_action_says_why(screen):
    screen.open(IN_REACH, moves=DEALT, manual_chance=True)
    screen.press('[data-zone="open_display.display"] .tile')
    refusal = screen.api(f"games/{screen.game}/why-not", {"player": 0, "move": "open E"})["refusal"]
    expect(notice(screen)).to_have_text(refusal["message"].replace("p1", "Ann"))
    screen.open(HOUSE_RULES, moves="draw U; place 1,0 0", manual_chance=True)
    screen.press(".unavailable[data-action=bishop]")
    expect(notice(screen)).to_have_text("This tile has no cathedral.")


def test_preview_rotate_cancel_hint_and_keys(screen):
    screen.open("carcassonne", moves="draw V")
    keyboard, confirm = screen.page.keyboard, screen.find(".dock [data-move]")
    screen.press_cell(0, 1)
    seen = set()
    for _ in range(3):
        seen.add(confirm.get_attribute("data-move"))
        screen.press_cell(0, 1)
    assert seen == {move["text"] for move in screen.state()["moves"] if " 0,1 " in move["text"]}
    expect(screen.find(".preview")).to_have_count(1)
    keyboard.press("Escape")
    expect(screen.find(".preview")).to_have_count(0)

    screen.press(screen.button("Hint"))
    expect(notice(screen)).to_contain_text("A bot would play: Place at")
    expect(screen.find(".preview")).to_have_count(1)
    screen.press(screen.button("Cancel"))
    assert screen.sent == []

    screen.button("Cell 1,0").focus()
    keyboard.press("Enter")
    first = confirm.get_attribute("data-move")
    keyboard.press("r")
    second = confirm.get_attribute("data-move")
    keyboard.press("Enter")
    screen.settle()
    assert screen.sent == [second] != [first]


def test_pan_zoom_and_fit(screen):
    screen.open("carcassonne", moves="draw V")
    mouse, fitted = screen.page.mouse, screen.view_box()
    box = screen.button("Cell 1,0").bounding_box()
    mouse.move(box["x"] + 30, box["y"] + 30)
    mouse.down()
    mouse.move(box["x"] + 130, box["y"] + 30, steps=3)
    mouse.up()
    assert screen.view_box()[0] < fitted[0]
    expect(screen.find(".preview")).to_have_count(0)  # A drag does not count as a click.
    panned = screen.find(".front .above").get_attribute("viewBox")
    mouse.wheel(0, -300)
    expect(screen.find(".front .above")).not_to_have_attribute("viewBox", panned)
    assert screen.view_box()[2] < fitted[2]
    screen.press(screen.button("Fit the board"))
    assert screen.view_box() == fitted


def test_pinching_zooms_the_board(phone):
    phone.open("carcassonne", moves="draw V")
    width, touches = phone.view_box()[2], phone.page.context.new_cdp_session(phone.page)
    for kind, spread in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        points = [{"x": 195 + side * spread, "y": 300, "id": side + 1} for side in (-1, 1) if spread]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert phone.view_box()[2] == pytest.approx(width / 2, rel=0.05)
