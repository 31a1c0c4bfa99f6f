"""`lazarus serve`."""

import os
import signal

import click

from lazarus.service.cli import open_engine

_UNSIGNED = (
    "The audit trail is not signed, so a rewritten or cut-off one would pass `audit verify`. "
    "To sign it, run `export LAZARUS_AUDIT_KEY=$(openssl rand -hex 32)` and start again. "
    "Keep that key, and give it to every Lazarus process."
)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Beyond loopback needs keys.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
def command(host: str, port: int) -> None:
    """Serve the web page and the HTTP API."""
    from lazarus.logs.console import get_logger, log_as_json
    from lazarus.service.http.server import Server
    from lazarus.service.rereading import rereading_in_background

    engine = open_engine()
    log_as_json(engine.settings)
    server = Server(engine, host, port)
    for signum in (signal.SIGTERM, signal.SIGINT):
        signal.signal(signum, lambda *_: server.stop())
    click.echo(f"Serving on {server.url}")
    if engine.settings.audit_key is None:
        get_logger(__name__).warning(_UNSIGNED)
    with rereading_in_background(engine):
        finished = server.run()
    if not finished:
        get_logger(__name__).warning("stopped with requests unfinished")
        # An ordinary exit would wait for their threads. The store loses nothing by a sudden one.
        os._exit(1)
