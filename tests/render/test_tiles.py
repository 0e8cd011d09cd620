"""The picture of a tile follows from its design."""

import math
from xml.etree import ElementTree

import pytest
import tilewright
from support import DATA, EVERYTHING, played
from tilewright._render.art import art_of, picture_of_tile
from tilewright._render.geometry.curves import encloses, points_along
from tilewright._render.geometry.designs import SegmentShape
from tilewright._render.geometry.free_space import FreeSpace
from tilewright._render.geometry.outlines import Outlines
from tilewright._render.tile_sheet import picture_of_tiles
from tilewright._runtime.runtime import runtime_for
from tilewright._selection import select


def runtime(*items):
    return runtime_for(select([*map(str, items)] if len(items) > 1 else str(items[0])), "python")


def outlines(tile):
    return Outlines(art_of(runtime(EVERYTHING)).designs[tile])


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_a_figure_stands_within_its_own_segment_and_apart_from_the_others():
    for design in art_of(runtime(EVERYTHING)).designs.values():
        room = FreeSpace(Outlines(design))
        walls = {
            city: points_along(room.outlines.of[city].path) for city in room.outlines.with_shape(SegmentShape.WIDE)
        }
        for segment, point in room.stands.items():
            around = [city for city, wall in walls.items() if encloses(wall, point)]
            assert around == ([segment] if segment in walls else []), design.id
            assert segment.shape is not SegmentShape.FILLER or point in room.areas[segment], design.id
            assert all(math.dist(point, p) > 9 for other, p in room.stands.items() if other is not segment), design.id


@pytest.mark.parametrize(
    ("tile", "ends"),
    [
        ("A", ["monastery"]),
        ("L", ["road"] * 3),
        ("T", ["city"]),
        ("R1", [None]),
        ("R3", ["city", None]),
        ("TB8", ["city", "city"]),
        ("TB23", ["road", "road"]),
    ],
)
def test_where_a_line_ends_follows_from_the_fields(tile, ends):
    drawn = outlines(tile)
    assert [drawn.of[line].meets for line in drawn.with_shape(SegmentShape.LINE)] == ends


@pytest.mark.parametrize(("tile", "has_arm"), [("IC7", True), ("TB12", True), ("E", False), ("TB11", False)])
def test_a_city_reaches_the_corner_at_which_it_parts_two_fields(tile, has_arm):
    drawn = outlines(tile)
    assert ((100, 100) in points_along(drawn.of[drawn.with_shape(SegmentShape.WIDE)[0]].edge)) == has_arm


def test_a_monastery_stands_on_the_bank_that_it_borders():
    _, y = picture_of_tile(runtime(EVERYTHING), "R4").spots["monastery"]
    assert y < 35


@pytest.mark.parametrize("tile", ["D", "IC3", "TB3", "A"])
def test_spots_are_named_as_in_moves(tile):
    rules = "carcassonne+inns+traders"
    game = played(rules, f"draw {tile}")
    for move in game.legal_moves():
        after = game.clone()
        after.play(move)
        offered = {text.split()[1] for text in after.legal_moves() if text.startswith("follower")}
        assert offered == set(picture_of_tile(runtime(rules), tile, int(move.split()[2])).spots)


def test_spots_turn_with_the_tile():
    x, y = picture_of_tile(runtime("carcassonne"), "E").spots["N"]
    assert y < 25 and picture_of_tile(runtime("carcassonne"), "E", 90).spots["E"] == (100 - y, x)


def test_an_unknown_tile_is_refused():
    with pytest.raises(tilewright.TilewrightError, match="no tile `IC1`"):
        picture_of_tile(runtime("carcassonne"), "IC1")


@pytest.mark.parametrize("rules", [EVERYTHING, DATA / "odd.rules"])
def test_no_two_designs_look_alike(rules):
    art = art_of(runtime(rules))
    assert len({art.tile(tile).svg for tile in art.designs}) == len(art.designs)


def test_the_sheet_has_ids_and_counts():
    assert {"carcassonne: 72 tiles", "V \u00d79", "X"} <= set(texts(picture_of_tiles(runtime("carcassonne"))))


def test_what_a_variant_adds_is_drawn_plainly_beside_the_games_art(variant):
    added = variant("""
        segment well: inside
        each segment shows toll = 0
        kinds of good: salt
        each segment shows goods: good
        tile Z: city N with goods salt; road E W with toll 2; well
        tile Y: road; city
    """)
    picture = picture_of_tile(runtime("carcassonne", added), "Z")
    assert {"well", "toll", "2", "salt"} <= set(texts(picture.svg))
    assert 'href="#carcassonne-' in picture.svg and "well" in picture.spots
    assert {"road", "city"} <= set(texts(picture_of_tile(runtime("carcassonne", added), "Y").svg))


def test_a_neom_tile_shows_what_is_printed_on_it():
    picture = picture_of_tile(runtime("neom"), "steelworks").svg
    assert set(texts(picture)) == {"Steelworks", "ore + coal", "2", "steel"}
    assert 'href="#neom-industrial"' in picture and 'href="#neom-pollutes"' in picture
    assert 'href="#neom-power"' not in picture


def test_the_names_in_a_tile_sheet_stay_text(tmp_path):
    sheet = (DATA / "format-1/tiles.csv").read_text("utf-8-sig").replace("Woodland", "<b>&\x07</b>")
    (tmp_path / "tiles.csv").write_text(sheet, "utf-8")
    shown = texts(picture_of_tiles(runtime("neom", f"neom.tiles={tmp_path / 'tiles.csv'}")))
    assert "<b>&\ufffd</b>" in shown
