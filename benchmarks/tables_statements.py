"""Checks on the table reader that need no labels, over every filing in a folder.

python benchmarks/tables_statements.py --data DATA [--misses]
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import pairwise
from pathlib import Path

from lazarus.corpus.ingest.parsers import Failed, cores, run_apart
from lazarus.corpus.readers.filing import read_filing
from lazarus.finance.catalogue import load_catalogue
from lazarus.settings.ingest import IngestSettings
from lazarus.text.words import label_key
from lazarus.values.facts import Cell, Table
from lazarus.values.filing import Identity

STATEMENTS = ("income", "balance", "cash_flow")
HEADLINES = {
    "revenue": ("Revenues",),
    "net income": ("NetIncomeLoss", "ProfitLoss"),
    "total assets": ("Assets",),
    "operating cash flow": ("NetCashProvidedByUsedInOperatingActivities",),
}
CONCEPTS = load_catalogue().concepts
#: The name of a check, whether it passed, and what it was made on.
Outcome = tuple[str, bool, str]
Read = tuple[str, Identity, Sequence[Table]]


def cells_of(tables: Sequence[Table], statement: str | None) -> list[Cell]:
    return [cell for table in tables if table.statement == statement for cell in table.cells]


def figure(identity: Identity, tables: Sequence[Table], *keys: str) -> Decimal | None:
    """A concept in the filing's own period, if its cell has a currency and a stated scale."""
    for concept in (CONCEPTS[key] for key in keys):
        months = 0 if concept.statement == "balance" else 3 * (identity.fiscal_quarter or 4)
        wanted = (identity.fiscal_year, identity.fiscal_quarter or 4, months)
        ranked = [
            (rank, cell.row, cell.amount)
            for cell in cells_of([table for table in tables if table.scale_note], concept.statement)
            if (period := cell.period) and cell.unit == "usd"
            if (period.fiscal_year, period.quarter, period.months) == wanted
            if (rank := concept.rank(label_key(cell.label), [*map(label_key, cell.parents)]))
            is not None
        ]
        if ranked:
            return min(ranked)[2]
    return None


def check_filing(name: str, identity: Identity, tables: Sequence[Table]) -> Iterator[Outcome]:
    missing = [kind for kind in STATEMENTS if not cells_of(tables, kind)]
    yield f"{identity.form}: three statements found", not missing, f"{name} {missing}"
    assets = figure(identity, tables, "Assets")
    claims = figure(identity, tables, "LiabilitiesAndStockholdersEquity")
    yield f"{identity.form}: balance sheet balances", bool(assets) and assets == claims, name
    for headline, keys in HEADLINES.items():
        yield f"{identity.form}: {headline} read", figure(identity, tables, *keys) is not None, name


def by_row(tables: Sequence[Table], *, face: bool) -> dict[tuple[object, ...], Cell]:
    """The dated cells that their title, labels and period tell from all others."""
    found = defaultdict(list)
    for table in tables:
        if (table.statement in STATEMENTS) if face else not table.statement:
            for cell in table.cells:
                if cell.period and cell.amount:
                    labels = map(label_key, (*cell.parents[-1:], cell.label))
                    heading = "".join(filter(str.isalpha, cell.heading))[-12:] * (not face)
                    when = cell.period.fiscal_year, cell.period.quarter
                    found[table.statement or table.title, *labels, heading, *when].append(cell)
    return {key: cells[0] for key, cells in found.items() if len(cells) == 1}


def check_pair(earlier: Read, later: Read) -> Iterator[Outcome]:
    """A figure printed again a year later should be read the same.

    Restatements change the digits, so those that differ are counted apart from misreadings.
    """
    for part in ("statements", "notes"):
        before, after = (by_row(read[2], face=part == "statements") for read in (earlier, later))
        for key in before.keys() & after.keys():
            one, other = before[key], after[key]
            both = f"{one.amount} {one.unit} {other.amount} {other.unit}"
            where = f"{later[0]} {key} {one.printed} {both}"
            same_digits = abs(one.amount / one.scale) == abs(other.amount / other.scale)
            yield f"next 10-K, {part}: same digits", same_digits, where
            if same_digits:
                alike = (one.scale, one.unit) == (other.scale, other.unit)
                yield f"next 10-K, {part}: of those, same scale and unit", alike, where


def check_all(reads: Sequence[Read]) -> Iterator[Outcome]:
    annual = defaultdict(list)
    for read in reads:
        identity = read[1]
        if identity.form in ("10-K", "10-Q"):
            yield from check_filing(*read)
        elif identity.form == "earnings release":
            yield (
                "earnings release: income statement found",
                bool(cells_of(read[2], "income")),
                read[0],
            )
        if identity.form == "10-K":
            annual[label_key(identity.company or "")].append(read)
    for years in annual.values():
        for earlier, later in pairwise(sorted(years, key=lambda read: read[1].fiscal_year or 0)):
            if later[1].fiscal_year == (earlier[1].fiscal_year or 0) + 1:
                yield from check_pair(earlier, later)


def report(outcomes: Iterator[Outcome], *, misses: bool) -> None:
    counts: dict[str, Counter[bool]] = defaultdict(Counter)
    for check, passed, where in outcomes:
        counts[check][passed] += 1
        if misses and not passed:
            print(f"missed {check}: {where}")
    for check, count in sorted(counts.items()):
        print(f"{check}: {count[True]}/{count.total()} = {count[True] / count.total():.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds filings/")
    parser.add_argument("--misses", action="store_true", help="list each check that fails")
    arguments = parser.parse_args()
    settings = IngestSettings()
    paths = sorted((arguments.data / "filings").glob("*.pdf"))
    calls = ((path.stem, partial(read_filing, path, settings)) for path in paths)
    reads: list[Read] = []
    for name, parsed in run_apart(calls, processes=cores(), timeout=settings.parse_timeout):
        if isinstance(parsed, Failed):
            raise SystemExit(f"{name}: {parsed.reason}")
        reads.append((name, parsed.identity, parsed.tables))
    report(check_all(reads), misses=arguments.misses)


if __name__ == "__main__":
    main()
