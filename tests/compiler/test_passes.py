"""Each pass does what it is for, and no optimisation changes a game."""

import cProfile
import functools
import pstats

import pytest
import tilewright
from support import play_randomly
from tilewright._compiler.emit import link
from tilewright._compiler.emit.data import program_data
from tilewright._compiler.ir import nodes
from tilewright._compiler.ir.primitives import FITTING_LOOKS, PROBE
from tilewright._compiler.ir.printer import as_text
from tilewright._compiler.ir.traversal import descendants
from tilewright._compiler.ir_passes import schedule
from tilewright._compiler.pipeline import checked_rules
from tilewright._selection import select

MARKERS = (nodes.Term, nodes.Condition, nodes.Sentence, nodes.Applies, nodes.Changed, nodes.Added)


@functools.cache
def checked():
    return checked_rules(select("carcassonne+village+relocate_tile"))


def after_passes(purpose):
    return schedule.after_passes(schedule.game_of(checked(), purpose), program_data(checked(), purpose))


@pytest.mark.parametrize("purpose", ["play", "trace", "count"])
def test_no_marker_is_left_and_only_its_own_purpose_pays_for_tracing_or_counting(purpose):
    before = as_text(checked().root)
    parts = list(descendants(after_passes(purpose)))
    assert not any(isinstance(part, MARKERS) for part in parts)
    assert any(isinstance(part, nodes.Hook) for part in parts) == (purpose == "trace")
    assert any(isinstance(part, nodes.Apply) and part.primitive is PROBE for part in parts) == (purpose == "count")
    assert as_text(checked().root) == before


def test_placing_is_guessed_from_the_fitting_rotations_and_the_search_for_a_gap_is_deferred():
    actions = {part.origin.rule: part for part in descendants(after_passes("play")) if isinstance(part, nodes.Action)}
    assert actions["place"].is_guessed and actions["place"].arguments[1].domain.primitive is FITTING_LOOKS
    assert actions["lift"].deferred and not actions["lift"].is_guessed


def course(path):
    seen = []
    game = tilewright.load(["carcassonne", "river", "relocate_tile", path], backend="python").new_game(2, seed=5)
    play_randomly(game, 5, 70, lambda game: seen.append((game.legal_moves(), game.scores)))
    return seen, game._match.runtime.program.code.digest


def test_the_game_is_the_same_without_any_optimisation(variant, monkeypatch):
    optimised, digest = course(variant('"One."', "one"))
    for name in ("use_fitting_rotations", "defer_costly_conditions", "guess_placements"):
        monkeypatch.setattr(schedule, name, lambda game, *_: game)
    for name in ("merge_equal_functions", "reuse_sites", "hoist_invariants"):
        monkeypatch.setattr(link, name, lambda unchanged, *_: unchanged)
    monkeypatch.setattr(link.Simplifier, "inlined", lambda _, call: call)
    monkeypatch.setattr(link, "_link", link._link.__wrapped__)
    plain, other_digest = course(variant('"Two."', "two"))
    assert plain == optimised and digest != other_digest


def test_a_profile_names_the_rules():
    game = tilewright.load("carcassonne", backend="python").new_game(2, seed=1)
    with cProfile.Profile() as profile:
        play_randomly(game, 1)
    names = {name for file, _, name in pstats.Stats(profile).stats if file == "<rules>"}
    assert {"rule_turn", "rule_place__find", "rule_city_value"} <= names


def test_the_printer_shows_who_changed_a_rule_and_what_its_primitives_touch():
    text = as_text(checked().root, "city_value")
    assert text.startswith("routine city_value(feature1): number\n  Sum:\n")
    assert "Applies(replace, city_value.tiles by village, call is_village(feature1))" in text
    assert "primitive segments_of_feature(feature): list of segment; pure; reads segment_next" in text
    assert "routine rate" not in text and "routine rate" in as_text(checked().root)
