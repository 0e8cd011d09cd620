import pytest
from support import command


@pytest.mark.parametrize(
    ("body", "marked", "message"),
    [
        ("replace city_value.tile with 1", "city_value", "Did you mean `city_value.tiles`?"),
        ("replace citty_value.tiles with 1", "citty", "Did you mean `city_value.tiles`?"),
        ("replace rate with 1 when city.finishd", "finishd", "Did you mean `finished`?"),
        ("replace rate with sise(city)", "sise", "Did you mean `size`?"),
        ("replace rate with 1 when cty.finished", "cty", "Did you mean `city`?"),
        ("replace rate with 1 when city is a rood", "rood", "Did you mean `road`?"),
        ("replace rate with city.tiles", "city.tiles", "Write `count` before the list."),
        ("replace rate with 1 when city.tiles == 2", "==", "Write `count` before the list."),
        ("replace rate with size(city, 2)", "size", "Write `size(city)`."),
        ("replace rate with 1 when city.pennants", "city.p", "Compare it with something."),
        ("replace rate with rate(city) + 1", "rate(", "`usual` is what it replaces"),
        ("replace rate with 1 when city.has_cathedral", "has_", "add `needs inns`"),
        ("drop road_value.inn", "road_value", "add `needs inns`"),
        ("replace play.score with 1", "replace", "`replace play.score:`"),
        ("replace rate with max(1, 2)", "max", "greatest of"),
        ("replace rate with player.score", "player", "Here you can use `city`"),
        ("replace rate with 1 when road.finished", "finished", "Here you can use `city`"),
        ("on placed(tile): played = 1", "tile", "`placed(player, tile)`"),
        ("on finished(city): played = 1", "finished", "`completed`"),
        ("on completed: leaders(feature) scores 1", "leaders", "for player in"),
        ("replace F.pennants with 2", "replace", "the whole tile"),
        ("drop rate", "rate", "Use `replace` instead."),
        ("add rate.more: 1", "rate", "declared with `define`"),
        ("add city_value: 1", "city_value", "Give the new part a name"),
        ("add city_value.more: yes", "yes", "must be a number"),
        ("define f(x) = 1", "x)", "What is `x`?"),
        ("define f = hold(tile)", "hold", "a formula can only ask"),
        ("to f: p1.score += 1", "p1", "Use `scores` or `pays`."),
        ("to f: ask p1", "ask", "only in a step or an action"),
        ("to f: placed(p1, tile)", "placed", "Write `announce placed`."),
        ("on plased: played = 1", "plased", "Did you mean `placed`?"),
        ("action x at deplyo", "deplyo", "Did you mean `deploy`?"),
        ("action x at score", "action", "has no `ask`"),
        ("action x at deploy, default", "action", "A step has one default."),
        ("action pass at deploy", "action", "are written `pass`"),
        ("step x in play: ask player", "ask", "no `action NAME at x`"),
        ("step x in play, after score, before draw: played = 1", None, "goes in a circle"),
        ("step x in ending: end turn", "end turn", "`turn` is not running"),
        ('add follower.x: yes "{plaier}"', "plaier", "Did you mean `player`?"),
        ("replace E.count with count bag", "replace", "only numbers and parameters"),
        ("replace E.count with -1", "replace", "from 0 to"),
        ("parameter x = 12, from 0 to 9", "x =", "from 0 to 9"),
        ("each plaier has x = 0", "plaier", "Did you mean `player`?"),
        ("language 2", "language", "upgrade"),
        ('include "../other.rules"', '"../', "beneath its own folder"),
        ('include "mine.rules"', '"mine', "only once"),
        ("tile e: city N", "e: city", "called `E` already"),
        ("tile Z: city N; road N", "road", "reach N"),
        ("tile Z: city N S; road E W", "road", "would have to cross"),
        ("tile Z: city N; road S", "road", "not clear where this road ends"),
        ("tile Z: city N; field ENE ESE", "tile", "Nothing reaches SSE SSW WSW WNW"),
        ("tile Z: city NE", "NE", "can reach N E S W"),
        ("tile Z: citty N", "citty", "Did you mean `city`?"),
        ("tile Z: city N with penants 1", "penants", "Did you mean `pennants`?"),
    ],
)
def test_a_mistake_is_marked_and_explained(variant, mistakes, body, marked, message):
    (problem,) = mistakes("carcassonne", "inns", variant(body))
    assert message in problem.message
    if marked:
        assert problem.place.line == 2 and problem.place.text[problem.place.column - 1 :].startswith(marked)


def test_two_arguments_of_one_name_are_refused(variant, mistakes):
    body = "action x at deploy:\n  choose n in 1 to 2\n  choose n in 1 to 3"
    assert "declared twice" in mistakes("carcassonne", variant(body))[0].message


def test_all_mistakes_are_reported_at_once_and_none_twice(variant, mistakes):
    body = """
        define broken(city) = city.nothing
        replace rate with broken(city)
        drop city_value.shields
        to x:
          let y = unknown
          played = y
          played = yes
    """
    assert [problem.place.line for problem in mistakes("carcassonne", variant(body))] == [2, 4, 6, 8]


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        ("define rate(city) = 5", "use `replace`"),
        ("add city_value.tiles: 5", "exists already"),
        ("zone bag, seen by all", "does not change"),
        ("flow ending", "step NAME in FLOW"),
        ("event completed(feature)", "`on` is enough"),
        ("each player has score = 10", "Every player has a `score` already"),
        ("on completed(cloister): active scores 5", "counts for every feature"),
        ("on placed: move first of bag to box", "never shuffled"),
        ("with ins:\n  drop road_value.inn", "Did you mean `inns`?"),
        ("on placed: player scores 1 under citys", "Did you mean `cities`?"),
    ],
)
def test_what_is_probably_a_slip_gets_a_warning(variant, body, warning):
    done = command("check", variant(body))
    assert done.returncode == 0 and warning in done.stderr


def test_rules_that_would_explode_are_refused(variant, mistakes):
    chain = "\n".join(f"define l{n + 1} = l{n} + l{n}" for n in range(40))
    (problem,) = mistakes("carcassonne", variant(f"define l0 = seats\n{chain}\nadd city_value.x: count l40"))
    assert "too large" in problem.message


def test_a_second_board_of_the_same_name_is_refused(variant, mistakes):
    assert "replace board land" in mistakes("carcassonne", variant("board land: from -3,-3 to 3,3"))[0].message
