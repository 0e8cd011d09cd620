"""The generated schemas are up to date, and they keep the promises of the published ones.

The folder earlier_schemas holds schemas that other programs may rely on. Never change those files.
"""

import json
import random
import re
import typing
from pathlib import Path

import pytest
import tilewright
from jsonschema import Draft202012Validator
from referencing import Registry, Resource
from support import ROOT, VILLAGE, play_randomly, record, validator
from tilewright._data.annotations import fields_of, unwrap
from tilewright._data.checks import ObjectCheck
from tilewright._data.json_schema import SchemaGenerator
from tilewright._data.moves import ArgumentType
from tilewright._data.schema_files import SCHEMA_FILES, text_of
from tilewright._service.failures import error_data
from tilewright._service.operations import OPERATIONS
from tilewright._service.service import Service

EARLIER = {file.name: json.loads(file.read_text("utf-8")) for file in Path(__file__).parent.glob("earlier_schemas/*")}
EARLIER_REGISTRY = Registry().with_resources((name, Resource.from_contents(own)) for name, own in EARLIER.items())
NEW_KEYS = {"parts"}  # The earlier schemas allowed anything under a key that they did not know.
OTHER_VALUES = [None, True, -1, 0, 1, 1.5, "error", "end", [], [1], [1, 2], [1, 2, 3], ["a", "b"], [{}], {}, {"a": 1}]
FULL_RECORD = record(
    VILLAGE, ["carcassonne"], ["Ann", "Bo"], id=7, setup=[], ended_early=True, seed=1, rules_hash="", engine="", meta={}
)
TOTALS = {"format": 1, "id": "a", "rules": "go", "players": ["Ann"], "totals": [3], "winners": [0], "meta": 1}
EMPTY_VIEW = {
    "game": "",
    "player": None,
    "step": None,
    "is_over": True,
    **{key: [] for key in ("players", "to_move", "scores", "winners", "figures", "player_state")},
    **{key: {} for key in ("categories", "boards", "zones", "state")},
}
ANSWERS = ("rules", "pieces", "results", "created", "state", "moves", "bot", "why_not", "error", "deleted")


def mutations(value, tried, path=()):
    """Yield copies that each have one change. Parts that look alike are changed only once, to save time."""
    shape = (path, type(value), (*value, str(value.get("type"))) if isinstance(value, dict) else ())
    if shape not in tried:
        tried.add(shape)
        yield from OTHER_VALUES
        if isinstance(value, dict):
            yield from ({key: item for key, item in value.items() if key != gone} for gone in value)
            yield value | {"unheard_of": 1}
    if isinstance(value, dict):
        for key in sorted(value.keys() - NEW_KEYS):
            yield from (value | {key: changed} for changed in mutations(value[key], tried, (*path, key)))
    elif isinstance(value, list):
        for item in value:
            yield from ([changed, *value[1:2]] for changed in mutations(item, tried, (*path, 0)))


def abridged(value, width=2):
    """Cut the lists short, as validating is slow."""
    if isinstance(value, list):
        is_point = all(isinstance(item, int) for item in value)
        return value if is_point else [abridged(item, width) for item in value[:width]]
    if not isinstance(value, dict):
        return value
    return {key: abridged(item, 1 if key in ("tiles", "games", "figures") else width) for key, item in value.items()}


def failure_of(service, name, request):
    with pytest.raises(tilewright.TilewrightError) as caught:
        service.call(name, request)
    return {"error": error_data(caught.value)}


@pytest.fixture(scope="module")
def samples():
    games = [
        play_randomly(tilewright.load(rules, "python").new_game(3, seed=1), 1, 24) for rules in ("carcassonne", "neom")
    ]
    ended = tilewright.replay(record(VILLAGE, "carcassonne+village", ended_early=True), backend="python")
    service = Service(backend="python")
    created = service.call("create", {"record": record(VILLAGE, seed=1, rules_hash="other")})
    seat = {"game": created["game"], "token": created["seats"][1]}
    state = service.call("view", seat)
    records = [FULL_RECORD, TOTALS, 5, record("draw E; place 5,5 0")]
    results = service.call("score", {"records": records, "with": "village", "explain": True})
    offered = service.call("rules", {})
    with_parameters = [variant for variant in offered["games"][0]["variants"] if variant["parameters"]]
    offered["games"][0]["variants"] = sorted(with_parameters, key=lambda own: "least" not in own["parameters"][0])
    chance = tilewright.load("carcassonne", "python").new_game(manual_chance=True)
    return {
        "view": [abridged(game.view(0)) for game in games],
        "move": [option for game in (*games, chance) for option in game.options()[:20]],
        "event": [event for game in (*games, ended) for event in game.events(0)],
        "record": [FULL_RECORD, games[0].record()],
        "totals": [TOTALS],
        "result": results["results"],
        "api#/$defs/rules": [abridged(offered)],
        "api#/$defs/pieces": [abridged(service.call("pieces", {"rules": "carcassonne"}))],
        "api#/$defs/results": [{"results": results["results"][1:3]}],
        "api#/$defs/created": [created],
        "api#/$defs/state": [abridged(state, 1) | {"moves": [], "events": [], "view": EMPTY_VIEW}],
        "api#/$defs/moves": [abridged(service.call("moves", seat))],
        "api#/$defs/bot": [state | {"move": "pass", "moves": [], "events": [], "view": EMPTY_VIEW}],
        "api#/$defs/why_not": [service.call("why_not", seat | {"move": move}) for move in ("place 9,9 0", "pass")],
        "api#/$defs/error": [
            failure_of(service, "play", seat | {"position": state["position"], "move": "place 9,9 0"}),
            failure_of(service, "view", seat | {"player": 0}),
        ],
        "api#/$defs/deleted": [service.call("delete", seat | {"token": created["host"]})],
    }


