"""Whether the statements of companies of every size are found, and pass their own checks.

A filing prints its statements if some page has the rows of a balance sheet, and some page those of
a cash flow statement. It passes if all three are found, the balance sheet has both of its totals
and balances, and both other statements give the same net income. No labels are needed.

    python benchmarks/tables_checks.py --data DATA [--misses]
"""

import argparse
import gzip
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lazarus.corpus.readers.filing import read_filing
from lazarus.corpus.tables.vocabulary import words
from lazarus.settings.ingest import IngestSettings
from lazarus.values.filing import ParsedFiling

ROWS = words("checks")
PRINTED = [
    re.compile(rf"^{label}.*  \W*\d", re.IGNORECASE | re.MULTILINE)
    for label in ("total assets", "total liabilities", r".*\boperating activities")
]


def prints_statements(parsed: ParsedFiling) -> bool:
    return all(any(row.search(page.text) for page in parsed.pages) for row in PRINTED)


def periods(parsed: ParsedFiling, statement: str, line: str) -> set[object]:
    """The periods for which a statement gives a line."""
    cells = (c for table in parsed.tables if table.statement == statement for c in table.cells)
    return {cell.period for cell in cells if cell.period and ROWS[line].search(cell.label)}


def faults(parsed: ParsedFiling) -> Iterator[str]:
    found = {table.statement for table in parsed.tables}
    yield from (
        f"{kind} not found" for kind in ("income", "balance", "cash_flow") if kind not in found
    )
    yield from (table.doubt for table in parsed.tables if table.statement and table.doubt)
    if not periods(parsed, "balance", "assets") & periods(parsed, "balance", "claims"):
        yield "the balance sheet's totals were not both read"
    if not periods(parsed, "income", "net_income") & periods(parsed, "cash_flow", "net_income"):
        yield "net income was not read in both statements"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds findver/")
    parser.add_argument("--misses", action="store_true", help="give the first fault of each miss")
    arguments = parser.parse_args()
    counts = Counter[str]()
    for packed in sorted((arguments.data / "findver" / "filings").glob("*.html.gz")):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, packed.stem)
            path.write_bytes(gzip.decompress(packed.read_bytes()))
            parsed = read_filing(path, IngestSettings())
        fault = next(faults(parsed), "")
        outcome = "pass" if not fault else "fail" if prints_statements(parsed) else "print none"
        counts[outcome] += 1
        if fault and arguments.misses:
            print(f"{packed.stem} ({outcome}): {fault}")
    printing = counts["pass"] + counts["fail"]
    print(f"{counts['pass']}/{printing} = {counts['pass'] / printing:.3f}  {dict(counts)}")


if __name__ == "__main__":
    main()
