"""`lazarus backup`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from lazarus.service.cli import open_engine
from lazarus.values.caller import OWNER


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    """Save the store to a zip FILE, while it stays in use.

    Given a folder, the file is named for the time. Settings and models are not included.
    """
    from lazarus.store.backup import back_up

    if file.is_dir():
        file /= f"lazarus-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.zip"
    engine = open_engine()
    contents = back_up(engine.store, engine.settings, file)
    recorder = engine.audit.begin("backup", OWNER)
    recorder.event("backup", file=file.absolute(), contents=contents)
    recorder.commit()
    click.echo(f"Saved {contents} to {file}.")
    for warning in contents.warnings():
        click.echo(warning, err=True)
