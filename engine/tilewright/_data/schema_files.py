"""The published JSON Schemas: which type goes into which file, and under which name.

After a change to a type, `python -m tilewright._data.schema_files` rewrites the files under grammar/.
"""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple, get_origin

from tilewright._common.resources import grammar_file
from tilewright._data import answers, events, ledger, moves, offers, pieces, places, records, results, views
from tilewright._data.annotations import unwrap
from tilewright._data.json_schema import Schema, SchemaGenerator


class SchemaFile(NamedTuple):
    """One published schema. `definitions` are its `$defs`, and a closed one allows no keys but those of its type."""

    title: str
    root: object
    definitions: Mapping[str, object]
    is_closed: bool = False


SCHEMA_FILES = {
    "api": SchemaFile(
        "The answers of the HTTP API and of `tilewright engine`. Later releases may add keys",
        None,
        {
            "error": answers.ErrorAnswer,
            "rules": answers.RulesAnswer,
            "parameter": offers.ParameterInfo,
            "pieces": pieces.Pieces,
            "tile": pieces.TileInfo,
            "spot": pieces.SpotInfo,
            "results": answers.ScoreAnswer,
            "created": answers.CreateAnswer,
            "deleted": answers.DeleteAnswer,
            "state": answers.StateAnswer,
            "bot": answers.BotAnswer,
            "moves": answers.MovesAnswer,
            "why_not": answers.WhyNotAnswer,
        },
    ),
    "view": SchemaFile(
        "What a player can see. Later releases may add keys",
        views.View,
        {"board": views.BoardView, "zone": views.ZoneView, "figure": views.FigureView, "state": views.NamedState},
    ),
    "move": SchemaFile(
        "A legal move. Later releases may add keys",
        moves.MoveOption,
        {"argument": moves.MoveArgument, "place": places.GamePlace},
    ),
    "event": SchemaFile(
        "Something that a move did. Later releases may add keys and types",
        events.Event,
        {
            "move": events.MoveEvent,
            "tiles": events.TilesEvent,
            "figure": events.FigureEvent,
            "counter": events.CounterEvent,
            "score": events.ScoreEvent,
            "end": events.EndEvent,
        },
    ),
    "record": SchemaFile("A tilewright record, format 1", records.Record, {}, is_closed=True),
    "result": SchemaFile(
        "A line of `tilewright score --json`. Later releases may add keys and statuses",
        results.ScoreResult,
        {"numbers": list[int], "term": ledger.Term},
    ),
    "totals": SchemaFile("A result that is given only as totals, format 1", records.TotalsRecord, {}, is_closed=True),
}


def location_of(hint: object, seen_from: str = "") -> tuple[str, str] | None:
    """Return the file and the name under which a type is published. A file's root has an empty name.

    A plain list or dict goes by a name only in the file that gives it one, as it means something else in the others.
    """
    for name, file in SCHEMA_FILES.items():
        if file.root is not None and hint == unwrap(file.root)[0]:
            return name, ""
        for part, defined in file.definitions.items():
            if hint == unwrap(defined)[0] and (name == seen_from or get_origin(hint) not in (list, dict)):
                return name, part
    return None


def schemas_in(name: str, address: Callable[[str, str], str]) -> dict[str, Schema]:
    """Return the schemas of one file by their names. `address` makes a `$ref` from a file and a name in it."""
    file = SCHEMA_FILES[name]
    parts = [*file.definitions, *([] if file.root is None else [""])]
    return {part: _schema_of(name, part, address) for part in parts}


def _schema_of(name: str, part: str, address: Callable[[str, str], str]) -> Schema:
    file = SCHEMA_FILES[name]
    generator = SchemaGenerator(lambda hint: address(*found) if (found := location_of(hint, name)) else None)
    if part:
        return generator.definition(file.definitions[part])
    schema: Schema = {"title": file.title, **generator.definition(file.root)}
    if file.is_closed:
        schema["additionalProperties"] = False
    return schema


def shared_name(file: str, part: str) -> str:
    """Return the name that a schema has outside its own file, such as `move_place`."""
    return "_".join(filter(None, ("" if file == "api" else file, part)))


def text_of(name: str) -> str:
    """Return what the file NAME.schema.json must hold.

    The file has a copy of whatever it needs from the others, so that a validator can use it alone.
    """
    borrowed: list[tuple[str, str]] = []

    def address(file: str, part: str) -> str:
        if file == name:
            return f"#/$defs/{part}" if part else "#"
        if (file, part) not in borrowed:
            borrowed.append((file, part))
        return f"#/$defs/{shared_name(file, part)}"

    definitions = schemas_in(name, address)
    for file, part in borrowed:  # The list grows meanwhile, as a copy may refer to further schemas.
        assert shared_name(file, part) not in definitions, f"{name} has two schemas called {shared_name(file, part)}"
        definitions[shared_name(file, part)] = _schema_of(file, part, address)
    document: Schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": "This file is generated from the types in tilewright._data. Do not edit it.",
        "title": SCHEMA_FILES[name].title,
        **definitions.pop("", {}),
    }
    if definitions:
        document["$defs"] = definitions
    return json.dumps(document, indent=2) + "\n"


def write_files() -> None:
    """Rewrite every schema under grammar/."""
    for name in SCHEMA_FILES:
        grammar_file(f"{name}.schema.json").write_text(text_of(name), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    write_files()
