"""Offers the operations over HTTP, and serves the page."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Awaitable, Callable, Collection
from pathlib import Path
from typing import cast

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from tilewright._data.annotations import ForeignJson
from tilewright._data.answers import ErrorAnswer, ImageAnswer
from tilewright._data.requests import LIMITS
from tilewright._errors import TilewrightError
from tilewright._service.failures import HTTP_STATUSES, Failure, error_data
from tilewright._service.lines import parsed, too_large
from tilewright._service.operations import OPERATIONS, Operation
from tilewright._service.service import Service
from tilewright._web.guard import Guard
from tilewright._web.openapi import document
from tilewright._web.threads import in_thread
from tilewright._web.updates import Updates

Endpoint = Callable[[Request], Awaitable[Response]]
_PAGE = Path(__file__).with_name("table")
_TYPES = {".js": "text/javascript", ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}
_API_HEADERS = _HEADERS | {"Cache-Control": "no-store", "Content-Security-Policy": "default-src 'none'; sandbox"}
_PAGE_HEADERS = _HEADERS | {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'",
}


def create_app(service: Service, origins: Collection[str] = (), names: Collection[str] = ()) -> FastAPI:
    """Build the web application. `origins` are the other sites whose pages may call it, and `names` its host names."""
    # FastAPI's own pages of documentation load scripts from other sites.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.add_api_route("/openapi.json", lambda: _json(document()))
    for operation in OPERATIONS.values():
        app.add_api_route(operation.path, _endpoint(service, operation), methods=[operation.method])
    app.router.add_websocket_route("/api/games/{game}/updates", Updates(service).serve)
    for file in _PAGE.rglob("*"):
        if file.suffix in _TYPES:
            name = file.relative_to(_PAGE).as_posix()
            app.add_route("/" if name == "index.html" else f"/table/{name}", _file_endpoint(file))
    app.add_exception_handler(HTTPException, _no_such_route)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=3)
    app.add_middleware(CORSMiddleware, allow_origins=list(origins), allow_methods=["*"], allow_headers=["*"])
    app.add_middleware(Guard, origins=origins, names=names)
    return app


def _json(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value), status, _API_HEADERS, "application/json")


async def _no_such_route(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = f"{error.detail}. /openapi.json lists the routes and their methods."
    answer: ErrorAnswer = {"error": {"code": "unknown", "message": message}}
    response = _json(answer, error.status_code)
    response.headers.update(error.headers or {})
    return response


def _file_endpoint(file: Path) -> Endpoint:
    async def endpoint(_: Request) -> Response:
        return Response(file.read_bytes(), headers=_PAGE_HEADERS, media_type=_TYPES[file.suffix])

    return endpoint


def _endpoint(service: Service, operation: Operation) -> Endpoint:
    def answered(given: ForeignJson) -> Response:
        answer = service.call(operation.name, given)
        if operation.answer is not ImageAnswer:
            return _json(answer)
        image = cast("ImageAnswer", answer)
        if "png" in image:
            return Response(base64.b64decode(image["png"]), headers=_API_HEADERS, media_type="image/png")
        return Response(image["svg"], headers=_API_HEADERS, media_type="image/svg+xml")

    async def endpoint(request: Request) -> Response:
        try:
            given = dict(await _body(request) if operation.method == "POST" else _query(request, operation))
            if "token" in given or "token" in request.query_params:
                raise Failure("invalid", "Send the token in the header `Authorization: Bearer TOKEN`.")
            if "token" in operation.fields and (header := request.headers.get("authorization")):
                given["token"] = header.split()[-1] if header.strip() else ""
            return await in_thread(answered, given | request.path_params)
        except TilewrightError as error:
            data = error_data(error)
            return _json({"error": data}, HTTP_STATUSES[data["code"]])

    return endpoint


def _query(request: Request, operation: Operation) -> ForeignJson:
    """Read the fields of a query. It has only texts, so a field's schema says which ones are numbers."""

    def value(name: str, text: str) -> int | str:
        is_number = operation.fields.get(name, {}).get("type") == "integer" and re.fullmatch("-?[0-9]{1,18}", text)
        return int(text) if is_number else text

    return {name: value(name, text) for name, text in request.query_params.items()}


async def _body(request: Request) -> ForeignJson:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LIMITS["request_bytes"]:
                raise too_large()
    except ClientDisconnect:
        raise Failure("invalid", "The request was cut short.") from None
    return parsed(bytes(body))
