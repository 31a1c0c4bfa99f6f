"""`lazarus models`."""

import click


@click.group()
def command() -> None:
    """The embedding model, the reranker and the entailment model."""


@command.command()
def download() -> None:
    """Fetch the models that the settings name. Nothing else then needs the network."""
    from lazarus.models.download import download as fetch
    from lazarus.settings import Settings

    settings = Settings.load()
    for name in (settings.embedder, settings.reranker, settings.entailment_model):
        click.echo(f"{name}: {fetch(name, settings.models_dir)}")
