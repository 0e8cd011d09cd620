"""The house rules play soundly, alone and together, and are documented."""

import random
import re
import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest
import tilewright
from check_subsets import EXPANSIONS, HOUSE_RULES
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, check_stored_game, played, stored_games, tile_count

VARIANTS = sorted((ROOT / "examples/variants").glob("*.rules"))


@pytest.mark.parametrize("stored", stored_games("house.jsonl.gz"), ids=lambda stored: stored["id"])
def test_games_agree_with_a_second_implementation(stored):
    check_stored_game(stored, "python")


def plays_soundly(items, players=3, backend="python", setup=()):
    """Plays and checks one seeded game, in which rare actions are chosen as often as common ones."""
    generator = random.Random(str(sorted(map(str, items))[-3:]))
    game = tilewright.load(items, backend=backend).new_game(players, seed=generator.randrange(1000), setup=setup)
    first = game.view(None)
    for number in range(3000):
        if game.is_over:
            break
        moves = game.legal_moves()
        word = generator.choice(sorted({move.split()[0] for move in moves}))
        game.play(generator.choice([move for move in moves if move.split()[0] == word]))
        assert min(game.scores) >= 0
        if number % 10 == 0 or game.is_over:
            view = game.view(None)
            assert tile_count(view) == tile_count(first)
            assert Counter((f["owner"], f["kind"]) for f in view["figures"]) == Counter(
                (f["owner"], f["kind"]) for f in first["figures"]
            )
            cells = [tile["cell"] for tile in view["boards"]["land"]]
            assert all(figure["cell"] in cells for figure in view["figures"] if figure["place"] == "land")
            captives = [f["state"].get("prisoners.captive") for f in view["figures"]]
            jailed = [index for index, figure in enumerate(view["figures"]) if figure["place"] == "prisoners.jail"]
            assert sorted(index for index in captives if index is not None) == jailed
    assert game.is_over
    return game.record()["moves"]


@pytest.mark.slow
@pytest.mark.parametrize("names", [*combinations(HOUSE_RULES, 1), *combinations(HOUSE_RULES, 2)], ids="+".join)
def test_each_rule_and_each_pair_plays_to_the_end(names):
    plays_soundly([*EXPANSIONS, *names])


def test_all_together_play_the_same_games_in_any_order_of_names(backend):
    items = [*EXPANSIONS, *HOUSE_RULES, "relocate_tile.fields_block=false"]
    rich = [f"score p{seat} 100" for seat in (1, 2, 3)]
    moves = plays_soundly(items, backend=backend, setup=rich)
    assert moves == plays_soundly(random.Random(1).sample(items, len(items)), backend=backend, setup=rich)
    assert {"shift", "lift", "open", "hand", "use", "offer"} <= {move.split()[0] for move in moves}


@pytest.mark.slow
@pytest.mark.parametrize("path", VARIANTS, ids=lambda path: path.stem)
def test_each_example_variant_plays_to_the_end(path):
    plays_soundly([*EXPANSIONS, "village", path])


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule_is_documented(name):
    text = (ROOT / "plugins/carcassonne" / f"{name}.rules").read_text("utf-8").split("  example ")[0].strip()
    page = " ".join((ROOT / "docs/house-rules.md").read_text("utf-8").split(f"### {name}\n")[1].split("\n#")[0].split())
    assert all(reading in page for reading in re.findall(r'reading "(.*)"', text))
    assert all(f"| `{key}` | {default} |" in page for key, default in re.findall(r"parameter (\w+) = (\w+)", text))


def test_neither_the_engine_nor_the_games_mention_a_house_rule():
    words = re.compile(rf"\b({'|'.join(HOUSE_RULES)}|house2004|pass_right)\b")
    files = [*(ROOT / "engine").rglob("*.py"), *(ROOT / "rulesets").rglob("*.rules"), *(ROOT / "grammar").glob("*.*")]
    lines = [line for file in files for line in file.read_text("utf-8").splitlines() if words.search(line)]
    assert [line for line in lines if "Example:" not in line] == []


@pytest.mark.slow
def test_the_games_pass_with_no_house_rule_to_be_found():
    missing = ["tilewright.plugins.carcassonne", "tilewright.plugins.neom"]
    script = f"""
import sys
sys.modules.update(dict.fromkeys({missing}))
from tilewright._cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", script, "test", "+".join(EXPANSIONS)], capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.endswith(" 0 failed\n")


@pytest.mark.parametrize(("name", "needed"), [("river_meadow", "river"), ("bishop", "inns"), ("innkeeper", "inns")])
def test_a_missing_prerequisite_names_what_to_add(mistakes, name, needed):
    assert mistakes("carcassonne", name)[0].message == f"`{name}` needs `{needed}`. Add `+{needed}` to the rules."


@settings(max_examples=10)
@given(first=st.permutations("ABEJKUVW"), second=st.permutations("ABEJKUVW"), seed=st.integers())
def test_a_private_hand_is_in_no_other_view_or_refusal(first, second, seed):
    """Two games differ only in the hand of p2, who draws from the bag."""
    seen = []
    for hand in (first, second):
        deals = "; ".join([*(f"deal p1 {tile}" for tile in "DHL"), *(f"deal p2 {tile}" for tile in hand[:3])])
        game, notes = played("carcassonne+private_hand", deals), []
        for move in ("take", "draw U", "place 1,0 0", "pass", "take", "draw V", "place 2,0 0", "pass"):
            probes = [f"{word} {tile}" for word in ("hand", "draw", "deal p2", "p2: hand") for tile in "ABEJKUVW"]
            notes += [game.view(0), game.view(None), game.legal_moves(0), [game.why_not(probe, 0) for probe in probes]]
            game.play(move)
        assert game.view(1)["zones"]["private_hand.hand"][1]["tiles"] == hand[:3]
        assert game.sample(0, seed).view(0) == game.view(0)
        seen.append([*notes, game.ledger])
    assert seen[0] == seen[1]