@pytest.mark.parametrize("name", SCHEMA_FILES)
def test_the_committed_schema_is_the_generated_one(name):
    committed = (ROOT / "grammar" / f"{name}.schema.json").read_text("utf-8")
    assert committed == text_of(name), "Run `python -m tilewright._data.schema_files`."
    Draft202012Validator.check_schema(json.loads(committed))


def test_every_file_and_every_name_in_one_is_still_there():
    assert {file.name for file in (ROOT / "grammar").glob("*.json")} == {f"{n}.schema.json" for n in SCHEMA_FILES}
    for name, earlier in EARLIER.items():
        present = json.loads((ROOT / "grammar" / name).read_text("utf-8"))
        assert earlier.get("$defs", {}).keys() <= present.get("$defs", {}).keys()


@pytest.mark.parametrize("name", SCHEMA_FILES)
def test_a_schema_refers_only_to_its_own_definitions(name):
    text = (ROOT / "grammar" / f"{name}.schema.json").read_text("utf-8")
    own = {f"#/$defs/{part}" for part in json.loads(text).get("$defs", {})}
    assert set(re.findall(r'"\$ref": "(.*?)"', text)) <= own


def test_the_schema_of_events_validates_without_the_other_files():
    alone = Draft202012Validator(json.loads((ROOT / "grammar/event.schema.json").read_text("utf-8")))
    events = tilewright.replay(record(VILLAGE, ended_early=True), backend="python").events(0)
    assert {event["type"] for event in events} >= {"move", "tiles", "score"}
    assert all(map(alone.is_valid, events))
    assert not alone.is_valid(next(event for event in events if event["type"] == "tiles") | {"to": {"place": 1}})


def test_each_type_of_argument_is_in_one_member_of_the_union():
    members = typing.get_args(unwrap(tilewright.MoveArgument)[0])
    tags = [tag for member in members for tag in typing.get_args(member.__annotations__["type"])]
    assert sorted(tags) == sorted(typing.get_args(ArgumentType))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["view", "move", "event", "record", "totals", "result", *(f"api#/$defs/{part}" for part in ANSWERS)]
)
def test_a_schema_accepts_and_refuses_what_the_earlier_one_did(name, samples):
    file, _, part = name.partition("#")
    earlier = Draft202012Validator({"$ref": f"{file}.schema.json#{part}"}, registry=EARLIER_REGISTRY)
    tried, verdicts = set(), set()
    for sample in samples[name]:
        validator(name).validate(sample)
        for changed in mutations(sample, tried):
            verdict = earlier.is_valid(changed)
            assert validator(name).is_valid(changed) == verdict, changed
            verdicts.add(verdict)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("name", "kind", "sample"),
    [("record", tilewright.Record, FULL_RECORD), ("totals", tilewright.TotalsRecord, TOTALS)],
)
def test_the_quick_check_agrees_with_the_schema(name, kind, sample):
    check, generator, verdicts = ObjectCheck(kind), random.Random(1), set()
    for _ in range(1500):
        changed = {key: value for key, value in sample.items() if generator.random() < 0.95}
        for key in generator.sample([*sample, "unheard_of"], generator.randrange(3)):
            changed[key] = generator.choice([*OTHER_VALUES, ["a", 1], [True], [1.5]])
        verdicts.add(verdict := validator(name).is_valid(changed))
        assert check.accepts(changed) == verdict, changed
    assert verdicts == {True, False}


def test_a_type_that_has_no_schema_or_no_quick_check_is_refused_and_not_guessed():
    with pytest.raises(TypeError, match="no JSON Schema"):
        SchemaGenerator().schema(set[int])
    with pytest.raises(TypeError, match="quick check"):
        ObjectCheck(tilewright.View)


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_the_method_of_an_operation_has_the_types_that_are_published(operation):
    hints = typing.get_type_hints(getattr(Service, operation.name))
    assert (hints["request"], hints["return"]) == (operation.request, operation.answer)
    assert all(field.description for field in fields_of(operation.request).values())
