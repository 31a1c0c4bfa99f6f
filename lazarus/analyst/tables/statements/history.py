"""All that one company's filings print of its statements, and the periods that they reach."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from lazarus.analyst.choosing.splits import split_ratio
from lazarus.analyst.tables.statements.columns import find_columns
from lazarus.analyst.tables.statements.joining import JoinedStatement, join_statement
from lazarus.analyst.tables.statements.printings import Printing, read_printing
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import Period
from lazarus.store.view import CorpusView
from lazarus.values.facts import Statement
from lazarus.values.filing import Filing

THE_THREE: tuple[Statement, ...] = ("income", "balance", "cash_flow")


@dataclass(frozen=True)
class CompanyHistory:
    filings: Sequence[Filing]
    corpus: CorpusView
    catalogue: Catalogue
    _printings: dict[Statement, list[Printing]] = field(default_factory=dict)

    def periods(self, kind: Statement, *, quarterly: bool) -> list[Period]:
        """The whole years, or the quarters, that are printed or can be derived. Oldest first."""
        printings = self.printings(kind)
        years = sorted({period.fiscal_year for p in printings for period in p.periods})
        wanted = [
            Period(year, None, 3 if quarterly else 12, quarter)
            for year in years
            for quarter in ((1, 2, 3, 4) if quarterly else (4,))
        ]
        return list(find_columns(kind, wanted, printings))

    def joined(self, kind: Statement, periods: Sequence[Period]) -> JoinedStatement | None:
        @cache
        def split(earlier: Printing, later: Printing) -> Fraction | None:
            return split_ratio(earlier.filing, later.filing, self.filings, self.corpus)

        return join_statement(kind, self.printings(kind), periods, split)

    def printings(self, kind: Statement) -> list[Printing]:
        """Newest first. An amendment is newer than the report that it amends."""
        if kind not in self._printings:
            read = (read_printing(f, kind, self.corpus, self.catalogue) for f in self.filings)
            found = sorted(filter(None, read), key=_recency, reverse=True)
            self._printings[kind] = found
        return self._printings[kind]


def _recency(printing: Printing) -> tuple[int, bool, bool, str]:
    form = printing.filing.form or ""
    is_report = form[:2].isdigit()
    return printing.quarter_number, is_report, form.endswith("/A"), printing.filing.sha256
