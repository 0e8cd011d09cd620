import itertools

import pytest
import tilewright
from support import VILLAGE, played, record


def city_pays(*items):
    return played(["carcassonne", *items], VILLAGE).scores[0]


def test_the_order_of_items_never_matters():
    items = ["carcassonne", "traders", "village", "village.farmer_points=1"]
    assert len({tilewright.load("+".join(o), backend="python")._runtime for o in itertools.permutations(items)}) == 1


def test_setting_a_parameter_enables_its_variant_and_needs_no_new_code():
    assert city_pays("village.knight_points=9") == 9
    first, second = (tilewright.load(f"carcassonne+village.knight_points={n}", backend="python") for n in (1, 9))
    assert first._runtime.program.code.digest == second._runtime.program.code.digest


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("carcassonne+vilage", "Did you mean `village`?"),
        ("village", "Name its game too"),
        ("carcassonne++village", "An item is missing"),
        ("carcassonne+village.knights=1", "Did you mean `knight_points`?"),
        ("carcassonne+village.knight_points=two", "takes a whole number, not `two`"),
        ("carcassonne+inns.tiles_only=maybe", "takes yes or no"),
        ("carcassonne+village.knight_points=1+village.knight_points=2", "set twice"),
        ("carcassonne+./missing.rules", "Cannot read"),
    ],
)
def test_a_bad_rules_string_names_the_cause_and_the_fix(rules, message):
    with pytest.raises(tilewright.RulesError, match=message.replace("?", r"\?")):
        tilewright.load(rules)


def test_a_list_carries_a_path_with_a_plus(write):
    assert city_pays(write("variant mine for carcassonne\n  add city_value.more: 1\n", "a+b/mine.rules")) == 5


def test_needs_conflicts_and_uses(variant, mistakes):
    assert "Add `+river`" in mistakes("carcassonne", variant("needs river"))[0].message
    assert "conflicts with `inns`" in mistakes("carcassonne", "inns", variant("conflicts with inns"))[0].message
    assert city_pays(variant("uses village")) == 2


def test_a_with_block_counts_only_when_its_variant_is_in_play(variant):
    path = variant("with village:\n  add city_value.more: 10 when is_village(city)")
    assert (city_pays(path), city_pays(path, "village")) == (4, 12)


def test_variants_keep_their_names_apart(variant):
    first = variant("parameter bonus = 1\nadd city_value.more: bonus", "first")
    second = variant("parameter bonus = 10\nadd city_value.more: bonus", "second")
    third = variant("needs first, second\nadd city_value.both: 100 * first.bonus", "third")
    assert city_pays(first, second, third) == 115


def test_dropping_beats_replacing(variant):
    assert city_pays("village", variant("drop city_value.tiles when city.finished")) == 0


def test_a_replacement_can_build_on_the_usual_value(variant):
    assert city_pays(variant("replace rate with usual + 1")) == 6


def test_two_replacements_are_refused_with_both_lines_until_a_third_file_settles_it(variant, mistakes):
    flat = variant("replace city_value.tiles with 7", "flat")
    (problem,) = mistakes("carcassonne", "village", flat)
    assert "prefer flat over village" in problem.message
    assert "flat.rules:2" in str(problem) and "village.rules:" in str(problem)
    assert city_pays("village", flat, variant("prefer flat over village", "truce")) == 7
    assert city_pays("village", flat, variant("prefer village over flat for city_value.tiles", "truce")) == 2


def test_replacements_that_may_meet_are_refused_when_they_do(variant, backend):
    small = variant("replace city_value.tiles with 7 when count city.tiles < 4", "small")
    rules = ["carcassonne", "village", small]
    assert played(rules, "draw G; place 0,-1 90; follower N; draw E; place 0,-2 180; pass", backend).scores == [7, 0]
    with pytest.raises(tilewright.RulesError, match="both replace") as caught:
        played(rules, VILLAGE, backend)
    assert len(caught.value.problems[0].related) == 1


def test_steps_stay_beside_what_they_name_and_follow_order_lines(variant):
    def step(name, position):
        return variant(f"step {name} in play, {position}: ask player\naction {name} at {name}", name)

    paths = [step("aa", "before deploy"), step("bb", "after place"), step("cc", "after place")]
    ordered = variant("needs bb, cc\norder cc before bb", "ordered")
    for more, expected in (([], ["bb", "cc", "aa"]), ([ordered], ["cc", "bb", "aa"])):
        game = played(["carcassonne", *paths, *more], "draw E; place 0,-1 180; " + "; ".join(expected))
        assert "follower S" in game.legal_moves()


