"""`lazarus mcp`."""

from importlib.util import find_spec

import click

from lazarus.service.cli import open_engine


@click.command()
def command() -> None:
    """Offer search, ask and verify to an MCP client, over standard input and output."""
    if find_spec("mcp") is None:
        raise click.ClickException("This needs the mcp extra: pip install 'lazarus-rag[mcp]'")
    from lazarus.logs.console import log_as_json
    from lazarus.service.mcp import create_server

    engine = open_engine()
    log_as_json(engine.settings)
    create_server(engine).run("stdio")
