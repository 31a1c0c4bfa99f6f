"""`lazarus keys`."""

from typing import get_args

import click

from lazarus.service.cli import open_engine
from lazarus.values.caller import Role


@click.group()
def command() -> None:
    """Make, list and revoke API keys."""


@command.command()
@click.argument("name")
@click.option("--role", type=click.Choice(get_args(Role)), default="reader", show_default=True)
@click.option(
    "--collection",
    "collections",
    multiple=True,
    help="Repeat for several. Unset, the key sees all.",
)
def create(name: str, role: Role, collections: tuple[str, ...]) -> None:
    """Print a new key. From the first key on, every API request needs one."""
    from lazarus.service.access import create_key

    engine = open_engine()
    click.echo(create_key(engine, name, role, collections or None))
    click.echo("Keep it now: only its hash is stored.", err=True)
    filled = {held for filing in engine.corpus().filings for held in filing.collections}
    for empty in sorted(set(collections) - filled):
        click.echo(f"No filing is in the collection {empty!r} yet.", err=True)


@command.command("list")
def list_keys() -> None:
    """List the keys, without their secrets."""
    from lazarus.store.keys import Keys

    for key in Keys(open_engine().store.database).all():
        collections = "all collections" if key.collections is None else ", ".join(key.collections)
        revoked = f", revoked {key.revoked:%Y-%m-%d}" if key.revoked else ""
        click.echo(f"{key.name}\t{key.role}\t{collections}\tmade {key.created:%Y-%m-%d}{revoked}")


@command.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Stop a key from working, at once and on every replica."""
    from lazarus.service.access import revoke_key

    revoke_key(open_engine(), name)
    click.echo(f"Revoked {name}.")
