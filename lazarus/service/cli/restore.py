"""`lazarus restore`."""

from pathlib import Path

import click

from lazarus.service.cli import open_engine
from lazarus.values.caller import OWNER


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Fill an empty store, SQLite or PostgreSQL, from a backup FILE."""
    from lazarus.store.backup import restore

    engine = open_engine()
    recorder = engine.audit.begin("restore", OWNER)
    recorder.event("restore", file=file.absolute())
    contents = restore(engine.store, engine.settings, file, recorder.write)
    click.echo(f"Restored {contents}.")
    for warning in contents.warnings():
        click.echo(warning, err=True)