def test_a_plain_record_scores_under_a_variant_that_adds_a_decision_with_a_default(variant, monkeypatch):
    body = "step extra in play, before place: ask player\naction wait at extra, default\naction other at extra"
    monkeypatch.chdir(variant(body).parent)
    assert tilewright.score(record(VILLAGE, "carcassonne+./mine.rules"), backend="python")["scores"] == [4, 0]


def test_actions_arguments_prices_and_counts_can_be_changed(variant):
    body = """
        replace follower.spot with s in usual where s is not a field
        drop pass when tile is an E  "Not with this tile."
        replace follower.count with 2
        drop X
        action buy at deploy:
          price 3
    """
    game = played(["carcassonne", variant(body)], "draw E; place 0,-1 180")
    assert game.legal_moves() == ["follower S"] and game.why_not("pass").message == "Not with this tile."
    assert game.why_not("buy").message == "That costs 3, and p1 has only 0."
    assert len(game.view(0)["figures"]) == 4 and game.view(0)["zones"]["bag"]["count"] == 69


def test_a_variant_can_preset_a_parameter_and_the_rules_string_outweighs_it(variant, mistakes):
    club, other = (variant(f"uses village\nparameter village.knight_points = {n}", f"club{n}") for n in (7, 8))
    assert (city_pays(club), city_pays(club, other, "village.knight_points=1")) == (7, 1)
    assert "two values" in mistakes("carcassonne", club, other)[0].message


def test_a_loose_file_finds_the_library_beside_it(write, variant):
    write("library shared for carcassonne\n  define bonus = 3\n", "shared.rules")
    assert city_pays(variant("uses shared\nadd city_value.more: bonus")) == 7


@pytest.mark.parametrize(("line", "expected"), [("", "a1 a2 b1 b2"), ("order b1 before a1", "b1 b2 a1 a2")])
def test_the_steps_of_one_variant_stay_together(variant, line, expected):
    def chain(x):
        steps = f"step {x}1 in play, after draw: ask player\nstep {x}2 in play, after {x}1: ask player"
        return variant(f"{steps}\naction {x}1 at {x}1\naction {x}2 at {x}2", x * 2)

    rules = ["carcassonne", chain("a"), chain("b"), variant(f"needs aa, bb\n{line}", "both")]
    assert played(rules, "draw E; " + expected.replace(" ", "; ")).view(0)["step"] == "play.place"


def test_a_whole_value_can_be_scaled_or_dropped(variant):
    assert city_pays("village", variant("replace city_value with 3 * usual")) == 6
    assert city_pays(variant("drop city_value when city.finished")) == 0


def test_all_counts_and_single_facts_can_be_replaced(variant):
    body = """
        replace tile.count with 2 * usual when design is not D
        replace follower.strength with 3
        on deployed: figure.owner scores figure.strength
    """
    view = played(["carcassonne", variant(body)], VILLAGE).view(0)
    assert view["zones"]["bag"]["count"] == 138 and view["categories"]["mine"] == [3, 0]


def test_the_rim_of_a_board_limits_tiles_and_closes_features(variant, backend):
    game = played(
        ["carcassonne", variant("parameter width = 1\nreplace board land: from 0,0 to width,0")], "draw U", backend
    )
    assert game.legal_moves() == ["place 1,0 0"]
    game.play("place 1,0 0")
    game.play("follower E")
    assert game.scores == [2, 0]


def test_a_variant_hears_of_every_payment(variant):
    assert played(["carcassonne", variant("on scored: player.next scores points / 2")], VILLAGE).scores == [4, 2]


def test_chance_can_be_asked_in_one_line_even_in_an_action(variant, backend):
    body = """
        step thin in game, before turns:
          for n in 1 to 2:
            chance remove(t in bag where t is not a D): move t to box
        action gamble at deploy:
          chance roll(pips in 1 to 6): player scores pips
    """
    game = played(["carcassonne", variant(body)], "remove C; remove E; draw E; place 0,-1 180; gamble", backend)
    assert game.chance_moves() == [(f"roll {pips}", 1) for pips in range(1, 7)]
    game.play("roll 5")
    assert game.scores == [5, 0] and game.view(0)["zones"]["box"]["tiles"] == ["C", "E"]


def test_a_replacement_can_ask_the_original_about_another_player(variant):
    teams = variant("replace strength_on with usual + usual(feature, player.next.next)")
    setup = "tile U 0,0 0; tile U 1,0 0; tile A 2,0 90; follower p1 0,0 E; follower p2 1,0 E; follower p3 2,0 W"
    assert played(["carcassonne", teams], "draw A; place -1,0 270; pass", players=4, setup=setup).scores == [4, 0, 4, 0]
