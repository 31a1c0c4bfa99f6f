"""`lazarus worker`."""

import click

from lazarus.service.cli import open_engine


@click.command()
def command() -> None:
    """Do the ingest, embedding and evaluation jobs on LAZARUS_QUEUE_URL, one at a time."""
    from lazarus.logs.console import log_as_json
    from lazarus.service.jobs.worker import work
    from lazarus.service.rereading import rereading_in_background

    engine = open_engine()
    log_as_json(engine.settings)
    with rereading_in_background(engine):
        work(engine)
