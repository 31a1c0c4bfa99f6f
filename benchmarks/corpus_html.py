"""The reading of untagged HTML, against the XBRL tags of the same filings.

Each EDGAR filing is read as it is, and again with its tags taken out. A figure is right when the
second reading gives it the amount, unit and period that its tag does.

    python benchmarks/corpus_html.py --data DATA [--misses]
"""

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path

from lazarus.corpus.readers.filing import read_filing
from lazarus.settings.ingest import IngestSettings
from lazarus.values.facts import Cell

_TAGS = re.compile(rb"<ix:header>.*?</ix:header>|</?ix:[^>]*>", re.DOTALL)
_IDENTITY = {"company", "ticker", "form", "period_end", "fiscal_year", "fiscal_quarter"}


def agrees(read: Cell, truth: Cell) -> bool:
    """A heading such as "2024" may leave the length of a period open, but must not misstate it."""
    mine, true = read.period, truth.period
    return (
        read.amount == truth.amount
        and (read.unit == truth.unit or not truth.amount)
        and mine is not None
        and true is not None
        and (mine.fiscal_year, mine.quarter) == (true.fiscal_year, true.quarter)
        and mine.months in (None, true.months)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    right, total = Counter[str](), Counter[str]()
    for path in sorted((options.data / "edgar").glob("*.htm*")):
        with tempfile.TemporaryDirectory() as folder:
            bare = Path(folder, path.name)
            bare.write_bytes(_TAGS.sub(b"", path.read_bytes()))
            tagged, untagged = (read_filing(file, IngestSettings()) for file in (path, bare))
        identities = [read.identity.model_dump(include=_IDENTITY) for read in (tagged, untagged)]
        total["identity"] += 1
        right["identity"] += identities[0] == identities[1]
        # The tagged reading goes on with the figures in sentences, which the other lacks.
        for truths, table in zip(tagged.tables, untagged.tables, strict=False):
            part = "statements" if truths.statement else "other tables"
            for truth, cell in zip(truths.cells, table.cells, strict=True):
                if truth.tag:
                    total[part] += 1
                    right[part] += agrees(cell, truth)
                    if options.misses and not agrees(cell, truth):
                        print(path.name, table.page, part, cell, truth, sep="\t")
    for part, count in total.items():
        print(f"{part:14}{right[part]:6} of {count:6}  {right[part] / count:.3f}")


if __name__ == "__main__":
    main()
