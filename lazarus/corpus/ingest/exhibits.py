"""Joining a report with the exhibit that holds its statements, where they came as two files."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from lazarus.corpus.identity.amendments import is_same_company
from lazarus.corpus.identity.names import name_key, squash
from lazarus.corpus.ingest.intake import Intake
from lazarus.corpus.ingest.listing import lacks_statements
from lazarus.corpus.ingest.parsers import Failed
from lazarus.store.view import CorpusView
from lazarus.values.filing import Filing

_TAKEN_OVER = {"company", "ticker", "cik", "form", "period_end", "fiscal_year"}
_NEARLY = timedelta(days=7)


def join_exhibits(intake: Intake, collection: str) -> None:
    """Give each such exhibit its report's identity, by which its figures are dated anew."""
    orders = [
        intake.order_for(
            exhibit,
            correction=report.model_dump(include=_TAKEN_OVER) | {"part_of": report.sha256},
        )
        for exhibit, report in _pairs(intake.store.view(collection=collection))
    ]
    for order, result in intake.read(orders, len(orders)):
        if isinstance(result, Failed):
            intake.warnings.append(f"{order.name}: it cannot join its report: {result.reason}")
        else:
            intake.replace(order, result.parsed, "filing_joined")


def _pairs(corpus: CorpusView) -> Iterator[tuple[Filing, Filing]]:
    """Each exhibit that fits exactly one annual report which has no statements of its own."""
    joined = {filing.part_of for filing in corpus.filings}
    reports = [
        filing
        for filing in corpus.filings
        if lacks_statements(filing) and not filing.fiscal_quarter and not filing.part_of
        if filing.sha256 not in joined
    ]
    for exhibit in corpus.filings if reports else ():
        # One whose report was removed may join another copy of it.
        is_orphan = exhibit.part_of is not None and exhibit.part_of not in corpus
        if is_orphan or exhibit.form in (None, "annual report"):
            fitting = _fitting(exhibit, reports, corpus)
            if len(fitting) == 1:
                yield exhibit, fitting[0]


def _fitting(exhibit: Filing, reports: Sequence[Filing], corpus: CorpusView) -> list[Filing]:
    if exhibit.company:
        reports = [report for report in reports if is_same_company(exhibit, report)]
    if not reports or not (end := _year_end(exhibit, corpus)):
        return []
    reports = [r for r in reports if r.period_end and abs(r.period_end - end) <= _NEARLY]
    if exhibit.company or not reports:
        return list(reports)
    printed = squash(
        " ".join(page.text for page in corpus.pages(exhibit.sha256)).replace("&", "and")
    )
    return [report for report in reports if report.company and name_key(report.company) in printed]


def _year_end(exhibit: Filing, corpus: CorpusView) -> date | None:
    """The latest day in its statements, or None if it has none."""
    statements = corpus.statements(exhibit.sha256)
    ends = (c.period.end for table in statements for c in table.cells if c.period and c.period.end)
    return max(ends, default=exhibit.period_end if statements else None)
