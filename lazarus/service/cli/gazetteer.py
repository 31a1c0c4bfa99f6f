"""`lazarus gazetteer`."""

from typing import BinaryIO

import click

from lazarus.service.cli import open_engine


@click.command()
@click.argument("file", required=False, type=click.File("rb"))
def command(file: BinaryIO | None) -> None:
    """Refresh the list of companies and tickers from the SEC, or from its company_tickers.json.

    Stored filings gain their ticker, CIK and present name from it. Restart a running server after.
    """
    from lazarus.corpus.edgar.client import open_edgar
    from lazarus.corpus.edgar.index import refresh_gazetteer
    from lazarus.corpus.identity.gazetteer import save_gazetteer
    from lazarus.corpus.ingest.run import complete_identities

    engine = open_engine()
    if file:
        gazetteer = save_gazetteer(engine.settings, file.read(), file.name)
    else:
        with open_edgar(engine.settings) as edgar:
            gazetteer = refresh_gazetteer(edgar, engine.settings)
    changed = complete_identities(engine.store, engine.audit, gazetteer)
    click.echo(f"Tickers listed {len(gazetteer):,}, filings updated {changed:,}.")
