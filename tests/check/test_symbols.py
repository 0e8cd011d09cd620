"""Every name's definition and uses are recorded, and can be found by their position."""

import re

import pytest
from support import slow
from tilewright._compiler.compose.symbols import Role
from tilewright._compiler.pipeline import analyze
from tilewright._compiler.syntax import tree
from tilewright._loading import completed
from tilewright._plugins import catalogue
from tilewright._selection import select

RULES = """\
variant mine for carcassonne
  "It gives {bonus} more."
  parameter bonus = 2
  kinds of mood: glad, sad
  each player has temper: mood
  each tile shows worth = 0
  zone pocket, seen by all
  tile Z: monastery; worth 3
  replace Z.worth with usual + bonus
  categories gifts
  value gift(giver: player):
    base: bonus when giver.temper is glad
  replace mine.gift.base with giver.seat
  event thanked(player)
  on thanked as reply: player.temper = sad
  drop thanked.reply when pocket is empty
  step give in play, after place:
    let amount = sum of laid.worth for laid in pocket
    player scores amount + gift(player) under gifts
    ask player
  step rest in play, before give: announce thanked(player)
  action offer at give:
    choose size in 1 to 3 "No {size}."
    require modest: size < bonus "Only {bonus + 1}."
  define wrong = bonus + unknown
  define broken = +
  example "a claim"
    expect that p1.temper is sad
    expect refusal offer.modest of offer 3
"""


@pytest.fixture(scope="module")
def analysis(tmp_path_factory):
    path = tmp_path_factory.mktemp("symbols") / "mine.rules"
    path.write_text(RULES)
    return str(path), analyze(select(["carcassonne", path]))


def positions_of(name):
    lines = enumerate(RULES.splitlines(), 1)
    return [(number, found.start() + 1) for number, line in lines for found in re.finditer(rf"\b{name}\b", line)]


@pytest.mark.parametrize(
    ("name", "role", "defined_in_line"),
    [
        ("mine", Role.MODULE, 1),
        ("bonus", Role.PARAMETER, 3),
        ("mood", Role.TYPE, 4),
        ("glad", Role.KIND, 4),
        ("sad", Role.KIND, 4),
        ("temper", Role.STATE, 5),
        ("worth", Role.FACT, 6),
        ("pocket", Role.ZONE, 7),
        ("Z", Role.TILE, 8),
        ("gifts", Role.CATEGORY, 10),
        ("gift", Role.RULE, 11),
        ("giver", Role.RULE_PARAMETER, 11),
        ("base", Role.PART, 12),
        ("thanked", Role.RULE, 14),
        ("reply", Role.PART, 15),
        ("give", Role.PART, 17),
        ("amount", Role.LOCAL, 18),
        ("size", Role.PART, 23),
        ("modest", Role.PART, 24),
    ],
)
def test_a_name_has_its_definition_and_all_its_uses_though_the_rules_have_mistakes(
    analysis, name, role, defined_in_line
):
    file, result = analysis
    assert [problem.place.line for problem in result.problems] == [25, 26]
    positions = positions_of(name)
    line, column = next(position for position in positions if position[0] == defined_in_line)
    symbol = result.symbols.at(file, line, column)[0]
    assert (symbol.role, symbol.name, symbol.module) == (role, name, "mine") and symbol in result.symbols.defined()
    assert (symbol.definition.start.line, symbol.definition.start.column) == (line, column)
    uses = [(span.start.line, span.start.column, span.end_column) for span in result.symbols.uses_of(symbol)]
    assert uses == [(*position, position[1] + len(name)) for position in positions if position != (line, column)]
    assert uses and all(symbol in result.symbols.at(file, number, end - 1) for number, _, end in uses)


def test_a_name_leads_to_the_game_or_to_the_language_and_an_unknown_one_nowhere(analysis):
    file, result = analysis

    def symbols(name):
        return result.symbols.at(file, *positions_of(name)[0])

    (step,), (terrain,), (seat,) = symbols("place"), symbols("monastery"), symbols("seat")
    assert (step.module, step.definition.start.text.split()[:2]) == ("carcassonne", ["step", "place:"])
    assert terrain.definition.start.text.strip() == "segment monastery: inside"
    assert (seat.role, seat.name, seat.definition) == (Role.BUILT_IN, "player.seat", None)
    assert symbols("unknown") == [] == result.symbols.at(file, 3, 1)


def test_a_variable_hides_another_only_within_its_formula(variant):
    path = variant("define f(n: number) = (sum of n for n in 1 to n) + n")
    symbols = analyze(select(["carcassonne", path])).symbols
    columns = [found.start() + 1 for found in re.finditer(r"\bn\b", path.read_text().splitlines()[1])]
    defined_at = [symbols.at(str(path), 2, column)[0].definition.start.column for column in columns]
    assert defined_at == [columns[0], columns[2], columns[2], columns[0], columns[0]]


def test_the_cells_of_a_sheet_use_facts_and_kinds(write, variant):
    sheet = write("id,worth,tone\nZ,3,dark\n", "more.csv")
    path = variant('kinds of shade: dark\neach tile shows worth = 0, tone: shade\ninclude "more.csv"')
    symbols = analyze(select(["carcassonne", path])).symbols
    assert [symbol.role for symbol in symbols.at(str(sheet), 1, 1, "worth")] == [Role.FACT]
    assert [symbol.name for symbol in symbols.at(str(sheet), 2, 1, "tone")] == ["dark"]


def names_to_resolve(node):
    """Yields the names in formulas and paths, and those of types."""
    if isinstance(node, tree.Reference | tree.Member | tree.Binding | tree.RuleParameter | tree.Field | tree.Let):
        yield node.name
    elif isinstance(node, tree.IsA):
        yield node.kind_name
    elif isinstance(node, tree.Path):
        yield from node.names
    if isinstance(getattr(node, "type", None), tree.Name):
        yield node.type
    if not isinstance(node, tree.ExpectRefusal):  # It may name a refusal of the engine's own.
        for child in node.children():
            yield from names_to_resolve(child)


ALWAYS = ("house2004", "neom")


@pytest.mark.parametrize("name", [*ALWAYS, *(slow(o.name) for o in catalogue().offers if o.name not in ALWAYS)])
def test_every_name_in_the_shipped_rules_resolves(name):
    result = analyze(completed(select(name)))
    lines = result.rulebook.composition.declarations
    # An example with rules of its own may use names that are not in play here.
    nodes = [line.node for line in lines if not any(isinstance(own, tree.WithRules) for own in line.node.children())]
    names = [name for node in nodes for name in names_to_resolve(node)]
    found = {name: result.symbols.at(name.place.file, name.place.line, name.place.column) for name in names}
    unresolved = [name for name in names if name.text not in [s.name.rpartition(".")[2] for s in found[name]]]
    assert len(names) > 300 and not result.problems
    assert [(name.text, str(name.place)) for name in unresolved] == []
