"""`lazarus documents`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, Any

import click

from lazarus.errors import InputError, NotFoundError
from lazarus.service.cli import open_engine
from lazarus.service.cli._options import echo_lines, filter_options, json_option
from lazarus.values.caller import OWNER, Caller

if TYPE_CHECKING:
    from lazarus.store.view import CorpusView
    from lazarus.values.filing import Filing

#: Enough of a hash to tell filings apart, and the least that is taken for one.
_SHOWN, _SHORTEST = 12, 6


@click.group(invoke_without_command=True)
@filter_options
@json_option
def command(**options: Any) -> None:
    """List, show, correct, move and remove filings, and find gaps. Alone, it lists them."""
    context = click.get_current_context()
    if context.invoked_subcommand is None:
        context.invoke(list_filings, **options)
    elif any(options.values()):
        raise click.UsageError(f"Put the options after `{context.invoked_subcommand}`.")


@command.command("list")
@filter_options
@json_option
def list_filings(as_json: bool, **filters: Any) -> None:
    """List the filings by company, newest first."""
    from lazarus.corpus.ingest.listing import listed
    from lazarus.values.search import Filters

    engine = open_engine()
    every = listed(engine.store.view(collection=filters["collection"]))
    matching = engine.corpus(filters=Filters(**filters)).filings
    filings = sorted((every.get(f.sha256, f) for f in matching), key=_shelf_order)
    if as_json:
        documents = [filing.model_dump(mode="json") for filing in filings]
        click.echo(json.dumps({"documents": documents, "total": len(filings)}, indent=2))
    elif filings:
        heading = ("Hash", "Filing", "Period end", "Pages", "File")
        rows = ((f.sha256[:_SHOWN], f.title, f.period_end, f.pages, f.name) for f in filings)
        echo_lines(_aligned([heading, *rows]))
        echo_lines(_notices(filings))
    else:
        click.echo("No filings match." if any(filters.values()) else "There are no filings yet.")


@command.command()
@click.argument("filing")
@click.option("--page", type=int, help="Print this page's text as it was read.")
def show(filing: str, page: int | None) -> None:
    """Show what was read from a filing, given its file name or the start of its hash."""
    corpus = open_engine().corpus()
    found = _named(corpus, filing)
    if page is None:
        echo_lines(_aligned(list(_details(corpus, found))))
    else:
        echo_lines([corpus.page(found.sha256, page).text])


@command.command()
@click.argument("filings", nargs=-1, required=True)
@click.option("--collection", help="Take them out of this collection only.")
def remove(filings: tuple[str, ...], collection: str | None) -> None:
    """Remove filings, given their file names or the starts of their hashes.

    The stored copy goes too, once no collection holds it. The audit trail stays.
    """
    engine, caller = open_engine(), _owner_of(collection)
    # All are looked up first, so that a mistyped one removes none.
    for filing in dict.fromkeys([_named(engine.corpus(caller), given) for given in filings]):
        engine.remove(filing.sha256, caller)
        echo_lines([f"Removed {filing.name}: {filing.title}"])


@command.command()
@click.argument("filing")
@click.option("--company", help="The company's name.")
@click.option("--ticker")
@click.option("--form", help="Such as 10-K.")
@click.option("--period-end", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD")
@click.option("--fiscal-year", type=int)
@click.option("--fiscal-quarter", type=int)
@click.option("--collection", help="Correct it in this collection only.")
def correct(filing: str, collection: str | None, **values: Any) -> None:
    """Overrule what was read as a filing's company or period. Later readings keep to it."""
    from pydantic import ValidationError

    from lazarus.values.filing import Correction

    try:
        correction = Correction(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"Bad --{str(fault['loc'][0]).replace('_', '-')}: {fault['msg']}"
        ) from None
    engine, caller = open_engine(), _owner_of(collection)
    found = _named(engine.corpus(caller), filing)
    engine.correct(found.sha256, correction, caller)
    echo_lines([f"Corrected {found.name}: {engine.corpus(caller).filing(found.sha256).title}"])


