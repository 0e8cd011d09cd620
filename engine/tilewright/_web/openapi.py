"""Generates the OpenAPI document from the operations and their types."""

from __future__ import annotations

from tilewright._data.answers import ErrorAnswer, ImageAnswer
from tilewright._data.json_schema import Schema
from tilewright._data.schema_files import SCHEMA_FILES, location_of, schemas_in, shared_name
from tilewright._service.failures import HTTP_STATUSES
from tilewright._service.operations import OPERATIONS, Operation
from tilewright._version import VERSION


def document() -> Schema:
    """Return the document that the server offers at /openapi.json."""
    paths: dict[str, Schema] = {}
    for operation in OPERATIONS.values():
        paths.setdefault(operation.path, {})[operation.method.lower()] = _operation(operation)
    schemas = {
        shared_name(file, part): schema for file in SCHEMA_FILES for part, schema in schemas_in(file, _address).items()
    }
    about = "Updates come over the WebSocket /api/games/{game}/updates, whose first message is the request of `view`."
    return {
        "openapi": "3.1.0",
        "info": {"title": "tilewright", "version": VERSION, "description": about},
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }


def _address(file: str, part: str) -> str:
    return f"#/components/schemas/{shared_name(file, part)}"


def _json_content(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}


def _answer_content(answer: type) -> Schema:
    if answer is ImageAnswer:
        return {"image/svg+xml": {}, "image/png": {}}
    location = location_of(answer)
    assert location is not None, f"{answer.__name__} must be listed in SCHEMA_FILES"
    return _json_content({"$ref": _address(*location)})


def _operation(operation: Operation) -> Schema:
    parameters: list[Schema] = []
    body_fields: Schema = {}
    for name, schema in operation.fields.items():
        is_in_path = f"{{{name}}}" in operation.path
        if name == "token":  # The token goes into a header.
            continue
        if is_in_path or operation.method != "POST":
            where = "path" if is_in_path else "query"
            parameters.append({"name": name, "in": where, "required": name in operation.required, "schema": schema})
        else:
            body_fields[name] = schema
    responses: Schema = {"200": {"description": "Done.", "content": _answer_content(operation.answer)}}
    for status in HTTP_STATUSES.values():
        codes = " or ".join(code for code, own in HTTP_STATUSES.items() if own == status)
        responses[str(status)] = {"description": f"Refused: {codes}.", "content": _answer_content(ErrorAnswer)}
    described: Schema = {
        "operationId": operation.name,
        "summary": operation.summary,
        "parameters": parameters,
        "responses": responses,
    }
    if "token" in operation.fields:
        described["security"] = [{"token": []}, {}]
    if operation.method == "POST":
        required = [name for name in operation.required if name in body_fields]
        body: Schema = {
            "type": "object",
            "properties": body_fields,
            "required": required,
            "additionalProperties": False,
        }
        described["requestBody"] = {"required": True, "content": _json_content(body)}
    return described
