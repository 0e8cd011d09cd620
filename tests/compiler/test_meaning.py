"""What a rule means decides its result, and not how it is spelt or stored."""

import pytest
import tilewright
from support import played


def scored(variant, formula, backend="python", moves="draw U; place 1,0 0"):
    """Return what a formula is worth once the first tile has been laid."""
    return played(["carcassonne", variant(f"on placed: p1 scores {formula}")], moves, backend).scores[0]


@pytest.mark.parametrize(("moves", "count"), [("draw U; place 1,0 0", 1), ("draw E; place 0,-1 180", 2)])
def test_tiles_that_are_turned_alike_have_one_rotation_however_symmetrical_they_are(variant, backend, moves, count):
    assert scored(variant, "count distinct land.tiles.rotation", backend, moves) == count


def test_nobody_has_no_opponents(variant):
    assert scored(variant, "10 * count p1.opponents + count p5.opponents") == 10


def replacing(variant, name, parameter, condition):
    return variant(f"parameter enabled = {parameter}\nreplace rate with 7 when {condition}", name)


def test_conditions_that_are_spelt_alike_but_mean_different_things_do_not_conflict(variant):
    rules = ["carcassonne", replacing(variant, "one", "yes", "enabled"), replacing(variant, "two", "no", "enabled")]
    assert played(rules, "draw E; place 0,-1 180; follower S").scores == [14, 0]


def test_the_same_condition_twice_is_a_conflict_before_any_game(variant):
    both = [replacing(variant, name, "no", "some t in city.tiles where t.cell.x > 0") for name in ("one", "two")]
    with pytest.raises(tilewright.RulesError, match="both replace `rate`"):
        tilewright.load(["carcassonne", *both], backend="python")


def test_a_payment_is_announced_even_in_a_rule_that_is_called_scored(variant):
    path = variant(
        """
        to scored(player): player scores 1
        on placed: scored(p1)
        on scored(player, points): p2 scores 10 * points
        """
    )
    assert played(["carcassonne", path], "draw U; place 1,0 0").scores == [1, 10]


def test_a_misspelt_column_of_segments_gets_the_heading_that_sheets_are_written_with(variant, write, mistakes):
    write("id,cities\nmine,N\n", "tiles.csv")
    assert "Did you mean `city`?" in mistakes("carcassonne", variant('include "tiles.csv"'))[0].message
