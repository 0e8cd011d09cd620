"""Makes up rules files, and changes words in real ones."""

import re

from support import ROOT

SHIPPED = [*sorted((ROOT / "examples/variants").glob("*.rules")), *sorted((ROOT / "plugins").glob("*/*.rules"))]
SMALL = [ROOT / "tests/data/purse.rules", ROOT / "tests/data/odd.rules"]
TOKEN = re.compile(r'"[^"\n]*"|\w+|\n *| +|.')
ODD_TOKENS = ["0", "-1", "2147483647", "none", "usual", "(", ")", "[]", '"{"', '"{x}"', '""', ":", ",", "\n", "\0", "é"]

GAME = """game toy for 1 to 3 players
  board land: from -3,-3 to 3,3, tiles rotate
  zone bag, seen by nobody
  zone box, seen by all
  zone hand for each player, seen by owner
  segment road: on sides
  segment grass: on halves, fills the rest
  kinds of good: wine, cloth
  figure pawn, 2 each
  each tile shows worth = 1, goods: list of good
  tile bend, 3 copies: road N E; goods wine + cloth
  tile line, 3 copies: road N S; worth 2
  tile stub: road N
  each game has n = 0, active: player, kept: list of tile, mark: feature
  each player has coins = 1, stock(good) = 0
  define helper(x: number) = {helper}
  to change(x: number):
    {change}
  flow game:
    step start:
      put line.tile at land.at(0, 0)
      put bend.tile at land.at(0, 1)
    step turn:
      active = active.next
      ask active
    step then:
      {step}
    step onward when bag is not empty: go to turn
  action lay at turn:
    choose t in bag
    choose c in land.frontier
    choose r in t.looks where t.clashes(c, r) is empty
    put t at c turned r
  action act at turn:
    choose a in {choices}
    require fine: {condition} "Not {{a}}, but {{{hole}}}."
    {action}
  action wait at turn, default:
    active scores {points}
"""
# These are the ways to write a value of each type. `<type>` is a formula, `@` a new variable, and `<type@>` may use it.
FORMULAS = {
    "number": "0 | 1 | 3 | n | 2147483647 | -<number> | <number> + <number> | <number> * <number> | <number> / <number>"
    " | <number> mod <number> | count <T*> | sum of <number*> | <tile>.worth | <tile>.position | <player>.score"
    " | <cell>.x | <feature>.open_ends | <player>.stock(<good>) | abs(<number>) | greatest of <number*>"
    " | helper(<number>) | suppose change(<number>): <number> | <rotation>.degrees",
    "truth": "yes | no | <number> < <number> | <T> is <T> | not <truth> | <truth> and <truth> | <truth> or <truth>"
    " | <T> is in <T*> | <T*> is empty | some @ in <T*> where <truth@> | every @ in <T*> has <truth@>"
    " | <tile> exists | <feature>.closed | <segment> is a road",
    "player": "active | p1 | p3 | <player>.next | <figure>.owner | <player>.previous",
    "tile": "stub.tile | line.tile | <cell>.tile | <segment>.tile | <figure>.tile | <feature>.tile",
    "cell": "land.at(1, 0) | land.at(<number>, <number>) | <tile>.cell | <cell>.towards(north)",
    "segment": "first of line.tile.segments | <figure>.segment",
    "feature": "mark | first of land.features | <segment>.feature | <figure>.feature",
    "figure": "first of figures | last of figures",
    "rotation": "bend.tile.rotation | <tile>.rotation",
    "good": "wine | cloth",
    "number*": "[1, 2] | @ for @ in <number> to <number>",
    "truth*": "[yes, no]",
    "player*": "seats | <player>.opponents",
    "tile*": "land.tiles | kept | <tile>.around | <feature>.tiles | @ for @ in bag | @ for @ in <player>.hand",
    "cell*": "land.frontier | land.cells | <cell>.beside",
    "segment*": "land.tiles.segments | <tile>.segments | <feature>.segments | <segment>.borders",
    "feature*": "land.features | <tile>.features",
    "figure*": "figures | land.figures | <player>.supply | <feature>.figures | <tile>.figures",
    "rotation*": "bend.tile.looks | <tile>.looks",
    "good*": "kinds of good | <tile>.goods",
}
ANY_VALUE = "<S> if <truth> else <S> | first of <S*> | last of <S*> | <S*>[<number>]"
ANY_LIST = (
    "[<S>, <S>] | <S*> + <S*> | <S*> except <S*> | distinct <S*> | @ in <S*> where <truth@> | <S@> for @ in <T*>"
    " | @ in <S*> with least <number@> | <S*> if <truth> else <S*>"
)
EFFECTS = (
    "n = <number> | <player>.coins += <number> | <player>.stock(<good>) = <number> | kept = <tile*> | mark = <feature>"
    " | include <tile> among kept | move <tile> to box | move <tile*> to <player>.hand | send <figure*> home"
    " | put <tile> at <cell> turned <rotation> | stand <figure> on <segment> | stand <figure> on <tile>"
    " | <player> scores <number> | change(<number>) | for @ in <T*>: <effect@> | if <truth>: <effect>"
)
TYPES = [name for name in FORMULAS if not name.endswith("*")]


def made_up(random, kind, depth, variables=(), without=()):
    """Returns the text of a formula or an effect that is well typed, or nearly so."""
    if (fitting := [name for name, other in variables if other == kind]) and random.random() < 0.6:
        return random.choice(fitting)
    ways = (EFFECTS if kind == "effect" else FORMULAS[kind]).split(" | ")
    if kind != "effect" and depth > 0 and random.random() < 0.3:
        ways = (ANY_LIST if kind.endswith("*") else ANY_VALUE).split(" | ")
    ways = [way for way in ways if not any(word in way for word in without)]
    way = random.choice([way for way in ways if depth > 0 or not re.search(r"<\w", way)] or ways[:1])
    way = way.replace("<S", f"<{kind.rstrip('*')}").replace("<T", f"<{random.choice(TYPES)}")
    name, bound = f"x{len(variables)}", re.search(r"@ in <(\w+)\*>", way)

    def filled(hole):
        inner = (*variables, (name, bound[1])) if hole[2] else variables
        if hole[1] == "effect":
            return made_up(random, "effect", depth - 1, inner, (*without, ":"))
        return f"({made_up(random, hole[1], depth - 1, inner, without)})"

    return re.sub(r"<(\w+\*?)(@?)>", filled, way).replace("@", name)


def made_up_game(random):
    def some(kind, *variables, without=()):
        return made_up(random, kind, random.randint(1, 3), variables, without)

    argument = random.choice(["number", "truth", "player", "tile", "cell", "segment", "good", "rotation"])
    return GAME.format(
        helper=some("number", ("x", "number"), without=["helper", "change"]),
        change=some("effect", ("x", "number"), without=["change"]),
        step=some("effect"),
        choices=f"({some(argument + '*')})",
        condition=some("truth", ("a", argument)),
        hole=some(random.choice(list(FORMULAS))),
        action=some("effect", ("a", argument)),
        points=some("number"),
    )


def with_tokens_changed(random, text):
    tokens = TOKEN.findall(re.sub(r"#.*", "", text))
    words = [index for index, token in enumerate(tokens) if token.strip()]
    for _ in range(random.randint(1, 2)):
        index = random.choice(words)
        alike = [tokens[other] for other in words if tokens[other][:1].isalpha() == tokens[index][:1].isalpha()]
        tokens[index] = random.choice(random.choice([alike, alike, alike, ODD_TOKENS, [""], [tokens[index] * 2]]))
    return "".join(tokens)
