"""The page sets games up, shows scores and records, and keeps other people's words as text."""

import json
import re

import pytest
from support import ROOT, VILLAGE, record

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<script>alert(1)</script>"
TILE_NAME = "<img src=x onerror=alert(1)>"


def test_the_page_knows_no_game():
    words = re.compile(r"\b(carcassonne|neom|cit(y|ies)|roads?|monaster\w+|followers?|coins?|village|anchors)\b", re.I)
    files = list((ROOT / "engine/tilewright/_web/table").rglob("*.*"))
    assert files
    assert [(file.name, word) for file in files for word in words.findall(file.read_text("utf-8"))] == []


def test_variants_bring_what_they_need(screen):
    def ticked():
        return {box.get_attribute("value") for box in screen.find("[type=checkbox]:checked").all()}

    def toggle(name):
        screen.press(screen.page.get_by_role("checkbox", name=name, exact=True))

    screen.set_up("Carcassonne", [("Ann", ""), ("Bo", "random")], ["Bishop"])
    assert ticked() == {"bishop", "inns"}
    toggle("Inns")
    assert ticked() == set()
    toggle("House2004")
    everything = ticked()
    assert len(everything) == 18
    toggle("River")
    assert everything - ticked() == {"house2004", "river", "river_meadow"}
    screen.page.get_by_label("Who plays seat 1").select_option("random")
    screen.press(".go")
    expect(screen.page.get_by_role("alert")).to_have_text("At least one player must be a person.")


def test_names_stay_text(phone):
    phone.set_up("Neom", [(MARKUP, ""), ("W" * 60, "random")])
    phone.press(phone.page.get_by_text("Settings of Neom"))
    phone.find('[name="neom.tiles"]').select_option("marked.csv")
    assert phone.sticks_out() == []
    phone.start()
    phone.play(phone.state()["moves"][0])
    expect(phone.find(".player .name").first).to_have_text(MARKUP)
    for tab in ("play", "players", "log", "scores", "rules"):
        phone.press(f".tabs [data-tab={tab}]")
        phone.settle()
        assert phone.sticks_out() == []
        expect(phone.find("body script, img[src=x]")).to_have_count(0)
    phone.press(".all-tiles [data-tile=world_fair]")
    expect(phone.find(".tile-card h3")).to_have_text(TILE_NAME)
    expect(phone.find(".tile-card .effect")).to_contain_text("Adds to tile points: 2")

    phone.press(phone.page.get_by_role("link", name="All games"))
    expect(phone.find(".recent a")).to_contain_text(MARKUP)
    assert phone.sticks_out() == []
    phone.press(".recent a")
    expect(phone.find(".log")).to_contain_text(f"{MARKUP} Pick")


def test_a_score_shows_its_terms_and_its_feature(screen):
    screen.open("carcassonne+village", moves=f"{VILLAGE}; draw U; place 1,0 0", manual_chance=True)
    screen.press(screen.button("Score of Ann: 2"))
    screen.press(".payment")
    expect(screen.find(".terms").first).to_contain_text("Village replaces 4 of Carcassonne")
    paid = screen.find(".paid").evaluate_all("marks => marks.map(mark => mark.getAttribute('transform'))")
    assert sorted(paid) == ["translate(0 -100)", "translate(0 0)"]
    expect(screen.find(".veil")).to_have_count(1)
    screen.press(screen.button("Score of Bo: 0"))
    expect(screen.find(".payment, .paid")).to_have_count(0)


def test_a_record_is_saved_loaded_and_stepped_through(screen, tmp_path):
    screen.open("carcassonne", moves=f"{VILLAGE}; draw U; place 1,0 0", manual_chance=True)
    with screen.page.expect_download() as download:
        screen.press(screen.button("Save"))
    saved = json.loads(download.value.path().read_text("utf-8"))
    assert saved == screen.record()

    screen.press(screen.page.get_by_role("link", name="All games"))
    file = tmp_path / "games.jsonl"
    for text, message in (
        ("[1, 2", "holds no record"),
        (json.dumps(saved | {"moves": ["draw E", "place 5,5 0"]}), "5,5"),
    ):
        file.write_text(text, "utf-8")
        screen.find("[type=file]").set_input_files(file)
        if message == "5,5":
            screen.expected_errors.append("422")
            screen.press(screen.button("Open the record"))
        expect(screen.page.get_by_role("alert")).to_contain_text(message)
    file.write_text(f"{json.dumps(saved | {'moves': []})}\n{json.dumps(saved)}\n", "utf-16")
    screen.find("[type=file]").set_input_files(file)
    expect(screen.find("[aria-label=Record] option")).to_have_count(2)
    screen.find("[aria-label=Record]").select_option(index=1)
    screen.start()
    assert (len(screen.tiles()), screen.scores()) == (3, [4, 0])

    screen.press(screen.button("History"))
    for name, tiles, scores in (
        ("To the start", 1, 0),
        ("One move on", 1, 0),
        ("One move on", 2, 0),
        ("One move on", 2, 4),
    ):
        screen.press(screen.button(name))
        screen.settle()
        assert (len(screen.tiles()), screen.scores()) == (tiles, [scores, 0])
    expect(screen.find(".prompt")).to_contain_text("Move 3 of 5")
    screen.press(screen.button("Back to the game"))
    screen.play("follower E", 1)


def test_a_record_of_changed_rules_opens_with_a_warning(screen, tmp_path):
    told = []
    screen.page.once("dialog", lambda dialog: (told.append(dialog.message), dialog.accept()))
    screen.page.goto(f"{screen.origin}/")
    (tmp_path / "old.json").write_text(json.dumps(record(VILLAGE, rules_hash="0" * 16)), "utf-8")
    screen.find("[type=file]").set_input_files(tmp_path / "old.json")
    expect(screen.button("Open the record")).to_be_visible()
    screen.start()
    assert screen.scores() == [4, 0] and "The rules have changed" in told[0]
