"""Keeps web pages that were not admitted from driving the server through their visitors' browsers."""

from __future__ import annotations

import ipaddress
import json
import re
from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from tilewright._data.answers import ErrorAnswer
from tilewright._errors import UsageError, shortened

_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://((?:[a-z0-9._-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?)/?")
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def origin_of(text: str) -> str:
    """Check a value of --allow-origin, and return it as a browser writes it."""
    if not (parts := _ORIGIN.fullmatch(text.lower())):
        raise UsageError(f"--allow-origin takes one origin, such as http://localhost:5173, not `{shortened(text)}`.")
    return f"{parts[1]}://{parts[2].removesuffix(_USUAL_PORTS.get(parts[1], ''))}"


def _host_name(authority: str) -> str:
    return re.sub(r":[0-9]*$", "", authority.lower()).strip("[]")


class Guard:
    """Middleware that refuses a request from an unknown origin, or to an unknown host name."""

    def __init__(self, app: ASGIApp, origins: Collection[str], names: Collection[str]) -> None:
        self.app = app
        self.origins = origins
        self.names = {"localhost", *map(str.lower, names), *(_host_name(own.partition("://")[2]) for own in origins)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reason = None if scope["type"] == "lifespan" else self.objection(Headers(scope=scope), scope["path"])
        if reason is None:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            answer: ErrorAnswer = {"error": {"code": "forbidden", "message": reason}}
            await Response(json.dumps(answer), 403, media_type="application/json")(scope, receive, send)

    def objection(self, headers: Headers, path: str) -> str | None:
        """Return why a request is refused, or None if it is admitted."""
        host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
        if not self.is_ours(_host_name(host)):
            return "The server does not go by this name. Use its address, or admit the name with --allow-origin."
        if origin:
            is_admitted = origin in self.origins or origin.partition("://")[2] == host
        else:  # A foreign page's images and links send no origin.
            is_admitted = not path.startswith("/api/") or headers.get("sec-fetch-site", "none") in (
                "none",
                "same-origin",
            )
        return (
            None if is_admitted else "This page is not admitted. Start the server with --allow-origin and its origin."
        )

    def is_ours(self, name: str) -> bool:
        """Tell whether the server goes by this name. Any IP address is accepted.

        A stranger can point a domain at this server, which makes that domain's pages same-origin. An address cannot be
        misused so.
        """
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name in self.names
        return True
