"""Scores files, and reads and validates the results."""

import functools
import json

import tilewright
from jsonschema import Draft202012Validator
from referencing import Registry, Resource
from tilewright._formats.inputs import open_input
from tilewright._scoring.api import scorer_for

from support.paths import ROOT


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@functools.cache
def validator(name):
    """Returns a validator for a published schema, such as `view`, or a part of one, such as `api#/$defs/state`."""
    files = (ROOT / "grammar").glob("*.schema.json")
    schemas = [(file.name, Resource.from_contents(json.loads(file.read_text()))) for file in files]
    file, _, part = name.partition("#")
    return Draft202012Validator({"$ref": f"{file}.schema.json#{part}"}, registry=Registry().with_resources(schemas))


def scored(*files, rules=None, additions=None, explain=False, jobs=1):
    """Returns the results that `score --json` would print."""
    return list(
        tilewright.score_files(*files, rules=rules, add=additions, explain=explain, jobs=jobs, backend="python")
    )


def entries_in(path):
    with open_input(str(path)) as found:
        yield from found.entries


def scored_sheet(path, rules):
    """Returns the result of a sheet of boards, or raises its refusal."""
    (entry,) = entries_in(path)
    if isinstance(entry.content, Exception):
        raise entry.content
    scorer = scorer_for(rules, None, False, "python")
    return scorer.played(entry, scorer.runtime(entry, "full"))
