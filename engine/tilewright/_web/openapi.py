"""The OpenAPI document, made from the operations and the published schemas."""

from __future__ import annotations

import json
import re
from typing import Any

from tilewright._common.resources import grammar_file
from tilewright._service.failures import STATUSES
from tilewright._service.operations import OPERATIONS, Operation, Schema
from tilewright._version import VERSION

_FILES = ("api", "view", "move", "event", "record", "result")
_REFERENCE = re.compile(r'"\$ref": "(?:(\w+)\.schema\.json)?(?:#/\$defs/(\w+))?"')


def document() -> Schema:
    paths: dict[str, Schema] = {}
    for operation in OPERATIONS.values():
        paths.setdefault(operation.path, {})[operation.method.lower()] = _operation(operation)
    about = "Updates come over the WebSocket /api/games/{game}/updates, whose first message is the request of `view`."
    return {
        "openapi": "3.1.0",
        "info": {"title": "tilewright", "version": VERSION, "description": about},
        "paths": paths,
        "components": {"schemas": _schemas(), "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }


def _name(file: str, part: str | None) -> str:
    return "_".join(filter(None, ("" if file == "api" else file, part)))


def _schemas() -> Schema:
    schemas: Schema = {}
    for file in _FILES:

        def local(found: re.Match[str], home: str = file) -> str:
            return f'"$ref": "#/components/schemas/{_name(found[1] or home, found[2])}"'

        schema = json.loads(_REFERENCE.sub(local, grammar_file(f"{file}.schema.json").read_text(encoding="utf-8")))
        schemas |= {_name(file, part): own for part, own in schema.pop("$defs", {}).items()}
        if file != "api":
            schemas[file] = {key: value for key, value in schema.items() if key != "$schema"}
    return schemas


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}


def _operation(operation: Operation) -> Schema:
    fields = {name: schema for name, schema in operation.fields.items() if name != "token"}
    parameters = [
        {
            "name": name,
            "in": "path" if f"{{{name}}}" in operation.path else "query",
            "required": name in operation.required,
            "schema": fields.pop(name),
        }
        for name in list(fields)
        if f"{{{name}}}" in operation.path or operation.method != "POST"
    ]
    answer: dict[str, Any] = _json({"$ref": f"#/components/schemas/{operation.answer}"})
    if operation.answer == "image":
        answer = {"image/svg+xml": {}, "image/png": {}}
    error = _json({"$ref": "#/components/schemas/error"})
    codes = {status: " or ".join(code for code in STATUSES if STATUSES[code] == status) for status in STATUSES.values()}
    responses = {str(status): {"description": f"Refused: {text}.", "content": error} for status, text in codes.items()}
    described: Schema = {"operationId": operation.name, "summary": operation.summary, "parameters": parameters}
    described["responses"] = {"200": {"description": "Done.", "content": answer}, **responses}
    if "token" in operation.fields:
        described["security"] = [{"token": []}, {}]
    if operation.method == "POST":
        required = [name for name in operation.required if name in fields]
        body = {"type": "object", "properties": fields, "required": required, "additionalProperties": False}
        described["requestBody"] = {"required": True, "content": _json(body)}
    return described
