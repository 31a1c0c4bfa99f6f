"""One company's filings, and the reports that are missing between them."""

from collections.abc import Iterator, Sequence

from lazarus.corpus.ingest.listing import listed
from lazarus.errors import NotFoundError
from lazarus.question.scope import apply_filters
from lazarus.store.view import CorpusView
from lazarus.values.base import Frozen
from lazarus.values.filing import Filing
from lazarus.values.search import Filters

_ANNUAL = ("10-K", "20-F", "40-F", "annual report")


class CompanyCoverage(Frozen):
    #: As its newest filing gives it.
    name: str
    #: Newest first, under any of its names.
    filings: tuple[Filing, ...]
    #: Such as "FY2021 10-K" and "Q2 FY2023 10-Q", oldest first.
    missing: tuple[str, ...]


def coverage_of(name: str, corpus: CorpusView) -> CompanyCoverage:
    """Raises `NotFoundError` if the view has no filing of a company by that name or ticker."""
    own = apply_filters(corpus, Filters(company=name)).filings
    if not own:
        raise NotFoundError(f"There are no filings of {name}.")
    filings = sorted((listed(corpus)[filing.sha256] for filing in own), key=_place, reverse=True)
    return CompanyCoverage(
        name=filings[0].company or name, filings=tuple(filings), missing=tuple(_missing(filings))
    )


def _place(filing: Filing) -> tuple[int, int]:
    year = filing.fiscal_year or (filing.period_end.year if filing.period_end else 0)
    return year, filing.fiscal_quarter or 4


def _missing(filings: Sequence[Filing]) -> Iterator[str]:
    """Quarters count only from the first 10-Q's year on, since many keep annual reports alone."""
    reports = [f for f in filings if f.fiscal_year and not f.part_of]
    annual = [f for f in reports if f.base_form.startswith(_ANNUAL)]
    quarters = {_place(f) for f in reports if f.base_form == "10-Q" and f.fiscal_quarter}
    held = quarters | {(_place(f)[0], 4) for f in annual}
    if not held:
        return
    form = annual[0].base_form if annual else "10-K"
    for year in range(min(held)[0], max(held)[0] + 1):
        for quarter in range(1, 5):
            place = year, quarter
            if place in held or not min(held) < place < max(held):
                continue
            if quarter == 4:
                yield f"FY{year} {form}"
            elif quarters and year >= min(quarters)[0]:
                yield f"Q{quarter} FY{year} 10-Q"
