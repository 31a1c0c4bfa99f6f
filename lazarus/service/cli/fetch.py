"""`lazarus fetch`."""

import re

import click

from lazarus.service.cli import open_engine
from lazarus.service.cli._ingesting import (
    collection_option,
    no_vectors_option,
    print_report,
    run_ingest,
    showing_progress,
)

_FETCH_AGAIN = "it is held without its statements; remove it, and fetch it again with --exhibits"


def _years(_context: click.Context, _option: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    year = r"(?:fy)?\s*((?:19|20)\d\d)"
    found = re.fullmatch(rf"{year}(?:\s*(?:[-–]|\.\.|to)\s*{year})?", text.strip().lower())
    if not found:
        raise click.BadParameter("give a year or a range, such as 2023 or 2021-2024.")
    first, last = sorted(map(int, (found[1], found[2] or found[1])))
    return range(first, last + 1)


@click.command()
@click.argument("ticker")
@click.option(
    "--form", "forms", multiple=True, default=["10-K"], show_default=True, help="May be repeated."
)
@click.option(
    "--years", callback=_years, help="Fiscal years, such as 2021-2024. Unset, the latest."
)
@click.option("--exhibits", is_flag=True, help="Take each form with its exhibits.")
@no_vectors_option
@collection_option
def command(
    ticker: str,
    forms: tuple[str, ...],
    years: range | None,
    exhibits: bool,
    no_vectors: bool,
    collection: str,
) -> None:
    """Download a company's filings from the SEC's EDGAR, and ingest them.

    TICKER may also be a CIK. Set LAZARUS_EDGAR_USER_AGENT to your organisation and email address.
    """
    from lazarus.corpus.edgar.download import download
    from lazarus.corpus.identity.names import form_name
    from lazarus.corpus.ingest.listing import lacks_statements, listed
    from lazarus.corpus.ingest.report import Ingested, IngestReport
    from lazarus.corpus.ingest.run import check_collection
    from lazarus.store.scratch import scratch_folder

    check_collection(collection)
    engine = open_engine()
    corpus = engine.store.view(collection=collection)
    held = {f.name: f for f in listed(corpus).values()}
    with scratch_folder(engine.settings.home) as folder, showing_progress() as progress:
        got = download(
            engine.settings,
            folder,
            ticker.strip(),
            [form_name(form) for form in forms],
            years,
            exhibits=exhibits,
            held=held,
            progress=progress,
        )
        kept = (Ingested(name=n, sha256=held[n].sha256, title=held[n].title) for n in got.held)
        got.warnings += [f"{n}: {_FETCH_AGAIN}" for n in got.held if lacks_statements(held[n])]
        report = IngestReport(
            duplicates=tuple(kept), failed=tuple(got.failed), warnings=tuple(got.warnings)
        )
        if got.files:
            options = {"collection": collection, "manifest": got.manifest}
            report += run_ingest(engine, got.files, progress, vectors=not no_vectors, **options)
    print_report(report)
