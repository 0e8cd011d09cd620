"""Stored records carry the hash of their rules, so the same rules must give the same hash in every release."""

import pytest
from support import DATA
from tilewright._compiler.pipeline import checked_rules
from tilewright._loading import completed
from tilewright._selection import select


def hash_of(rules):
    return checked_rules(completed(select(rules))).rules_hash


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (DATA / "awkward.rules", "baecbeaabbb5d19c"),
        (DATA / "odd.rules", "c6374f3ac2d9d7b5"),
        (DATA / "purse.rules", "c47da2016e32711d"),
        (DATA / "format-1/small_towns.rules", "9fbc3d92f169f5d8"),
        ("house2004", "d254e8bd4e4db113"),
        ("neom", "12228e5f83065a05"),
        (["neom", f"neom.tiles={DATA / 'format-1/tiles.csv'}"], "fcabb8e52b6e1f8e"),
    ],
)
def test_the_hash_is_that_of_the_first_release(rules, expected):
    assert hash_of(rules) == expected


def test_layout_and_comments_do_not_count_but_words_and_settings_do(variant):
    usual = hash_of(variant("parameter n = 1\nadd city_value.more: n + 2"))
    assert hash_of(variant("parameter n=1\n\n# why\nadd city_value.more:  # how\n  (n + 2)")) == usual
    assert hash_of(variant("parameter n = 1\nadd city_value.more: 2 + n")) != usual
    assert hash_of([variant("parameter n = 1\nadd city_value.more: n + 2"), "mine.n=2"]) != usual
