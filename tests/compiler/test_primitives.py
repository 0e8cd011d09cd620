"""The table of primitives agrees with the kernel, and is all that a new word needs."""

from dataclasses import replace

import pytest
import tilewright
from tilewright._compiler.code.kernel_source import KernelError
from tilewright._compiler.ir import primitives
from tilewright._compiler.ir.primitives import EFFECT, ListPrimitive, Primitive
from tilewright._compiler.ir.vocabulary import GLOBAL_WORDS, WORDS
from tilewright._kernel.words import of_features
from tilewright._program.types import FEATURE, NUMBER, TILE, list_of

VOCABULARY = [word for table in (GLOBAL_WORDS, *WORDS.values()) for word in table.values()]
OPERATORS = (primitives.ARITHMETIC, primitives.COMPARISONS, primitives.ROTATION_COMPARISONS)
ALL = VOCABULARY + [p for table in (vars(primitives), *OPERATORS) for p in table.values() if isinstance(p, Primitive)]


def test_every_entry_fits_its_kernel_function():
    assert [primitive.function.name for primitive in ALL] == [primitive.name for primitive in ALL]


@pytest.mark.parametrize(
    ("primitive", "message"),
    [
        (Primitive(of_features.has_terrain, (TILE,), NUMBER), "must take the entry's 1 values"),
        (Primitive(of_features.has_terrain, (TILE, TILE, TILE), NUMBER), "must take the entry's 3 values"),
        (Primitive(of_features.segments_of_tile, (TILE,), list_of(TILE)), "must be a generator in a ListPrimitive"),
        (ListPrimitive(of_features.count_segments, (TILE,), list_of(TILE)), "must be a generator in a ListPrimitive"),
        (replace(WORDS[TILE]["segments"], any=of_features.has_terrain), "`has_terrain` must take the same arguments"),
        (Primitive(test_every_entry_fits_its_kernel_function, (), NUMBER), "is not listed"),
    ],
)
def test_an_entry_that_does_not_fit_is_refused(primitive, message):
    with pytest.raises(KernelError, match=message):
        _ = primitive.function


def test_every_word_is_pure_and_takes_first_the_type_that_it_is_listed_under():
    assert all(word.is_pure and word.result != EFFECT for word in VOCABULARY)
    assert all(word.parameters[0] in (kind, primitives.ANY) for kind in WORDS for word in WORDS[kind].values())


def test_what_a_primitive_touches_is_found_through_the_functions_that_it_calls():
    assert WORDS[TILE]["cell"].footprint.reads == {"tile_cell"}
    assert {"site_tile", "bucket_first"} <= WORDS[TILE]["beside"].footprint.reads
    assert {"tile_cell", "segment_root", "figure_zone"} <= primitives.PUT_TILE.footprint.writes
    assert "score" not in primitives.PUT_TILE.footprint.writes


def test_what_folds_reads_no_array():
    assert all(not primitive.footprint.reads for primitive in ALL if primitive.folds)


GAME = """
    game toy for 1 player
      board land: unbounded
      zone bag, seen by nobody
      segment road: on sides
      tile line, 2 copies: road N S
      flow game:
        step lay:
          put first of line.tiles at land.at(0, 0)
          put last of line.tiles at land.at(0, 1)
          ask p1
      action go at lay:
        for road in land.features: p1 scores {word}
"""


def test_a_new_word_is_one_entry(monkeypatch, write, mistakes):
    path = write(GAME.format(word="road.length_in_segments"))
    assert "has no `length_in_segments`" in mistakes(path)[0].message
    monkeypatch.setitem(WORDS[FEATURE], "length_in_segments", Primitive(of_features.count_segments, (FEATURE,), NUMBER))
    game = tilewright.load(path, backend="python").new_game(1)
    game.play("go")
    assert game.scores == [2] and game.ledger[0]["points"] == 2


@pytest.mark.parametrize(
    ("formula", "points"),
    [
        ("-7 / 2", -4),
        ("-7 mod 3", 2),
        ("1 if north is east else 5", 5),
        ("abs(1 - 4)", 3),
        ("1 if 0 != 0 and 12 / 0 > 2 else 6", 6),
        ("7 if 0 == 0 or 12 / 0 > 2 else 1", 7),
    ],
)
def test_a_formula_is_worth_the_same_before_the_game_as_in_it(write, formula, points):
    text = GAME.format(word=f"early * 100 + ({formula})") + f"      each game has early = {formula}\n"
    game = tilewright.load(write(text), backend="python").new_game(1)
    game.play("go")
    assert game.scores == [101 * points]
