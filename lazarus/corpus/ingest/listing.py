"""Filings with all their warnings. Some depend on which other filings the caller can see."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from lazarus.corpus.identity.amendments import is_same_report
from lazarus.corpus.identity.names import name_key
from lazarus.corpus.readers.shortfalls import IN_AN_EXHIBIT, NO_STATEMENTS
from lazarus.store.view import CorpusView
from lazarus.values.filing import Filing


def listed(corpus: CorpusView) -> Mapping[str, Filing]:
    """The view's filings by hash, each with its own warnings and those that others give it."""
    return corpus.memo("listed", lambda: _with_warnings(corpus.filings))


def lacks_statements(filing: Filing) -> bool:
    return IN_AN_EXHIBIT in filing.warnings or NO_STATEMENTS in filing.warnings


def _with_warnings(filings: Sequence[Filing]) -> dict[str, Filing]:
    joined = {filing.part_of for filing in filings}
    by_period = defaultdict(list)
    for filing in filings:
        for key in _periods(filing):
            by_period[key].append(filing)
    found = {}
    for filing in filings:
        rivals = {other.sha256: other for key in _periods(filing) for other in by_period[key]}
        warnings = [*filing.warnings, *_unnamed(filing), *_repeated(filing, [*rivals.values()])]
        if filing.sha256 in joined:
            warnings = [text for text in warnings if text not in (IN_AN_EXHIBIT, NO_STATEMENTS)]
        changed = tuple(warnings) != filing.warnings
        found[filing.sha256] = (
            filing.model_copy(update={"warnings": tuple(warnings)}) if changed else filing
        )
    return found


def _periods(filing: Filing) -> list[tuple[object, ...]]:
    """Keys under which two filings for one period meet, so that no more are compared."""
    period = filing.form, filing.amendment, filing.fiscal_year, filing.fiscal_quarter
    marks = (name_key(filing.company or ""), filing.cik) if filing.is_periodic else ()
    return [(mark, *period) for mark in marks if mark]


def _unnamed(filing: Filing) -> Iterator[str]:
    if not (filing.company and (filing.fiscal_year or filing.period_end)):
        yield f"it names no {'period' if filing.company else 'company'}; a manifest can give one"


def _repeated(filing: Filing, rivals: Sequence[Filing]) -> Iterator[str]:
    names = sorted(f.name for f in rivals if f is not filing and is_same_report(f, filing))
    if names:
        more = f" and {len(names) - 3} more" if names[3:] else ""
        yield f"{filing.title} is also held as {', '.join(names[:3])}{more}; remove or correct one"
