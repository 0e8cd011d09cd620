"""The commands `serve` and `engine`."""

from __future__ import annotations

import contextlib
import signal
import socket
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tilewright._cli.common import Backend, BackendOption, plain_errors, tell
from tilewright._common.extras import require_extra
from tilewright._errors import UsageError

if TYPE_CHECKING:
    from tilewright._service.store import Store

LoadOption = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Offer this rules file or sheet of tiles; may be repeated.")
]
MaxGamesOption = Annotated[int, typer.Option(min=1, metavar="N", help="How many games may be kept.")]


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    load: LoadOption = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="ORIGIN", help="Admit pages from this origin; may be repeated.")
    ] = None,
    database: Annotated[Path, typer.Option(metavar="FILE", help="Where games are kept.")] = Path("tilewright.db"),
    max_games: MaxGamesOption = 10_000,
    backend: BackendOption = Backend.auto,
) -> None:
    """Serve the table in the browser, and the HTTP API.

    Example: tilewright serve --load ./my.rules
    """
    with plain_errors():
        require_extra("server", "`serve`", "fastapi", "uvicorn", "websockets")
        import uvicorn

        from tilewright._service.service import Service
        from tilewright._web.app import create_app
        from tilewright._web.guard import origin_of
        from tilewright._web.threads import tune_for_threads

        origins = [origin_of(text) for text in allow_origin or ()]
        listener = _listening(host, port)
        service = Service(load or (), database, backend.value, max_games)
    name = socket.gethostname()
    app = create_app(service, origins, [host, name, f"{name}.local"])
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    tell(f"The table is at http://{shown}:{listener.getsockname()[1]}/ and games are kept in {database}.")
    settings = uvicorn.Config(
        app, log_level="error", ws_max_size=4096, timeout_graceful_shutdown=5, server_header=False
    )
    tune_for_threads()
    with _closed_at_the_end(service.tables.store), contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(settings).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except (OSError, UnicodeError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise UsageError(f"Cannot listen on {host}, port {port}: {reason}. Try another --port or --host.") from None
    # Connections inherit this. Without it, an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Terminated(BaseException):
    pass


@contextlib.contextmanager
def _closed_at_the_end(store: Store) -> Iterator[None]:
    """Close the store on the way out. SIGTERM still ends the process, but not in the middle of a write."""

    def terminate(*_: object) -> None:
        raise _Terminated

    usual = signal.signal(signal.SIGTERM, terminate)
    try:
        with contextlib.closing(store):
            yield
    except _Terminated:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
    finally:
        signal.signal(signal.SIGTERM, usual)


def engine(
    load: LoadOption = None,
    database: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep games here. Default: in memory only.")
    ] = None,
    max_games: MaxGamesOption = 10_000,
    backend: BackendOption = Backend.auto,
) -> None:
    """Answer the operations of the HTTP API as JSON lines on standard input and output.

    Example: tilewright engine < requests.jsonl
    """
    from tilewright._service.lines import answer_lines
    from tilewright._service.service import Service

    with plain_errors():
        service = Service(load or (), database, backend.value, max_games)
    answers = sys.stdout
    with _closed_at_the_end(service.tables.store), contextlib.redirect_stdout(sys.stderr):  # A plugin may print.
        answer_lines(service, sys.stdin.buffer, answers)
