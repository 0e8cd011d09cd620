"""The picture of a position shows the view, and nothing that is hidden."""

import re
from xml.etree import ElementTree

import pytest
import tilewright
from support import DATA, EVERYTHING, ROOT, VILLAGE, json_lines, play_randomly, played
from tilewright._render.art import art_of


def game_of(rules, players=2, moves=0):
    return play_randomly(tilewright.load(rules, backend="python").new_game(players, seed=5), 5, moves)


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def uses(svg):
    """Returns the place and the content of each `use` element outside the definitions."""
    root = ElementTree.fromstring(svg)
    defined = {f"#{node.get('id')}": node for node in root.find("{*}defs")}
    return [(float(u.get("x")), float(u.get("y")), defined[u.get("href")]) for u in root[-1].findall(".//{*}use")]


def test_a_notebook_gets_the_onlookers_picture():
    game = game_of("carcassonne+private_hand", moves=4)
    assert game._repr_svg_() == game.picture() != game.picture(0)
    with pytest.raises(ValueError, match="There is no player 2"):
        game.picture(2)


def test_tiles_and_figures_are_where_the_view_has_them():
    picture = played("carcassonne", "draw E; place 0,-1 180; pass; draw U; place 1,0 0; follower E").picture()
    assert [(x, y) for x, y, node in uses(picture) if node.tag.endswith("symbol")][:3] == [(0, 100), (0, 0), (100, 100)]
    assert ["".join(node.itertext()) for x, y, node in uses(picture) if (x, y) == (150, 150)] == ["2"]
    assert re.findall(r'translate\((\d+) (\d+)\)"><g class="last-laid"', picture) == [("100", "100")]
    assert texts(picture).count("-1") == 2


def test_players_scores_and_open_zones_are_shown():
    assert {"p1", "4", "to move", "table", "bag", "69"} <= set(
        texts(played("carcassonne", VILLAGE + "; draw U").picture())
    )


@pytest.mark.parametrize(("rules", "players", "moves"), [("neom", 3, 25), ("carcassonne+house2004", 3, 30)])
def test_a_picture_does_not_change_with_what_is_hidden(rules, players, moves):
    game = game_of(rules, players, moves)
    other = game.sample(0, seed=1)
    assert other.picture(0) == game.picture(0) and other.picture() == game.picture()
    assert other.picture(1) != game.picture(1)


def test_names_stay_text():
    names = ["<script>", "a&\"b'\x00\x1b", "\ud800\uffff", "W" * 500]
    picture = tilewright.load("carcassonne", backend="python").new_game(names).picture(0)
    assert {"<script>", "a&\"b'\ufffd\ufffd"} <= set(texts(picture.encode()))
    assert max(map(len, texts(picture))) < 50


def test_pictures_in_one_page_agree_on_every_id():
    games = [game_of(EVERYTHING, 3, 40), game_of("carcassonne", 2, 40), game_of("neom", 2, 40)]
    meanings = {}
    for picture in (game.picture() for game in games):
        named = {
            n.get("id"): ElementTree.tostring(n).strip() for n in ElementTree.fromstring(picture).findall(".//*[@id]")
        }
        assert set(re.findall(r'href="#([^"]+)"', picture)) <= named.keys()
        assert all(meanings.setdefault(name, svg) == svg for name, svg in named.items())


def test_a_whole_game_with_all_expansions_stays_small():
    record = json_lines((ROOT / "examples/games.jsonl").read_text("utf-8"))[2]
    picture = tilewright.replay(record, backend="python").picture()
    assert len(picture) < 200_000 and "wins" in texts(picture)


def test_a_game_that_no_painter_knows_has_a_look_of_its_own():
    game = game_of(str(DATA / "odd.rules"))
    assert {"hut", "willow", "gold", "canal", "marsh", "cart"} <= set(texts(game.picture()))
    art = art_of(game._match.runtime)
    assert len({art.figure(kind, 0) for kind in ("scout", "cart", "ghost")}) == 3


def test_a_prisoner_is_shown_in_jail():
    setup = "tile U 0,0 0; tile U 2,0 0; follower p1 0,0 E; follower p2 2,0 E"
    game = played("carcassonne+prisoners", "draw U; place 1,0 0", setup=setup)
    assert "jail" not in texts(game.picture())
    game.play("capture 2,0 0,0")
    assert "jail" in texts(game.picture())
