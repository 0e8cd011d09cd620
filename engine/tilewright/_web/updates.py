"""Sends a caller's state over a WebSocket whenever it changes."""

from __future__ import annotations

import asyncio
import contextlib
import json
from collections import defaultdict
from typing import cast

from starlette.websockets import WebSocket, WebSocketDisconnect

from tilewright._data.annotations import ForeignJson
from tilewright._data.answers import StateAnswer
from tilewright._errors import TilewrightError
from tilewright._service.failures import Failure, error_data
from tilewright._service.lines import parsed
from tilewright._service.service import Service
from tilewright._service.table import undo_count_in
from tilewright._web.threads import in_thread

MAX_SOCKETS = 1000
_FIRST_MESSAGE_SECONDS = 10


class Updates:
    """The open sockets of one server."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.waiting: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self.loop: asyncio.AbstractEventLoop | None = None
        self.count = 0
        service.tables.listeners.append(self.changed)

    def changed(self, game: str) -> None:
        """Wake the sockets that follow a game. Any thread may call."""

        def wake() -> None:
            for event in self.waiting.get(game, ()):
                event.set()

        if self.loop:
            with contextlib.suppress(RuntimeError):  # The loop may have closed.
                self.loop.call_soon_threadsafe(wake)

    async def serve(self, socket: WebSocket) -> None:
        """Serve one socket until it closes."""
        self.loop, game, event = asyncio.get_running_loop(), socket.path_params["game"], asyncio.Event()
        await socket.accept()
        self.waiting[game].add(event)
        self.count += 1
        try:
            with contextlib.suppress(WebSocketDisconnect, TimeoutError, OSError):
                await self.converse(socket, game, event)
        finally:
            self.count -= 1
            self.waiting[game].discard(event)
            if not self.waiting[game]:
                del self.waiting[game]

    async def converse(self, socket: WebSocket, game: str, event: asyncio.Event) -> None:
        """Wait for the socket's first message, and then follow the game. A failure is sent before closing."""
        try:
            if self.count > MAX_SOCKETS:
                raise Failure("full", f"The server has its limit of {MAX_SOCKETS:,} sockets open. Try again later.")
            # The token comes in a message, as addresses end up in logs.
            first = await asyncio.wait_for(socket.receive(), _FIRST_MESSAGE_SECONDS)
            if first["type"] == "websocket.receive":
                request = parsed(first.get("bytes") or (first.get("text") or "").encode())
                await self.follow(socket, {**request, "game": game}, event)
        except TilewrightError as error:
            await socket.send_text(json.dumps({"error": error_data(error)}))
            await socket.close(1008)

    async def follow(self, socket: WebSocket, first_message: ForeignJson, event: asyncio.Event) -> None:
        """Send the caller's state now, and again whenever its position changes."""

        async def until_closed() -> None:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
            event.set()

        request = dict(first_message)
        closed, position = asyncio.create_task(until_closed()), ""
        try:
            while not closed.done():
                event.clear()
                state = cast("StateAnswer", await in_thread(self.service.call, "view", request))
                if position and undo_count_in(state["position"]) != undo_count_in(position) and "since" in request:
                    del request["since"]  # After an undo, all events come again.
                    continue
                # Nothing is sent for a move that is secret to this seat, as that would tell of it.
                if state["position"] != position and not closed.done():
                    await socket.send_text(json.dumps(state))
                    position, request["since"] = state["position"], state["played"]
                await event.wait()
        finally:
            closed.cancel()
