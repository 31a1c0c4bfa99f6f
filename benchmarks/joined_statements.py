"""How faithful the joined statements are, for each company with four or more 10-Ks.

    python benchmarks/joined_statements.py --home HOME [--list]

A cell is sound if the judge verifies it, the text of each cited page has the digits, and it is
the printed figure or says how it was derived. A line is split if two rows never share a filing,
and either print one figure for one period or have the same words in the same section.
"""

import argparse
import re
from collections import Counter
from contextlib import closing
from itertools import combinations
from pathlib import Path

from lazarus.engine import Engine
from lazarus.question.companies.directory import directory_of
from lazarus.settings import Settings

LEAST_10KS = 4


def is_sound(cell, corpus):
    operands = cell.calculation.operands
    for operand in operands:
        digits = re.sub(r"[^\d.,]", "", operand.printed)
        if digits not in re.sub(r"\s", "", corpus.page(operand.sha256, operand.page).text):
            return False
    is_printed = len(operands) == 1 and abs(operands[0].amount) == abs(cell.amount)
    return cell.status == "verified" and (
        is_printed or cell.note.startswith(("derived", "adjusted"))
    )


def is_split(one, other):
    if one.rows.keys() & other.rows.keys() or one.newest.section != other.newest.section:
        return False
    words = [set(re.findall(r"[a-z]+", line.newest.row.label)) - {"net"} for line in (one, other)]
    figures = [
        {(period, abs(fact.cell.amount)) for row in line.rows.values()
         for period, fact in row.facts.items() if len(re.findall(r"\d", fact.cell.printed)) > 1}
        for line in (one, other)
    ]  # fmt: skip
    return words[0] == words[1] or bool(figures[0] & figures[1])


def measure(engine, company, counts, faults):
    corpus = engine.corpus()
    for quarterly in (False, True) if any(f.form == "10-Q" for f in company.filings) else (False,):
        book = engine.statements(company.name, quarterly=quarterly)
        for joined, table in zip(book.joined, book.result.tables, strict=True):
            counts["cells"] += len(table.cells)
            counts["lines"] += len(joined.lines)
            counts["reworded"] += sum(
                len({row.row.label for row in line.rows.values()}) > 1 for line in joined.lines
            )
            for row in table.rows:
                unsound = [cell for cell in row.cells if cell and not is_sound(cell, corpus)]
                counts["unsound"] += len(unsound)
                faults += [f"unsound: {table.title}: {row.label}"] if unsound else []
            for one, other in combinations(joined.lines, 2):
                if is_split(one, other):
                    counts["split"] += 1
                    labels = f"{one.newest.row.label} | {other.newest.row.label}"
                    faults.append(f"split: {table.title}: {labels}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--list", action="store_true", help="name each fault")
    args = parser.parse_args()
    faults = []
    with closing(Engine(Settings.load(home=args.home, dense=False))) as engine:
        total = Counter()
        for company in directory_of(engine.corpus()).companies:
            if sum(filing.form == "10-K" for filing in company.filings) >= LEAST_10KS:
                measure(engine, company, counts := Counter(), faults)
                total.update(counts)
                report(company.name, counts)
    report("All", total)
    print(*faults if args.list else (), sep="\n")


def report(name, counts):
    print(
        f"{name:24} {1 - counts['unsound'] / counts['cells']:7.2%} of {counts['cells']:5,} cells;"
        f" {counts['lines']:5,} lines, {counts['reworded']:3} reworded, {counts['split']} split"
    )


if __name__ == "__main__":
    main()