@command.command()
@click.argument("filing")
@click.option("--to", required=True, help="The collection that it goes to.")
@click.option("--collection", help="The collection that it leaves, if several hold it.")
def move(filing: str, to: str, collection: str | None) -> None:
    """Move a filing to another collection, with its name and any corrections."""
    engine = open_engine()
    found = _named(engine.corpus(_owner_of(collection)), filing)
    engine.move(found.sha256, to, collection)
    echo_lines([f"Moved {found.name} to {to}."])


@command.command()
@click.argument("filings", nargs=-1)
def reread(filings: tuple[str, ...]) -> None:
    """Read filings again from their originals: those named, or all that are stale."""
    from lazarus.service.cli._ingesting import print_report, showing_progress

    engine = open_engine()
    named = list(dict.fromkeys(_named(engine.corpus(), given) for given in filings))
    with showing_progress() as progress:
        report = engine.reread(named or None, progress)
    print_report(report, f"Read {len(report.reread)} again, failed {len(report.failed)}.")


@command.command()
@filter_options
def gaps(**filters: Any) -> None:
    """Show the annual and quarterly reports that are missing between those that are held."""
    from lazarus.corpus.ingest.gaps import find_gaps
    from lazarus.question.companies.directory import directory_of

    rows = []
    for company in sorted(directory_of(_corpus(filters)).companies, key=lambda c: c.name.lower()):
        years = sorted({f"FY{f.fiscal_year}" for f in company.filings if f.fiscal_year})
        held = " to ".join(dict.fromkeys(years[:1] + years[-1:]))
        rows.append((company.name, held, ", ".join(find_gaps(company.filings)) or "nothing"))
    echo_lines(_aligned([("Company", "Held", "Missing"), *rows]) if rows else ["No filings."])


def _corpus(filters: dict[str, Any]) -> "CorpusView":
    from lazarus.values.search import Filters

    return open_engine().corpus(filters=Filters(**filters))


def _owner_of(collection: str | None) -> Caller:
    return replace(OWNER, collections=frozenset([collection])) if collection else OWNER


def _notices(filings: Sequence["Filing"]) -> Iterator[str]:
    yield from (f"warning  {f.name}: {warning}" for f in filings for warning in f.warnings)
    if stale := sum(filing.stale for filing in filings):
        yield f"An earlier version read {stale} of these. Run `lazarus documents reread`."


def _shelf_order(filing: "Filing") -> tuple[object, ...]:
    ended = filing.period_end or date.min
    return (filing.company or "").lower(), -(filing.fiscal_year or ended.year), date.max - ended


def _named(corpus: "CorpusView", given: str) -> "Filing":
    def matches(filing: "Filing") -> bool:
        by_hash = len(given) >= _SHORTEST and filing.sha256.startswith(given.lower())
        return by_hash or filing.name == given

    found = list(filter(matches, corpus.filings))
    if not found:
        raise NotFoundError(f"There is no filing {given!r}. `lazarus documents` lists them.")
    if len(found) > 1:
        hashes = ", ".join(filing.sha256[:_SHOWN] for filing in found)
        raise InputError(f"{given!r} could be any of {hashes}. Give the hash.")
    return found[0]


def _details(corpus: "CorpusView", filing: "Filing") -> Iterator[tuple[str, object]]:
    from lazarus.corpus.ingest.listing import listed

    for name, value in listed(corpus)[filing.sha256]:
        if value:
            shown = "; ".join(map(str, value)) if isinstance(value, tuple) else value
            yield name.replace("_", " "), shown
    tables = corpus.tables(filing.sha256)
    yield "figures", f"{sum(len(table.cells) for table in tables):,} in {len(tables):,} tables"
    kinds = Counter(passage.kind for passage in corpus.passages(filing.sha256))
    yield "passages", ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
    yield "vectors", "yes" if filing.sha256 in corpus.embedded() else "no"
    places = {
        f"{t.statement} statement".replace("_", " "): t.page
        for t in reversed(tables)
        if t.statement
    }
    places |= {p.section: p.number for p in reversed(corpus.pages(filing.sha256)) if p.section}
    for place in sorted(places, key=places.__getitem__):
        yield f"page {places[place]}", place


def _aligned(rows: Sequence[Iterable[object]]) -> Iterator[str]:
    cells = [[" ".join(str(value or "").split()) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
